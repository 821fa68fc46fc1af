"""Calls: a Master posts one, players sign their fleets up, and those fleets sail in one thread on one stage."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from datetime import date, datetime
from typing import Annotated, Any
from zoneinfo import ZoneInfo

from django.db.models import Prefetch, QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy, gettext_noop
from rest_framework.serializers import BooleanField, CharField, DateTimeField, IntegerField

from campaign.audit import AUDITS
from campaign.kinds import EventData, EventKind, NoticeReason, Undo, WaitKind
from campaign.models import Campaign, Event, Member, Waiting
from campaign.writing import Owed, Turn, locked, nothing_changed, require_master, set_waiting
from fleet.models import Fleet
from fleet.moves import living_fleet, log, may_rule_as_master, require
from forum.composing import compose
from forum.markup.commands import is_secret_roll
from forum.publishing import open_thread, publish
from logbook.expeditions import Prospects
from logbook.models import Call, CallState, Voyage
from logbook.port_offers import is_held_in_port
from logbook.progress import advance
from logbook.stage import PLACE, STAGED, TIME, stage_data, start_voyage
from logbook.state import VOYAGE_THREAD, company_of
from notify.kinds import Excerpt, quoter
from rules import Refusal
from rules.typed import checked_amount, checked_name, required_text
from rules.voyage.moves import Move, Phase
from rules.voyage.stage import check_masters_stage
from rules.voyage.terms import MainAction
from rules.world.atlas import EntryKind
from web.api.fields import Extended, Ids, Input, Output, TermField
from web.api.operations import listing, read, subject
from web.asks import Choice, Day, Line, Number, OneRow, Text
from web.forms import Question
from web.moves import move
from world.atlas import appear, entries, places
from world.expeditions import expeditions
from world.models import AtlasEntry, PreparedExpedition

MOST_SEATS = 6
_LATEST_DAY = date(2999, 12, 31)
_CARD = "calls/card.html"

POSTED = EventKind(
    "call.posted",
    gettext_noop("A call is open: %(title)s."),
    undo=Undo.NOT_NEEDED,
    tells=NoticeReason.ANNOUNCEMENT,
    is_story=True,
)


def _tells_those_signed_up(member: Member, data: EventData) -> NoticeReason | None:
    return NoticeReason.ANNOUNCEMENT if member.pk in data["member_ids"] else None


CHANGED = EventKind(
    "call.changed",
    gettext_noop("The call “%(title)s” was changed."),
    undo=Undo.NOT_NEEDED,
    tells=_tells_those_signed_up,
)
SIGNED_UP = EventKind(
    "call.signed_up", gettext_noop("%(fleet)s signed up for “%(title)s”."), _CARD, undo=Undo.NOT_NEEDED, is_story=True
)
WITHDREW = EventKind("call.withdrew", gettext_noop("%(fleet)s withdrew from “%(title)s”."), _CARD, undo=Undo.NOT_NEEDED)
LEFT_BEHIND = EventKind(
    "call.left_behind", gettext_noop("“%(title)s” sailed without %(fleet)s."), _CARD, undo=Undo.NOT_NEEDED
)
CALLED_OFF = EventKind(
    "call.called_off",
    gettext_noop("“%(title)s” was called off."),
    undo=Undo.STANDS,
    tells=NoticeReason.ANNOUNCEMENT,
    is_story=True,
)
STARTED = EventKind("call.started", gettext_noop("“%(title)s” begins."), _CARD, undo=Undo.STANDS, is_story=True)

FULL = WaitKind("call_full", gettext_noop("A full call to start"), "call", owed_as_master=True)
PAST_ITS_DAY = WaitKind("call_closed", gettext_noop("A closed call to start or call off"), "call", owed_as_master=True)


def calls(viewer: Member) -> QuerySet[Call]:
    in_play = Prefetch("fleets", Fleet.objects.exclude(phase=Phase.ENDED))
    found = Call.objects.filter(campaign=viewer.campaign_id).prefetch_related(in_play)
    return found.select_related("master__user", "location", "gauge", "foe", "expedition__script")


def gauges(viewer: Member) -> QuerySet[AtlasEntry]:
    return entries(viewer).filter(kind=EntryKind.PROJECT, stored_details__shared=True)


def foes(viewer: Member) -> QuerySet[AtlasEntry]:
    return entries(viewer).filter(kind=EntryKind.NPC_FLEET)


def offered_expeditions(viewer: Member) -> QuerySet[PreparedExpedition]:
    return expeditions(viewer).filter(is_offered=True, is_encounter=False)


def signed_up(call: Call) -> list[Fleet]:
    """Return the fleets that hold a seat. One whose game has ended gives its seat up."""
    return list(call.fleets.exclude(phase=Phase.ENDED).select_related("player"))


def _owed_for(call: Call) -> list[Owed]:
    """Return the move that the call's Master owes once no more fleets can sign up."""
    if call.state is not CallState.OPEN:
        return []
    if len(signed_up(call)) >= call.seats:
        return [Owed(FULL, call.pk, call.master)]
    return [] if call.takes_sign_ups else [Owed(PAST_ITS_DAY, call.pk, call.master)]


def _set_call_waiting(turn: Turn, call: Call) -> None:
    players = [fleet.player for fleet in signed_up(call)]
    set_waiting(turn, call.topic, _owed_for(call), title=call.title, parties=players)


def watch_open_calls() -> None:
    """Bring the desk up to date with what no move on a call brings about: its last day ends, or a fleet's game does."""
    for call in Call.objects.filter(state=CallState.OPEN).select_related("master"):
        stored = Waiting.objects.filter(topic=call.topic).values_list("kind", flat=True)
        if list(stored) != [owed.kind.name for owed in _owed_for(call)]:
            with locked(call.campaign_id) as turn:
                call.refresh_from_db()
                _set_call_waiting(turn, call)


def may_run(member: Member, call: Call) -> bool:
    is_party = member.is_master and call.fleets.filter(player=member.pk).exists()
    return member.in_person and may_rule_as_master(member, is_party=is_party)


def require_runner(turn: Turn, call: Call) -> None:
    require_master(turn)
    if not may_run(turn.actor, call):
        raise Refusal("not_impartial", _("Your own fleet is in this call, so another Master must run it."))
    turn.as_master = True


def _require_open(call: Call) -> None:
    if call.state is not CallState.OPEN:
        raise Refusal("moved_on", _("This call has sailed, or was called off."))


def _require_in_time(call: Call) -> None:
    _require_open(call)
    if not call.takes_sign_ups:
        raise Refusal("call_closed", _("The closing date has passed."))


def about_call(call: Call) -> dict[str, Any]:
    return {"call_id": call.pk, "title": call.title}


def _checked_opening(turn: Turn, opening: str) -> str:
    composed = compose(turn.campaign.pk, None, required_text(opening))
    if composed.secrets or any(map(is_secret_roll, composed.commands)):
        raise Refusal("secret_in_call", _("Everyone reads the opening, so it can hold no secret."))
    return opening


def last_day_for(member: Member, call: Call) -> date:
    return timezone.localdate(call.closes_at, ZoneInfo(member.user.time_zone))


def _end_of(turn: Turn, last_day: date) -> datetime:
    zone = ZoneInfo(turn.actor.user.time_zone)
    if not timezone.localdate(timezone=zone) <= last_day <= _LATEST_DAY:
        raise Refusal("bad_day", _("Choose today or a day to come."))
    return datetime.combine(last_day, datetime.max.time(), zone)


_TITLE = Line(gettext_lazy("The call's title"))
_OPENING = Text(gettext_lazy("The opening"), rows=5, doc="Everyone reads it, so it has no secrets.")
_SEATS = Number(gettext_lazy("Seats for fleets"), least=1, most=MOST_SEATS)
_LAST_DAY = Day(gettext_lazy("Last day to sign up"), doc="In your own time zone.")
_Location = OneRow(gettext_lazy("A place in the atlas"), of=places, doc="In place of `place`.")
_Expedition = OneRow(
    gettext_lazy("Expedition for each fleet"),
    of=offered_expeditions,
    hint=gettext_lazy("Its main action is used, and its place if it has one."),
    doc="Each fleet plays it. Its main action is used, and its place if it has one.",
)
_Gauge = OneRow(
    gettext_lazy("Shared gauge"),
    of=gauges,
    hint=gettext_lazy("A project of the atlas that all fleets fill."),
    doc="A project of the atlas that all fleets fill.",
)
_Foe = OneRow(
    gettext_lazy("Shared foe"),
    of=foes,
    hint=gettext_lazy("All fleets fight the same one, whenever an effect or a step of the expedition brings it on."),
    doc="An NPC fleet of the atlas. Even if it is a template, all fleets fight the same one.",
)


@move(
    "campaigns/{campaign_id}/calls",
    body="NewCall",
    example={
        "title": "The convoy",
        "opening": "Three grain ships need an escort.",
        "main_action": "explore",
        "place": 7,
        "time": 7,
        "seats": 3,
        "last_day": "2099-01-31",
    },
)
def post_call(
    turn: Turn,
    title: Annotated[str, _TITLE],
    opening: Annotated[str, _OPENING],
    *,
    main_action: Annotated[
        MainAction, Choice(gettext_lazy("Main action (主要行動)"), of=MainAction, initial=MainAction.EXPLORE)
    ],
    place: Annotated[int | None, replace(PLACE, doc="A row of the place table, from 1.")] = None,
    location: Annotated[AtlasEntry | None, _Location] = None,
    time: Annotated[int, TIME],
    seats: Annotated[int, _SEATS],
    last_day: Annotated[date, _LAST_DAY],
    expedition: Annotated[PreparedExpedition | None, _Expedition] = None,
    gauge: Annotated[AtlasEntry | None, _Gauge] = None,
    foe: Annotated[AtlasEntry | None, _Foe] = None,
) -> Event:
    """Post a call

    For a Master. Its id is in `data.call_id`. Its place, gauge and foe become known to all.
    """
    require_master(turn)
    if expedition:
        main_action = expedition.outline.main_action
        location = AtlasEntry.objects.filter(pk=expedition.outline.entry_id or 0).first() or location
    place = location.details.row if location else place
    if place is None:
        raise Refusal("place_needed", _("Choose a row of the place table, or a place in the atlas."))
    check_masters_stage(place, time, location.name if location else "")
    call = Call.objects.create(
        campaign=turn.campaign,
        master=turn.actor,
        title=checked_name(title),
        opening=_checked_opening(turn, opening),
        main_action=main_action,
        place=place,
        time=time,
        location=location,
        seats=checked_amount(seats, least=1, most=MOST_SEATS),
        closes_at=_end_of(turn, last_day),
        expedition=expedition,
        gauge=gauge,
        foe=foe,
    )
    event = turn.record(POSTED, **about_call(call))
    for entry in filter(None, (location, gauge, foe)):
        appear(entry, event, None)
    return event


@move("calls/{call_id}", method="PATCH", body="CallChanges", example={"seats": 4, "last_day": "2099-02-28"})
def change_call(
    turn: Turn,
    call: Call,
    *,
    title: Annotated[str | None, _TITLE] = None,
    opening: Annotated[str | None, _OPENING] = None,
    seats: Annotated[int | None, _SEATS] = None,
    last_day: Annotated[date | None, _LAST_DAY] = None,
) -> Event:
    """Change a call that has not started, as a Master

    What is left out stays. A later `last_day` opens it to sign-ups again. The players who have signed up are told.
    """
    require_runner(turn, call)
    _require_open(call)
    seated = signed_up(call)
    wanted: dict[str, Any] = {}
    if title is not None:
        wanted["title"] = checked_name(title)
    if opening is not None:
        wanted["opening"] = _checked_opening(turn, opening)
    if seats is not None:
        wanted["seats"] = checked_amount(seats, least=1, most=MOST_SEATS)
        if seats < len(seated):
            raise Refusal("seats_taken", _("More fleets than that have signed up already."))
    if last_day is not None and last_day != last_day_for(turn.actor, call):
        wanted["closes_at"] = _end_of(turn, last_day)
    changed = [name for name, value in wanted.items() if value != getattr(call, name)]
    if not changed:
        raise nothing_changed()
    for name in changed:
        setattr(call, name, wanted[name])
    call.save(update_fields=changed)
    _set_call_waiting(turn, call)
    return turn.record(CHANGED, **about_call(call), changed=changed, member_ids=[fleet.player_id for fleet in seated])


def _may_take_expedition(fleet: Fleet, call: Call) -> bool:
    if call.expedition_id is None:
        return True
    return any(each.pk == call.expedition_id and not each.needs for each in Prospects(fleet).expeditions)


def require_seat_for(fleet: Fleet, call: Call) -> None:
    """Refuse unless this fleet could sign up now."""
    _require_in_time(call)
    seated = signed_up(call)
    if fleet in seated:
        raise Refusal("already_signed_up", _("The fleet has signed up already."))
    if len(seated) >= call.seats:
        raise Refusal("call_full", _("Every seat is taken."))
    if fleet.player_id == call.master_id and not fleet.campaign.house_rules.solo_play:
        raise Refusal("own_call", _("You posted this call, so your own fleet cannot sail in it."))
    if fleet.phase is not Phase.PORT:
        raise Refusal("not_in_port", _("%(fleet)s is not in port now."), fleet=fleet.name)
    if not _may_take_expedition(fleet, call):
        raise Refusal("expedition_not_open", _("That expedition is not open to this fleet."))


def _own_fleet(turn: Turn) -> Fleet:
    fleet = living_fleet(turn.actor)
    if fleet is None:
        raise Refusal("no_fleet", _("You need a fleet of your own for that."))
    return fleet


@move("calls/{call_id}/sign-up")
def sign_up_for_call(turn: Turn, call: Call) -> Event:
    """Sign your fleet up for a call

    It must be in port, now and when the call starts. Until then it is free to sail.
    """
    fleet = _own_fleet(turn)
    require_seat_for(fleet, call)
    require(turn, fleet, Move.OPEN_VOYAGE)
    call.fleets.add(fleet)
    _set_call_waiting(turn, call)
    return log(turn, fleet, SIGNED_UP, **about_call(call))


@move("calls/{call_id}/withdraw")
def withdraw_from_call(turn: Turn, call: Call) -> Event:
    """Withdraw your fleet from a call, until its closing date"""
    fleet = _own_fleet(turn)
    _require_in_time(call)
    if fleet not in signed_up(call):
        raise Refusal("not_signed_up", _("The fleet has not signed up."))
    call.fleets.remove(fleet)
    _set_call_waiting(turn, call)
    return log(turn, fleet, WITHDREW, **about_call(call))


def _ask_before_calling_off(viewer: Member, call: Call) -> Question | None:
    if call.state is not CallState.OPEN or not may_run(viewer, call):
        return None
    lines = [(fleet.name, "") for fleet in signed_up(call)]
    return Question(_("Call it off?"), _("Call it off"), lines, warning=_("This cannot be undone."))


@move("calls/{call_id}/call-off", ask_first=_ask_before_calling_off)
def call_off(turn: Turn, call: Call) -> Event:
    """Call off a call that has not started, as a Master"""
    require_runner(turn, call)
    _require_open(call)
    call.state = CallState.CALLED_OFF
    call.save(update_fields=["state"])
    _set_call_waiting(turn, call)
    return turn.record(CALLED_OFF, **about_call(call))


def _ready_and_not(call: Call) -> tuple[list[Fleet], list[Fleet]]:
    seated = signed_up(call)
    free = [fleet for fleet in seated if fleet.phase is Phase.PORT and not is_held_in_port(fleet)]
    ready = [fleet for fleet in free if _may_take_expedition(fleet, call)]
    return ready, [fleet for fleet in seated if fleet not in ready]


def _ask_before_starting(viewer: Member, call: Call) -> Question | None:
    ready, others = _ready_and_not(call)
    if call.state is not CallState.OPEN or not ready or not may_run(viewer, call):
        return None
    lines = [(fleet.name, _("Sails") if fleet in ready else _("Is left behind")) for fleet in (*ready, *others)]
    return Question(_("Start the call?"), _("Start the call"), lines, warning=_("No fleet can join afterwards."))


@move("calls/{call_id}/start", ask_first=_ask_before_starting)
def start_call(turn: Turn, call: Call) -> Event:
    """Start a call, as a Master

    Each fleet that signed up and is in port gets a voyage, which waits for its formation. The others are left behind.
    """
    require_runner(turn, call)
    _require_open(call)
    ready, others = _ready_and_not(call)
    if not ready:
        raise Refusal("no_fleet_ready", _("No fleet that signed up is ready in port."))
    call.state = CallState.STARTED
    call.save(update_fields=["state"])
    call.fleets.set(ready)
    _set_call_waiting(turn, call)
    thread = open_thread(turn, VOYAGE_THREAD, call.title)
    event = turn.record(STARTED, **about_call(call))
    publish(turn, thread, event, call.opening, author=turn.actor, as_master=True)
    for fleet in others:
        log(turn, fleet, LEFT_BEHIND, by_the_rules=True, **about_call(call))
    by_the_rules = replace(turn, member=None, as_master=False)
    sailing = []
    for fleet in ready:
        fleet.stored_company = {"member_ids": [each.player_id for each in ready]}
        voyage = start_voyage(by_the_rules, fleet, call.main_action, call.title, "", thread=thread)
        voyage.call, voyage.place, voyage.time, voyage.phase = call, call.place, call.time, Phase.FORMATION
        if call.location:
            voyage.arrive_at(call.location)
        if call.expedition:
            voyage.expedition, voyage.script, voyage.narrator = call.expedition, call.expedition.script, turn.actor
        advance(by_the_rules, voyage)
        sailing.append(voyage)
    _announce_stage(by_the_rules, sailing)
    return event


def _announce_stage(turn: Turn, sailing: Sequence[Voyage]) -> None:
    """Post the stage once for all. It is no one fleet's, and so no ruling."""
    first = sailing[0]
    event = turn.record(STAGED, how={}, **stage_data(first))
    publish(turn, first.thread, event, author=None)
    if first.location:
        appear(first.location, event, None)


def version_of(sailing: Sequence[Voyage]) -> int:
    return sum(voyage.version for voyage in sailing)


@quoter
def quote_calls(members: Sequence[Member], events: Sequence[Event]) -> dict[int, Excerpt | None]:
    """Give the notice of a call its link and its opening."""
    kinds = (POSTED.name, CHANGED.name, CALLED_OFF.name)
    about = {event.pk: event.data["call_id"] for event in events if event.kind in kinds}
    excerpts = {
        call.pk: Excerpt(call.topic, call.title, call.get_absolute_url(), text=call.opening)
        for call in Call.objects.filter(pk__in=about.values())
    }
    return {event_id: excerpts[call_id] for event_id, call_id in about.items()}


def audit_calls(campaign: Campaign) -> Iterator[str]:
    for call in Call.objects.filter(campaign=campaign):
        sailing = list(call.voyages.select_related("fleet"))
        sailed = set(call.fleets.all()) if call.state is CallState.STARTED else set()
        if {voyage.fleet for voyage in sailing} != sailed or len(signed_up(call)) > call.seats:
            yield f"call {call.pk} does not agree with its fleets"
        if call.state is not CallState.OPEN and Waiting.objects.filter(topic=call.topic).exists():
            yield f"call {call.pk} is over, and still waits for its Master"
        if len({(voyage.thread_id, voyage.place, voyage.time) for voyage in sailing}) > 1:
            yield f"the voyages of call {call.pk} are not on one stage"
        for voyage in sailing:
            if voyage.closed_id is None and voyage.fleet.stored_company != company_of(voyage):
                yield f"the fleet of voyage {voyage.pk} does not know who else is in its call"


AUDITS.append(audit_calls)
subject("call_id", Call, calls)


class CallSerializer(Output):
    """Up to six fleets' voyages, on one stage and in one thread."""

    id = IntegerField()
    campaign_id = IntegerField()
    master_id = IntegerField(help_text="Who posted it.")
    title = CharField()
    opening = CharField()
    main_action = TermField(MainAction)
    place = IntegerField(help_text="The row of the place table.")
    place_name = CharField(source="place_label")
    place_entry_id = IntegerField(source="location_id", allow_null=True)
    time = IntegerField(help_text="The row of the time table.")
    seats = IntegerField()
    closes_at = DateTimeField()
    takes_sign_ups = BooleanField()
    expedition_id = IntegerField(allow_null=True)
    gauge_id = IntegerField(allow_null=True, help_text="An entry of the atlas.")
    foe_id = IntegerField(allow_null=True, help_text="An entry of the atlas.")
    state = TermField(CallState)
    fleet_ids = Ids(help_text="Those that have signed up, or that sailed.")
    voyage_ids = Ids(help_text="Empty until it starts.")
    version = IntegerField(help_text="It rises with every move of its voyages.")

    @classmethod
    def prepare(cls, viewer: Member, rows: Sequence[Call]) -> list[Extended]:
        sailing: dict[int | None, list[Voyage]] = {call.pk: [] for call in rows}
        for voyage in Voyage.objects.filter(call__in=rows):
            sailing[voyage.call_id].append(voyage)
        return [
            Extended(
                call,
                fleet_ids=[voyage.fleet_id for voyage in sailing[call.pk]] or [each.pk for each in call.fleets.all()],
                voyage_ids=[voyage.pk for voyage in sailing[call.pk]],
                version=version_of(sailing[call.pk]),
            )
            for call in rows
        ]


class CallFilterSerializer(Input):
    state = TermField(CallState, required=False)


@listing("campaigns/{campaign_id}/calls", CallSerializer, CallFilterSerializer)
def list_calls(viewer: Member, campaign: Campaign, **filters: Any) -> QuerySet[Call]:
    """A campaign's calls"""
    return calls(viewer).filter(**filters)


@read("calls/{call_id}", CallSerializer)
def get_call(viewer: Member, call: Call) -> Call:
    """A call"""
    return call
