"""How the events of a fleet's own life are undone."""

from django.db.models import ProtectedError, QuerySet

from campaign.models import Event, Waiting
from campaign.pictures import discard_picture
from fleet.events import catalog, corrections, founding, succession
from fleet.events import guests as guest_events
from fleet.models import Fleet
from fleet.models.guests import Guest, GuestStay
from fleet.models.pictures import Portrait
from fleet.models.succession import FleetEnding, Succession
from fleet.services import guests
from fleet.services.moves import set_phase
from fleet.voiding.obstacles import Obstacle, Stop
from fleet.voiding.unwinding import Reversal, Voiding, fleet_of, live_since, moved_on
from rules.voyage.moves import Phase

_OF_A_GUEST = (guest_events.ARRIVED, guest_events.LEFT, guest_events.STAYED, guest_events.DIED)


def _since_in_port(_voiding: Voiding, event: Event) -> QuerySet[Event]:
    """All that the fleet has done since, provided that it has not sailed."""
    fleet = fleet_of(event)
    since = live_since(event, fleet_id=fleet.pk).exclude(kind__startswith="ruling.")
    elsewhere = since.filter(post__isnull=False).exclude(post__thread=fleet.port_thread_id)
    if fleet.phase is not Phase.PORT or elsewhere.exists():
        raise moved_on(fleet)
    return since


def _leave_port(voiding: Voiding, event: Event, phase: Phase) -> Fleet:
    fleet = fleet_of(event)
    if _since_in_port(voiding, event).filter(ledger__isnull=False).exists():
        raise moved_on(fleet)
    guests.suspend_fates(voiding.turn, fleet)
    if Waiting.objects.filter(parties=fleet.player_id, topic__regex="^(trade|scene):").exists():
        raise Stop(Obstacle.OPEN_BUSINESS, fleet.pk, fleet.name)
    set_phase(voiding.turn, fleet, phase)
    return fleet


def _undo_approval(voiding: Voiding, event: Event, phase: Phase = Phase.APPROVAL) -> None:
    fleet = _leave_port(voiding, event, phase)
    if guests.surviving_guests(fleet).exists():
        raise moved_on(fleet)
    fleet.flagship = None
    fleet.save(update_fields=["flagship"])


def _undo_carrying_over(voiding: Voiding, event: Event) -> None:
    """There is no application to approve: the player writes one, or a Master enters the balances again."""
    _undo_approval(voiding, event, Phase.FOUNDING)
    fleet_of(event).leaders.update(generation=1)


def _undo_succession(voiding: Voiding, event: Event) -> None:
    fleet = _leave_port(voiding, event, Phase.SUCCESSION_RULING)
    successor = fleet.leader
    assert successor is not None
    Succession.objects.filter(approved=event).update(approved=None, successor=None)
    fleet.leader = fleet.leaders.exclude(pk=successor.pk).last()
    fleet.save(update_fields=["leader"])
    portraits = Portrait.objects.filter(leader=successor)
    for portrait in portraits:
        discard_picture(portrait.picture)
    try:
        successor.delete()
    except ProtectedError:
        raise moved_on(fleet) from None
    earlier = fleet.successions.exclude(approved=None).last()
    for stay in GuestStay.objects.filter(questioned=event):
        was_asked = earlier and earlier.approved and stay.arrived.number < earlier.approved.number
        stay.questioned = earlier.approved if earlier and was_asked else None
        answers = live_since(stay.questioned, guest_events.STAYED, guest_id=stay.guest_id) if stay.questioned else []
        stay.confirmed = next(iter(answers), None)
        stay.save()


def undo_ending(voiding: Voiding, event: Event) -> None:
    """What a game over or a disbanding did to the fleet and its guests. The caller sets the fleet's phase."""
    fleet = fleet_of(event)
    if Fleet.objects.filter(player=fleet.player_id, pk__gt=fleet.pk).exists():
        raise Stop(Obstacle.NEW_FLEET, fleet.pk, fleet.name)
    FleetEnding.objects.filter(event=event).delete()
    fleet.leaders.filter(death=event).update(death=None)
    Guest.objects.filter(death=event).update(death=None)
    for stay in GuestStay.objects.filter(left=event):
        if later := stay.guest.stays.filter(pk__gt=stay.pk).first():
            voiding.note(Stop(Obstacle.BUILT_ON, later.fleet_id, later.fleet.name, stay.guest.name))
        else:
            _resume(stay)
    _ask_about_guests(voiding, fleet.pk)


def _undo_disbanding(voiding: Voiding, event: Event) -> None:
    undo_ending(voiding, event)
    set_phase(voiding.turn, fleet_of(event), Phase.SUCCESSION)


def _undo_return(voiding: Voiding, event: Event) -> None:
    fleet = fleet_of(event)
    is_founding = event.kind == founding.RETURNED.name
    if live_since(event, founding.APPLIED, succession.PROPOSED, fleet_id=fleet.pk).exists():
        raise moved_on(fleet)
    if fleet.phase is (Phase.FOUNDING if is_founding else Phase.SUCCESSION):
        Succession.objects.filter(returned=event).update(returned=None)
        set_phase(voiding.turn, fleet, Phase.APPROVAL if is_founding else Phase.SUCCESSION_RULING)
    else:
        raise moved_on(fleet)


def _undo_for_guest(voiding: Voiding, event: Event) -> None:
    fleet = fleet_of(event)
    turning_points = live_since(event, succession.GAME_OVER, succession.SUCCEEDED, fleet_id=fleet.pk)
    if turning_points.exists() or live_since(event, *_OF_A_GUEST, guest_id=event.data["guest_id"]).exists():
        raise moved_on(fleet)
    Guest.objects.filter(death=event).update(death=None)
    GuestStay.objects.filter(confirmed=event).update(confirmed=None)
    Guest.objects.filter(stay__arrived=event).update(stay=None)
    GuestStay.objects.filter(arrived=event).delete()
    for stay in GuestStay.objects.filter(left=event):
        _resume(stay)
    _ask_about_guests(voiding, fleet.pk)


def _require_copy_untouched(_voiding: Voiding, event: Event) -> list[Event]:
    fleet, made = fleet_of(event), event.ledger.get(amount=1)
    if fleet.phase is not Phase.PORT or not fleet.items.filter(pk=made.item_id or 0).exists():
        raise moved_on(fleet)
    return []


def _restore_flagship(_voiding: Voiding, event: Event) -> None:
    Fleet.objects.filter(flagship=event.ledger.get(amount=1).item_id).update(flagship=event.data["item_id"])


def _resume(stay: GuestStay) -> None:
    stay.left = None
    stay.save(update_fields=["left"])
    Guest.objects.filter(pk=stay.guest_id).update(stay=stay)


def _ask_about_guests(voiding: Voiding, fleet_id: int) -> None:
    voiding.afterwards(("guests", fleet_id), lambda: guests.owe_fates(voiding.turn, Fleet.objects.get(pk=fleet_id)))


Reversal(founding.APPROVED, _undo_approval, _since_in_port, is_ruling=True, is_exchange=True)
Reversal(catalog.CARRIED_OVER, _undo_carrying_over, _since_in_port, is_ruling=True, is_exchange=True)
Reversal(founding.ALLOCATED, is_exchange=True, is_spending=True)
Reversal(succession.SUCCEEDED, _undo_succession, _since_in_port, is_ruling=True, is_exchange=True)
Reversal(succession.DISBANDED, _undo_disbanding)
Reversal(corrections.ADJUSTED, is_ruling=True)
Reversal(corrections.RESTATED, _restore_flagship, _require_copy_untouched, is_ruling=True, is_exchange=True)
for _kind in (founding.RETURNED, succession.RETURNED):
    Reversal(_kind, _undo_return, is_ruling=True)
for _kind in _OF_A_GUEST:
    Reversal(_kind, _undo_for_guest, is_ruling=True)
