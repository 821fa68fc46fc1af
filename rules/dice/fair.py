"""Dice whose faces follow from a seed that was committed to beforehand. `docs/fair-dice.md` gives the method."""

import hashlib
import hmac
import itertools
import re

NONCE = re.compile(r"[0-9A-Za-z_-]{1,64}")
_RANGE = 2**64


def commitment_to(seed: str) -> str:
    return hashlib.sha256(seed.encode()).hexdigest()


class FairDice:
    """The dice of one roll. `rolled` holds [sides, face] for each die so far."""

    def __init__(self, seed: str, number: int, nonce: str, salt: str = "") -> None:
        self._key = seed.encode()
        self._prefix = f"{number}:{nonce}:{salt}:" if salt else f"{number}:{nonce}:"
        self._draws = itertools.count()
        self.rolled: list[list[int]] = []

    def roll(self, sides: int) -> int:
        # Values past the last whole multiple of `sides` would favour the low faces.
        unbiased = _RANGE - _RANGE % sides
        value = self._draw()
        while value >= unbiased:
            value = self._draw()
        face = value % sides + 1
        self.rolled.append([sides, face])
        return face

    def _draw(self) -> int:
        message = f"{self._prefix}{next(self._draws)}".encode()
        return int.from_bytes(hmac.digest(self._key, message, "sha256")[:8], "big")
