"""What every write about a fleet shares: the check against the moves table, and the line in its thread."""

from typing import Any

from campaign.kinds import EventKind
from campaign.models import Audience, Event, Member
from campaign.services.waiting import Owed, set_waiting
from campaign.writing import Turn
from fleet.events import founding, succession
from fleet.models import Fleet
from fleet.selectors.fleets import roles_of
from forum.models import Thread
from forum.services.posts import publish
from rules.voyage.moves import MOVES, Move, Phase, Role, require_move
from rules.voyage.standing_in import STAND_IN_MOVES

_WAITS = {
    Phase.FOUNDING: founding.REVISE_FLEET,
    Phase.APPROVAL: founding.NEW_FLEET,
    Phase.SUCCESSION: succession.CHOOSE_SUCCESSOR,
    Phase.SUCCESSION_RULING: succession.SUCCESSION,
}


def require(turn: Turn, fleet: Fleet, move: Move, phase: Phase | None = None) -> None:
    """`phase` is that of the voyage that the move is about, which may be an earlier one."""
    phase = phase or fleet.phase
    require_move(move, phase, roles_of(turn.actor, fleet))
    turn.as_master = move in MOVES[phase].master
    if move not in STAND_IN_MOVES:
        turn.require_in_person()
    require_impartial(turn, fleet)


def require_impartial(turn: Turn, *fleets: Fleet) -> None:
    """No Master stands in where their own fleet is one of these, or shares a scene with one. Not even in solo play."""
    if turn.stand_in:
        turn.allow_stand_in(parties=[member for fleet in fleets for member in (fleet.player, fleet.opponent)])


def log(
    turn: Turn,
    fleet: Fleet,
    kind: EventKind,
    /,
    *,
    body: str = "",
    speaker: Member | None = None,
    by_the_rules: bool = False,
    cause: Event | None = None,
    audience: Audience | None = None,
    **data: Any,
) -> Event:
    """Record an event about a fleet, and post it where the fleet is: its voyage's thread, or its port log.

    `speaker` is the Master whose words these are, when they were written beforehand.
    What happens `by_the_rules` is no one's post, whoever's move set it off.
    """
    event = turn.record(kind, cause=cause, audience=audience, fleet_id=fleet.pk, fleet=fleet.name, **data)
    author = None if by_the_rules else speaker or turn.member
    as_master = author is not None and (speaker is not None or turn.as_master)
    voice = fleet.leader.name if body and fleet.leader and not (as_master or fleet.leader.death_id) else ""
    publish(turn, fleet.thread, event, body, author=author, voice=voice, as_master=as_master)
    return event


def set_phase(turn: Turn, fleet: Fleet, phase: Phase, *, voyage_thread: Thread | None = None) -> None:
    """`voyage_thread` says that the fleet is at sea, and where its story is being written."""
    fleet.phase, fleet.voyage_thread = phase, voyage_thread
    fleet.opponent_id = fleet.opponent_id if voyage_thread else None
    fleet.save(update_fields=["phase", "voyage_thread", "opponent"])
    owed = []
    if phase in _WAITS:
        owed.append(Owed(_WAITS[phase], fleet.pk, fleet.player if MOVES[phase].awaits is Role.PLAYER else None))
    set_waiting(turn, f"fleet:{fleet.pk}", owed, title=fleet.name, parties=[fleet.player], fleet_ids=[fleet.pk])
