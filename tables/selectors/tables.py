"""Who sits where, and what each may see and do."""

from dataclasses import replace
from typing import Any

from django.db.models import QuerySet
from django.utils import translation

from campaign.models import Member
from campaign.services.waiting import Owed
from rules.table import MASTER, One, Option, Seat, Several
from tables import events
from tables.models import Table, TablePhase


def tables(viewer: Member) -> QuerySet[Table]:
    return Table.objects.filter(campaign=viewer.campaign_id).select_related("thread")


def players_at(table: Table) -> dict[Seat, Member]:
    places = table.places.select_related("character__player__user")
    return {place.seat: place.character.player for place in places if place.character.player}


def seats_of(member: Member, table: Table) -> list[Seat]:
    """The Master's seat is any Master's who does not play here; in solo play one person may have both."""
    own = [seat for seat, player in players_at(table).items() if player == member]
    may_run = member.is_master and (not own or member.campaign.house_rules.solo_play)
    return own + [MASTER] * may_run


def view_of(table: Table, seat: Seat | None) -> dict[str, Any] | None:
    return None if table.state is None else table.game.view(table.state, seat)


def moves_at(table: Table, seat: Seat | None) -> list[Option]:
    return [] if table.state is None or seat is None else table.game.moves(table.state, seat)


def stand_in_moves(table: Table, seat: Seat) -> list[Option]:
    """What a Master may do for an absent player. The cards are not asked for: the dice pick them."""
    return [
        replace(option, asks=[ask for ask in option.asks if not is_from_hand(ask)])
        for option in moves_at(table, seat)
        if option.rule.blind
    ]


def is_from_hand(ask: object) -> bool:
    return isinstance(ask, One | Several) and ask.from_hand


def owed_at(table: Table) -> list[Owed]:
    if table.phase is TablePhase.GATHERING:
        return [Owed(events.TO_START, table.pk)] * bool(players_at(table))
    if table.phase is TablePhase.CLOSED:
        return []
    players = players_at(table)
    with translation.override(table.campaign.language):
        awaited = {seat: translation.gettext(what) for seat, what in table.game.awaited(table.state).items()}
    return [Owed(events.MOVE, table.pk, players.get(seat), what) for seat, what in awaited.items()]
