from campaign.models import Event
from campaign.writing import Turn
from fleet.events import succession as events
from fleet.models import Fleet
from fleet.models.succession import FleetEnding
from fleet.services import guests, ledger
from fleet.services.moves import log
from rules.voyage.flow import GameOver


def record_game_over(turn: Turn, fleet: Fleet, how: GameOver, text: str) -> Event:
    """What a game over does to the fleet. The caller closes the voyage and sets the fleet's phase."""
    aboard = guests.surviving_guests(fleet)
    names = [guest.name for guest in aboard]
    event = log(
        turn,
        fleet,
        events.GAME_OVER,
        body=text,
        how=how,
        phase=fleet.phase,
        dead_guests=names if how.kills_guests else [],
        freed_guests=names if how.ends_fleet and not how.kills_guests else [],
    )
    guests.suspend_fates(turn, fleet)
    if how.kills_leader:
        fleet.leaders.filter(death=None).update(death=event)
    if how.kills_guests:
        aboard.update(death=event)
    if how.ends_fleet:
        assert fleet.flagship is not None
        ledger.set_disabled(event, fleet, fleet.flagship, True)
        end_fleet(fleet, event)
    return event


def end_fleet(fleet: Fleet, event: Event) -> None:
    FleetEnding.objects.create(campaign_id=fleet.campaign_id, fleet=fleet, event=event)
    guests.free_survivors(fleet, event)
