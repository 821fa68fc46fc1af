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


def verdict_in(text: str) -> bool | None:
    """Whether a stored roll succeeded, read from its text so that it is never rolled again. None if it had no target.

    Only a single sum has a verdict. A repeat begins with `#1`, and a choice may draw the very word.
    """
    if not text.startswith("(") or text.startswith("(choice"):
        return None
    return {"成功": True, "失敗": False}.get(text.rpartition(" ＞ ")[2])


def listed(faces: Iterable[int]) -> str:
    return ",".join(map(str, faces))
