from campaign.models import Event
from campaign.writing import Turn
from fleet.services.game_over import record_game_over
from logbook.models import Voyage
from logbook.services.progress import close, drop_open_business
from rules.voyage.flow import Ending, GameOver, after_game_over


def end_game(turn: Turn, voyage: Voyage, how: GameOver, text: str) -> Event:
    event = record_game_over(turn, voyage.fleet, how, text)
    drop_open_business(voyage, event)
    voyage.ending = Ending.GAME_OVER
    close(turn, voyage, fleet_phase=after_game_over(how))
    return event
