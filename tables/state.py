"""Who sits where at a table, and what each may see and do."""

from dataclasses import replace
from typing import Any

from django.db.models import QuerySet
from django.utils import translation
from django.utils.translation import gettext_noop

from campaign.kinds import WaitKind
from campaign.members import is_absent
from campaign.models import Member, Waiting
from campaign.visibility import KEPT_FROM_MASTER
from campaign.waiting import waiting_in
from campaign.writing import Owed
from fleet.models import Fleet
from fleet.moves import fleets, may_rule_as_master, moves_of
from forum.kinds import ThreadKind
from forum.models import Thread
from rules.table import MASTER, One, Option, Rule, Seat, Several
from rules.voyage.moves import Move
from tables.models import Place, Table, TablePhase

TO_START = WaitKind("table_start", gettext_noop("A table to start"), "table")
MOVE = WaitKind("table_move", gettext_noop("A move at a side table"), "table", holds_up_masters=True)


def _players(thread: Thread) -> list[Member]:
    return list(players_at(thread.table).values())


TABLE_THREAD = ThreadKind("table", lambda thread: thread.table.get_absolute_url(), _players, gettext_noop("Side table"))


def tables(viewer: Member) -> QuerySet[Table]:
    return Table.objects.filter(campaign=viewer.campaign_id).select_related("thread")


def listed_tables(viewer: Member) -> QuerySet[Table]:
    return tables(viewer).defer("stored_state").prefetch_related("places__character").order_by("-pk")


def tables_in_use(viewer: Member) -> list[tuple[Table, list[Waiting]]]:
    """Return the tables that are not closed, each with the moves that are owed at it."""
    in_use = list(listed_tables(viewer).exclude(phase=TablePhase.CLOSED))
    waiting = list(waiting_in(viewer, *(table.topic for table in in_use))) if in_use else []
    return [(table, [row for row in waiting if row.topic == table.topic]) for table in in_use]


def places_at(table: Table) -> QuerySet[Place]:
    return table.places.select_related("character__player__user")


def players_at(table: Table) -> dict[Seat, Member]:
    return {place.seat: place.character.player for place in places_at(table) if place.character.player}


def seats_of(member: Member, table: Table) -> list[Seat]:
    """Return the member's seats. Any Master who does not play here has the Master's; in solo play, one has both."""
    own = [seat for seat, player in players_at(table).items() if player == member]
    return own + [MASTER] * may_rule_as_master(member, is_party=bool(own))


def plays_against_a_master(master: Member) -> bool:
    """Return whether they play at a table under way, where solo play would show them the Master's secrets."""
    under_way = tables(master).exclude(phase__in=[TablePhase.GATHERING, TablePhase.CLOSED])
    return under_way.filter(places__character__player=master).exists()


KEPT_FROM_MASTER.append(plays_against_a_master)


def view_of(viewer: Member, table: Table, seat: Seat | None) -> dict[str, Any] | None:
    """Return what one of the viewer's seats sees. A Master who views as a player sees only what an onlooker does."""
    return None if table.state is None else table.game.view(table.state, seat if viewer.in_person else None)


def moves_of_seat(viewer: Member, table: Table, seat: Seat) -> list[Option]:
    """Return the moves of one of the viewer's seats. A stand-in gets only those that need no sight of the hand."""
    if table.state is None:
        return []
    options = table.game.moves(table.state, seat)
    if viewer.in_person:
        return options
    if not is_absent(viewer) or viewer.viewed_by in players_at(table).values():
        return []
    return [without_hand(option) for option in options if suits_a_stand_in(option.rule)]


def suits_a_stand_in(rule: Rule[Any]) -> bool:
    """Return whether a stand-in may make this move. Rare moves are not urgent, and may show a player's orders."""
    return rule.blind and not rule.rare


def without_hand(option: Option) -> Option:
    return replace(option, asks=[ask for ask in option.asks if not (isinstance(ask, One | Several) and ask.from_hand)])


def owed_at(table: Table) -> list[Owed]:
    if table.phase is TablePhase.GATHERING:
        with translation.override(table.campaign.language):
            summary = "" if players_at(table) else translation.gettext("No player has taken a seat yet.")
        return [Owed(TO_START, table.pk, summary=summary)]
    if table.phase is TablePhase.CLOSED:
        return []
    players = players_at(table)
    with translation.override(table.campaign.language):
        awaited = {seat: translation.gettext(what) for seat, what in table.game.awaited(table.state).items()}
    return [Owed(MOVE, table.pk, players.get(seat), what) for seat, what in awaited.items()]


def fleets_to_award(viewer: Member) -> QuerySet[Fleet]:
    return fleets(viewer).filter(pk__in=[each.pk for each in fleets(viewer) if Move.ADJUST in moves_of(viewer, each)])
