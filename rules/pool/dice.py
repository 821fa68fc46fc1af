"""A pool of D10s: criticals, fumbles, rerolls, and the exact odds."""

from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import cache
from math import comb

from rules.table import Run

SIDES = 10
EASIEST, USUAL, HARDEST = 2, 5, 10


@dataclass(frozen=True)
class Die:
    face: int
    added: bool = False
    rerolled: bool = False

    @property
    def fumble(self) -> bool:
        return self.face == 1 and not (self.added or self.rerolled)


@dataclass(frozen=True)
class Tally:
    successes: int
    misses: int
    fumbles: int
    critical: int

    @property
    def net(self) -> int:
        return self.successes - self.fumbles


def tally(dice: Sequence[Die], difficulty: int) -> Tally:
    successes = sum(die.face >= difficulty for die in dice)
    fumbles, critical = sum(die.fumble for die in dice), sum(die.face == SIDES for die in dice)
    return Tally(successes, len(dice) - successes, fumbles, critical)


def within_range(difficulty: int) -> int:
    return min(max(difficulty, EASIEST), HARDEST)


def throw(count: int, run: Run, *, rerolled: bool = False) -> list[Die]:
    """Each 10 adds a die, again and again."""
    dice = latest = [Die(face, rerolled=rerolled) for face in run.roll(count, SIDES)]
    while latest:
        latest = [Die(face, added=True) for face in run.roll(sum(die.face == SIDES for die in latest), SIDES)]
        dice = dice + latest
    return dice


def rerollable(dice: Sequence[Die], difficulty: int) -> list[Die]:
    return [die for die in dice if die.face < difficulty and not die.fumble and not die.rerolled]


@cache
def success_chance(count: int, difficulty: int) -> Fraction:
    """Of a net of 1 or more, before rerolls.

    A die that succeeds brings each further success with a chance of 1 in 10, so the extra successes of `hits`
    such dice follow a negative binomial law.
    """
    tenth = Fraction(1, SIDES)
    hit, miss = (SIDES + 1 - difficulty) * tenth, (difficulty - EASIEST) * tenth
    failure = Fraction(0)
    for fumbles in range(count + 1):
        for hits in range(min(fumbles, count - fumbles) + 1):
            ways = comb(count, fumbles) * comb(count - fumbles, hits)
            extras = (comb(hits + extra - 1, extra) * tenth**extra for extra in range(fumbles - hits + 1))
            too_few = (1 - tenth) ** hits * sum(extras) if hits else 1
            failure += ways * tenth**fumbles * hit**hits * miss ** (count - fumbles - hits) * too_few
    return 1 - failure
