from collections.abc import Collection, Sequence
from typing import Any

from django.db.models import QuerySet
from rest_framework.serializers import BooleanField, IntegerField

from campaign.api import Count, Extended, Ids, Input, Output, Seen, TermField, act, ask, listing, read, subject
from campaign.models import Event, Member
from campaign.writing import Caller
from fleet.api.shapes import FormulaSerializer, PartSerializer
from fleet.selectors.formations import force_of
from logbook.api.shapes import Tiers, with_odds
from logbook.models import Offer, OfferState, Voyage
from logbook.selectors.offers import offers, shown_offer, with_open_outcomes
from logbook.services import picks
from rules.limits import FORMATION_LINES
from rules.voyage.checks import Force
from rules.voyage.moves import Move, Role

subject("offer_id", Offer, offers)


class OfferSerializer(Output):
    """Targets on one check."""

    id = IntegerField()
    voyage_id = IntegerField()
    event_id = IntegerField(help_text="The ruling that made it.")
    state = TermField(OfferState)
    formula = FormulaSerializer()
    compulsory = BooleanField(help_text="It cannot be declined.")
    for_retreat = BooleanField(help_text="The retreat depends on it.")
    attacked_id = IntegerField(allow_null=True)
    rider_gear = BooleanField()
    value = IntegerField(help_text="What the fleet would submit now, or did submit.")
    parts = PartSerializer(many=True, help_text="The terms of `value`. Empty if the offer closed without a pick.")
    modifier = IntegerField(help_text="What a Master's overruling adds to the parts.")
    tiers = Tiers()
    unit_ids = Ids(help_text="The units that the ruling counts.")
    optional_item_ids = Ids(help_text="What a pick may leave out.")
    left_out_ids = Ids(help_text="What the player leaves out for now. Empty once the offer has closed.")
    target = IntegerField(allow_null=True, help_text="The one that was picked.")
    face = IntegerField(allow_null=True, help_text="Of the DS die.")

    @classmethod
    def prepare(cls, viewer: Member, rows: Sequence[Offer]) -> list[Extended]:
        forces = {voyage: force_of(voyage.fleet, voyage.formation) for voyage in {offer.voyage for offer in rows}}
        readable = with_open_outcomes(viewer, rows)
        return [_shown(offer, forces[offer.voyage], outcomes=offer.pk in readable) for offer in rows]


class OfferFilterSerializer(Input):
    state = TermField(OfferState, required=False)


class LeftOutSerializer(Input):
    left_out_ids = Ids(source="left_out", max_length=FORMATION_LINES)


class PickSerializer(Input):
    target = Count(required=True)
    left_out_ids = Ids(
        source="left_out", required=False, max_length=FORMATION_LINES, help_text="Without it, the offer's own hold."
    )
    seen = Seen()


class PickDraftSerializer(PickSerializer):
    target = Count()


class PickPreviewSerializer(Output):
    value = IntegerField()
    parts = PartSerializer(many=True)
    modifier = IntegerField()
    tiers = Tiers()


@listing("voyages/{voyage_id}/offers", OfferSerializer, OfferFilterSerializer)
def list_offers(viewer: Member, voyage: Voyage, **filters: Any) -> QuerySet[Offer]:
    """A voyage's offers

    `?state=open` gives those that wait for a pick.
    """
    return offers(viewer).filter(voyage=voyage, **filters)


@read("offers/{offer_id}", OfferSerializer)
def get_offer(viewer: Member, offer: Offer) -> Offer:
    """An offer, with its breakdown and its exact odds"""
    return offer


@act("offers/{offer_id}/pick", PickSerializer, Move.PICK, example={"target": 10})
def pick_target(caller: Caller, offer: Offer, **fields: Any) -> Event:
    """Pick a target

    If the value falls short, the DS die is rolled in a moment. Read the offer until it has `succeeded` or `failed`.
    """
    return picks.pick(caller, offer.voyage, offer, **fields)


@ask("offers/{offer_id}/pick/preview", PickDraftSerializer, PickPreviewSerializer, example={"left_out_ids": [12]})
def preview_pick(viewer: Member, offer: Offer, **fields: Any) -> Extended:
    """The value and the odds with some items left out"""
    force = force_of(offer.voyage.fleet, offer.voyage.formation)
    return _shown(offer, force, outcomes=False, left_out=fields.get("left_out"))


@act("offers/{offer_id}/left-out", LeftOutSerializer, Move.PICK, method="PUT", example={"left_out_ids": [12]})
def leave_out(caller: Caller, offer: Offer, left_out: list[int]) -> Event:
    """Leave units or treasures out of a check

    It holds for the pick that follows, whether that is sent as a pick or typed in an entry.
    """
    return picks.leave_out(caller, offer.voyage, offer, left_out)


@act("offers/{offer_id}/decline", None, Move.DECLINE)
def decline_offer(caller: Caller, offer: Offer) -> Event:
    """Decline an offer that is not compulsory"""
    return picks.decline(caller, offer.voyage, offer)


def _shown(offer: Offer, force: Force, *, outcomes: bool, left_out: Collection[int] | None = None) -> Extended:
    optional: list[int] = []
    idle: list[int] = []
    if offer.state is OfferState.OPEN:
        now = shown_offer(offer.voyage, offer, force, left_out)
        value, parts = now.value, now.parts
        optional, idle = [slot.item_id for slot in now.optional], sorted(now.left_out)
    else:
        settled = offer.settled_by.data if offer.settled_by else {}
        value, parts = settled.get("submitted", offer.event.data["value"]), settled.get("parts", [])
        parts = parts if "submitted" in settled else []
    tiers = with_odds(offer.tiers.values(), value, offer.voyage.house_rules, outcomes=outcomes)
    uncounted = offer.left_out_by(Role.MASTER)
    units = [slot.item_id for slot in force.slots if slot.is_unit and slot.item_id not in uncounted]
    return Extended(
        offer, value=value, parts=parts, tiers=tiers, unit_ids=units, optional_item_ids=optional, left_out_ids=idle
    )
