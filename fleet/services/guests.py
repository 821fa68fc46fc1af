from django.db.models import QuerySet
from django.utils.translation import gettext as _

from campaign.kinds import EventKind
from campaign.models import Event, Member, Void
from campaign.selectors.people import members
from campaign.services import audiences
from campaign.services.staleness import revise_notes
from campaign.services.waiting import Owed, set_waiting
from campaign.writing import Turn, write
from fleet.events import guests as events
from fleet.models import Fleet
from fleet.models.guests import Guest, GuestNotes, GuestStay
from fleet.selectors.guests import could_run, may_hand_over, notes_on, runs
from fleet.services.moves import log, require
from rules import Refusal
from rules.typed import checked_name, checked_text, required_reason
from rules.voyage.moves import MOVES, Move


@write
def introduce_guest(turn: Turn, name: str, *, profile: str = "", notes: str = "", host: Fleet | None = None) -> Event:
    """Make an NPC that the caller runs. Without a `host` it is free."""
    _require_master(turn, host)
    guest = Guest.objects.create(
        campaign=turn.campaign, name=checked_name(name), profile=checked_text(profile), master=turn.actor
    )
    if notes:
        GuestNotes.objects.create(campaign=turn.campaign, guest=guest, text=checked_text(notes), version=1)
    guest.introduced = _arrive(turn, guest, host) if host else _tell(turn, guest, events.INTRODUCED)
    guest.save(update_fields=["introduced"])
    return guest.introduced


@write
def describe_guest(turn: Turn, guest: Guest, *, name: str, profile: str) -> Event:
    _require_runner(turn, guest)
    guest.name, guest.profile = checked_name(name), checked_text(profile)
    guest.save(update_fields=["name", "profile"])
    owe_fates(turn, guest.host)
    return turn.record(events.DESCRIBED, guest_id=guest.pk, guest=guest.name)


@write
def keep_notes(turn: Turn, guest: Guest, text: str, *, seen: int | None = None) -> Event:
    """`seen` is the `version` of the notes that were edited, and 0 before there are any."""
    if not runs(turn.actor, guest):
        raise _not_yours(guest)
    notes = notes_on(turn.actor, guest) or GuestNotes(campaign=turn.campaign, guest=guest)
    revise_notes(notes, text, seen)
    return turn.record(events.NOTED, audience=audiences.only(turn, [turn.actor]), guest_id=guest.pk, guest=guest.name)


@write
def host_guest(turn: Turn, guest: Guest, fleet: Fleet, text: str = "") -> Event:
    _require_alive(guest)
    if guest.host:
        message = _("%(guest)s is already a guest of %(fleet)s.")
        raise Refusal("guest_hosted", message, guest=guest.name, fleet=guest.host.name)
    _require_runner(turn, guest)
    require(turn, fleet, Move.KEEP_GUESTS)
    return _arrive(turn, guest, fleet, text)


@write
def release_guest(turn: Turn, guest: Guest, text: str = "") -> Event:
    """The guest leaves its host and is free, which also answers step 6 of a succession."""
    _require_runner(turn, guest)
    _require_alive(guest)
    host = guest.host
    if host is None:
        raise Refusal("guest_not_hosted", _("%(guest)s is no fleet's guest."), guest=guest.name)
    event = _tell(turn, guest, events.LEFT, text)
    _leave(guest, event)
    owe_fates(turn, host)
    return event


@write
def retain_guest(turn: Turn, guest: Guest, text: str = "") -> Event:
    """The other answer to step 6: the guest stays on under the new leader."""
    _require_runner(turn, guest)
    if guest.stay is None or not guest.fate_is_open:
        raise Refusal("moved_on", _("There is no decision to make about %(guest)s."), guest=guest.name)
    event = guest.stay.confirmed = _tell(turn, guest, events.STAYED, text)
    guest.stay.save(update_fields=["confirmed"])
    owe_fates(turn, guest.host)
    return event


@write
def record_guest_death(turn: Turn, guest: Guest, text: str = "") -> Event:
    _require_runner(turn, guest)
    _require_alive(guest)
    event = guest.death = _tell(turn, guest, events.DIED, text)
    guest.save(update_fields=["death"])
    owe_fates(turn, guest.host)
    return event


@write
def void_guest_death(turn: Turn, guest: Guest, reason: str) -> Event:
    """For a guest who died with no host. Any other death is a ruling in a fleet's log, and is voided there."""
    _require_runner(turn, guest)
    if guest.death is None or guest.host:
        raise Refusal("cannot_void", _("Only the death of a guest without a host is voided here."))
    event = _tell(turn, guest, events.DEATH_VOIDED, required_reason(reason))
    Void.objects.create(campaign=turn.campaign, event=guest.death, by=event)
    guest.death = None
    guest.save(update_fields=["death"])
    return event


@write
def hand_over_guest(turn: Turn, guest: Guest, master: Member) -> Event:
    """Another Master runs it from now on, and gets its notes."""
    if not may_hand_over(turn.actor, guest):
        raise _not_yours(guest)
    if master.pk == guest.master_id or not could_run(master, guest.host):
        message = _("%(name)s cannot take over: it needs another Master, who is not the host's own player.")
        raise Refusal("cannot_run_guest", message, name=master.name)
    return pass_guest(turn, guest, master)


def pass_guest(turn: Turn, guest: Guest, master: Member) -> Event:
    guest.master = master
    guest.save(update_fields=["master"])
    owe_fates(turn, guest.host)
    return turn.record(events.HANDED_OVER, guest_id=guest.pk, guest=guest.name, master_id=master.pk, master=master.name)


def pass_guests_of(turn: Turn, former: Member) -> None:
    """To the owner, or else another Master. One that no one can run waits for whoever becomes able to."""
    heirs = list(members(former).filter(is_master=True).select_related("campaign").order_by("-is_owner", "pk"))
    for guest in Guest.objects.filter(master=former, death=None):
        if heir := next((master for master in heirs if could_run(master, guest.host)), None):
            pass_guest(turn, guest, heir)
        else:
            owe_fates(turn, guest.host)


def surviving_guests(fleet: Fleet) -> QuerySet[Guest]:
    return Guest.objects.filter(stay__fleet=fleet, death=None).select_related("stay", "master__campaign")


def free_survivors(fleet: Fleet, event: Event) -> None:
    for guest in surviving_guests(fleet):
        _leave(guest, event)


def open_fates(turn: Turn, fleet: Fleet, succession: Event) -> None:
    GuestStay.objects.filter(fleet=fleet, left=None, guest__death=None).update(questioned=succession, confirmed=None)
    owe_fates(turn, fleet)


def suspend_fates(turn: Turn, fleet: Fleet) -> None:
    """No one owes a decision about a frozen sheet; the next succession asks again."""
    set_waiting(turn, _topic(fleet), [])


def owe_fates(turn: Turn, fleet: Fleet | None) -> None:
    if fleet is None or Move.KEEP_GUESTS not in MOVES[fleet.phase].master:
        return
    owed = [
        Owed(events.FATE, guest.pk, guest.master if could_run(guest.master, fleet) else None, guest.name)
        for guest in surviving_guests(fleet)
        if guest.fate_is_open
    ]
    set_waiting(turn, _topic(fleet), owed, title=fleet.name, parties=[fleet.player], fleet_ids=[fleet.pk])


def _topic(fleet: Fleet) -> str:
    return f"guests:{fleet.pk}"


def _arrive(turn: Turn, guest: Guest, fleet: Fleet, text: str = "") -> Event:
    event = log(turn, fleet, events.ARRIVED, body=text, guest_id=guest.pk, guest=guest.name)
    guest.stay = GuestStay.objects.create(campaign=turn.campaign, guest=guest, fleet=fleet, arrived=event)
    guest.save(update_fields=["stay"])
    return event


def _leave(guest: Guest, event: Event) -> None:
    guest.stays.filter(left=None).update(left=event)
    guest.stay = None
    guest.save(update_fields=["stay"])


def _tell(turn: Turn, guest: Guest, kind: EventKind, text: str = "") -> Event:
    """A free guest has no thread to be posted in, so the event itself keeps the words."""
    if guest.host:
        return log(turn, guest.host, kind, body=text, guest_id=guest.pk, guest=guest.name)
    return turn.record(kind, guest_id=guest.pk, guest=guest.name, text=checked_text(text))


def _require_master(turn: Turn, host: Fleet | None) -> None:
    if host:
        require(turn, host, Move.KEEP_GUESTS)
    elif not turn.actor.is_master:
        raise Refusal("not_your_move", _("Only a Master runs guests."))


def _require_runner(turn: Turn, guest: Guest) -> None:
    _require_master(turn, guest.host)
    if guest.master_id != turn.actor.pk:
        raise _not_yours(guest)


def _require_alive(guest: Guest) -> None:
    if guest.death_id:
        raise Refusal("guest_dead", _("%(guest)s is dead."), guest=guest.name)


def _not_yours(guest: Guest) -> Refusal:
    return Refusal("not_your_guest", _("%(guest)s is run by %(master)s."), guest=guest.name, master=guest.master.name)
