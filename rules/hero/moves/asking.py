"""The conditions and questions that many moves share."""

from collections.abc import Iterable

from rules.hero.sheet import Style
from rules.hero.state import Character, Clash, Effect, Scene, Wound
from rules.i18n import gettext as _
from rules.refusal import Refusal
from rules.table import Choice, One, Text
from rules.table.building import sentence

WORST = "worst"


def present(scene: Scene, key: str, style: Style | None = None) -> Character:
    me = scene.who(key)
    if not me.standing:
        raise Refusal("not_standing", _("%(name)s is no longer in the scene."), name=me.name)
    if style and style not in scene.styles_of(me):
        raise Refusal("wrong_style", _("Only a character of %(style)s can do that."), style=style.label)
    return me


def ready(scene: Scene, key: str, style: Style | None = None) -> Character:
    """For a move that is the turn's one action."""
    me = present(scene, key, style)
    if scene.revival_by(me):
        raise Refusal("reviving", _("%(name)s must complete the revival or give it up first."), name=me.name)
    if me.acted:
        raise Refusal("already_acted", _("Each character acts once a turn, and %(name)s has."), name=me.name)
    return me


def spend_action(scene: Scene, key: str) -> Character:
    me = scene.who(key)
    me.acted = bool(scene.turn)
    return me


def require_combat(scene: Scene) -> None:
    if not scene.turn:
        raise Refusal("no_combat", _("That is done in combat only."))


def people(characters: Iterable[Character]) -> list[Choice]:
    return [Choice(each.key, each.name) for each in characters]


def others(scene: Scene, me: Character) -> list[Choice]:
    return people(each for each in scene.standing() if each is not me)


def about_ask() -> Text:
    return sentence("about", _("What is attempted"))


def clash_label(scene: Scene, clash: Clash) -> str:
    return f"{scene.who(clash.by).name} → {scene.who(clash.target).name} ({clash.play.result})"


def clash_ask(scene: Scene, clashes: list[Clash]) -> One:
    """The oldest is the default, so a bracket need not name one."""
    choices = [Choice(str(each.number), clash_label(scene, each), each.about) for each in clashes]
    return One(name="clash", label=_("Which attack or check"), choices=choices, default=choices[0].value)


def chosen_clash(scene: Scene, number: str) -> Clash:
    return next(each for each in scene.clashes if str(each.number) == number)


def effect_choices(scene: Scene, effects: Iterable[Effect]) -> list[Choice]:
    return [
        Choice(str(each.number), f"{scene.who(each.owner).name}: {each.about or each.kind.short}", str(each.amount))
        for each in effects
    ]


def chosen_effect(scene: Scene, number: str) -> Effect:
    return next(each for each in scene.effects if str(each.number) == number)


def wound_ask(characters: Iterable[Character], *, worst: bool = False) -> One:
    """With `worst`, one who has several wounds can be named alone, and the result picks the wound."""
    choices = []
    for each in characters:
        if worst and len(each.wounds) > 1:
            choices.append(Choice(f"{each.key}:{WORST}", each.name, _("The worst wound that the card heals")))
        for index, wound in enumerate(each.wounds):
            names = [f"{each.name}{link}{what}" for link in (" ", "の") for what in (wound.card, wound.value) if what]
            names += [each.name] * (len(each.wounds) == 1)
            label = f"{each.name} {wound.card or wound.value}"
            choices.append(Choice(f"{each.key}:{index}", label, _healed_by(wound), names=tuple(names)))
    if not choices:
        raise Refusal("no_wounds", _("There is no wound to heal."))
    return One(name="wound", label=_("Which wound"), choices=choices)


def _healed_by(wound: Wound) -> str:
    return _("Healed by %(result)s or more") % {"result": wound.value + 1}


def chosen_wound(scene: Scene, value: str, result: int = 0) -> tuple[Character, Wound]:
    key, _colon, index = value.rpartition(":")
    patient = scene.who(key)
    if index != WORST:
        return patient, patient.wounds[int(index)]
    slightest, *others = sorted(patient.wounds, key=lambda wound: wound.value)
    return patient, next((wound for wound in reversed(others) if wound.value < result), slightest)
