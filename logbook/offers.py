"""A player's answer to an offer: picking a target or declining, and the DS die that settles the check."""

from collections.abc import Collection, Iterable, Sequence
from dataclasses import asdict, replace
from functools import cached_property, partial
from typing import Annotated, Any

from django import forms
from django.db.models import QuerySet
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop
from rest_framework.serializers import BooleanField, IntegerField

from campaign import dice, writing
from campaign.jobs import JobKind
from campaign.kinds import Drawn, EventData, EventKind, Reversal, Undo
from campaign.models import Event, Job, Member
from campaign.visibility import events
from campaign.writing import Caller, Turn
from fleet.formations import force_of
from fleet.models import Fleet
from fleet.moves import log, require
from fleet.shapes import FormulaSerializer, PartSerializer
from logbook.effects import Occasion, apply_effects
from logbook.effects.applying import Hindered
from logbook.effects.items import pay, payable
from logbook.models import BaseOffer, Offer, OfferState, Voyage
from logbook.moves import VoyageForm, require_fresh, voyage_move
from logbook.outcomes import Tiers, with_odds
from logbook.progress import advance
from logbook.rulings import OUTCOMES_WRITTEN
from logbook.state import ShownOffer, log_voyage, offers, open_offers, shown_offer
from rules import Refusal
from rules.dice import plain_die
from rules.limits import FORMATION_LINES
from rules.voyage import odds
from rules.voyage.checks import Force
from rules.voyage.moves import Move, Role
from rules.voyage.offers import Outcome
from rules.world.effects import Cost
from web.api.fields import Count, Extended, Ids, Input, Output, SeenVersion, TermField
from web.api.operations import listing, preview, read, subject
from web.asks import ApiOnly, Number, Seen
from web.moves import move


def _describe_check(data: EventData) -> str:
    sentence = _("Target %(target)s: success.") if data["success"] else _("Target %(target)s: failure.")
    return sentence % data


PICKED = EventKind(
    "voyage.picked",
    gettext_noop("Picked target %(target)s, submitting %(submitted)s."),
    "cards/pick.html",
    undo=Reversal(),
    drawn=Drawn.ANSWER,
)
LEFT_OUT = EventKind(
    "voyage.left_out", gettext_noop("Chose what to leave out of a check. The value is %(value)s."), undo=Undo.NOT_NEEDED
)
DECLINED = EventKind(
    "voyage.declined", gettext_noop("Declined the offer."), "cards/declined.html", undo=Reversal(), drawn=Drawn.ANSWER
)
CHECKED = EventKind("voyage.checked", _describe_check, "cards/check.html", undo=Reversal(), is_story=True)


def offer_closed() -> Refusal:
    return Refusal("offer_closed", _("That offer has already been answered, or has lapsed."))


def require_open(voyage: Voyage, offer: Offer) -> None:
    if offer.voyage_id != voyage.pk or offer.state is not OfferState.OPEN:
        raise offer_closed()


def require_target(offer: BaseOffer, target: int) -> None:
    if target not in offer.tiers:
        raise Refusal("no_such_target", _("This offer has no target %(target)s."), target=target)


def require_declinable(offer: BaseOffer) -> None:
    if offer.compulsory:
        raise Refusal("compulsory", _("This check cannot be declined."))


def make_pick(turn: Turn, voyage: Voyage, offer: Offer, target: int, left_out: Collection[int] | None = None) -> Event:
    """Record a pick, and pay its cost. The check is resolved at once, or when its die is rolled if it needs one."""
    shown = shown_offer(voyage, offer, force_of(voyage.fleet, voyage.formation), left_out)
    event = log_voyage(
        turn,
        voyage,
        PICKED,
        # If the rules pick, there was only one target, and so nothing to tell.
        is_posted=turn.member is not None,
        cause=offer.event,
        offer_id=offer.pk,
        target=target,
        submitted=shown.value,
        parts=[asdict(part) for part in shown.parts],
        modifier=shown.modifier,
    )
    pay(Occasion(turn, voyage.fleet, offer.master, voyage, event), offer.tiers[target].cost)
    voyage.ruling_count += offer.is_scripted
    offer.target, offer.submitted, offer.state, offer.settled_by = target, shown.value, OfferState.ROLLING, event
    offer.save(update_fields=["target", "submitted", "state", "settled_by"])
    if odds.needs_die(shown.value, target):
        commands = {"ds_die": plain_die(odds.ds_die_sides(target))}
        dice.ask_for_rolls(turn, voyage.thread.seed_chain, commands, kind=DS_DIE_JOB, subject_id=offer.pk, cause=event)
    else:
        _resolve_check(turn, voyage, offer, None, event)
    return event


def _roll_ds_die(turn: Turn, job: Job) -> None:
    offer = Offer.objects.get(pk=job.subject_id)
    _resolve_check(turn, offer.voyage, offer, dice.roll_job_dice(job)["ds_die"], job.cause)
    advance(turn, offer.voyage)


DS_DIE_JOB = JobKind("ds_die", _roll_ds_die)


def _resolve_check(turn: Turn, voyage: Voyage, offer: Offer, rolled: dice.Rolled | None, cause: Event) -> None:
    at = Occasion(turn, voyage.fleet, offer.master, voyage, cause, is_scripted=offer.is_scripted)
    # A volley's shots are all announced before any is settled, so each result says which it is.
    shot = {key: offer.event.data[key] for key in ("shooter", "attacked") if "shooter" in offer.event.data}
    about = {"voyage_id": voyage.pk, "offer_id": offer.pk, **shot}
    event, outcome = record_check(at, offer, rolled, must_exceed=voyage.house_rules.must_exceed, **about)
    if offer.for_retreat:
        voyage.retreat_cleared = offer.state is OfferState.SUCCEEDED
        voyage.retreat = voyage.retreat if voyage.retreat_cleared else None
    apply_effects(replace(at, cause=event), outcome.all_effects)


def record_check(
    at: Occasion, offer: BaseOffer, rolled: dice.Rolled | None, *, must_exceed: bool, **about: Any
) -> tuple[Event, Outcome]:
    """Settle a picked offer by its die, and log the result. Return that event, and the outcome that is to happen."""
    assert offer.target is not None
    assert offer.submitted is not None
    success = rolled is None or odds.die_succeeds(offer.submitted, offer.target, rolled.total, must_exceed=must_exceed)
    offer.face = rolled.total if rolled else None
    offer.state = OfferState.SUCCEEDED if success else OfferState.FAILED
    offer.save(update_fields=["face", "state"])
    tier = offer.tiers[offer.target]
    outcome = tier.success if success else tier.failure
    event = log(
        replace(at.turn, written_earlier=offer.event),
        at.fleet,
        CHECKED,
        body=at.words(outcome.text),
        speaker=at.master,
        cause=at.cause,
        formula=offer.stored_formula,
        target=offer.target,
        submitted=offer.submitted,
        face=offer.face,
        dice=rolled.dice if rolled else [],
        success=success,
        **about,
    )
    return event, outcome


_item_ids = partial(Ids, max_length=FORMATION_LINES)
_LEFT_OUT = ApiOnly(make=_item_ids, api_name="left_out_ids", doc="Without it, the offer's own hold.")


@voyage_move(Move.PICK, "offers/{offer_id}/pick", body="Pick", example={"target": 10})
def pick_target(
    turn: Turn,
    voyage: Voyage,
    offer: Offer,
    target: Annotated[int, Number()],
    *,
    left_out: Annotated[Collection[int] | None, _LEFT_OUT] = None,
    seen: Seen = None,
) -> Event:
    """Pick a target

    If the value falls short, the DS die is rolled in a moment. Read the offer until it has `succeeded` or `failed`.
    """
    require_open(voyage, offer)
    require_fresh(voyage, seen)
    require_target(offer, target)
    return make_pick(turn, voyage, offer, target, left_out)


# Not a `voyage_move`: the voyage must not advance, or the player's own page would go stale.
@move("offers/{offer_id}/left-out", Move.PICK, method="PUT", body="LeftOut", example={"left_out_ids": [12]})
def leave_out(
    turn: Turn,
    voyage: Voyage,
    offer: Offer,
    left_out: Annotated[Collection[int], ApiOnly(make=_item_ids, api_name="left_out_ids")],
) -> Event:
    """Leave units or treasures out of a check

    It holds for the pick that follows, whether that is sent as a pick or typed in an entry.
    """
    require(turn, voyage.fleet, Move.PICK, voyage.phase)
    require_open(voyage, offer)
    shown = shown_offer(voyage, offer, force_of(voyage.fleet, voyage.formation), left_out)
    offer.leave_out(Role.PLAYER, shown.left_out)
    offer.save(update_fields=["stored_left_out"])
    return turn.record(
        LEFT_OUT,
        audience=writing.private_audience(turn, [voyage.fleet.player]),
        fleet_id=voyage.fleet_id,
        voyage_id=voyage.pk,
        offer_id=offer.pk,
        item_ids=sorted(shown.left_out),
        value=shown.value,
    )


@voyage_move(Move.DECLINE, "offers/{offer_id}/decline")
def decline_offer(turn: Turn, voyage: Voyage, offer: Offer) -> Event:
    """Decline an offer that is not compulsory"""
    require_open(voyage, offer)
    require_declinable(offer)
    event = log_voyage(turn, voyage, DECLINED, cause=offer.event, offer_id=offer.pk)
    offer.state, offer.settled_by = OfferState.DECLINED, event
    offer.save(update_fields=["state", "settled_by"])
    if offer.for_retreat:
        voyage.retreat = None
    return event


subject("offer_id", Offer, offers)


def with_readable_outcomes(viewer: Member, rows: Sequence[BaseOffer]) -> set[int | None]:
    """Return the event ids of the offers whose outcomes the viewer may see, by the event in which they were written."""
    written = events(viewer).filter(kind=OUTCOMES_WRITTEN.name, cause__in=[offer.event_id for offer in rows])
    return set(written.values_list("cause", flat=True))


def _offer_with_odds(
    offer: Offer, force: Force, *, outcomes: bool, left_out: Collection[int] | None = None
) -> Extended:
    optional: list[int] = []
    idle: list[int] = []
    if offer.state is OfferState.OPEN:
        now = shown_offer(offer.voyage, offer, force, left_out)
        value, parts = now.value, now.parts
        optional, idle = [slot.item_id for slot in now.optional], sorted(now.left_out)
    elif offer.settled_by and "submitted" in offer.settled_by.data:
        value, parts = offer.settled_by.data["submitted"], offer.settled_by.data.get("parts", [])
    else:
        value, parts = offer.event.data["value"], []
    tiers = with_odds(offer.tiers.values(), value, offer.voyage.house_rules, outcomes=outcomes)
    uncounted = offer.left_out_by(Role.MASTER)
    units = [slot.item_id for slot in force.slots if slot.is_unit and slot.item_id not in uncounted]
    return Extended(
        offer, value=value, parts=parts, tiers=tiers, unit_ids=units, optional_item_ids=optional, left_out_ids=idle
    )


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
        readable = with_readable_outcomes(viewer, rows)
        return [_offer_with_odds(offer, forces[offer.voyage], outcomes=offer.event_id in readable) for offer in rows]


class OfferFilterSerializer(Input):
    state = TermField(OfferState, required=False)


class PickDraftSerializer(Input):
    target = Count()
    left_out_ids = _LEFT_OUT.api_field(source="left_out", required=False, help_text=_LEFT_OUT.doc)
    seen = SeenVersion()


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


@preview("offers/{offer_id}/pick/preview", PickDraftSerializer, PickPreviewSerializer, example={"left_out_ids": [12]})
def preview_pick(viewer: Member, offer: Offer, **fields: Any) -> Extended:
    """The value and the odds with some items left out"""
    force = force_of(offer.voyage.fleet, offer.voyage.formation)
    return _offer_with_odds(offer, force, outcomes=False, left_out=fields.get("left_out"))


def unaffordable_costs(fleet: Fleet, offered: Iterable[BaseOffer]) -> list[Cost]:
    costs = []
    for cost in (tier.cost for offer in offered for tier in offer.tiers.values() if tier.cost):
        try:
            payable(fleet, cost)
        except Hindered:
            costs.append(cost)
    return costs


class PickForm(VoyageForm):
    """The form for picking a target. The page draws it once for each open offer."""

    makes = pick_target
    left_out = forms.TypedMultipleChoiceField(coerce=int, required=False)

    def prepare(self) -> None:
        if self.is_bound:
            self.limit("left_out", list(self.names.items()))

    @property
    def offers(self) -> list[tuple[ShownOffer, list[tuple[int, str]]]]:
        """Each open offer, with what may be left out of it."""
        shown = [shown_offer(self.voyage, offer, self.force) for offer in open_offers(self.voyage)]
        return [(offer, [(slot.item_id, self.names[slot.item_id]) for slot in offer.optional]) for offer in shown]

    @cached_property
    def unaffordable(self) -> list[Cost]:
        """The costs of the open offers that the fleet cannot pay now."""
        return unaffordable_costs(self.voyage.fleet, open_offers(self.voyage))

    def keep_preview(self, caller: Caller) -> None:
        """Store what is left out at once, because the pick itself may be typed into the entry form."""
        offer, left_out = self.so_far.get("offer"), self.so_far.get("left_out")
        if offer and left_out is not None and set(left_out) != offer.left_out_by(Role.PLAYER):
            leave_out(caller, self.voyage, offer, left_out)
