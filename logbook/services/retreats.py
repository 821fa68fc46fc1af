"""Taking a retreat back."""

from campaign.models import Event, Void
from campaign.writing import Turn
from fleet.services.moves import log
from logbook import events
from logbook.models import ActionState, Voyage
from logbook.selectors.retreats import obstacle_to_taking_back, play_ended
from logbook.services.declarations import withdraw_retreat
from logbook.services.progress import voyage_move
from market.services.visits import end_visit
from rules import Refusal
from rules.typed import required_reason
from rules.voyage.moves import Move, Phase
from rules.voyage.terms import ActionKind


@voyage_move(Move.TAKE_BACK_RETREAT)
def take_back_retreat(turn: Turn, voyage: Voyage) -> Event:
    return _return_to_play(turn, voyage, "")


@voyage_move(Move.VOID_RETREAT)
def void_retreat(turn: Turn, voyage: Voyage, reason: str) -> Event:
    return _return_to_play(turn, voyage, required_reason(reason))


def _return_to_play(turn: Turn, voyage: Voyage, reason: str) -> Event:
    """Leave the market for the logbook again, and strike the end of play out."""
    if obstacle := obstacle_to_taking_back(voyage):
        raise Refusal("retreat_stands", "%(why)s", why=obstacle)
    event = log(turn, voyage.fleet, events.RETREAT_TAKEN_BACK, body=reason, voyage_id=voyage.pk)
    Void.objects.create(campaign=turn.campaign, event=play_ended(voyage), by=event)
    end_visit(voyage.fleet)
    sounded = voyage.actions.filter(kind=ActionKind.RETREAT).exclude(state=ActionState.IGNORED)
    withdraw_retreat(voyage, sounded.latest("pk"), event)
    voyage.ending, voyage.phase = None, Phase.PLAY
    return event
