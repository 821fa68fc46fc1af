"""What cards and attributes are worth."""

from collections.abc import Sequence

from rules.cards import Card
from rules.contest.sheet import SUIT, Ability
from rules.contest.state import Entry, Fit

OFF_SUIT = 1
BY_LEVEL = {
    1: {"J": 6, "Q": 7, "K": 8, "A": 1},
    2: {"J": 8, "Q": 9, "K": 10, "A": 11},
    3: {"J": 10, "Q": 10, "K": 10, "A": 11},
    4: {"J": 11, "Q": 12, "K": 13, "A": 11},
}
ADDS: dict[str | None, int] = {"J": 1, "Q": 2, "K": 3}
ADDING_LEVEL = 2


def ability_of(card: Card) -> Ability:
    return next(ability for ability, suit in SUIT.items() if suit == card.suit)


def is_number_card(card: Card) -> bool:
    return card.rank not in BY_LEVEL[1]


def card_value(cards: Sequence[Card], ability: Ability, level: int) -> int:
    """The level only says what J, Q, K and A count; it is never added."""
    card, *added = cards
    if card.suit != SUIT[ability]:
        return OFF_SUIT
    return BY_LEVEL[level].get(card.rank or "", card.number) + sum(ADDS[each.rank] for each in added)


def near_bonus(shared_level: int) -> int:
    return shared_level - 1


def winners(entries: Sequence[Entry]) -> list[Entry]:
    """More than one means that they are even."""

    def standing(entry: Entry) -> tuple[int, int]:
        fitting = entry.attribute.level if entry.attribute and entry.fit is Fit.FITTING and entry.cards else 0
        return entry.result or 0, fitting

    best = max(map(standing, entries))
    return [each for each in entries if standing(each) == best]
