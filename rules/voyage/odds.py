"""The DS die, and the exact odds of a target."""

from collections.abc import Sequence
from fractions import Fraction

from rules.i18n import Term, gettext_noop
from rules.i18n import gettext as _
from rules.limits import DIE_SIDES

HIGHEST_TARGET = 2 * DIE_SIDES


class Risk(Term):
    SAFE = "safe", gettext_noop("Safe bet")
    EVEN = "even", gettext_noop("Even odds")
    LONG_SHOT = "long_shot", gettext_noop("Long shot")


def risk_of(chance: Fraction) -> Risk:
    if chance > Fraction(2, 3):
        return Risk.SAFE
    return Risk.EVEN if chance > Fraction(1, 3) else Risk.LONG_SHOT


def ds_die_sides(target: int) -> int:
    """Return the sides of the DS die: half the target, rounded up."""
    return (target + 1) // 2


def needs_die(submitted: int, target: int) -> bool:
    return submitted < target


def lowest_winning_face(submitted: int, target: int, *, must_exceed: bool = False) -> int:
    """Return the lowest face of the DS die that succeeds. It is at least 2, since a 1 always fails."""
    return max(2, target - submitted + must_exceed)


def die_succeeds(submitted: int, target: int, face: int, *, must_exceed: bool = False) -> bool:
    return face >= lowest_winning_face(submitted, target, must_exceed=must_exceed)


def success_chance(submitted: int, target: int, *, must_exceed: bool = False) -> Fraction:
    if not needs_die(submitted, target):
        return Fraction(1)
    sides = ds_die_sides(target)
    winning_faces = sides - lowest_winning_face(submitted, target, must_exceed=must_exceed) + 1
    return Fraction(winning_faces, sides) if winning_faces > 0 else Fraction(0)


def suggested_targets(submitted: int, *, must_exceed: bool = False) -> list[int]:
    """Suggest a safe target, one with even odds, and a long shot, as far as the value allows them."""
    targets = {min(max(submitted, 1), HIGHEST_TARGET)}
    for wanted in (Fraction(1, 2), Fraction(1, 5)):
        # The chance is close to 2 × submitted ÷ target − 1.
        near = int(2 * submitted / (1 + wanted))
        nearby = range(max(near - 3, max(targets) + 1), min(near + 5, HIGHEST_TARGET + 1))
        chances = {target: success_chance(submitted, target, must_exceed=must_exceed) for target in nearby}
        if possible := [(abs(chance - wanted), target) for target, chance in chances.items() if chance]:
            targets.add(min(possible)[1])
    return sorted(targets)


def percent_of(chance: Fraction) -> int:
    """Return a chance as a whole percentage, never rounding it to 0 or 100."""
    return round(chance * 100) if chance in (0, 1) else min(max(int(chance * 100 + Fraction(1, 2)), 1), 99)


def tier_warnings(submitted: int, targets: Sequence[int], *, must_exceed: bool = False) -> list[str]:
    """Warn of targets that cannot be reached, and of those that are easier than a lower one."""
    chances = {target: success_chance(submitted, target, must_exceed=must_exceed) for target in sorted(targets)}
    warnings = []
    for target, chance in chances.items():
        harder = [lower for lower, its_chance in chances.items() if lower < target and its_chance < chance]
        if chance == 0:
            warnings.append(_("Target %(target)s cannot be reached.") % {"target": target})
        elif harder:
            warning = _("Target %(higher)s is easier than the lower target %(lower)s.")
            warnings.append(warning % {"higher": target, "lower": harder[-1]})
    return warnings
