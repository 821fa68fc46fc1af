from campaign.models import Event
from campaign.writing import Turn
from fleet.services.game_over import record_game_over
from logbook.models import Scene, SceneState, Voyage
from logbook.selectors.scenes import involving
from logbook.services.progress import close, drop_open_business, settle_dice, voyage_move
from logbook.services.rounds import note_what_is_owed
from market.services.trades import drop_trades_of
from rules.typed import required_reason
from rules.voyage.flow import Ending, GameOver, after_game_over
from rules.voyage.moves import Move
from rules.voyage.scenes import require_staked


@voyage_move(Move.END_GAME)
def rule_game_over(turn: Turn, voyage: Voyage, how: GameOver, text: str) -> Event:
    """Where the flagship is lost as the leader dies, `how` is the loss of the flagship."""
    settle_dice(turn, voyage)
    return end_game(turn, voyage, how, required_reason(text))


def end_game(turn: Turn, voyage: Voyage, how: GameOver, text: str) -> Event:
    if voyage.scene:
        require_staked(voyage.scene.terms, how)
    fleet = voyage.fleet
    event = record_game_over(turn, fleet, how, text)
    drop_open_business(voyage, event)
    drop_trades_of(turn, fleet, event)
    for scene in Scene.objects.filter(involving(fleet), state=SceneState.PROPOSED):
        scene.state = SceneState.DROPPED
        scene.save(update_fields=["state"])
        note_what_is_owed(turn, scene)
    voyage.ending = Ending.GAME_OVER
    close(turn, voyage, fleet_phase=after_game_over(how))
    return event
