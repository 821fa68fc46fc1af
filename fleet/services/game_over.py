from campaign.models import Event
from campaign.writing import Turn
from fleet.events import succession as events
from fleet.models import Fleet
from fleet.services.moves import log
from rules.voyage.flow import GameOver


def record_game_over(turn: Turn, fleet: Fleet, how: GameOver, text: str) -> Event:
    event = log(turn, fleet, events.GAME_OVER, body=text, how=how)
    if how is not GameOver.FLAGSHIP_DISABLED:
        fleet.leaders.filter(death=None).update(death=event)
    return event
