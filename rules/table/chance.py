"""What a move uses besides the state: dice, shuffles, and a way to tell the table what happened."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from typing import Any, Protocol

from rules.cards import Card


class Chance(Protocol):
    """Each call is one numbered roll in the table's log."""

    def roll(self, count: int, sides: int) -> list[int]:
        """Faces, which everyone may see."""

    def order(self, count: int) -> list[int]:
        """The numbers from 0 to `count - 1`, shuffled. It stays secret until the table closes."""


class _ChanceNeededError(Exception):
    pass


class _NoChance:
    def roll(self, count: int, sides: int) -> list[int]:
        raise _ChanceNeededError

    def order(self, count: int) -> list[int]:
        raise _ChanceNeededError


@contextmanager
def rehearsal() -> Iterator[Chance]:
    """Run a block as far as its first die or shuffle, which is as far as a game may refuse."""
    with suppress(_ChanceNeededError):
        yield _NoChance()


@dataclass(frozen=True)
class News:
    """A public fact. It is stored for good, and `Game.describe` puts it into each reader's language."""

    code: str
    data: dict[str, Any] = field(default_factory=dict)
    # Drawn beside its sentence. A die is (sides, face).
    cards: tuple[Card, ...] = ()
    dice: tuple[tuple[int, int], ...] = ()


@dataclass
class Run:
    """One move being carried out."""

    chance: Chance
    news: list[News] = field(default_factory=list)

    def roll(self, count: int, sides: int) -> list[int]:
        return self.chance.roll(count, sides) if count > 0 else []

    def shuffle(self, cards: Sequence[Card]) -> list[Card]:
        return [cards[index] for index in self.chance.order(len(cards))] if cards else []

    def tell(
        self, code: str, /, *, cards: Sequence[Card] = (), dice: Sequence[tuple[int, int]] = (), **data: Any
    ) -> None:
        self.news.append(News(code, data, tuple(cards), tuple(dice)))
