"""A character: four abilities, and up to four attributes."""

from dataclasses import dataclass

from rules.i18n import Term, gettext_noop
from rules.i18n import gettext as _
from rules.refusal import Refusal
from rules.table import Answers, Ask, Number, Text
from rules.text import fold_name

POINTS = 10
HIGHEST_LEVEL = 4
ATTRIBUTES = 4


class Ability(Term):
    INTELLECT = "intellect", gettext_noop("Intellect (知性)")
    SENSIBILITY = "sensibility", gettext_noop("Sensibility (感性)")
    AGILITY = "agility", gettext_noop("Quickness (機敏)")
    STRENGTH = "strength", gettext_noop("Strength (体力)")


SUIT = {Ability.INTELLECT: "♦", Ability.SENSIBILITY: "♥", Ability.AGILITY: "♠", Ability.STRENGTH: "♣"}
USUAL_LEVELS = dict(zip(Ability, (3, 3, 2, 2), strict=True))


@dataclass(frozen=True)
class Attribute:
    """The narrower it is, the higher its level."""

    name: str
    level: int


@dataclass(frozen=True)
class Sheet:
    abilities: dict[Ability, int]
    attributes: tuple[Attribute, ...] = ()


def sheet_asks(sheet: Sheet | None, *, npc: bool) -> list[Ask]:
    levels, known = (sheet.abilities, sheet.attributes) if sheet else (USUAL_LEVELS, ())
    hint = "" if npc else _("The four abilities share 10 points.")
    asks: list[Ask] = [
        Number(name=each.value, label=each.label, help=hint, least=1, most=HIGHEST_LEVEL, default=levels[each])
        for each in Ability
    ]
    hint = _("The narrower, the higher: cooking 2, baking bread 3, cream buns 4. Together at most 10.")
    for number, each in enumerate([*known, *[Attribute("", 1)] * (ATTRIBUTES - len(known))], 1):
        name, level = _("Attribute %(number)s") % {"number": number}, _("Level of attribute %(number)s")
        asks += [
            Text(name=f"attribute_{number}", label=name, help=hint * (number == 1), required=False, default=each.name),
            Number(
                name=f"level_{number}",
                label=level % {"number": number},
                least=1,
                most=HIGHEST_LEVEL,
                default=each.level,
            ),
        ]
    return asks


def make_sheet(answers: Answers, *, npc: bool) -> Sheet:
    """An NPC is not held to the points."""
    abilities = {each: answers[each.value] for each in Ability}
    rows = [Attribute(answers[f"attribute_{n}"], answers[f"level_{n}"]) for n in range(1, ATTRIBUTES + 1)]
    attributes = tuple(each for each in rows if each.name)
    if len({fold_name(each.name) for each in attributes}) < len(attributes):
        raise Refusal("same_attribute", _("Each attribute needs a name of its own."))
    if not npc and (spent := sum(abilities.values())) != POINTS:
        raise Refusal("ability_points", _("The abilities must come to 10, and these come to %(spent)s."), spent=spent)
    if not npc and (spent := sum(each.level for each in attributes)) > POINTS:
        raise Refusal("attribute_points", _("The attributes share 10 points, and these take %(spent)s."), spent=spent)
    return Sheet(abilities, attributes)


def sheet_lines(sheet: Sheet) -> list[tuple[str, str]]:
    lines = [(each.label, str(sheet.abilities[each])) for each in Ability]
    return lines + [(_("Attribute (属性)"), f"{each.name} {each.level}") for each in sheet.attributes]
