from collections.abc import Iterable
from typing import Protocol


class Dice(Protocol):
    def roll(self, sides: int) -> int:
        """A face from 1 to `sides`."""


class ScriptedDice:
    """Dice that show the given faces, in order."""

    def __init__(self, faces: Iterable[int]) -> None:
        self._faces = iter(faces)

    def roll(self, sides: int) -> int:
        face = next(self._faces, None)
        if face is None:
            raise ValueError("The scripted faces ran out.")
        if not 1 <= face <= sides:
            raise ValueError(f"A {sides}-sided die has no face {face}.")
        return face
