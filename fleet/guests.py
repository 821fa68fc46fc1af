"""Guests: NPCs whom a Master runs, and a fleet may host."""

from typing import Annotated

from django.db.models import F, Q, QuerySet, Value
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy, gettext_noop

from administration.members import ON_MASTER_STEPPED_DOWN
from campaign.kinds import EventKind, Reversal, Undo, WaitKind
from campaign.members import is_absent, members
from campaign.models import Event, Member, Void
from campaign.visibility import KEPT_FROM_MASTER, events
from campaign.writing import Owed, Turn, private_audience, revise_notes, set_waiting
from fleet.models import Fleet, Guest, GuestNotes, GuestStay
from fleet.moves import fleets, log, moves_of, require, roles_of
from fleet.voids import Voiding, fleet_of, live_since, moved_on
from forum.rights import VOICES
from forum.searching import terms_of
from rules import Refusal
from rules.text import fold_loosely
from rules.typed import checked_name, checked_text
from rules.voyage.moves import MOVES, Move, Phase, Role, guest_moves
from web.asks import Line, Notes, OneRow, Reason, Seen, Text, Words
from web.moves import Confirmation, move

INTRODUCED = EventKind("guest.introduced", gettext_noop("%(guest)s entered the story."), undo=Undo.STANDS)


def _undo_for_guest(voiding: Voiding, event: Event) -> None:
    fleet = fleet_of(event)
    turning_points = live_since(event, "fleet.game_over", "succession.approved", fleet_id=fleet.pk)
    if (
        turning_points.exists()
        or live_since(event, ARRIVED, LEFT, STAYED, DIED, guest_id=event.data["guest_id"]).exists()
    ):
        raise moved_on(fleet)
    Guest.objects.filter(death=event).update(death=None)
    GuestStay.objects.filter(confirmed=event).update(confirmed=None)
    Guest.objects.filter(stay__arrived=event).update(stay=None)
    GuestStay.objects.filter(arrived=event).delete()
    for stay in GuestStay.objects.filter(left=event):
        resume_stay(stay)
    wait_for_fates_afterwards(voiding, fleet.pk)


ARRIVED = EventKind(
    "guest.arrived",
    gettext_noop("%(guest)s came aboard as a guest of %(fleet)s."),
    undo=Reversal(_undo_for_guest, is_ruling=True),
    is_story=True,
)
LEFT = EventKind(
    "guest.left",
    gettext_noop("%(guest)s left %(fleet)s."),
    undo=Reversal(_undo_for_guest, is_ruling=True),
    is_story=True,
)
STAYED = EventKind(
    "guest.stayed",
    gettext_noop("%(guest)s stays with %(fleet)s under its new leader."),
    undo=Reversal(_undo_for_guest, is_ruling=True),
)
DIED = EventKind(
    "guest.died", gettext_noop("%(guest)s died."), undo=Reversal(_undo_for_guest, is_ruling=True), is_story=True
)
DEATH_VOIDED = EventKind("guest.death_voided", gettext_noop("The death of %(guest)s was voided."), undo=Undo.STANDS)
DESCRIBED = EventKind("guest.described", gettext_noop("The profile of %(guest)s was revised."), undo=Undo.NOT_NEEDED)
HANDED_OVER = EventKind("guest.handed_over", gettext_noop("%(master)s now runs %(guest)s."), undo=Undo.NOT_NEEDED)
NOTED = EventKind("guest.noted", gettext_noop("Your private notes on %(guest)s were saved."), undo=Undo.NOT_NEEDED)

FATE = WaitKind("guest_fate", gettext_noop("A guest who may stay or go"), "guest", owed_as_master=True)


def resume_stay(stay: GuestStay) -> None:
    stay.left = None
    stay.save(update_fields=["left"])
    Guest.objects.filter(pk=stay.guest_id).update(stay=stay)


def wait_for_fates_afterwards(voiding: Voiding, fleet_id: int) -> None:
    """When the void is done, work out again which of the fleet's guests wait for a decision."""
    voiding.afterwards(("guests", fleet_id), lambda: wait_for_fates(voiding.turn, Fleet.objects.get(pk=fleet_id)))


def guests(viewer: Member) -> QuerySet[Guest]:
    return Guest.objects.filter(campaign=viewer.campaign_id).select_related("master__user", "stay__fleet")


def guests_of(viewer: Member, fleet: Fleet) -> QuerySet[Guest]:
    """Return a fleet's guests, alive or dead. For a fleet that has ended, return those whom it hosted at its end."""
    stays = GuestStay.objects.filter(Q(left=None) | Q(left=F("fleet__ending__event")), fleet=fleet)
    return guests(viewer).filter(pk__in=stays.values("guest"))


def guests_matching(found: QuerySet[Guest], query: str) -> QuerySet[Guest]:
    """Return the guests with every word in their name or profile. A Master's notes are never searched."""
    terms = terms_of(query)
    texts = {pk: fold_loosely(f"{name}\n{profile}") for pk, name, profile in found.values_list("pk", "name", "profile")}
    return found.filter(pk__in=[pk for pk, text in texts.items() if all(term in text for term in terms)])


def free_guests(viewer: Member) -> QuerySet[Guest]:
    """Return the living guests who have no host."""
    return guests(viewer).filter(stay=None, death=None)


def history_of(viewer: Member, guest: Guest) -> QuerySet[Event]:
    """Return the events about a guest, including the endings of its hosts."""
    about_it = Q(kind__startswith="guest.", data__guest_id=guest.pk, audience=None)
    shown = events(viewer).filter(about_it | Q(pk__in=guest.stays.values("left")) | Q(pk=guest.death_id))
    return shown.select_related("post").order_by("number")


def notes_on(viewer: Member, guest: Guest) -> GuestNotes | None:
    """Return the notes on a guest, but only to its Master, and not while that Master's own fleet hosts it."""
    return GuestNotes.objects.filter(guest=guest).first() if viewer.in_person and runs(viewer, guest) else None


def notes_are_kept_from(master: Member) -> bool:
    """Whether another Master has notes on a guest of this one's fleet, or of a fleet in its scene or its call."""
    notes = GuestNotes.objects.filter(campaign=master.campaign_id).exclude(text="").exclude(guest__master=master)
    hosts = fleets(master).filter(pk__in=notes.values("guest__stay__fleet"))
    return any(master.pk in (host.player_id, host.opponent_id, *host.company_ids) for host in hosts)


KEPT_FROM_MASTER.append(notes_are_kept_from)


def could_run(member: Member, host: Fleet | None) -> bool:
    """Whether the member may run a guest of this fleet. Any Master may, except for a fleet of their own."""
    return Role.MASTER in roles_of(member, host) if host else member.is_master


def runs(member: Member, guest: Guest) -> bool:
    return guest.master_id == member.pk and could_run(member, guest.host)


def may_hand_over(member: Member, guest: Guest) -> bool:
    """Whether the member may hand a guest to another Master.

    Its own Master and the owner may. So that no guest is stuck, any Master may once its own is away or can no longer
    run it.
    """
    if not could_run(member, guest.host):
        return False
    is_away = is_absent(guest.master) or guest.master.user.is_vacant
    return guest.master_id == member.pk or member.is_owner or is_away or not could_run(guest.master, guest.host)


def other_masters(viewer: Member, guest: Guest) -> list[Member]:
    masters = members(viewer).filter(is_master=True).exclude(pk=guest.master_id).select_related("campaign")
    return [master for master in masters if could_run(master, guest.host)]


def possible_hosts(viewer: Member) -> list[Fleet]:
    return [fleet for fleet in fleets(viewer) if Move.KEEP_GUESTS in moves_of(viewer, fleet)]


def moves_for_guest(viewer: Member, guest: Guest, *, can_host: bool, can_hand_over: bool) -> set[str]:
    host = guest.host
    return guest_moves(
        runs_it=runs(viewer, guest),
        host_allows=host is None or Move.KEEP_GUESTS in moves_of(viewer, host),
        alive=guest.death_id is None,
        hosted=host is not None,
        fate_is_open=guest.fate_is_open,
        can_host=can_host,
        can_hand_over=can_hand_over,
    )


def voices_of(member: Member) -> list[str]:
    """Return the names of the member's living leader, and of the living guests whom they host or run."""
    led = Fleet.objects.filter(player=member, leader__isnull=False, leader__death=None).exclude(phase=Phase.ENDED)
    theirs = Q(stay__fleet__player=member) | (Q(master=member) if member.is_master else Q())
    guests = Guest.objects.filter(theirs, death=None).order_by().values_list(Value(1), "pk", "name")
    characters = led.order_by().values_list(Value(0), "pk", "leader__name").union(guests, all=True).order_by()
    return [name for _is_guest, _pk, name in sorted(characters)]


VOICES.append(voices_of)


def pass_guest(turn: Turn, guest: Guest, master: Member) -> Event:
    guest.master = master
    guest.save(update_fields=["master"])
    wait_for_fates(turn, guest.host)
    return turn.record(HANDED_OVER, guest_id=guest.pk, guest=guest.name, master_id=master.pk, master=master.name)


def pass_guests_of(turn: Turn, former: Member) -> None:
    """Hand a former Master's guests to the owner, or else to another Master. If no one can, they wait."""
    heirs = list(members(former).filter(is_master=True).select_related("campaign").order_by("-is_owner", "pk"))
    for guest in Guest.objects.filter(master=former, death=None):
        if heir := next((master for master in heirs if could_run(master, guest.host)), None):
            pass_guest(turn, guest, heir)
        else:
            wait_for_fates(turn, guest.host)


ON_MASTER_STEPPED_DOWN.append(pass_guests_of)


def surviving_guests(fleet: Fleet) -> QuerySet[Guest]:
    return Guest.objects.filter(stay__fleet=fleet, death=None).select_related("stay", "master__campaign")


def free_survivors(fleet: Fleet, event: Event) -> None:
    for guest in surviving_guests(fleet):
        end_stay(guest, event)


def open_fates(turn: Turn, fleet: Fleet, succession: Event) -> None:
    """After a succession, have each guest's Master decide whether the guest stays."""
    GuestStay.objects.filter(fleet=fleet, left=None, guest__death=None).update(questioned=succession, confirmed=None)
    wait_for_fates(turn, fleet)


def suspend_fates(turn: Turn, fleet: Fleet) -> None:
    """Stop waiting for decisions on the fleet's guests. The next succession asks again."""
    set_waiting(turn, _fates_topic(fleet), [])


def wait_for_fates(turn: Turn, fleet: Fleet | None) -> None:
    """Wait for a decision on each of the fleet's guests who has yet to stay or go."""
    if fleet is None or Move.KEEP_GUESTS not in MOVES[fleet.phase].master:
        return
    owed = [
        Owed(FATE, guest.pk, guest.master if could_run(guest.master, fleet) else None, guest.name)
        for guest in surviving_guests(fleet)
        if guest.fate_is_open
    ]
    set_waiting(turn, _fates_topic(fleet), owed, title=fleet.name, parties=[fleet.player], fleet_ids=[fleet.pk])


def _fates_topic(fleet: Fleet) -> str:
    return f"guests:{fleet.pk}"


def come_aboard(turn: Turn, guest: Guest, fleet: Fleet, text: str = "") -> Event:
    event = log(turn, fleet, ARRIVED, body=text, guest_id=guest.pk, guest=guest.name)
    guest.stay = GuestStay.objects.create(campaign=turn.campaign, guest=guest, fleet=fleet, arrived=event)
    guest.save(update_fields=["stay"])
    return event


def end_stay(guest: Guest, event: Event) -> None:
    guest.stays.filter(left=None).update(left=event)
    guest.stay = None
    guest.save(update_fields=["stay"])


def _record(turn: Turn, guest: Guest, kind: EventKind, text: str = "") -> Event:
    """Record an event about a guest, and post it in its host's thread. With no host, the event holds the text."""
    if guest.host:
        return log(turn, guest.host, kind, body=text, guest_id=guest.pk, guest=guest.name)
    return turn.record(kind, guest_id=guest.pk, guest=guest.name, text=checked_text(text))


def _require_master(turn: Turn, host: Fleet | None) -> None:
    if host:
        require(turn, host, Move.KEEP_GUESTS)
    elif not turn.actor.is_master:
        raise Refusal("not_your_move", _("Only a Master runs guests."))


def _require_own_guest(turn: Turn, guest: Guest) -> None:
    _require_master(turn, guest.host)
    if guest.master_id != turn.actor.pk:
        raise _not_yours(guest)


def _require_alive(guest: Guest) -> None:
    if guest.death_id:
        raise Refusal("guest_dead", _("%(guest)s is dead."), guest=guest.name)


def _not_yours(guest: Guest) -> Refusal:
    return Refusal("not_your_guest", _("%(guest)s is run by %(master)s."), guest=guest.name, master=guest.master.name)


_Name = Annotated[str, Line(gettext_lazy("The guest's name"))]
_PROFILE_TEXT = Text(gettext_lazy("Public profile"), doc="Public.")
_NOTES, _PRIVATE = gettext_lazy("Private notes"), gettext_lazy("Only you see these: no player, and no other Master.")
_PROFILE = {"name": "The pilot", "profile": "Knows every reef."}


@move("campaigns/{campaign_id}/guests", Move.KEEP_GUESTS, body="NewGuest", example={**_PROFILE, "fleet_id": 1})
def introduce_guest(
    turn: Turn,
    name: _Name,
    *,
    profile: Annotated[str, _PROFILE_TEXT] = "",
    notes: Annotated[str, Text(_NOTES, rows=4, hint=_PRIVATE, doc="For you alone.")] = "",
    host: Annotated[Fleet | None, OneRow(of=fleets, api_name="fleet_id", doc="Without a host it is free.")] = None,
) -> Event:
    """Make a guest

    For a Master, who runs it from then on.
    """
    _require_master(turn, host)
    guest = Guest.objects.create(
        campaign=turn.campaign, name=checked_name(name), profile=checked_text(profile), master=turn.actor
    )
    if notes:
        GuestNotes.objects.create(campaign=turn.campaign, guest=guest, text=checked_text(notes), version=1)
    guest.introduced = come_aboard(turn, guest, host) if host else _record(turn, guest, INTRODUCED)
    guest.save(update_fields=["introduced"])
    return guest.introduced


@move("guests/{guest_id}", Move.KEEP_GUESTS, method="PUT", body="GuestProfile", example=_PROFILE)
def change_guest(
    turn: Turn, guest: Guest, *, name: _Name, profile: Annotated[str | None, _PROFILE_TEXT] = None
) -> Event:
    """Change a guest's name and profile

    A profile that is left out stays.
    """
    _require_own_guest(turn, guest)
    guest.name, guest.profile = checked_name(name), guest.profile if profile is None else checked_text(profile)
    guest.save(update_fields=["name", "profile"])
    wait_for_fates(turn, guest.host)
    return turn.record(DESCRIBED, guest_id=guest.pk, guest=guest.name)


@move("guests/{guest_id}/notes", method="PUT", body="NewNotes", example={"text": "A spy.", "seen": 0})
def keep_guest_notes(
    turn: Turn,
    guest: Guest,
    text: Annotated[str, Notes(_NOTES, rows=4, hint=_PRIVATE, page_name="notes")],
    *,
    seen: Seen = None,
) -> Event:
    """Replace your notes on a guest"""
    if not runs(turn.actor, guest):
        raise _not_yours(guest)
    notes = notes_on(turn.actor, guest) or GuestNotes(campaign=turn.campaign, guest=guest)
    revise_notes(notes, text, seen)
    return turn.record(NOTED, audience=private_audience(turn, [turn.actor]), guest_id=guest.pk, guest=guest.name)


_Narration = Annotated[str, Words(gettext_lazy("How it happens (optional, public)"), rows=2)]
_Host = Annotated[Fleet, OneRow(gettext_lazy("Hosting fleet"), of=fleets)]


@move("guests/{guest_id}/host", Move.KEEP_GUESTS, body="Hosting", example={"fleet_id": 1})
def host_guest(
    turn: Turn,
    guest: Guest,
    fleet: _Host,
    text: _Narration = "",
) -> Event:
    """Place a free guest in a fleet"""
    _require_alive(guest)
    if guest.host:
        message = _("%(guest)s is already a guest of %(fleet)s.")
        raise Refusal("guest_hosted", message, guest=guest.name, fleet=guest.host.name)
    _require_own_guest(turn, guest)
    require(turn, fleet, Move.KEEP_GUESTS)
    return come_aboard(turn, guest, fleet, text)


@move("guests/{guest_id}/release", Move.KEEP_GUESTS, body="Words", example={"text": "She goes ashore."})
def release_guest(turn: Turn, guest: Guest, text: _Narration = "") -> Event:
    """Let a guest leave its host"""
    _require_own_guest(turn, guest)
    _require_alive(guest)
    host = guest.host
    if host is None:
        raise Refusal("guest_not_hosted", _("%(guest)s is no fleet's guest."), guest=guest.name)
    event = _record(turn, guest, LEFT, text)
    end_stay(guest, event)
    wait_for_fates(turn, host)
    return event


@move("guests/{guest_id}/retain", Move.KEEP_GUESTS, body="Words", example={"text": "She stays."})
def retain_guest(turn: Turn, guest: Guest, text: _Narration = "") -> Event:
    """Keep a guest aboard after a succession"""
    _require_own_guest(turn, guest)
    if guest.stay is None or not guest.fate_is_open:
        raise Refusal("moved_on", _("There is no decision to make about %(guest)s."), guest=guest.name)
    event = guest.stay.confirmed = _record(turn, guest, STAYED, text)
    guest.stay.save(update_fields=["confirmed"])
    wait_for_fates(turn, guest.host)
    return event


@move(
    "guests/{guest_id}/death",
    Move.KEEP_GUESTS,
    body="Words",
    example={"text": "Lost overboard."},
    confirm=Confirmation(gettext_lazy("This guest dies, and can never be hosted again.")),
)
def record_guest_death(turn: Turn, guest: Guest, text: _Narration = "") -> Event:
    """Record a guest's death

    It can never be hosted again.
    """
    _require_own_guest(turn, guest)
    _require_alive(guest)
    event = guest.death = _record(turn, guest, DIED, text)
    guest.save(update_fields=["death"])
    wait_for_fates(turn, guest.host)
    return event


@move("guests/{guest_id}/void-death", Move.KEEP_GUESTS, body="Reason", example={"reason": "The wrong guest."})
def void_guest_death(turn: Turn, guest: Guest, reason: Reason) -> Event:
    """Void the death of a guest without a host

    A hosted guest's death is a ruling, and is voided as one.
    """
    _require_own_guest(turn, guest)
    if guest.death is None or guest.host:
        raise Refusal("cannot_void", _("Only the death of a guest without a host is voided here."))
    event = _record(turn, guest, DEATH_VOIDED, reason)
    Void.objects.create(campaign=turn.campaign, event=guest.death, by=event)
    guest.death = None
    guest.save(update_fields=["death"])
    return event


_Heir = Annotated[Member, OneRow(gettext_lazy("The Master who takes over"), of=members)]


@move("guests/{guest_id}/hand-over", body="GuestHandover", example={"master_id": 2})
def hand_over_guest(turn: Turn, guest: Guest, master: _Heir) -> Event:
    """Hand a guest and its notes to another Master"""
    if not may_hand_over(turn.actor, guest):
        raise _not_yours(guest)
    if master.pk == guest.master_id or not could_run(master, guest.host):
        message = _("%(name)s cannot take over: it needs another Master, who is not the host's own player.")
        raise Refusal("cannot_run_guest", message, name=master.name)
    return pass_guest(turn, guest, master)
