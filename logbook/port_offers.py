"""An offer to a fleet in port: its pick, its die, and what becomes of it when the fleet sails."""

from collections.abc import Iterator, Sequence
from dataclasses import asdict, replace
from typing import Annotated, Any

from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop
from rest_framework.serializers import BooleanField, IntegerField

from campaign import dice
from campaign.audit import AUDITS
from campaign.kinds import Drawn, EventKind, Reversal, WaitKind
from campaign.models import Campaign, Event, Member, Waiting
from campaign.visibility import events
from campaign.writing import Owed, Turn
from fleet.formations import force_of
from fleet.models import Fleet
from fleet.moves import OWED_IN_PORT, log, moves_of, require, set_fleet_waiting
from fleet.shapes import FormulaSerializer, PartSerializer
from fleet.voids import Voiding, fleet_of
from forum.reading import posts, with_extras
from logbook.audit import audit_check
from logbook.effects import Occasion, apply_effects
from logbook.effects.items import pay
from logbook.models import OfferState, PortOffer
from logbook.offers import (
    DECLINED,
    PICKED,
    OfferFilterSerializer,
    offer_closed,
    record_check,
    require_declinable,
    require_target,
    unaffordable_costs,
    with_readable_outcomes,
)
from logbook.outcomes import Tiers, public_tiers, with_odds
from logbook.rulings import describe_offer, record_outcomes
from logbook.stage import ON_LEAVING_PORT
from logbook.state import ShownOffer, shown_tier
from rules import Refusal
from rules.dice import plain_die
from rules.voyage import checks, odds
from rules.voyage.checks import Force, Formula
from rules.voyage.moves import Move, Phase
from rules.voyage.offers import Tier
from web.api.fields import Extended, Output, TermField
from web.api.operations import listing, read, subject
from web.asks import Number
from web.moves import MoveForm, move
from web.pages import find, page, posted, submit


def _undo_offer(voiding: Voiding, event: Event) -> None:
    PortOffer.objects.filter(event=event).update(state=OfferState.VOID, settled_by=voiding.event)
    voiding.afterwards(event, lambda: set_fleet_waiting(voiding.turn, fleet_of(event)))


OFFERED = EventKind(
    "fleet.offered",
    describe_offer,
    "cards/offer.html",
    undo=Reversal(_undo_offer, is_ruling=True),
    drawn=Drawn.GATHERS,
    is_story=True,
)
PASSED_UP = EventKind(
    "fleet.offer_passed_up",
    gettext_noop("The fleet left port without answering the offer."),
    "cards/declined.html",
    undo=Reversal(),
    drawn=Drawn.ANSWER,
)

PICK = WaitKind("port_pick", gettext_noop("A target to pick in port"), "port_offer")


def port_offers(viewer: Member) -> QuerySet[PortOffer]:
    return PortOffer.objects.filter(event__in=events(viewer)).select_related("fleet", "event", "settled_by")


def open_in_port(fleet: Fleet) -> QuerySet[PortOffer]:
    return fleet.port_offers.filter(state=OfferState.OPEN)


def is_held_in_port(fleet: Fleet) -> bool:
    return open_in_port(fleet).filter(compulsory=True).exists()


def _picks_owed(fleet: Fleet) -> list[Owed]:
    return [Owed(PICK, offer.pk, fleet.player, " / ".join(map(str, offer.tiers))) for offer in open_in_port(fleet)]


OWED_IN_PORT.append(_picks_owed)


def offer_in_port(
    turn: Turn, fleet: Fleet, formula: Formula, tiers: Sequence[Tier], *, text: str, compulsory: bool
) -> None:
    """Log an offer that has been checked, and ask the fleet's player for a pick."""
    value = checks.total(checks.breakdown(formula, force_of(fleet, None)))
    shown = public_tiers(turn.campaign.house_rules, value, tiers)
    event = log(
        turn, fleet, OFFERED, body=text, formula=asdict(formula), value=value, tiers=shown, compulsory=compulsory
    )
    offer = PortOffer.objects.create(
        campaign=turn.campaign,
        fleet=fleet,
        event=event,
        stored_formula=asdict(formula),
        stored_tiers=[asdict(tier) for tier in tiers],
        compulsory=compulsory,
    )
    record_outcomes(turn, fleet, offer)
    set_fleet_waiting(turn, fleet)


def _require_answerable(turn: Turn, offer: PortOffer, answer: Move) -> None:
    # The table allows both answers at sea too, where they are for the voyage's own offers.
    require(turn, offer.fleet, answer, Phase.PORT)
    if offer.state is not OfferState.OPEN:
        raise offer_closed()
    if offer.fleet.phase is not Phase.PORT:
        raise Refusal("not_in_port", _("%(fleet)s is not in port now."), fleet=offer.fleet.name)


def _close(turn: Turn, offer: PortOffer, state: OfferState, event: Event) -> None:
    offer.state, offer.settled_by = state, event
    offer.save()
    set_fleet_waiting(turn, offer.fleet)


subject("port_offer_id", PortOffer, port_offers)


@move("port-offers/{port_offer_id}/pick", Move.PICK, body="PortPick", example={"target": 10})
def pick_in_port(turn: Turn, offer: PortOffer, target: Annotated[int, Number()]) -> Event:
    """Pick a target of an offer in port

    If the value falls short, the DS die is rolled at once, from the port log's seed.
    """
    _require_answerable(turn, offer, Move.PICK)
    require_target(offer, target)
    fleet = offer.fleet
    parts = checks.breakdown(offer.formula, force_of(fleet, None))
    value = checks.total(parts)
    told: dict[str, Any] = {"target": target, "submitted": value, "parts": list(map(asdict, parts)), "modifier": 0}
    event = log(turn, fleet, PICKED, cause=offer.event, port_offer_id=offer.pk, **told)
    at = Occasion(turn, fleet, offer.master, cause=event)
    # Paying is the last thing that can refuse, so no refusal follows the roll.
    pay(at, offer.tiers[target].cost)
    offer.target, offer.submitted, offer.must_exceed = target, value, turn.campaign.house_rules.must_exceed
    _close(turn, offer, OfferState.ROLLING, event)
    rolled = None
    if odds.needs_die(value, target):
        roll = dice.roll_now(turn, fleet.thread.seed_chain, event, "ds_die", plain_die(odds.ds_die_sides(target)))
        rolled = dice.Rolled(roll.dice[0][1], roll.dice)
    checked, outcome = record_check(at, offer, rolled, must_exceed=offer.must_exceed, port_offer_id=offer.pk)
    apply_effects(replace(at, cause=checked), outcome.all_effects)
    return event


@move("port-offers/{port_offer_id}/decline", Move.DECLINE)
def decline_in_port(turn: Turn, offer: PortOffer) -> Event:
    """Decline an offer in port that is not compulsory"""
    _require_answerable(turn, offer, Move.DECLINE)
    require_declinable(offer)
    event = log(turn, offer.fleet, DECLINED, cause=offer.event, port_offer_id=offer.pk)
    _close(turn, offer, OfferState.DECLINED, event)
    return event


def _pass_up_open_offers(turn: Turn, fleet: Fleet) -> None:
    for offer in open_in_port(fleet):
        if offer.compulsory:
            message = _("%(fleet)s cannot sail until it has answered the check in its port log.")
            raise Refusal("held_in_port", message, fleet=fleet.name)
        event = log(turn, fleet, PASSED_UP, by_the_rules=True, cause=offer.event, port_offer_id=offer.pk)
        _close(turn, offer, OfferState.LAPSED, event)


ON_LEAVING_PORT.append(_pass_up_open_offers)


def audit_port_offers(campaign: Campaign) -> Iterator[str]:
    made = PortOffer.objects.filter(campaign=campaign)
    awaited = set(Waiting.objects.filter(campaign=campaign, kind=PICK.name).values_list("subject_id", flat=True))
    answerable = set(made.filter(state=OfferState.OPEN, fleet__phase=Phase.PORT).values_list("pk", flat=True))
    for offer_id in sorted(awaited ^ answerable):
        yield f"port offer {offer_id} and its player's inbox disagree"
    for offer in made.filter(state__in=[OfferState.SUCCEEDED, OfferState.FAILED]).iterator():
        yield from audit_check(f"port offer {offer.pk}", offer, must_exceed=offer.must_exceed)


AUDITS.append(audit_port_offers)


def _shown(viewer: Member, offer: PortOffer, force: Force) -> ShownOffer:
    parts = checks.breakdown(offer.formula, force)
    value = checks.total(parts)
    tiers = [shown_tier(viewer.campaign.house_rules, value, tier) for tier in offer.tiers.values()]
    return ShownOffer(offer.pk, offer.formula, offer.compulsory, parts, 0, value, tiers, [], frozenset())


class PortOfferSerializer(Output):
    """Targets on one check, for a fleet in port. Its base values, world items and marks count."""

    id = IntegerField()
    fleet_id = IntegerField()
    event_id = IntegerField(help_text="The ruling that made it.")
    state = TermField(OfferState)
    formula = FormulaSerializer()
    compulsory = BooleanField(help_text="It cannot be declined, and the fleet cannot sail until it has picked.")
    value = IntegerField(help_text="What the fleet would submit now, or did submit.")
    parts = PartSerializer(many=True, help_text="The terms of `value`. Empty if the offer closed without a pick.")
    tiers = Tiers()
    target = IntegerField(allow_null=True, help_text="The one that was picked.")
    face = IntegerField(allow_null=True, help_text="Of the DS die.")

    @classmethod
    def prepare(cls, viewer: Member, rows: Sequence[PortOffer]) -> list[Extended]:
        forces = {fleet: force_of(fleet, None) for fleet in {offer.fleet for offer in rows}}
        readable, prepared = with_readable_outcomes(viewer, rows), []
        for offer in rows:
            if offer.state is OfferState.OPEN:
                now = _shown(viewer, offer, forces[offer.fleet])
                value, parts = now.value, now.parts
            else:
                value = offer.event.data["value"] if offer.submitted is None else offer.submitted
                parts = offer.settled_by.data.get("parts", []) if offer.settled_by else []
            house = viewer.campaign.house_rules
            tiers = with_odds(offer.tiers.values(), value, house, outcomes=offer.event_id in readable)
            prepared.append(Extended(offer, value=value, parts=parts, tiers=tiers))
        return prepared


@listing("fleets/{fleet_id}/port-offers", PortOfferSerializer, OfferFilterSerializer)
def list_port_offers(viewer: Member, fleet: Fleet, **filters: Any) -> QuerySet[PortOffer]:
    """The offers that a fleet got in port

    `?state=open` gives those that wait for a pick.
    """
    return port_offers(viewer).filter(fleet=fleet, **filters)


@read("port-offers/{port_offer_id}", PortOfferSerializer)
def get_port_offer(viewer: Member, offer: PortOffer) -> PortOffer:
    """An offer in port, with its breakdown and its exact odds"""
    return offer


def to_answer(viewer: Member, fleet: Fleet, **filters: Any) -> dict[str, Any]:
    """Return the context of `logbook/port_offer_forms.html`: the open offers that the viewer may answer now."""
    may_answer = fleet.phase is Phase.PORT and Move.PICK in moves_of(viewer, fleet)
    rows = list(open_in_port(fleet).filter(**filters)) if may_answer else []
    if not rows:
        return {"offers": []}
    force = force_of(fleet, None)
    return {
        "offers": [_shown(viewer, each, force) for each in rows],
        "unaffordable": unaffordable_costs(fleet, rows),
        # Their forms show these offers' targets, so the log does not.
        "offers_to_pick": [each.event_id for each in rows],
    }


def port_offer_page(request: HttpRequest, port_offer_id: int) -> HttpResponse:
    viewer, offer = find(request, PortOffer, port_offer_id, port_offers)
    answer = decline_in_port if "decline" in request.POST else pick_in_port
    form = MoveForm(posted(request), viewer, makes=answer, offer=offer)
    if event := submit(request, form):
        return redirect(event.post)
    context = to_answer(viewer, offer.fleet, pk=offer.pk)
    if not (context["offers"] or form.is_bound):
        return redirect(offer.event.post)
    context |= {
        "fleet": offer.fleet,
        "thread": offer.fleet.port_thread,
        "posts": with_extras(viewer, list(posts(viewer).filter(event=offer.event))),
    }
    return page(request, "logbook/port_offer.html", context, form)
