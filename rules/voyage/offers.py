"""What a Master offers: targets, each with outcomes written beforehand."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from rules.i18n import gettext as _
from rules.refusal import Refusal
from rules.typed import checked_amount, checked_text
from rules.voyage.damage import read_amount
from rules.voyage.items import ItemSpec
from rules.voyage.odds import HIGHEST_TARGET
from rules.voyage.prices import require_few

MOST_TIERS = 6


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
    require_few(len(outcome.loot))
    damage, rival_damage = (amount and read_amount(amount) for amount in (outcome.damage, outcome.rival_damage))
    return replace(outcome, damage=damage, rival_damage=rival_damage)


def checked_tiers(tiers: Sequence[Tier]) -> list[Tier]:
    """The tiers, lowest first, with their damage in rollable form."""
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
