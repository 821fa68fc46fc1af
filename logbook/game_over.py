"""A Master rules a game over, which closes the voyage at once."""

from collections.abc import Iterable
from typing import Annotated

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from campaign.kinds import EventData, EventKind, Reversal
from campaign.models import Event
from campaign.writing import Turn
from fleet import guests, ledger
from fleet.models import Fleet
from fleet.moves import log
from fleet.succession import DISBANDED, SUCCEEDED, end_fleet, undo_ending
from fleet.voids import Voiding, live_since, moved_on
from logbook.models import Scene, SceneState, Voyage
from logbook.moves import VoyageForm, voyage_move
from logbook.progress import (
    CLOSED,
    PLAY_ENDED,
    award_since,
    close_voyage,
    drop_open_business,
    reopen_voyage,
    restore_open_business,
    settle_dice,
)
from logbook.state import involving, voyage_to_reopen, voyage_to_restore
from logbook.wagers import set_scene_waiting
from market.trades import drop_trades_of
from market.visits import resume_visit
from rules.voyage import flow
from rules.voyage.flow import ON_STAGE, Ending, GameOver, after_game_over, is_staked, require_staked
from rules.voyage.moves import Move, Phase
from web.asks import Choice, Why
from web.moves import Confirmation

CONFIRM_GAME_OVER = gettext_lazy("I mean to end this fleet's game")


def _describe_game_over(data: EventData) -> str:
    return _("Game over for %(fleet)s: %(how)s.") % {"fleet": data["fleet"], "how": GameOver(data["how"]).label}


def _events_after_game_over(voiding: Voiding, event: Event) -> Iterable[Event]:
    voyage = voyage_to_reopen(voiding, event)
    since = live_since(event, CLOSED, SUCCEEDED, DISBANDED, fleet_id=voyage.fleet_id)
    return [*since, *(award_since(voiding, event) if Phase(event.data["phase"]) in ON_STAGE else ())]


def _undo_game_over(voiding: Voiding, event: Event) -> None:
    fleet = voyage_to_restore(voiding, event).fleet
    undo_ending(voiding, event)
    if live_since(event, SUCCEEDED, DISBANDED, fleet_id=fleet.pk).exists():
        raise moved_on(fleet)
    voyage = reopen_voyage(voiding, event, Phase(event.data["phase"]))
    assert voyage.opened is not None
    ended = live_since(voyage.opened, PLAY_ENDED, voyage_id=voyage.pk).first()
    voyage.ending = Ending(ended.data["ending"]) if ended else None
    voyage.save(update_fields=["ending"])
    if voyage.phase is Phase.MARKET:
        resume_visit(fleet)
    if voyage.phase in flow.IN_PLAY:
        restore_open_business(voyage, event)


GAME_OVER = EventKind(
    "fleet.game_over",
    _describe_game_over,
    card="succession/ending_card.html",
    undo=Reversal(_undo_game_over, _events_after_game_over, is_ruling=True),
    is_news=True,
    is_story=True,
)


def finish_game(turn: Turn, voyage: Voyage, how: GameOver, text: str) -> Event:
    """Record a game over, drop the fleet's open business, trades and proposed scenes, and close the voyage."""
    if voyage.scene:
        require_staked(voyage.scene.terms, how)
    fleet = voyage.fleet
    event = record_game_over(turn, fleet, how, text)
    drop_open_business(voyage, event)
    drop_trades_of(turn, fleet, event)
    for scene in Scene.objects.filter(involving(fleet), state=SceneState.PROPOSED):
        scene.state = SceneState.DROPPED
        scene.save(update_fields=["state"])
        set_scene_waiting(turn, scene)
    voyage.ending = Ending.GAME_OVER
    close_voyage(turn, voyage, fleet_phase=after_game_over(how))
    return event


def record_game_over(turn: Turn, fleet: Fleet, how: GameOver, text: str) -> Event:
    """Log a game over, and apply it to the leader, the guests and the flagship."""
    aboard = guests.surviving_guests(fleet)
    names = [guest.name for guest in aboard]
    event = log(
        turn,
        fleet,
        GAME_OVER,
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


@voyage_move(
    Move.END_GAME,
    "voyages/{voyage_id}/end-game",
    body="GameOver",
    example={"how": "leader_died", "text": "The mast falls."},
    confirm=Confirmation(CONFIRM_GAME_OVER),
)
def end_game(
    turn: Turn,
    voyage: Voyage,
    how: Annotated[GameOver, Choice(gettext_lazy("What follows"), of=GameOver)],
    text: Annotated[str, Why(gettext_lazy("What happens"))],
) -> Event:
    """Rule a game over

    The voyage closes at once. A dead leader can be succeeded; the loss of the flagship ends the fleet.
    """
    settle_dice(turn, voyage)
    return finish_game(turn, voyage, how, text)


class GameOverForm(VoyageForm):
    makes = end_game

    @property
    def endings(self) -> list[tuple[GameOver, str, bool]]:
        """Each kind of game over, mildest first, with what it leads to and whether it can happen here."""
        consequences = {
            GameOver.LEADER_DIED: _("The player names a successor, at a heavy cost, or disbands the fleet."),
            GameOver.FLAGSHIP_DISABLED: _("The fleet leaves play for good, and its guests go free."),
            GameOver.FLAGSHIP_SUNK: _("The fleet leaves play for good, and its leader and guests die."),
        }
        scene = self.voyage.scene
        return [(how, text, not scene or is_staked(scene.terms, how)) for how, text in consequences.items()]
