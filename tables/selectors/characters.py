from collections import Counter
from typing import Any

from django.db.models import Q, QuerySet

from campaign.models import Member
from fleet.models import Leader
from fleet.models.guests import Guest
from fleet.selectors.fleets import rules_on
from fleet.selectors.guests import guests
from tables.models import Character, Place, Table, TablePhase
from tables.selectors.words import answers_in_words

OPEN_PHASES = (TablePhase.GATHERING, TablePhase.PLAY)


def characters(viewer: Member) -> QuerySet[Character]:
    """NPCs are for the Masters; players meet them at a table."""
    shown = Character.objects.filter(campaign=viewer.campaign_id).select_related("player__user", "leader", "guest")
    return shown if viewer.is_master else shown.exclude(player=None)


def may_edit(member: Member, character: Character) -> bool:
    return member.in_person and (character.player_id == member.pk if character.player_id else member.is_master)


def may_approve(member: Member, character: Character) -> bool:
    return member.in_person and rules_on(member, is_party=character.player_id == member.pk)


def has_played(character: Character) -> bool:
    return bool(character.pk) and character.places.filter(table__stored_state__isnull=False).exists()


def sheet_to_edit(character: Character) -> Any:
    """Its player goes on from the change that they asked for."""
    return character.proposal or character.sheet


def sheet_in_words(character: Character, sheet: Any) -> list[tuple[str, str]]:
    """`sheet` is the character's own, or its proposal."""
    if (lines := character.game.sheet_lines(sheet)) is not None:
        return lines
    asks = character.game.sheet_asks(sheet, npc=character.player_id is None)
    return answers_in_words(asks, {ask.name: getattr(ask, "default", None) for ask in asks})


def proposed_changes(character: Character) -> tuple[list[tuple[str, str]], list[tuple[str, str]]]:
    """The lines that the proposal would take off the sheet, and those that it would add."""
    now, wanted = (Counter(sheet_in_words(character, each)) for each in (character.sheet, sheet_to_edit(character)))
    return list((now - wanted).elements()), list((wanted - now).elements())


def table_of(character: Character) -> Table | None:
    """The open table that holds its sheet for now."""
    return Table.objects.filter(places__character=character, phase__in=OPEN_PHASES).first()


def free_characters(viewer: Member, table: Table, *, as_master: bool) -> QuerySet[Character]:
    busy = Place.objects.filter(campaign=viewer.campaign_id, table__phase__in=OPEN_PHASES).values("character")
    mine = Q(player=viewer) | (Q(player=None) if as_master else Q())
    return characters(viewer).filter(mine, game_key=table.game_key, retired=False).exclude(pk__in=busy)


def leaders_to_tie(viewer: Member) -> QuerySet[Leader]:
    return Leader.objects.filter(fleet__player=viewer)


def guests_to_tie(viewer: Member, *, npc: bool) -> QuerySet[Guest]:
    return guests(viewer) if npc else guests(viewer).filter(stays__fleet__player=viewer).distinct()
