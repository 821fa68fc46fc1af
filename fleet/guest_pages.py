"""The pages of guests, and reading guests in the API."""

from typing import Any

from django.contrib import messages
from django.core.exceptions import BadRequest
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from rest_framework.serializers import BooleanField, CharField, IntegerField, ListField

from administration.events import with_details
from campaign.models import Campaign, Event, Member
from fleet.forms import offer_rows
from fleet.guests import (
    change_guest,
    free_guests,
    guests,
    guests_matching,
    guests_of,
    hand_over_guest,
    history_of,
    host_guest,
    introduce_guest,
    keep_guest_notes,
    may_hand_over,
    moves_for_guest,
    notes_on,
    other_masters,
    possible_hosts,
    record_guest_death,
    release_guest,
    retain_guest,
    void_guest_death,
)
from fleet.models import Fleet, Guest
from fleet.moves import fleets, moves_of
from rules.voyage.moves import Move
from rules.voyage.succession import LEADERLESS
from web.api.fields import EventSerializer, Ids, Input, NotesSerializer, Output, RowId, Search
from web.api.operations import listing, read, subject
from web.moves import DeclaredMove, MoveForm
from web.pages import find, page, posted, submit, viewer_in

# The forms of a guest's page, by the name that its buttons and the API's `allowed_changes` use.
_MOVES: dict[str, DeclaredMove[...]] = {
    "describe": change_guest,
    "notes": keep_guest_notes,
    "host": host_guest,
    "release": release_guest,
    "retain": retain_guest,
    "death": record_guest_death,
    "void_death": void_guest_death,
    "hand_over": hand_over_guest,
}

subject("guest_id", Guest, guests)


class GuestSerializer(Output):
    """An NPC, run by one Master."""

    id = IntegerField()
    campaign_id = IntegerField()
    name = CharField()
    profile = CharField()
    master_id = IntegerField()
    fleet_id = IntegerField(source="host.pk", allow_null=True, help_text="Its host. The dead keep their last.")
    death_event_id = IntegerField(source="death_id", allow_null=True)
    fate_open = BooleanField(
        source="fate_is_open", help_text="After a succession: its Master must retain or release it."
    )


class GuestFilterSerializer(Input):
    q = Search("Every word must be in the name or the profile.")
    fleet_id = RowId(fleets, source="fleet", required=False)


class GuestOptionsSerializer(Output):
    allowed_changes = ListField(
        child=CharField(),
        help_text="Of `describe`, `notes`, `host`, `release`, `retain`, `death`, `void_death` and `hand_over`.",
    )
    fleet_ids = Ids(help_text="The fleets in which you may place a guest.")
    master_ids = Ids(help_text="The Masters to whom you may hand this one.")


@listing("campaigns/{campaign_id}/guests", GuestSerializer, GuestFilterSerializer)
def list_guests(viewer: Member, campaign: Campaign, fleet: Fleet | None = None, q: str = "") -> QuerySet[Guest]:
    """A campaign's guests: hosted, free and dead"""
    found = guests_of(viewer, fleet) if fleet else guests(viewer)
    return guests_matching(found, q) if q else found


@read("guests/{guest_id}", GuestSerializer)
def get_guest(viewer: Member, guest: Guest) -> Guest:
    """A guest"""
    return guest


@read("guests/{guest_id}/options", GuestOptionsSerializer)
def get_guest_options(viewer: Member, guest: Guest) -> dict[str, Any]:
    """What you may do with a guest now"""
    hosts = possible_hosts(viewer)
    masters = other_masters(viewer, guest) if may_hand_over(viewer, guest) else []
    return {
        "allowed_changes": sorted(moves_for_guest(viewer, guest, can_host=bool(hosts), can_hand_over=bool(masters))),
        "fleet_ids": [fleet.pk for fleet in hosts],
        "master_ids": [master.pk for master in masters],
    }


@listing("guests/{guest_id}/events", EventSerializer)
def list_guest_events(viewer: Member, guest: Guest) -> QuerySet[Event]:
    """What has happened to a guest"""
    return with_details(history_of(viewer, guest))


@read("guests/{guest_id}/notes", NotesSerializer)
def get_guest_notes(viewer: Member, guest: Guest) -> object:
    """Your notes on a guest

    They are empty for anyone but its Master.
    """
    return notes_on(viewer, guest) or {}


def fleet_guests(request: HttpRequest, fleet_id: int) -> HttpResponse:
    viewer, fleet = find(request, Fleet, fleet_id, fleets)
    context = {
        "fleet": fleet,
        "guests": guests_of(viewer, fleet),
        "may_introduce": Move.KEEP_GUESTS in moves_of(viewer, fleet),
        "own_free": free_guests(viewer).filter(master=viewer),
    }
    return _list_page(request, viewer, fleet, "guests/fleet.html", context)


def campaign_guests(request: HttpRequest, campaign_id: int) -> HttpResponse:
    viewer = viewer_in(request, campaign_id)
    context = {
        "free": free_guests(viewer),
        "hosted": guests(viewer).filter(death=None).exclude(stay=None),
        "dead": guests(viewer).exclude(death=None),
        "may_introduce": viewer.is_master,
    }
    return _list_page(request, viewer, None, "guests/campaign.html", context)


def guest_page(request: HttpRequest, guest_id: int) -> HttpResponse:
    viewer, guest = find(request, Guest, guest_id, guests)
    notes = notes_on(viewer, guest)
    hosts = possible_hosts(viewer) if viewer.is_master else []
    masters = other_masters(viewer, guest) if may_hand_over(viewer, guest) else []
    initial = {"name": guest.name, "profile": guest.profile, "notes": notes.text if notes else ""}
    sent = request.POST.get("move", "")
    shown = {
        name: MoveForm(
            request.POST if name == sent else None,
            viewer,
            makes=each,
            initial=initial,
            auto_id=f"{name}_%s",
            guest=guest,
        )
        for name, each in _MOVES.items()
    }
    offer_rows(shown["host"], "fleet", hosts)
    offer_rows(shown["hand_over"], "master", masters)
    if request.method == "POST":
        if sent not in shown:
            raise BadRequest
        if event := submit(request, shown[sent]):
            messages.success(request, event.sentence)
            return redirect(guest)
        guest = guests(viewer).get(pk=guest_id)
        notes = notes_on(viewer, guest)
    context = {
        "guest": guest,
        "notes": notes,
        "history": history_of(viewer, guest),
        "forms": shown,
        "open": moves_for_guest(viewer, guest, can_host=bool(hosts), can_hand_over=bool(masters)),
        "sent": sent,
        "frozen": guest.host is not None and guest.host.phase in LEADERLESS,
    }
    return page(request, "guests/guest.html", context, shown.get(sent))


def _list_page(
    request: HttpRequest, viewer: Member, host: Fleet | None, template: str, context: dict[str, Any]
) -> HttpResponse:
    form = MoveForm(posted(request), viewer, makes=introduce_guest, host=host)
    event = submit(request, form)
    return redirect("guest", event.data["guest_id"]) if event else page(request, template, context, form)
