"""An offer that is kept to be made again, to a fleet of any strength."""

from dataclasses import dataclass, replace

from rules.typed import checked_text
from rules.voyage.checks import Formula
from rules.voyage.odds import HIGHEST_TARGET, success_chance
from rules.voyage.offers import Outcome, Tier, checked_tiers

MOST_SAVED_OFFERS = 30


@dataclass(frozen=True)
class Pattern:
    """An offer as it is saved."""

    formula: Formula
    # The fleet's value for which the targets were written.
    value: int
    tiers: tuple[Tier, ...]
    text: str = ""
    compulsory: bool = False


def checked_pattern(pattern: Pattern) -> Pattern:
    """Check an offer for saving, and remove the units that it names, since another fleet will not have them."""
    tiers = (
        replace(tier, success=_aimless(tier.success), failure=_aimless(tier.failure))
        for tier in checked_tiers(pattern.tiers)
    )
    return replace(pattern, tiers=tuple(tiers), text=checked_text(pattern.text))


def _aimless(outcome: Outcome) -> Outcome:
    return replace(outcome, hit_id=None, rival_hit_id=None)


def tiers_for(pattern: Pattern, value: int, *, must_exceed: bool = False) -> list[Tier]:
    """Return the saved tiers with their targets scaled to a fleet's `value`, so that the odds stay about the same.

    The DS die grows with the target, so the odds follow the ratio of target to value, not their difference.
    """
    if value == pattern.value:
        return list(pattern.tiers)
    then, now = max(pattern.value, 1), max(value, 1)
    tiers: list[Tier] = []
    for tier in pattern.tiers:
        target = (2 * tier.target * now + then) // (2 * then)
        least = max(tiers[-1].target if tiers else 0, now if tier.target > then else 0) + 1
        target = min(target, HIGHEST_TARGET - (len(pattern.tiers) - len(tiers) - 1))
        if success_chance(pattern.value, tier.target, must_exceed=must_exceed):
            while target > least and not success_chance(value, target, must_exceed=must_exceed):
                target -= 1
        tiers.append(
            replace(tier, target=max(target, min(least, HIGHEST_TARGET - len(pattern.tiers) + len(tiers) + 1)))
        )
    return tiers
