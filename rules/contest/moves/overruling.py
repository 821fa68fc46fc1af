"""The Master corrects the table, unsticks it, and ends the scene."""

from dataclasses import replace

from rules.contest import checks
from rules.contest.moves import asking
from rules.contest.sheet import HIGHEST_LEVEL, Ability
from rules.contest.state import Kind, Scene
from rules.i18n import gettext as _
from rules.i18n import gettext_noop
from rules.refusal import Refusal
from rules.table import Answers, Ask, Choice, Number, One, Rule, Run, Stakes
from rules.table.building import reason, term_choices
from rules.table.common_moves import close_scene, end_scene_rule, move_on_rule

CORRECTABLE_CHECKS = 10


def result_asks(scene: Scene, key: None) -> list[Ask]:
    choices = [
        Choice(f"{check.number}:{index}", f"{scene.who(entry.character).name}: {check.about}", str(entry.result))
        for check in reversed(scene.decided[-CORRECTABLE_CHECKS:])
        for index, entry in enumerate(check.entries)
    ]
    if not choices:
        raise Refusal("no_result", _("No check has been decided yet."))
    return [
        One(name="result", label=_("Which number to change"), choices=choices),
        Number(name="value", label=_("Its new value"), most=asking.LARGEST),
        reason(),
    ]


def overrule_result(scene: Scene, key: None, answers: Answers, run: Run) -> None:
    number, index = answers["result"].split(":")
    check = asking.chosen_check(scene, number)
    entry = check.entries[int(index)]
    name, before, entry.result = scene.who(entry.character).name, entry.result, answers["value"]
    run.tell("result_overruled", name=name, before=before, after=entry.result, reason=answers["reason"])
    checks.tell_verdict(scene, check, run)


def target_asks(scene: Scene, key: None) -> list[Ask]:
    recent = [each for each in scene.checks + scene.decided[-CORRECTABLE_CHECKS:] if each.kind is Kind.TARGET]
    return [asking.check_ask(scene, recent), asking.target_ask(), reason()]


def overrule_target(scene: Scene, key: None, answers: Answers, run: Run) -> None:
    check = asking.chosen_check(scene, answers["check"])
    check.target = answers["target"]
    run.tell("target_overruled", about=check.about, reason=answers["reason"])
    if check not in scene.checks:
        checks.tell_verdict(scene, check, run)


def level_asks(scene: Scene, key: None) -> list[Ask]:
    if not scene.characters:
        raise Refusal("nobody_here", _("Nobody is in the scene yet."))
    return [
        One(name="who", label=_("Which character"), choices=[Choice(each.key, each.name) for each in scene.characters]),
        One(name="ability", label=_("Which number to change"), choices=term_choices(*Ability)),
        Number(name="value", label=_("Its new value"), least=1, most=HIGHEST_LEVEL),
        reason(),
    ]


def overrule_level(scene: Scene, key: None, answers: Answers, run: Run) -> None:
    """A play in that ability goes back to the hand whatever its cards, so that nothing shows of them."""
    character, ability, level = scene.who(answers["who"]), Ability(answers["ability"]), answers["value"]
    if character.sheet.abilities[ability] == level:
        raise Refusal("no_change", _("That would change nothing about %(name)s."), name=character.name)
    character.own_sheet = character.own_sheet or character.sheet
    character.sheet = replace(character.sheet, abilities=character.sheet.abilities | {ability: level})
    run.tell("level_overruled", name=character.name, ability=ability, value=level, reason=answers["reason"])
    for _check, entry in scene.entries():
        if entry.character == character.key and entry.ability is ability and entry.cards:
            checks.take_back(scene, entry)
            run.tell("taken_back", name=character.name)


def move_on_asks(scene: Scene, key: None) -> list[Ask]:
    return [asking.check_ask(scene, [each for each in scene.checks if each.kind is not Kind.REQUESTED])]


def yet_to_play(scene: Scene, key: None, answers: Answers) -> Stakes:
    entries = asking.chosen_check(scene, answers["check"]).entries
    return Stakes([(scene.who(each.character).name, _("No card down yet")) for each in entries if each.cards is None])


def still_open(scene: Scene, key: None, answers: Answers) -> Stakes:
    return Stakes([(each.about, _("Lapses")) for each in scene.checks])


def move_on(scene: Scene, key: None, answers: Answers, run: Run) -> None:
    check = asking.chosen_check(scene, answers["check"])
    for entry in check.entries:
        if entry.unruled:
            checks.accept(entry)
    run.tell("moved_on")
    checks.decide(scene, check, run)


def end_scene(scene: Scene, key: None, answers: Answers, run: Run) -> None:
    for check in list(scene.checks):
        checks.call_off(scene, check)
        run.tell("called_off", about=check.about)
    close_scene(scene, run)


RULES: list[Rule[Scene]] = [
    move_on_rule(
        move_on_asks,
        move_on,
        gettext_noop("The check is decided now. Proposals stand, and whoever has not played comes to 0."),
        yet_to_play,
    ),
    Rule(
        "overrule_result",
        gettext_noop("Overrule a result"),
        result_asks,
        overrule_result,
        words=("達成値修正", "overrule"),
        by_master=True,
        rare=True,
    ),
    Rule(
        "overrule_target",
        gettext_noop("Change a target"),
        target_asks,
        overrule_target,
        words=("目標値修正", "retarget"),
        by_master=True,
        sealed=True,
        secrets=asking.hidden_targets,
        rare=True,
    ),
    Rule(
        "overrule_level",
        gettext_noop("Overrule an ability's level"),
        level_asks,
        overrule_level,
        words=("能力修正", "level"),
        by_master=True,
        rare=True,
        help=gettext_noop("For this scene only. A card that lies face down in that ability goes back to the hand."),
        house=True,
    ),
    end_scene_rule(end_scene, stakes=still_open, rare=True),
]
