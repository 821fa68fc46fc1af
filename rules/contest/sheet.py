"""A character's four abilities and up to four attributes, their form, and what a card counts for them."""

from collections.abc import Sequence
from dataclasses import dataclass

from rules.cards import Card
from rules.i18n import Term, gettext_noop
from rules.i18n import gettext as _
from rules.table import Answers, Ask, Number, Text
from rules.table.common_moves import need
from rules.text import fold_name

POINTS = 10
HIGHEST_LEVEL = 4
ATTRIBUTES = 4

OFF_SUIT = 1
BY_LEVEL = {
    1: {"J": 6, "Q": 7, "K": 8, "A": 1},
    2: {"J": 8, "Q": 9, "K": 10, "A": 11},
    3: {"J": 10, "Q": 10, "K": 10, "A": 11},
    4: {"J": 11, "Q": 12, "K": 13, "A": 11},
}
ADDS: dict[str | None, int] = {"J": 1, "Q": 2, "K": 3}
ADDING_LEVEL = 2


class Ability(Term):
    INTELLECT = "intellect", gettext_noop("Intellect (知性)")
    SENSIBILITY = "sensibility", gettext_noop("Sensibility (感性)")
    AGILITY = "agility", gettext_noop("Quickness (機敏)")
    STRENGTH = "strength", gettext_noop("Strength (体力)")


SUIT = {Ability.INTELLECT: "♦", Ability.SENSIBILITY: "♥", Ability.AGILITY: "♠", Ability.STRENGTH: "♣"}
USUAL_LEVELS = dict(zip(Ability, (3, 3, 2, 2), strict=True))


@dataclass(frozen=True)
class Attribute:
    """A skill or trait. The narrower it is, the higher its level."""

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


def make_sheet(answers: Answers, before: Sheet | None, *, npc: bool) -> Sheet:
    """Build a sheet from the form. Only a PC must keep to the 10 points."""
    abilities = {each: answers[each.value] for each in Ability}
    rows = [Attribute(answers[f"attribute_{n}"], answers[f"level_{n}"]) for n in range(1, ATTRIBUTES + 1)]
    attributes = tuple(each for each in rows if each.name)
    distinct = len({fold_name(each.name) for each in attributes}) == len(attributes)
    need(distinct, "same_attribute", _("Each attribute needs a name of its own."))
    spent, message = sum(abilities.values()), _("The abilities must come to 10, and these come to %(spent)s.")
    need(npc or spent == POINTS, "ability_points", message, spent=spent)
    spent, message = (
        sum(each.level for each in attributes),
        _("The attributes share 10 points, and these take %(spent)s."),
    )
    need(npc or spent <= POINTS, "attribute_points", message, spent=spent)
    return Sheet(abilities, attributes)


def sheet_lines(sheet: Sheet) -> list[tuple[str, str]]:
    lines = [(each.label, str(sheet.abilities[each])) for each in Ability]
    return lines + [(_("Attribute (属性)"), f"{each.name} {each.level}") for each in sheet.attributes]


def ability_of(card: Card) -> Ability:
    return next(ability for ability, suit in SUIT.items() if suit == card.suit)


def is_number_card(card: Card) -> bool:
    return card.rank not in BY_LEVEL[1]


def card_value(cards: Sequence[Card], ability: Ability, level: int) -> int:
    """Return what a play counts. The level only decides what J, Q, K and A count; it is never added."""
    card, *added = cards
    if card.suit != SUIT[ability]:
        return OFF_SUIT
    return BY_LEVEL[level].get(card.rank or "", card.number) + sum(ADDS[each.rank] for each in added)


def near_bonus(shared_level: int) -> int:
    return shared_level - 1
