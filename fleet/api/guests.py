from typing import Any

from django.db.models import QuerySet
from rest_framework.serializers import BooleanField, CharField, IntegerField, ListField

from campaign.api import Ids, Input, Name, Output, Prose, Row, Search, act, listing, read, subject
from campaign.api.shapes import EventSerializer, NewNotesSerializer, NotesSerializer, ReasonSerializer, WordsSerializer
from campaign.models import Campaign, Event, Member
from campaign.selectors.event_feed import with_details
from campaign.selectors.people import members
from campaign.writing import Caller
from fleet.models import Fleet
from fleet.models.guests import Guest
from fleet.selectors import guests as selectors
from fleet.selectors.fleets import fleets
from fleet.services import guests as services
from rules.voyage.moves import Move

subject("guest_id", Guest, selectors.guests)

_PROFILE = {"name": "The pilot", "profile": "Knows every reef."}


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
    fleet_id = Row(fleets, source="fleet", required=False)


class GuestOptionsSerializer(Output):
    allowed_changes = ListField(
        child=CharField(),
        help_text="Of `describe`, `notes`, `host`, `release`, `retain`, `death`, `void_death` and `hand_over`.",
    )
    fleet_ids = Ids(help_text="The fleets in which you may place a guest.")
    master_ids = Ids(help_text="The Masters to whom you may hand this one.")


class GuestProfileSerializer(Input):
    name = Name()
    profile = Prose(help_text="Public.")


class NewGuestSerializer(GuestProfileSerializer):
    notes = Prose(help_text="For you alone.")
    fleet_id = Row(fleets, source="host", required=False, allow_null=True, help_text="Without a host it is free.")


class HostingSerializer(WordsSerializer):
    fleet_id = Row(fleets, source="fleet")


class GuestHandoverSerializer(Input):
    master_id = Row(members, source="master")


@listing("campaigns/{campaign_id}/guests", GuestSerializer, GuestFilterSerializer)
def list_guests(viewer: Member, campaign: Campaign, fleet: Fleet | None = None, q: str = "") -> QuerySet[Guest]:
    """A campaign's guests: hosted, free and dead"""
    found = selectors.guests_of(viewer, fleet) if fleet else selectors.guests(viewer)
    return selectors.guests_matching(found, q) if q else found


@act("campaigns/{campaign_id}/guests", NewGuestSerializer, Move.KEEP_GUESTS, example={**_PROFILE, "fleet_id": 1})
def introduce_guest(caller: Caller, campaign: Campaign, **fields: Any) -> Event:
    """Make a guest

    For a Master, who runs it from then on.
    """
    return services.introduce_guest(caller, **fields)


@read("guests/{guest_id}", GuestSerializer)
def get_guest(viewer: Member, guest: Guest) -> Guest:
    """A guest"""
    return guest


@act("guests/{guest_id}", GuestProfileSerializer, Move.KEEP_GUESTS, method="PUT", example=_PROFILE)
def change_guest(caller: Caller, guest: Guest, **fields: str) -> Event:
    """Change a guest's name and profile

    A profile that is left out stays.
    """
    return services.describe_guest(caller, guest, **{"profile": guest.profile, **fields})


@read("guests/{guest_id}/options", GuestOptionsSerializer)
def get_guest_options(viewer: Member, guest: Guest) -> dict[str, Any]:
    """What you may do with a guest now"""
    hosts = selectors.possible_hosts(viewer)
    masters = selectors.other_masters(viewer, guest) if selectors.may_hand_over(viewer, guest) else []
    return {
        "allowed_changes": sorted(
            selectors.open_moves(viewer, guest, can_host=bool(hosts), can_hand_over=bool(masters))
        ),
        "fleet_ids": [fleet.pk for fleet in hosts],
        "master_ids": [master.pk for master in masters],
    }


@listing("guests/{guest_id}/events", EventSerializer)
def list_guest_events(viewer: Member, guest: Guest) -> QuerySet[Event]:
    """What has happened to a guest"""
    return with_details(selectors.history_of(viewer, guest))


@read("guests/{guest_id}/notes", NotesSerializer)
def get_guest_notes(viewer: Member, guest: Guest) -> object:
    """Your notes on a guest

    They are empty for anyone but its Master.
    """
    return selectors.notes_on(viewer, guest) or {}


@act("guests/{guest_id}/notes", NewNotesSerializer, method="PUT", example={"text": "A spy.", "seen": 0})
def keep_guest_notes(caller: Caller, guest: Guest, **fields: Any) -> Event:
    """Replace your notes on a guest"""
    return services.keep_notes(caller, guest, **fields)


@act("guests/{guest_id}/host", HostingSerializer, Move.KEEP_GUESTS, example={"fleet_id": 1})
def host_guest(caller: Caller, guest: Guest, **fields: Any) -> Event:
    """Place a free guest in a fleet"""
    return services.host_guest(caller, guest, **fields)


@act("guests/{guest_id}/release", WordsSerializer, Move.KEEP_GUESTS, example={"text": "She goes ashore."})
def release_guest(caller: Caller, guest: Guest, text: str = "") -> Event:
    """Let a guest leave its host"""
    return services.release_guest(caller, guest, text)


@act("guests/{guest_id}/retain", WordsSerializer, Move.KEEP_GUESTS, example={"text": "She stays."})
def retain_guest(caller: Caller, guest: Guest, text: str = "") -> Event:
    """Keep a guest aboard after a succession"""
    return services.retain_guest(caller, guest, text)


@act("guests/{guest_id}/death", WordsSerializer, Move.KEEP_GUESTS, example={"text": "Lost overboard."})
def record_guest_death(caller: Caller, guest: Guest, text: str = "") -> Event:
    """Record a guest's death

    It can never be hosted again.
    """
    return services.record_guest_death(caller, guest, text)


@act("guests/{guest_id}/void-death", ReasonSerializer, Move.KEEP_GUESTS, example={"reason": "The wrong guest."})
def void_guest_death(caller: Caller, guest: Guest, reason: str) -> Event:
    """Void the death of a guest without a host

    A hosted guest's death is a ruling, and is voided as one.
    """
    return services.void_guest_death(caller, guest, reason)


@act("guests/{guest_id}/hand-over", GuestHandoverSerializer, example={"master_id": 2})
def hand_over_guest(caller: Caller, guest: Guest, master: Member) -> Event:
    """Hand a guest and its notes to another Master"""
    return services.hand_over_guest(caller, guest, master)
