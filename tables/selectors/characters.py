from django.db.models import Q, QuerySet

from campaign.models import Member
from fleet.models import Leader
from fleet.models.guests import Guest
from fleet.selectors.guests import guests
from rules.table import Text
from tables.models import Character, Place, Table, TablePhase
from tables.selectors.words import answers_in_words

OPEN_PHASES = (TablePhase.GATHERING, TablePhase.PLAY)


def characters(viewer: Member) -> QuerySet[Character]:
    """NPCs are for the Masters; players meet them at a table."""
    shown = Character.objects.filter(campaign=viewer.campaign_id).select_related("player__user", "leader", "guest")
    return shown if viewer.is_master else shown.exclude(player=None)


def may_edit(member: Member, character: Character) -> bool:
    return member.in_person and (character.player_id == member.pk if character.player_id else member.is_master)


def sheet_in_words(character: Character) -> list[tuple[str, str]]:
    """The character's form, as it would be filled in. The numbers that follow a name left blank are left out."""
    asks, is_used = [], True
    for ask in character.game.sheet_asks(character.sheet, npc=character.player_id is None):
        is_used = bool(ask.default) if isinstance(ask, Text) else is_used
        asks += [ask] * is_used
    return answers_in_words(asks, {ask.name: getattr(ask, "default", None) for ask in asks})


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
