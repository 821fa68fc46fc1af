"""Founding a fleet: a player applies, and a Master approves or sends the application back."""

import json
from collections.abc import Mapping, Sequence
from dataclasses import asdict
from typing import Annotated, Any

from django.contrib import messages
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy, gettext_noop
from rest_framework.serializers import IntegerField

from campaign.kinds import EventKind, Reversal, Undo
from campaign.members import members
from campaign.models import Campaign, Event, Member, Waiting
from campaign.writing import Turn
from fleet import guests, ledger
from fleet.forms import ApprovalWords, PointsForm, ReturnReason, verdict_form
from fleet.models import Account, CatalogEntry, Fleet, Leader, Origin
from fleet.moves import (
    PORT_THREAD,
    application_of,
    fleet_move,
    fleets,
    living_fleet,
    log,
    may_rule_as_master,
    moves_of,
    require,
    set_phase,
)
from fleet.orders import OrderForm
from fleet.shapes import (
    BaseValuesSerializer,
    MeansSerializer,
    Quoted,
    SpecSerializer,
    StockSerializer,
    order_field,
)
from fleet.voids import Obstacle, Stop, Voiding, fleet_of, live_since, moved_on
from forum.publishing import open_thread
from forum.reading import page_before
from rules import Refusal
from rules.typed import checked_name, checked_text
from rules.voyage import founding
from rules.voyage.founding import HULLS, Application, FlagshipClass, endowment, flagship
from rules.voyage.moves import Move, Phase
from rules.voyage.prices import order_cost, require_as_quoted
from rules.voyage.terms import BASE_VALUES, Stat
from web.api.fields import Extended, Ids, Output, TermField
from web.api.operations import read
from web.asks import ApiOnly, Choice, Line, Seen, Text
from web.moves import MoveForm, move
from web.pages import find, page, posted, submit, viewer_in

# Each suggestion gives out points one at a time in this order, starting again at the end.
_SUGGESTIONS = (
    (gettext_lazy("For exploring"), "culture wit culture wit craft culture wit intel culture wit"),
    (gettext_lazy("For fighting"), "arms wit arms craft wit arms culture craft wit arms"),
    (gettext_lazy("Evenly"), "culture wit arms craft intel"),
)

APPLIED = EventKind("fleet.applied", gettext_noop("%(fleet)s applied to join the campaign."), undo=Undo.STANDS)


def _undo_return(voiding: Voiding, event: Event) -> None:
    fleet = fleet_of(event)
    if fleet.phase is not Phase.FOUNDING or live_since(event, APPLIED, fleet_id=fleet.pk).exists():
        raise moved_on(fleet)
    set_phase(voiding.turn, fleet, Phase.APPROVAL)


RETURNED = EventKind(
    "fleet.returned",
    gettext_noop("The application of %(fleet)s was sent back."),
    undo=Reversal(_undo_return, is_ruling=True),
)


def events_since_in_port(_voiding: Voiding, event: Event) -> QuerySet[Event]:
    """Return the fleet's events after this one. It stops the void if the fleet has sailed since."""
    fleet = fleet_of(event)
    since = live_since(event, fleet_id=fleet.pk).exclude(kind__startswith="ruling.")
    elsewhere = since.filter(post__isnull=False).exclude(post__thread=fleet.port_thread_id)
    if fleet.phase is not Phase.PORT or elsewhere.exists():
        raise moved_on(fleet)
    return since


def undo_approval(voiding: Voiding, event: Event, phase: Phase = Phase.APPROVAL) -> None:
    fleet = undo_entering_port(voiding, event, phase)
    if guests.surviving_guests(fleet).exists():
        raise moved_on(fleet)
    fleet.flagship = None
    fleet.save(update_fields=["flagship"])


APPROVED = EventKind(
    "fleet.approved",
    gettext_noop("%(fleet)s was approved, and may sail."),
    undo=Reversal(undo_approval, events_since_in_port, is_ruling=True, is_exchange=True),
    is_news=True,
    is_story=True,
)


def members_without_fleet(viewer: Member) -> QuerySet[Member]:
    """Return the members whose opening balances the viewer may enter."""
    in_play = fleets(viewer).filter(flagship__isnull=False).exclude(phase=Phase.ENDED)
    waiting = members(viewer).exclude(pk__in=in_play.values("player")).order_by("is_master", "pk")
    return waiting if may_rule_as_master(viewer, is_party=True) else waiting.exclude(pk=viewer.pk)


def undo_entering_port(voiding: Voiding, event: Event, phase: Phase) -> Fleet:
    """Take the fleet back from port to an earlier phase, or stop the void if something depends on its being there."""
    fleet = fleet_of(event)
    if events_since_in_port(voiding, event).filter(ledger__isnull=False).exists():
        raise moved_on(fleet)
    guests.suspend_fates(voiding.turn, fleet)
    if Waiting.objects.filter(parties=fleet.player_id, topic__regex="^(trade|scene):").exists():
        raise Stop(Obstacle.OPEN_BUSINESS, fleet.pk, fleet.name)
    set_phase(voiding.turn, fleet, phase)
    return fleet


def save_unfounded_fleet(
    turn: Turn,
    fleet: Fleet,
    name: str,
    flagship_class: FlagshipClass,
    *,
    leader: str,
    profile: str,
    generation: int = 1,
) -> None:
    """Save a fleet that is not yet founded, with its port log and its leader."""
    fleet.name, fleet.flagship_class = checked_name(name), flagship_class
    if fleet.pk is None:
        fleet.port_thread = open_thread(turn, PORT_THREAD, fleet.name)
        fleet.save()
    fleet.port_thread.title = fleet.name
    fleet.port_thread.save(update_fields=["title"])
    person = {"name": checked_name(leader), "profile": checked_text(profile), "generation": generation}
    fleet.leader, _created = Leader.objects.update_or_create(fleet=fleet, defaults=person)
    fleet.save()


def _put_in_port(turn: Turn, fleet: Fleet, approval: Event) -> None:
    equip_new_fleet(approval, fleet, application_of(fleet))
    set_phase(turn, fleet, Phase.PORT)


def equip_new_fleet(event: Event, fleet: Fleet, application: Application) -> None:
    """Give a new fleet the means, the flagship, the base values and the order of its application."""
    for account, amount in asdict(application.means).items():
        ledger.change(event, fleet, Account(account), amount)
    fleet.flagship = ledger.make_item(event, fleet, application.flagship, Origin.ISSUED)
    fleet.save(update_fields=["flagship"])
    ledger.raise_base_values(event, fleet, application.points)
    ledger.buy_new(event, fleet, application.order)


EXAMPLE_NAMES = {
    "name": "Dawn Fleet",
    "leader_name": "The Admiral",
    "flagship_name": "Akebono",
    "flagship_class": "kou",
}


@move(
    "campaigns/{campaign_id}/fleets",
    Move.APPLY,
    body="NewApplication",
    example={**EXAMPLE_NAMES, "points": {"culture": 5, "wit": 5}, "order": [{"catalog_entry_id": 1, "count": 2}]},
)
def apply_for_fleet(
    turn: Turn,
    *,
    name: Annotated[str, Line(gettext_lazy("Fleet name"))],
    leader: Annotated[str, Line(gettext_lazy("Leader (統率者)"), api_name="leader_name")],
    profile: Annotated[str, Text(gettext_lazy("About the leader (optional)"), rows=2, doc="About the leader.")] = "",
    flagship: Annotated[str, Line(gettext_lazy("The flagship's name"), api_name="flagship_name")],
    flagship_class: Annotated[
        FlagshipClass, Choice(gettext_lazy("Class"), of=FlagshipClass, initial=FlagshipClass.KOU)
    ],
    points: Annotated[Mapping[Stat, int], ApiOnly(make=BaseValuesSerializer, doc="How the starting DSP are spent.")],
    order: Annotated[Sequence[tuple[CatalogEntry, int]], ApiOnly(make=order_field)] = (),
    quoted: Quoted = None,
) -> Event:
    """Apply to found a fleet

    Any member without a living fleet may. Until a Master approves, sending it again revises the application.
    """
    fleet = living_fleet(turn.actor) or Fleet(campaign=turn.campaign, player=turn.actor)
    if fleet.is_founded:
        raise Refusal("one_fleet_each", _("You already have a fleet in this campaign."))
    require(turn, fleet, Move.APPLY)
    application = Application(
        flagship=founding.flagship(checked_name(flagship), flagship_class),
        means=founding.endowment(flagship_class, turn.campaign.house_rules),
        points=points,
        order=tuple((entry.spec, count) for entry, count in order),
    )
    require_as_quoted(order_cost(application.order), quoted)
    founding.check_application(application)

    fleet.application = asdict(application)
    save_unfounded_fleet(turn, fleet, name, flagship_class, leader=leader, profile=profile)
    event = log(turn, fleet, APPLIED)
    fleet.application["event_number"] = event.number
    fleet.save(update_fields=["application"])
    if turn.campaign.house_rules.approve_fleets:
        set_phase(turn, fleet, Phase.APPROVAL)
    else:
        _put_in_port(turn, fleet, log(turn, fleet, APPROVED, by_the_rules=True))
    return event


@fleet_move(
    Move.RETURN_FLEET, "fleets/{fleet_id}/application/return", body="Reason", example={"reason": "Take a boat."}
)
def return_application(turn: Turn, fleet: Fleet, reason: ReturnReason) -> Event:
    """Send an application back to its player"""
    set_phase(turn, fleet, Phase.FOUNDING)
    return log(turn, fleet, RETURNED, body=reason)


@fleet_move(Move.APPROVE_FLEET, "fleets/{fleet_id}/application/approve", body="Approval", example={"text": "Welcome."})
def approve_application(turn: Turn, fleet: Fleet, text: ApprovalWords = "", *, seen: Seen = None) -> Event:
    """Approve a new fleet

    It gets its flagship, its means and its order, and is in port.
    """
    if seen not in (None, fleet.application["event_number"]):
        raise Refusal("moved_on", _("The application was revised after you opened it. Please read it again."))
    event = log(turn, fleet, APPROVED, body=text)
    _put_in_port(turn, fleet, event)
    return event


class FlagshipOptionSerializer(Output):
    flagship_class = TermField(FlagshipClass)
    flagship = SpecSerializer()
    means = MeansSerializer()


class FoundingOptionsSerializer(Output):
    classes = FlagshipOptionSerializer(many=True)
    player_ids = Ids(help_text="For a Master: the members whose opening balances you may enter.")


class ApplicationSerializer(Output):
    flagship = SpecSerializer()
    means = MeansSerializer(help_text="Before the points and the order are paid for.")
    points = BaseValuesSerializer()
    order = StockSerializer(many=True)
    dsp_left = IntegerField()
    assets_left = IntegerField()
    version = IntegerField()


@read("campaigns/{campaign_id}/founding-options", FoundingOptionsSerializer)
def get_founding_options(viewer: Member, campaign: Campaign) -> dict[str, Any]:
    """What a new fleet of each class starts with"""
    classes = [
        {"flagship_class": each, "flagship": flagship(each.label, each), "means": endowment(each, campaign.house_rules)}
        for each in FlagshipClass
    ]
    players = members_without_fleet(viewer).values_list("pk", flat=True) if viewer.is_master else ()
    return {"classes": classes, "player_ids": players}


@read("fleets/{fleet_id}/application", ApplicationSerializer)
def get_application(viewer: Member, fleet: Fleet) -> Extended:
    """What a fleet's player asked for"""
    return Extended(application_of(fleet), version=fleet.application["event_number"])


def spreads(dsp: int) -> list[tuple[str, str]]:
    """Return suggested ways to spend the starting DSP, each as a label and the fields' values in JSON."""
    made = []
    for label, order in _SUGGESTIONS:
        stats = [Stat(name) for name in order.split()]
        rounds, rest = divmod(dsp, len(stats))
        points = {stat: stats.count(stat) * rounds + stats[:rest].count(stat) for stat in BASE_VALUES}
        made.append((str(label), json.dumps(points)))
    return made


class ApplicationForm(MoveForm, PointsForm, OrderForm):
    makes = apply_for_fleet

    def prepare(self) -> None:
        counts = {}
        self.fleet = fleet = living_fleet(self.viewer)
        if fleet and fleet.leader:
            application = application_of(fleet)
            counts = {spec.name: count for spec, count in application.order}
            self.initial = {
                "name": fleet.name,
                "leader": fleet.leader.name,
                "profile": fleet.leader.profile,
                "flagship": application.flagship.name,
                "flagship_class": fleet.flagship_class,
                **{str(stat): points for stat, points in application.points.items()},
            }
        self.add_order_fields(self.viewer, counts)

    def arguments(self) -> dict[str, Any]:
        return super().arguments() | {"points": self.points, "order": self.order, "quoted": self.quoted}


def found_fleet(request: HttpRequest, campaign_id: int) -> HttpResponse:
    viewer = viewer_in(request, campaign_id)
    form = ApplicationForm(posted(request), viewer)
    if form.fleet and form.fleet.is_founded and request.method != "POST":
        return redirect(form.fleet)
    if form.is_browsing:
        form.browse()
    elif event := submit(request, form):
        applied = fleets(viewer).get(pk=event.data["fleet_id"])
        if not applied.is_founded:
            return redirect("application", applied.pk)
        messages.success(request, _("%(fleet)s is founded. Now for its first voyage.") % {"fleet": applied.name})
        return redirect("new_voyage", applied.pk)
    house = viewer.campaign.house_rules
    classes = [(name, hull, endowment(name, house)) for name, hull in HULLS.items()]
    context = {"classes": classes, "house": house, "spreads": spreads(house.starting_dsp)}
    return page(request, "fleet/found.html", context, form)


def application_page(request: HttpRequest, fleet_id: int) -> HttpResponse:
    viewer, fleet = find(request, Fleet, fleet_id, fleets)
    if fleet.is_founded and request.method != "POST":
        return redirect(fleet)
    form = verdict_form(posted(request), viewer, approve_application, return_application, fleet=fleet)
    if submit(request, form):
        return redirect(fleet)
    context = {
        "fleet": fleet,
        "application": application_of(fleet),
        "moves": moves_of(viewer, fleet),
        "posts": page_before(viewer, fleet.port_thread).posts,
    }
    return page(request, "fleet/application.html", context, form)
