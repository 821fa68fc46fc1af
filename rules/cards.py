"""Playing cards."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Protocol

SUITS = ("♠", "♥", "♦", "♣")
RANKS = ("A", "2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K")


class Card(str):
    """A card is its own name, such as `♠K`, `♦10` or `JOKER`, so it is stored and sent as text."""

    __slots__ = ()

    @property
    def suit(self) -> str | None:
        return None if self == JOKER else self[0]

    @property
    def rank(self) -> str | None:
        return None if self == JOKER else self[1:]

    @property
    def number(self) -> int:
        """A is 1, J to K are 11 to 13, and a Joker is 14."""
        return _NUMBERS[self]


JOKER = Card("JOKER")
_NUMBERS = {suit + rank: number for suit in SUITS for number, rank in enumerate(RANKS, 1)} | {JOKER: len(RANKS) + 1}
_SORT_ORDER = {card: place for place, card in enumerate(sorted(_NUMBERS, key=_NUMBERS.__getitem__))}


def full_deck(*, jokers: int = 0) -> list[Card]:
    return [Card(suit + rank) for suit in SUITS for rank in RANKS] + [JOKER] * jokers


def in_order(cards: list[Card]) -> list[Card]:
    """Sort a hand for showing. Its stored order would tell which card was drawn when."""
    return sorted(cards, key=_SORT_ORDER.__getitem__)


class Shuffler(Protocol):
    def shuffle(self, cards: Sequence[Card]) -> list[Card]: ...


@dataclass
class Deck:
    """`stock` is face down and secret from everyone. Its first card is the top."""

    stock: list[Card] = field(default_factory=list)
    discards: list[Card] = field(default_factory=list)

    def draw(self, count: int, run: Shuffler) -> list[Card]:
        """Take cards from the top, refilling the stock from the shuffled discards. If both run out, fewer come."""
        count = max(count, 0)
        if count > len(self.stock) and self.discards:
            self.stock, self.discards = self.stock + run.shuffle(self.discards), []
        drawn, self.stock = self.stock[:count], self.stock[count:]
        return drawn
