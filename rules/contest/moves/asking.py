"""The conditions and questions that many moves share."""

from collections.abc import Sequence

from rules.contest.state import Check, Entry, Scene
from rules.i18n import gettext as _
from rules.refusal import Refusal
from rules.table import Answers, Choice, Flag, Number, One, Text
from rules.table.building import sentence
from rules.wording import listed

LARGEST = 99


def part_of(scene: Scene, key: str) -> tuple[Check, Entry]:
    for check, entry in scene.entries():
        if entry.character == key:
            return check, entry
    raise Refusal("no_check", _("%(name)s has no check to make. Ask for one first."), name=scene.who(key).name)


def free_people(scene: Scene) -> list[Choice]:
    return [Choice(each.key, each.name) for each in scene.characters if scene.is_free(each.key)]


def about_ask() -> Text:
    return sentence("about", _("What is attempted"))


def target_ask() -> Number:
    return Number(name="target", label=_("Target number (目標値)"), least=1, most=LARGEST)


def hidden_targets(answers: Answers) -> list[int]:
    targets = {name: target for name, target in answers.items() if name.startswith("target") and target}
    return [target for name, target in targets.items() if not answers.get(name.replace("target", "shown"))]


def signal_ask() -> Flag:
    return Flag(name="signal", label=_("Turn the cards as soon as all are down"), default=True)


def check_ask(scene: Scene, checks: Sequence[Check]) -> One:
    if not checks:
        raise Refusal("no_such_check", _("There is no check that this could be done to."))
    choices = [
        Choice(str(each.number), each.about, listed(scene.who(entry.character).name for entry in each.entries))
        for each in checks
    ]
    return One(name="check", label=_("Which check"), choices=choices)


def chosen_check(scene: Scene, number: str) -> Check:
    return next(each for each in scene.checks + scene.decided if str(each.number) == number)
