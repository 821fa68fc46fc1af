"""The Master corrects the table, with a reason that everyone reads."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

from rules.hero import cast, clashes
from rules.hero.moves import asking
from rules.hero.moves.checking import release
from rules.hero.state import Scene, Status, Wound
from rules.i18n import gettext as _
from rules.i18n import gettext_noop
from rules.refusal import Refusal
from rules.table import Answers, Ask, Choice, Number, One, Rule, Run
from rules.table.building import reason

MOST_SIDES = 9
LARGEST = 99


@dataclass(frozen=True)
class Figure:
    """A number on the table: the attribute `field` of `holder`."""

    value: str
    name: str
    label: str
    holder: object
    field: str


def _figures(scene: Scene) -> Iterator[Figure]:
    for clash in scene.clashes:
        by, target, label = scene.who(clash.by).name, scene.who(clash.target).name, asking.clash_label(scene, clash)
        yield Figure(f"play:{clash.number}", by, label, clash.play, "result")
        if clash.answer:
            yield Figure(
                f"answer:{clash.number}", target, _("answer to %(clash)s") % {"clash": label}, clash.answer, "result"
            )
    for effect in scene.effects:
        label = effect.about or effect.kind.short
        yield Figure(f"effect:{effect.number}", scene.who(effect.owner).name, label, effect, "amount")
    for call in scene.calls:
        yield Figure(f"needed:{call.character}", scene.who(call.character).name, _("Result needed"), call, "needed")
    for each in scene.characters:
        if each.last_result is not None:
            yield Figure(f"check:{each.key}", each.name, _("last check"), each, "last_result")
        if not each.minor:
            yield Figure(f"points:{each.key}", each.name, _("hero points"), each, "hero_points")
        for index, wound in enumerate(each.wounds):
            yield Figure(
                f"wound:{each.key}:{index}", each.name, _("wound %(number)s") % {"number": index + 1}, wound, "value"
            )
    yield Figure("shared", _("the players"), _("hero points"), scene, "shared_points")


def overrule_asks(scene: Scene, key: None) -> list[Ask]:
    choices = [
        Choice(each.value, f"{each.name}: {each.label}", str(getattr(each.holder, each.field)))
        for each in _figures(scene)
    ]
    return [
        One(name="number", label=_("Which number to change"), choices=choices),
        Number(name="value", label=_("Its new value"), most=LARGEST),
        reason(),
    ]


def overrule(scene: Scene, key: None, answers: Answers, run: Run) -> None:
    figure = next(each for each in _figures(scene) if each.value == answers["number"])
    change = {"before": getattr(figure.holder, figure.field), "after": answers["value"], "reason": answers["reason"]}
    setattr(figure.holder, figure.field, answers["value"])
    if figure.holder is scene:
        run.tell("shared_points_overruled", **change)
    else:
        run.tell("overruled", name=figure.name, figure=figure.value.partition(":")[0], **change)


def void_asks(scene: Scene, key: None) -> list[Ask]:
    if not scene.clashes:
        raise Refusal("no_clash", _("No attack or opposed check is open."))
    return [asking.clash_ask(scene, scene.clashes), reason()]


def void(scene: Scene, key: None, answers: Answers, run: Run) -> None:
    run.tell("ruled", reason=answers["reason"])
    clashes.drop(scene, asking.chosen_clash(scene, answers["clash"]), run)


def end_effect_asks(scene: Scene, key: None) -> list[Ask]:
    if not scene.effects:
        raise Refusal("no_effect", _("There is no lasting effect to end."))
    choices = asking.effect_choices(scene, scene.effects)
    return [One(name="effect", label=_("Which lasting effect"), choices=choices), reason()]


def end_effect(scene: Scene, key: None, answers: Answers, run: Run) -> None:
    run.tell("ruled", reason=answers["reason"])
    release(scene, None, answers, run)


def remove_wound_asks(scene: Scene, key: None) -> list[Ask]:
    return [asking.wound_ask(scene.characters), reason()]


def remove_wound(scene: Scene, key: None, answers: Answers, run: Run) -> None:
    character, wound = asking.chosen_wound(scene, answers["wound"])
    cast.heal(scene, character, [wound])
    run.tell("ruled", reason=answers["reason"])
    run.tell("wound_removed", name=character.name, value=wound.value)


def adjust_asks(scene: Scene, key: None) -> list[Ask]:
    if not (choices := asking.people(each for each in scene.characters if each.standing or not each.minor)):
        raise Refusal("nobody_here", _("Nobody is in the scene yet."))
    statuses = [Choice(each, each.label) for each in Status if each is not Status.FINISHED]
    hint = _("The players start on side 1, and the NPCs on side 2.")
    return [
        One(name="character", label=_("Which character to adjust"), choices=choices),
        One(name="status", label=_("Their new state"), choices=statuses, required=False),
        Number(name="side", label=_("Their new side"), help=hint, least=1, most=MOST_SIDES, required=False),
        Number(name="wound", label=_("Add a wound of"), least=1, most=LARGEST, required=False, rare=True),
        reason(),
    ]


def adjust(scene: Scene, key: None, answers: Answers, run: Run) -> None:
    character, side = scene.who(answers["character"]), answers["side"]
    status = Status(answers["status"] or character.status)
    if status is character.status and not side and not answers["wound"]:
        raise Refusal("no_change", _("That would change nothing about %(name)s."), name=character.name)
    run.tell("ruled", reason=answers["reason"])
    if side:
        for each in scene.characters:
            if character.key in (each.key, each.leader):
                each.side = side
        run.tell("side_set", name=character.name, side=side)
    if status is not character.status:
        if character.standing:
            cast.take_off(scene, character, status)
        character.status = status
        run.tell("status_set", name=character.name, status=status)
    if answers["wound"]:
        cast.wound(scene, asking.present(scene, character.key), Wound(answers["wound"]), run)


RULES = [
    replace(rule, by_master=True, rare=True)
    for rule in [
        Rule("overrule", gettext_noop("Overrule a number"), overrule_asks, overrule, ("修正", "overrule")),
        Rule("void", gettext_noop("Void an attack or a check"), void_asks, void, ("無効", "void")),
        Rule(
            "end_effect", gettext_noop("End a lasting effect"), end_effect_asks, end_effect, ("効果終了", "endeffect")
        ),
        Rule("remove_wound", gettext_noop("Remove a wound"), remove_wound_asks, remove_wound, ("負傷除去", "unwound")),
        Rule("adjust", gettext_noop("Change a side or state, or wound"), adjust_asks, adjust, ("調整", "adjust")),
    ]
]
