"""The ends of play, of a voyage and of a fleet. A voyage reopens only while it is its fleet's last."""

from collections.abc import Iterable

from campaign.models import Event
from campaign.services import dice
from fleet.events import succession
from fleet.services.moves import log, set_phase
from fleet.voiding import Obstacle, Reversal, Stop, Voiding, live_since
from fleet.voiding.reversals import undo_ending
from fleet.voiding.unwinding import moved_on
from logbook import events
from logbook.models import ActionState, DamageState, OfferState, Voyage
from logbook.reversals.resuming import voyage_of
from logbook.selectors.scenes import other_side
from market import events as market
from market.services.visits import end_visit, resume_visit
from rules.voyage import flow
from rules.voyage.flow import Ending
from rules.voyage.moves import Phase
from rules.voyage.scenes import ON_STAGE

_HOMECOMING = (market.SOLD, market.LOT_BOUGHT, events.REPORTED, events.RESULT_GIVEN, market.REPAIRED, events.CLOSED)
_BUILDING_ON = (market.SOLD, market.LOT_BOUGHT, events.REPORTED, succession.SUCCEEDED, succession.DISBANDED)


def _may_be_called_back(event: Event) -> bool:
    """The other side of a scene comes back if it was driven off the stage, and has done nothing since."""
    was_driven_off = event.kind == succession.GAME_OVER.name or event.data.get("ending") == Ending.WIPED_OUT
    return was_driven_off and not live_since(event, *_BUILDING_ON, fleet_id=event.data["fleet_id"]).exists()


def _reachable(voiding: Voiding, event: Event) -> Voyage:
    voyage = voyage_of(voiding, event)
    if voyage.fleet_id != voiding.ruling.data.get("fleet_id") and not _may_be_called_back(event):
        raise Stop(Obstacle.OTHER_SIDE, voyage.fleet_id, voyage.fleet.name)
    game_over = live_since(event, succession.GAME_OVER, fleet_id=voyage.fleet_id).first()
    if voyage != voyage.fleet.voyages.last() or (game_over and game_over not in voiding.under_way):
        raise moved_on(voyage.fleet)
    return voyage


def _rest_of_voyage(voiding: Voiding, event: Event) -> Iterable[Event]:
    voyage = _reachable(voiding, event)
    return live_since(event, *_HOMECOMING, fleet_id=voyage.fleet_id).filter(post__thread=voyage.thread_id)


def _award_since(voiding: Voiding, event: Event) -> list[Event]:
    """A wager is awarded only once both sides have left the stage."""
    scene = voyage_of(voiding, event).scene
    return [scene.awarded] if scene and scene.awarded else []


def _after_play(voiding: Voiding, event: Event) -> Iterable[Event]:
    return [*_rest_of_voyage(voiding, event), *_award_since(voiding, event)]


def _reopened(voiding: Voiding, event: Event, phase: Phase) -> Voyage:
    voyage = voyage_of(voiding, event)
    if voyage.closed_id:
        raise moved_on(voyage.fleet)
    voyage.phase = phase
    voyage.save(update_fields=["phase"])
    other = other_side(voyage)
    voyage.fleet.opponent = other.fleet.player if other else None
    set_phase(voiding.turn, voyage.fleet, phase, voyage_thread=voyage.thread)
    return voyage


def _undo_end_of_play(voiding: Voiding, event: Event) -> None:
    voyage = _reopened(voiding, event, Phase.PLAY)
    assert voyage.formation is not None
    for slot in voyage.formation.slots.filter(lost=False).exclude(item__fleet=voyage.fleet_id):
        holder = slot.item.fleet or voyage.fleet
        raise Stop(Obstacle.BUILT_ON, holder.pk, holder.name, slot.item.name, slot.item.price)
    end_visit(voyage.fleet)
    voyage.ending = None
    voyage.save(update_fields=["ending"])
    _restore_open_business(voyage, event)


def _restore_open_business(voyage: Voyage, event: Event) -> None:
    voyage.actions.filter(settled_by=event).update(state=ActionState.WAITING, settled_by=None)
    voyage.offers.filter(settled_by=event).update(state=OfferState.OPEN, settled_by=None)
    for damage in voyage.damages.filter(dropped_by=event):
        has_fallen = live_since(damage.cause, events.CASUALTIES, voyage_id=voyage.pk).filter(cause=damage.cause_id)
        damage.state = DamageState.FLAGSHIP_IN_DOUBT if has_fallen.exists() else DamageState.READY
        damage.dropped_by = None
        damage.save(update_fields=["state", "dropped_by"])


def _after_the_result(voiding: Voiding, event: Event) -> Iterable[Event]:
    """What a result gave can be taken back at any time, even when its voyage cannot reopen."""
    try:
        return _rest_of_voyage(voiding, event)
    except Stop as stop:
        voiding.note(stop)
        return ()


def _undo_result(voiding: Voiding, event: Event) -> None:
    if voyage_of(voiding, event).closed_id is None:
        _reopened(voiding, event, Phase.RESULT)


def _undo_closing(voiding: Voiding, event: Event) -> None:
    voyage = voyage_of(voiding, event)
    voyage.closed = None
    voyage.save(update_fields=["closed"])

    def announce() -> None:
        # Its old seed is public, and so must never roll again.
        commitment = dice.live_seed(voyage.thread.cup).commitment
        voyage.fleet.refresh_from_db()
        log(voiding.turn, voyage.fleet, events.REOPENED, by_the_rules=True, voyage_id=voyage.pk, commitment=commitment)

    voiding.first(announce)


def _after_game_over(voiding: Voiding, event: Event) -> Iterable[Event]:
    voyage = _reachable(voiding, event)
    since = live_since(event, events.CLOSED, succession.SUCCEEDED, succession.DISBANDED, fleet_id=voyage.fleet_id)
    return [*since, *(_award_since(voiding, event) if Phase(event.data["phase"]) in ON_STAGE else ())]


def _undo_game_over(voiding: Voiding, event: Event) -> None:
    fleet = voyage_of(voiding, event).fleet
    undo_ending(voiding, event)
    if live_since(event, succession.SUCCEEDED, succession.DISBANDED, fleet_id=fleet.pk).exists():
        raise moved_on(fleet)
    voyage = _reopened(voiding, event, Phase(event.data["phase"]))
    assert voyage.opened is not None
    ended = live_since(voyage.opened, events.PLAY_ENDED, voyage_id=voyage.pk).first()
    voyage.ending = Ending(ended.data["ending"]) if ended else None
    voyage.save(update_fields=["ending"])
    if voyage.phase is Phase.MARKET:
        resume_visit(fleet)
    if voyage.phase in flow.IN_PLAY:
        _restore_open_business(voyage, event)


Reversal(events.CONCLUDED, is_ruling=True)
Reversal(events.PLAY_ENDED, _undo_end_of_play, _after_play)
Reversal(events.REPORTED)
Reversal(events.RESULT_GIVEN, _undo_result, _after_the_result, is_ruling=True)
Reversal(events.CLOSED, _undo_closing, follows_its_cause=False)
Reversal(succession.GAME_OVER, _undo_game_over, _after_game_over, is_ruling=True)
