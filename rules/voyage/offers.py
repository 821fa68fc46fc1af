"""What a Master offers: targets with outcomes written beforehand. A saved offer is scaled to the fleet that gets it."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from rules.i18n import gettext as _
from rules.refusal import Refusal
from rules.typed import checked_amount, checked_text
from rules.voyage.checks import Formula
from rules.voyage.damage import read_amount
from rules.voyage.items import ItemSpec
from rules.voyage.odds import HIGHEST_TARGET, success_chance
from rules.voyage.prices import require_item_limit

MOST_TIERS = 6
MOST_SAVED_OFFERS = 30


@dataclass(frozen=True)
class Outcome:
    """What a success or a failure brings. All of it applies at once, except the promise, which waits for the result."""

    text: str = ""
    loot: tuple[ItemSpec, ...] = ()
    assets: int = 0
    # A number or dice, and the item id of the unit that it hits first.
    damage: str = ""
    hit_id: int | None = None
    promised_dsp: int = 0
    promise: str = ""
    # The same, dealt to the other fleet of a scene.
    rival_damage: str = ""
    rival_hit_id: int | None = None


@dataclass(frozen=True)
class Tier:
    target: int
    hint: str = ""
    success: Outcome = Outcome()
    failure: Outcome = Outcome()


def checked_outcome(outcome: Outcome) -> Outcome:
    for text in (outcome.text, outcome.promise):
        checked_text(text)
    for amount in (outcome.assets, outcome.promised_dsp):
        checked_amount(amount)
    require_item_limit(len(outcome.loot))
    damage, rival_damage = (amount and read_amount(amount) for amount in (outcome.damage, outcome.rival_damage))
    return replace(outcome, damage=damage, rival_damage=rival_damage)


def checked_tiers(tiers: Sequence[Tier]) -> list[Tier]:
    """Check the tiers and return them lowest first, with their damage as a number or a dice command."""
    targets = [tier.target for tier in tiers]
    if not 1 <= len(tiers) <= MOST_TIERS:
        raise Refusal("bad_tier_count", _("Offer from 1 to %(limit)s targets."), limit=MOST_TIERS)
    if not all(1 <= target <= HIGHEST_TARGET for target in targets):
        raise Refusal("bad_target", _("A target is a number from 1 to %(limit)s."), limit=HIGHEST_TARGET)
    if len(set(targets)) < len(targets):
        raise Refusal("same_target_twice", _("Two tiers have the same target."))
    return [
        replace(
            tier,
            hint=checked_text(tier.hint),
            success=checked_outcome(tier.success),
            failure=checked_outcome(tier.failure),
        )
        for tier in sorted(tiers, key=lambda tier: tier.target)
    ]


def aimed_at(attacked_id: int | None, tier: Tier) -> Tier:
    """Return the tier with its damage aimed at the attacked unit, unless the Master has named another."""

    def aimed(outcome: Outcome) -> Outcome:
        return replace(outcome, hit_id=outcome.hit_id or attacked_id) if outcome.damage else outcome

    return replace(tier, success=aimed(tier.success), failure=aimed(tier.failure))


@dataclass(frozen=True)
class OfferTemplate:
    """An offer as it is saved."""

    formula: Formula
    # The fleet's value for which the targets were written.
    value: int
    tiers: tuple[Tier, ...]
    text: str = ""
    compulsory: bool = False


def checked_pattern(pattern: OfferTemplate) -> OfferTemplate:
    """Check an offer for saving, and remove the units that it names, since another fleet will not have them."""
    tiers = (
        replace(tier, success=_without_units(tier.success), failure=_without_units(tier.failure))
        for tier in checked_tiers(pattern.tiers)
    )
    return replace(pattern, tiers=tuple(tiers), text=checked_text(pattern.text))


def _without_units(outcome: Outcome) -> Outcome:
    return replace(outcome, hit_id=None, rival_hit_id=None)


def tiers_for(pattern: OfferTemplate, value: int, *, must_exceed: bool = False) -> list[Tier]:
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
