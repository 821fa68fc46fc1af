"""What every feature of a fleet shares: finding it, checking a move against the table, and posting in its thread."""

import functools
from collections.abc import Callable, Iterator, Sequence
from typing import Any, Concatenate, ParamSpec, cast

from django.db.models import QuerySet
from django.urls import reverse
from django.utils.translation import gettext_noop

from campaign.kinds import EventKind, NoticeReason, WaitKind
from campaign.models import Audience, Event, Member
from campaign.writing import Owed, Turn, set_waiting
from fleet.models import CatalogEntry, Fleet, Item
from forum.kinds import ThreadKind
from forum.models import Thread
from forum.publishing import publish
from forum.reading import posts_of
from notify.kinds import Concern, interest
from rules.stored import restore
from rules.voyage.founding import Application
from rules.voyage.moves import (
    MOVES,
    STAND_IN_MOVES,
    Move,
    Phase,
    Role,
    allowed_moves,
    may_rule,
    require_move,
    roles_toward,
)
from web.forms import Question
from web.moves import DeclaredMove, move

P = ParamSpec("P")

# Each gives moves that a fleet's player owes while it is in port.
OWED_IN_PORT: list[Callable[[Fleet], list[Owed]]] = []

NEW_FLEET = WaitKind("new_fleet", gettext_noop("A new fleet to approve"), "fleet", "application")
REVISE_FLEET = WaitKind("revise_fleet", gettext_noop("An application to revise"), "fleet", "application")


def _port_url(thread: Thread) -> str:
    return reverse("port_log", args=[Fleet.objects.get(port_thread=thread).pk])


def _port_parties(thread: Thread) -> list[Member]:
    return [Fleet.objects.get(port_thread=thread).player]


PORT_THREAD = ThreadKind("port", _port_url, _port_parties, gettext_noop("Port log"), open_ended=True)

CHOOSE_SUCCESSOR = WaitKind("choose_successor", gettext_noop("To continue or to disband"), "fleet", "succession")
SUCCESSION = WaitKind("succession", gettext_noop("A succession to approve"), "fleet", "succession")


def fleets(viewer: Member) -> QuerySet[Fleet]:
    return Fleet.objects.filter(campaign=viewer.campaign_id).select_related("player__user", "leader", "flagship")


def living_fleet(viewer: Member) -> Fleet | None:
    return fleets(viewer).filter(player=viewer).exclude(phase=Phase.ENDED).first()


def application_of(fleet: Fleet) -> Application:
    return restore(Application, fleet.application)


def catalog(viewer: Member) -> QuerySet[CatalogEntry]:
    return CatalogEntry.objects.filter(campaign=viewer.campaign_id)


def roles_of(member: Member, fleet: Fleet) -> frozenset[Role]:
    return roles_toward(
        owns_fleet=fleet.player_id == member.pk,
        faces_fleet=member.pk in (fleet.opponent_id, *fleet.company_ids),
        is_master=member.is_master,
        solo_play=member.campaign.house_rules.solo_play,
    )


def may_rule_as_master(member: Member, *, is_party: bool) -> bool:
    """Whether the member may act as a Master in a matter. `is_party` says that their own fleet is involved."""
    return may_rule(is_master=member.is_master, is_party=is_party, solo_play=member.campaign.house_rules.solo_play)


def moves_of(member: Member, fleet: Fleet) -> frozenset[Move]:
    return moves_during(fleet.phase, member, fleet)


def moves_during(phase: Phase, member: Member, fleet: Fleet) -> frozenset[Move]:
    moves = allowed_moves(phase, roles_of(member, fleet))
    return moves if member.in_person else moves & STAND_IN_MOVES


def items(viewer: Member) -> QuerySet[Item]:
    return Item.objects.filter(campaign=viewer.campaign_id).select_related("fleet")


_WAITS = {
    Phase.FOUNDING: REVISE_FLEET,
    Phase.APPROVAL: NEW_FLEET,
    Phase.SUCCESSION: CHOOSE_SUCCESSOR,
    Phase.SUCCESSION_RULING: SUCCESSION,
}


def require(turn: Turn, fleet: Fleet, move: Move, phase: Phase | None = None) -> None:
    """Refuse a move that the actor may not make now. For a move on a voyage, `phase` is that voyage's phase."""
    phase = phase or fleet.phase
    require_move(move, phase, roles_of(turn.actor, fleet))
    turn.as_master = move in MOVES[phase].master
    if move not in STAND_IN_MOVES:
        turn.require_in_person()
    require_impartial(turn, fleet)


def require_impartial(turn: Turn, *fleets: Fleet) -> None:
    """Refuse a stand-in whose own fleet is one of these or shares a scene with one, even in solo play."""
    if turn.stand_in:
        turn.allow_stand_in(parties=[member for fleet in fleets for member in fleet.parties])


def log(
    turn: Turn,
    fleet: Fleet,
    kind: EventKind,
    /,
    *,
    body: str = "",
    speaker: Member | None = None,
    by_the_rules: bool = False,
    is_posted: bool = True,
    cause: Event | None = None,
    audience: Audience | None = None,
    **data: Any,
) -> Event:
    """Record an event about a fleet, and post it in the fleet's voyage thread or port log.

    `speaker` is the Master who wrote the words, if they were written beforehand. With `by_the_rules` the post has no
    author, whoever's move caused it.
    """
    event = turn.record(kind, cause=cause, audience=audience, fleet_id=fleet.pk, fleet=fleet.name, **data)
    if not is_posted:
        return event
    author = None if by_the_rules else speaker or turn.member
    as_master = author is not None and (speaker is not None or turn.as_master)
    voice = fleet.leader.name if body and fleet.leader and not (as_master or fleet.leader.death_id) else ""
    publish(turn, fleet.thread, event, body, author=author, voice=voice, as_master=as_master)
    return event


def set_phase(turn: Turn, fleet: Fleet, phase: Phase, *, voyage_thread: Thread | None = None) -> None:
    """Set the fleet's phase, and the move that it waits for. Give `voyage_thread` while the fleet is at sea."""
    fleet.phase, fleet.voyage_thread = phase, voyage_thread
    fleet.opponent_id = fleet.opponent_id if voyage_thread else None
    fleet.stored_company = fleet.stored_company if voyage_thread else {}
    fleet.save(update_fields=["phase", "voyage_thread", "opponent", "stored_company"])
    set_fleet_waiting(turn, fleet)


def set_fleet_waiting(turn: Turn, fleet: Fleet) -> None:
    """Record the moves that the fleet waits for outside a voyage."""
    phase = fleet.phase
    owed = [each for owed_by in OWED_IN_PORT for each in owed_by(fleet)] if phase is Phase.PORT else []
    if phase in _WAITS:
        owed.append(Owed(_WAITS[phase], fleet.pk, fleet.player if MOVES[phase].awaits is Role.PLAYER else None))
    set_waiting(turn, f"fleet:{fleet.pk}", owed, title=fleet.name, parties=[fleet.player], fleet_ids=[fleet.pk])


def require_allowed(viewer: Member, fleet: Fleet, move: Move, phase: Phase | None = None) -> None:
    """Refuse as the move would, so that a page asks no one to confirm a move that they may not make."""
    require_move(move, phase or fleet.phase, roles_of(viewer, fleet))


def fleet_move(
    name: Move, path: str, *, ask_first: Callable[..., Question | None] | None = None, **details: Any
) -> Callable[[Callable[Concatenate[Turn, Fleet, P], Event]], DeclaredMove[Concatenate[Fleet, P]]]:
    """Declare a move on a fleet, which the moves table must allow. For the other arguments, see `web.moves.move`."""

    def ask_if_allowed(viewer: Member, fleet: Fleet, **inputs: Any) -> Question | None:
        require_allowed(viewer, fleet, name)
        return ask_first(fleet, **inputs) if ask_first else None

    def declare(function: Callable[Concatenate[Turn, Fleet, P], Event]) -> DeclaredMove[Concatenate[Fleet, P]]:
        @functools.wraps(function)
        def checked(turn: Turn, fleet: Fleet, *args: P.args, **kwargs: P.kwargs) -> Event:
            require(turn, fleet, name)
            return function(turn, fleet, *args, **kwargs)

        return move(path, name, ask_first=ask_first and ask_if_allowed, **details)(cast(Any, checked))

    return declare


@interest
def own_fleets(member: Member, news: Sequence[Event]) -> Iterator[Concern]:
    """Tell a player of the posts about their own fleets."""
    own = set(Fleet.objects.filter(player=member).values_list("pk", flat=True))
    about = [event for event in news if own & {event.data.get("fleet_id"), *event.data.get("fleet_ids", ())}]
    for post in posts_of(member, about):
        # A post with no author is what the rules made of a ruling: loot, damage, an ending.
        yield Concern(
            post.event, NoticeReason.RULING if post.as_master or post.author_id is None else NoticeReason.POST
        )
