"""Dice whose faces follow from a seed that was committed to beforehand, and a test of how evenly faces fell.

`docs/fair-dice.md` gives the method.
"""

import hashlib
import hmac
import itertools
import math
import re
from collections.abc import Mapping
from dataclasses import dataclass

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


MOST_BARS = 10
# Below this expected count in any bar, the test's approximation is poor.
LEAST_EXPECTED = 5
UNUSUAL = 0.01


@dataclass(frozen=True)
class Bar:
    faces: range
    count: int
    expected: float
    # Two standard deviations of the count.
    spread: float

    @property
    def label(self) -> str:
        return f"{self.faces[0]}–" if len(self.faces) > 1 else str(self.faces[0])


@dataclass(frozen=True)
class Tally:
    """The faces that one kind of die has shown, compared with a fair die by Pearson's chi-squared test."""

    sides: int
    rolled: int
    bars: list[Bar]

    @property
    def needed(self) -> int:
        return math.ceil(LEAST_EXPECTED * self.sides / min(len(bar.faces) for bar in self.bars))

    @property
    def chance(self) -> float | None:
        """How often fair dice are at least this uneven; None while there are too few rolls to say."""
        if self.rolled < self.needed:
            return None
        unevenness = sum((bar.count - bar.expected) ** 2 / bar.expected for bar in self.bars)
        return chi_squared_tail(unevenness, len(self.bars) - 1)

    @property
    def is_unusual(self) -> bool:
        return self.chance is not None and self.chance < UNUSUAL

    @property
    def times_in_100(self) -> int:
        return round(100 * (self.chance or 0))


def tally(sides: int, counts: Mapping[int, int]) -> Tally:
    """Group `counts`, which is by face, into bars. A die of many sides has several faces in each bar."""
    rolled, groups = sum(counts.values()), min(sides, MOST_BARS)
    bars = []
    for group in range(groups):
        faces = range(group * sides // groups + 1, (group + 1) * sides // groups + 1)
        share = len(faces) / sides
        count = sum(times for face, times in counts.items() if face in faces)
        bars.append(Bar(faces, count, rolled * share, 2 * math.sqrt(rolled * share * (1 - share))))
    return Tally(sides, rolled, bars)


def chi_squared_tail(value: float, freedom: int) -> float:
    """The upper tail, by the recurrence of the incomplete gamma function from one or two degrees of freedom."""
    half = value / 2
    start = 2 - freedom % 2
    tail = math.erfc(math.sqrt(half)) if start == 1 else math.exp(-half)
    for degrees in range(start, freedom, 2):
        tail += math.pow(half, degrees / 2) * math.exp(-half) / math.gamma(degrees / 2 + 1)
    return min(tail, 1.0)
