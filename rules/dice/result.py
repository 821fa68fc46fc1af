from collections.abc import Iterable
from dataclasses import dataclass
from typing import Protocol

from rules.dice.bounds import Cup


@dataclass(frozen=True, slots=True)
class RollResult:
    """What a command rolled. `text` is the same in every language, because it is stored and verified."""

    text: str
    secret: bool = False
    success: bool = False
    failure: bool = False
    total: int | None = None


class Command(Protocol):
    """A command that has been read and checked, and has not yet touched a die."""

    @property
    def least_dice(self) -> int:
        """How many dice it rolls when nothing is rerolled."""

    def roll(self, cup: Cup) -> RollResult: ...


def listed(faces: Iterable[int]) -> str:
    return ",".join(map(str, faces))
