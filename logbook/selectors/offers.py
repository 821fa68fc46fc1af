"""Offers and damage, open or settled, as one viewer may see them."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass
from fractions import Fraction

from django.db.models import QuerySet

from campaign.models import Member
from campaign.selectors.visibility import events
from logbook.events import OUTCOMES_WRITTEN
from logbook.models import Damage, Offer, Voyage
from rules.voyage import checks, odds
from rules.voyage.checks import Force, Formula, Part
from rules.voyage.formation import Slot
from rules.voyage.moves import Role


@dataclass(frozen=True)
class ShownTier:
    target: int
    hint: str
    chance: Fraction
    # None when the value reaches the target.
    die_sides: int | None


@dataclass(frozen=True)
class ShownOffer:
    """What a player may see of an offer: none of its outcomes."""

    id: int
    formula: Formula
    compulsory: bool
    parts: list[Part]
    modifier: int
    value: int
    tiers: list[ShownTier]
    # The units that the ruling counts, and the treasures: what the player may leave out. And what she does, by id.
    optional: list[Slot]
    left_out: frozenset[int]


def shown_tier(voyage: Voyage, value: int, target: int, hint: str = "") -> ShownTier:
    chance = odds.success_chance(value, target, must_exceed=voyage.house_rules.must_exceed)
    return ShownTier(target, hint, chance, odds.ds_die_sides(target) if odds.needs_die(value, target) else None)


def shown_offer(voyage: Voyage, offer: Offer, force: Force, left_out: Collection[int] | None = None) -> ShownOffer:
    """Without `left_out`, it leaves out what the player last chose to."""
    present = {slot.item_id for slot in force.slots}
    uncounted = offer.left_out_by(Role.MASTER) & present
    left_out = offer.left_out_by(Role.PLAYER) & present if left_out is None else frozenset(left_out)
    parts = checks.breakdown(
        offer.formula, force, attacked=offer.attacked_id, left_out=uncounted | left_out, rider_gear=offer.rider_gear
    )
    optional = [slot for slot in force.slots if checks.may_leave_out(slot) and not slot.disabled]
    optional = [slot for slot in optional if slot.item_id not in uncounted]
    value = checks.total(parts) + offer.modifier
    tiers = [shown_tier(voyage, value, tier.target, tier.hint) for tier in offer.tiers.values()]
    return ShownOffer(
        offer.pk, offer.formula, offer.compulsory, parts, offer.modifier, value, tiers, optional, left_out
    )


def offers(viewer: Member) -> QuerySet[Offer]:
    return Offer.objects.filter(event__in=events(viewer)).select_related("voyage__fleet", "event", "settled_by")


def with_open_outcomes(viewer: Member, shown: Sequence[Offer]) -> set[int]:
    """The ids of those whose outcomes the viewer may read: whoever sees the event in which they were written."""
    written = events(viewer).filter(kind=OUTCOMES_WRITTEN.name, cause__in=[offer.event_id for offer in shown])
    causes = set(written.values_list("cause", flat=True))
    return {offer.pk for offer in shown if offer.event_id in causes}


def damages(viewer: Member) -> QuerySet[Damage]:
    return Damage.objects.filter(campaign=viewer.campaign_id).select_related("voyage__fleet")
