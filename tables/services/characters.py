from dataclasses import asdict
from typing import Any

from django.utils.translation import gettext as _

from campaign.models import Event
from campaign.services import audiences
from campaign.services.campaigns import require_master
from campaign.services.waiting import Owed, set_waiting
from campaign.writing import Turn, write
from fleet.models.guests import Guest
from rules import Refusal
from rules.table import Answers
from rules.table.asks import checked_answers
from rules.table.games import game_named
from rules.typed import checked_name, checked_text
from tables import events
from tables.models import Character
from tables.selectors.characters import (
    guests_to_tie,
    has_played,
    leaders_to_tie,
    may_approve,
    may_edit,
    sheet_to_edit,
    table_of,
)


@write
def make_character(
    turn: Turn,
    game: str,
    name: str,
    answers: Answers,
    *,
    npc: bool = False,
    profile: str = "",
    leader_id: int | None = None,
    guest: Guest | None = None,
) -> Event:
    if npc:
        require_master(turn)
    character = Character(campaign=turn.campaign, game_key=game_named(game).key, player=None if npc else turn.actor)
    return _save(turn, character, name, answers, profile, leader_id, guest)


@write
def edit_character(
    turn: Turn,
    character: Character,
    name: str,
    answers: Answers,
    *,
    profile: str = "",
    leader_id: int | None = None,
    guest: Guest | None = None,
    retired: bool = False,
) -> Event:
    if not may_edit(turn.actor, character):
        raise Refusal("not_your_character", _("That is someone else's character."))
    require_free(character)
    character.retired = retired
    return _save(turn, character, name, answers, profile, leader_id, guest)


@write
def settle_sheet_change(turn: Turn, character: Character, *, approved: bool, seen: int | None = None) -> Event:
    """A Master approves or declines the sheet that a player has asked for. Its player may withdraw it."""
    if approved or not may_edit(turn.actor, character):
        if not may_approve(turn.actor, character):
            raise Refusal("not_your_move", _("That is for a Master who does not play this character."))
        turn.as_master = True
    if character.proposal is None or seen not in (None, character.version):
        raise Refusal("moved_on", _("This sheet has changed since the page was drawn. Look at it again."))
    _store(turn, character, character.proposal if approved else character.sheet, None)
    kind = events.SHEET_APPROVED if approved else events.SHEET_DECLINED
    return turn.record(kind, character_id=character.pk, name=character.name)


def require_free(character: Character) -> None:
    if table := table_of(character):
        message = _("%(name)s is at the table “%(table)s” until it closes.")
        raise Refusal("at_a_table", message, name=character.name, table=table.thread.title)


def _save(
    turn: Turn,
    character: Character,
    name: str,
    answers: Answers,
    profile: str,
    leader_id: int | None,
    guest: Guest | None,
) -> Event:
    game, npc = character.game, character.player_id is None
    before, shown = (character.sheet, sheet_to_edit(character)) if character.pk else (None, None)
    wanted = game.make_sheet(checked_answers(game.sheet_asks(shown, npc=npc), answers), shown, npc=npc)
    sheet = wanted if npc else game.without_approval(wanted, before, has_played=has_played(character))
    may_tie = (leader_id is None or (not npc and leaders_to_tie(turn.actor).filter(pk=leader_id).exists())) and (
        guest is None or guest in guests_to_tie(turn.actor, npc=npc)
    )
    if not may_tie or (leader_id and guest):
        raise Refusal("bad_tie", _("A character can be one leader, or one guest, of your own fleet."))
    character.name, character.profile = checked_name(name), checked_text(profile)
    character.leader_id, character.guest = leader_id, guest
    _store(turn, character, sheet, None if sheet == wanted else wanted)
    audience = audiences.masters(turn) if npc else None
    return turn.record(events.CHARACTER_SAVED, audience=audience, character_id=character.pk, name=character.name)


def _store(turn: Turn, character: Character, sheet: Any, proposal: Any) -> None:
    character.stored_sheet, character.stored_proposal = asdict(sheet), asdict(proposal) if proposal else None
    character.stored_version, character.version = character.game.version, character.version + 1
    character.save()
    owed = [Owed(events.SHEET_CHANGE, character.pk)] if proposal else []
    parties = [character.player] if character.player else []
    set_waiting(turn, character.topic, owed, title=character.name, parties=parties)
