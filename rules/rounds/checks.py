"""The action check: D6s against the round."""

from collections import Counter
from fractions import Fraction
from functools import cache

from rules.rounds.sheet import Skill
from rules.rounds.state import Fighter
from rules.rounds.terms import Boost
from rules.table import Run

SIDES = 6
PLAIN_DICE = 2


@cache
def success_chance(dice: int, round: int, gap: int = 0) -> Fraction:
    totals = Counter({0: 1})
    for _die in range(dice):
        totals = sum(
            (Counter({total + face: ways for total, ways in totals.items()}) for face in range(1, SIDES + 1)), Counter()
        )
    return Fraction(sum(ways for total, ways in totals.items() if total - gap >= round), SIDES**dice)


def boosted(fighter: Fighter, skill: Skill | None) -> bool:
    boost = fighter.turn.boost
    return skill is not None and ((boost is Boost.FOCUS and skill.attacks) or (boost is Boost.CHANT and skill.magic))


def dice_for(fighter: Fighter, skill: Skill | None = None, *, all_out: bool = False, chained: bool = False) -> int:
    """A chain's die adds to one other extra die; those others do not stack."""
    return PLAIN_DICE + (all_out or boosted(fighter, skill)) + chained


def formula(dice: int, gap: int) -> str:
    return f"{dice}D6−{gap}" if gap else f"{dice}D6"


def check(fighter: Fighter, dice: int, run: Run, gap: int = 0) -> bool:
    faces = run.roll(dice, SIDES)
    total = sum(faces) - gap
    passed = total >= fighter.round
    shown = [(SIDES, face) for face in faces]
    code = "check_passed" if passed else "check_failed"
    run.tell(code, dice=shown, name=fighter.name, formula=formula(dice, gap), total=total, round=fighter.round)
    return passed
