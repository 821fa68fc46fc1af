"""Questioning a ruling: a player flags it, and a Master upholds or voids it."""

import hashlib
from collections.abc import Callable, Iterable, Sequence
from dataclasses import asdict, dataclass
from typing import Annotated, Any

from django import forms
from django.db.models import Q, QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.template.defaultfilters import truncatechars
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop
from rest_framework.serializers import BooleanField, CharField, IntegerField

from administration.events import with_details
from campaign import dice
from campaign.kinds import EVENTS, EventData, EventKind, Undo, WaitKind, reversal_of
from campaign.models import Campaign, Event, Job, Member, SeedChain, Void, Waiting
from campaign.private_copy import private_copy
from campaign.visibility import events
from campaign.waiting import waiting_in
from campaign.writing import Owed, Turn, locked, set_waiting
from fleet.models import Account, Fleet
from fleet.moves import fleets, may_rule_as_master, moves_of, require
from fleet.sheet_changes import SheetChange, SheetPart, changes_between, read_sheets, stored_sheets
from fleet.voids import Obstacle, Stop, Voiding, with_its_copies
from forum.kinds import THREADS
from forum.models import Thread
from forum.publishing import publish
from forum.reading import posts, posts_in, with_extras
from rules import Refusal
from rules.i18n import listed
from rules.voyage.moves import Move
from web.api.fields import EventSerializer, Extended, Input, Output, RowId, TermField
from web.api.operations import listing, preview, read, subject
from web.asks import ApiField, Ask, Reason
from web.moves import DeclaredMove, MoveForm, move
from web.pages import chosen_form, find, page, submit

_CARD = "corrections/void_card.html"
# Each function returns the ids of the fleets that play in a thread. A ruling on one of them concerns them all.
FLEETS_ON_STAGE: list[Callable[[Thread], Iterable[int]]] = []
SUMMARY_CHARACTERS = 80


def _voided(data: EventData) -> str:
    said = _("The ruling in post #%(post)s was voided.") % data
    for sheet in stored_sheets(data):
        changes = listed(f"{line.label} {line.brief}" for line in sheet.lines)
        said = _("%(said)s %(fleet)s: %(changes)s.") % {"said": said, "fleet": sheet.fleet, "changes": changes}
    return said


VOIDED = EventKind("ruling.voided", _voided, _CARD, undo=Undo.STANDS, is_story=True)
VOID_STOPPED = EventKind(
    "ruling.void_stopped",
    gettext_noop("The void could not reach everything."),
    "corrections/stopped_card.html",
    undo=Undo.NOT_NEEDED,
)
FLAGGED = EventKind(
    "ruling.flagged", gettext_noop("The ruling in post #%(post)s was flagged."), _CARD, undo=Undo.NOT_NEEDED
)
UPHELD = EventKind("ruling.upheld", gettext_noop("The ruling in post #%(post)s stands."), _CARD, undo=Undo.NOT_NEEDED)

FLAG = WaitKind("flagged_ruling", gettext_noop("A flagged ruling"), "event", "ruling")


def is_ruling(event: Event) -> bool:
    reversal = reversal_of(event.kind)
    return reversal is not None and reversal.is_ruling and "fleet_id" in event.data


def rulings(viewer: Member) -> QuerySet[Event]:
    kinds = [name for name in EVENTS if (reversal := reversal_of(name)) and reversal.is_ruling]
    found = events(viewer).filter(kind__in=kinds, data__has_key="fleet_id", post__as_master=True)
    return found.select_related("post__thread", "void__by")


def first_copy(ruling: Event) -> Event:
    """Return the first of a ruling's events. A ruling on two fleets is logged once for each."""
    return ruling.cause if ruling.cause and ruling.cause.kind == ruling.kind else ruling


def fleets_in(ruling: Event) -> list[Fleet]:
    """Return the fleets that a ruling concerns: those that it names, and those that play in its thread."""
    ids = [each.data["fleet_id"] for each in with_its_copies(first_copy(ruling))]
    ids += [fleet_id for on_stage in FLEETS_ON_STAGE for fleet_id in on_stage(ruling.post.thread)]
    return list(Fleet.objects.filter(pk__in=ids).select_related("player").order_by("pk"))


def parties_to(ruling: Event) -> set[Member]:
    thread = ruling.post.thread
    return {*THREADS[thread.kind].parties(thread), *(fleet.player for fleet in fleets_in(ruling))}


def may_void(member: Member, ruling: Event) -> bool:
    is_impartial = may_rule_as_master(member, is_party=member in parties_to(ruling))
    return is_impartial and all(Move.VOID in moves_of(member, fleet) for fleet in fleets_in(ruling))


def flag_topic(ruling: Event) -> str:
    return f"ruling:{first_copy(ruling).pk}"


def is_flagged(ruling: Event) -> bool:
    return Waiting.objects.filter(topic=flag_topic(ruling)).exists()


@dataclass(frozen=True)
class VoidPreview:
    # Oldest first. Empty when the ruling itself cannot be undone.
    undone: list[Event]
    sheets: list[SheetChange]
    stops: list[Stop]

    @property
    def fingerprint(self) -> str:
        return hashlib.sha256(
            repr(([each.number for each in self.undone], self.sheets, self.stops)).encode()
        ).hexdigest()


def try_void(viewer: Member, ruling: Event) -> VoidPreview:
    """Return what a void would do, by running it on a private copy of the tables, which blocks no one.

    Pending dice are first rolled for real, so that no Master sees a result that is not in the log.
    """
    ruling = _require_master(Turn(viewer.campaign, viewer), ruling)
    if Job.objects.filter(rolls__seed__seed_chain__in=_seed_chains_of(ruling), done_at=None).exists():
        with locked(viewer.campaign_id) as turn:
            _settle_dice(turn, ruling)
    with private_copy(viewer.campaign_id, only=_history_needed(ruling)):
        _event, preview = _run_void(Turn(Campaign.objects.get(pk=viewer.campaign_id), viewer), ruling)
    return preview


def _history_needed(ruling: Event) -> dict[str, str]:
    """Return SQL conditions for the rows that the private copy needs.

    Of what came before the ruling, a void reads only the ruling's thread and the events of guests, fleets,
    successions, battles, expeditions, changed items and the atlas.
    """
    in_thread = f"thread_id = {ruling.post.thread_id:d}"
    return {
        "forum_post": f"event_id >= {ruling.pk:d} OR {in_thread}",
        "campaign_event": (
            f"id >= {ruling.pk:d} OR id IN (SELECT event_id FROM forum_post WHERE {in_thread}) "
            "OR kind LIKE 'guest.%' OR kind LIKE 'fleet.%' OR kind LIKE 'succession.%' "
            "OR kind LIKE 'battle.%' OR id IN (SELECT event_id FROM world_appearance) "
            "OR id IN (SELECT event_id FROM fleet_itemchange) OR id IN (SELECT event_id FROM logbook_waypoint)"
        ),
    }


def _seed_chains_of(ruling: Event) -> list[SeedChain]:
    return [thread.seed_chain for thread in [ruling.post.thread, *(fleet.thread for fleet in fleets_in(ruling))]]


def _settle_dice(turn: Turn, ruling: Event) -> None:
    """Roll the pending dice that concern the ruling, so that no void can prevent a roll."""
    for seed_chain in _seed_chains_of(ruling):
        dice.settle_rolls(turn, seed_chain)


def _run_void(turn: Turn, ruling: Event, reason: str = "") -> tuple[Event, VoidPreview]:
    ruling = _require_master(turn, ruling)
    before = read_sheets(turn.campaign.pk)
    voiding = Voiding(turn, ruling, _post_about(turn, ruling, VOIDED, reason))
    voiding.run()
    undone = sorted(voiding.undone.values(), key=lambda event: event.number)
    return voiding.event, VoidPreview(undone, changes_between(before, read_sheets(turn.campaign.pk)), voiding.stops)


def _require_standing(turn: Turn, ruling: Event) -> None:
    if not rulings(turn.actor).filter(pk=ruling.pk).exists():
        raise Refusal("not_a_ruling", _("That is not a Master's ruling."))
    if Void.objects.filter(event=ruling).exists():
        raise Refusal("already_void", _("That ruling is void already."))


def _require_master(turn: Turn, ruling: Event) -> Event:
    """Refuse anyone who may not void the ruling, and return the ruling's first event."""
    _require_standing(turn, ruling)
    if not may_void(turn.actor, ruling):
        raise Refusal("not_your_move", _("That is for a Master who has no fleet in the matter."))
    turn.as_master = True
    return first_copy(ruling)


def _post_about(turn: Turn, ruling: Event, kind: EventKind, reason: str) -> Event:
    ruling = first_copy(ruling)
    about = {key: ruling.data[key] for key in ("fleet_id", "fleet")}
    about["fleet_ids"] = [fleet.pk for fleet in fleets_in(ruling)]
    event = turn.record(kind, ruling_id=ruling.pk, post=ruling.post.number, **about)
    publish(turn, ruling.post.thread, event, reason, author=turn.actor, as_master=turn.as_master)
    return event


class Fingerprint(Ask):
    def api_field(self, **options: Any) -> ApiField:
        return CharField(**options)

    def form_field(self, viewer: Member, **options: Any) -> forms.Field:
        return forms.CharField(required=False, empty_value=None, widget=forms.HiddenInput)


_PREVIEWED = Fingerprint(
    api_name="fingerprint", doc="The preview's. If the void would now do anything else, the answer is 409."
)


@move("rulings/{ruling_id}/void", Move.VOID, body="Void", example={"reason": "I misread the entry."})
def void_ruling(turn: Turn, ruling: Event, reason: Reason, *, seen: Annotated[str | None, _PREVIEWED] = None) -> Event:
    """Take a ruling back, with what followed from it

    The ledger gets reversing entries, and nothing is deleted. What others have since built on stays.
    """
    _settle_dice(turn, ruling)
    event, done = _run_void(turn, ruling, reason)
    if not done.undone:
        raise Refusal("cannot_void", "%(why)s", why=" ".join(stop.sentence for stop in done.stops))
    if seen not in (None, done.fingerprint):
        raise Refusal("moved_on", _("More has happened since this preview was drawn. Read it again."))
    # The event had to come first, for the reversing entries to point to. No one has seen it yet.
    event.data["sheets"] = [asdict(sheet) for sheet in done.sheets]
    event.data["fleet_ids"] = sorted({*event.data["fleet_ids"], *(sheet.fleet_id for sheet in done.sheets)})
    event.save(update_fields=["data"])
    if done.stops:
        stopped = turn.record(VOID_STOPPED, cause=event, stops=[asdict(stop) for stop in done.stops])
        publish(turn, event.post.thread, stopped, author=None)
    for undone in done.undone:
        if is_ruling(undone):
            set_waiting(turn, flag_topic(undone), [])
    return event


@move("rulings/{ruling_id}/flag", Move.FLAG, body="Reason", example={"reason": "That boat was not sent."})
def flag_ruling(turn: Turn, ruling: Event, reason: Reason) -> Event:
    """Question a ruling on your fleet

    It then waits for a Master to uphold or void it. Play goes on meanwhile.
    """
    _require_standing(turn, ruling)
    own = [fleet for fleet in fleets_in(ruling) if fleet.player_id == turn.actor.pk]
    require(turn, (own or fleets_in(ruling))[0], Move.FLAG)
    if is_flagged(ruling):
        raise Refusal("already_flagged", _("That ruling is flagged already, and waits for a Master."))
    event = _post_about(turn, ruling, FLAGGED, reason)
    owed = [Owed(FLAG, first_copy(ruling).pk, None, truncatechars(event.post.body, SUMMARY_CHARACTERS))]
    set_waiting(turn, flag_topic(ruling), owed, title=own[0].name, parties=parties_to(ruling), fleet_ids=[own[0].pk])
    return event


@move("rulings/{ruling_id}/uphold", body="Reason", example={"reason": "It is in the formation."})
def uphold_ruling(turn: Turn, ruling: Event, reason: Reason) -> Event:
    """Let a flagged ruling stand"""
    _require_master(turn, ruling)
    if not is_flagged(ruling):
        raise Refusal("moved_on", _("That ruling is not flagged."))
    set_waiting(turn, flag_topic(ruling), [])
    return _post_about(turn, ruling, UPHELD, reason)


subject("ruling_id", Event, rulings)


class RulingSerializer(Output):
    """A Master's decision, which a player can flag and a Master can void. Its id is that of its event."""

    id = IntegerField()
    fleet_id = IntegerField(source="data.fleet_id")
    event = EventSerializer(source="*")
    flagged = BooleanField()

    @classmethod
    def prepare(cls, viewer: Member, rows: Sequence[Event]) -> list[Extended]:
        flagged = set(waiting_in(viewer, *map(flag_topic, rows)).values_list("topic", flat=True))
        return [Extended(ruling, flagged=flag_topic(ruling) in flagged) for ruling in rows]


class RulingFilterSerializer(Input):
    fleet_id = RowId(fleets, source="fleet", required=False)


class VoidChangeSerializer(Output):
    """To a balance, or to the items of one name."""

    fleet_id = IntegerField()
    fleet_name = CharField(source="fleet")
    account = TermField(Account)
    item_name = CharField(source="item")
    amount = IntegerField(help_text="For `item`, how many come or go; for `condition`, are repaired or disabled.")
    before = IntegerField(allow_null=True, help_text="Of a balance.")
    after = IntegerField(allow_null=True)


class VoidStateChangeSerializer(Output):
    """To a fleet's phase, to one of its leaders, guests, marks or holdings, or to an item's figures."""

    fleet_id = IntegerField()
    fleet_name = CharField(source="fleet")
    part = TermField(SheetPart)
    name = CharField(help_text="Of the leader, the guest, the mark, the place or the item.")
    before = CharField(
        help_text="A phase; for a person `absent`, `aboard`, `undecided` or `dead`; otherwise text to show."
    )
    after = CharField()


class VoidStopSerializer(Output):
    obstacle = TermField(Obstacle)
    fleet_id = IntegerField()
    amount = IntegerField(help_text="The price or the shortfall, which an adjustment can make good.")
    sentence = CharField()


class VoidPreviewSerializer(Output):
    undone = EventSerializer(many=True, help_text="Empty when the ruling cannot be voided.")
    changes = VoidChangeSerializer(many=True)
    state_changes = VoidStateChangeSerializer(many=True)
    stops = VoidStopSerializer(many=True, help_text="What would stay as it is, and why.")
    fingerprint = CharField()


@listing("campaigns/{campaign_id}/rulings", RulingSerializer, RulingFilterSerializer)
def list_rulings(viewer: Member, campaign: Campaign, fleet: Fleet | None = None) -> QuerySet[Event]:
    """The Masters' rulings, void ones too"""
    found = with_details(rulings(viewer)).select_related("cause")
    return found.filter(data__fleet_id=fleet.pk) if fleet else found


@read("rulings/{ruling_id}", RulingSerializer)
def get_ruling(viewer: Member, ruling: Event) -> Event:
    """A ruling"""
    return ruling


@preview("rulings/{ruling_id}/void/preview", None, VoidPreviewSerializer, example={})
def preview_void(viewer: Member, ruling: Event) -> Extended:
    """What a void would undo, and where it would stop

    For a Master who may void the ruling. It lists every change to every fleet's sheet.
    """
    preview = try_void(viewer, ruling)
    undone = events(viewer).filter(pk__in=[event.pk for event in preview.undone])
    return Extended(
        preview,
        undone=with_details(undone),
        changes=[_with_fleet(sheet, change) for sheet in preview.sheets for change in sheet.changes],
        state_changes=[_with_fleet(sheet, change) for sheet in preview.sheets for change in sheet.states],
    )


def _with_fleet(sheet: SheetChange, change: object) -> Extended:
    return Extended(change, fleet_id=sheet.fleet_id, fleet=sheet.fleet)


def ruling_page(request: HttpRequest, event_id: int) -> HttpResponse:
    viewer, event = find(request, Event, event_id, rulings)
    event = first_copy(event)
    answers: dict[str, DeclaredMove[...]] = {"void": void_ruling, "uphold": uphold_ruling, "flag": flag_ruling}
    sent = chosen_form(request, "answer", answers, viewer, ruling=event)
    form = sent or MoveForm(None, viewer, makes=void_ruling, ruling=event)
    if answered := submit(request, form):
        return redirect(answered.post)
    stands = not hasattr(event, "void")
    preview = try_void(viewer, event) if stands and may_void(viewer, event) else None
    about_it = Q(event=event) | Q(event__kind__startswith="ruling.", event__data__ruling_id=event.pk)
    if not stands:
        void = event.void.by
        about_it |= Q(event__void__by=void) | Q(event=void) | Q(event__cause=void, event__kind=VOID_STOPPED.name)
    shown = posts_in(viewer, event.post.thread).filter(about_it)
    undone = [each for each in preview.undone if each != event] if preview else []
    dependents = posts(viewer).filter(event__in=undone, audience=None)
    context = {
        "posts": with_extras(viewer, list(shown)),
        "thread": event.post.thread,
        "fleets": fleets_in(event),
        "stands": stands,
        "flagged": is_flagged(event),
        "may_flag": viewer.in_person and any(fleet.player_id == viewer.pk for fleet in fleets_in(event)),
        "preview": preview,
        "dependents": dependents.select_related("event", "thread").order_by("pk"),
    }
    return page(request, "corrections/ruling.html", context, form)
