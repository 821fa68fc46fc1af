from collections.abc import Sequence
from typing import Any

from django.db.models import QuerySet
from django.utils.translation import gettext as _
from rest_framework.serializers import BooleanField, CharField, ChoiceField, IntegerField

from campaign.api import Access, Extended, Id, Input, Name, Output, Prose, Row, Seen, act, listing, read, subject
from campaign.models import Campaign, Event, Member
from campaign.writing import Caller
from fleet.selectors.guests import guests
from rules.table.games import games
from tables.api.asks import AnswersField, AskSerializer
from tables.models import Character, Place
from tables.selectors.characters import OPEN_PHASES, characters, sheet_in_words
from tables.services import characters as services

subject("character_id", Character, characters)


class GameSerializer(Output):
    key = CharField()
    title = CharField()
    summary = CharField()
    sheet_asks = AskSerializer(many=True, help_text="What a new character is asked.")
    npc_sheet_asks = AskSerializer(many=True)


class GamesSerializer(Output):
    games = GameSerializer(many=True)


class SheetLineSerializer(Output):
    label = CharField()  # type: ignore[assignment]
    value = CharField()


def _lines(character: Character, sheet: Any) -> list[dict[str, str]]:
    return [{"label": label, "value": value} for label, value in sheet_in_words(character, sheet)]


class CharacterSerializer(Output):
    id = IntegerField()
    campaign_id = IntegerField()
    game = CharField(source="game_key")
    name = CharField()
    profile = CharField()
    player_id = IntegerField(allow_null=True, help_text="Null for an NPC, which only the Masters see here.")
    leader_id = IntegerField(allow_null=True, help_text="The same person in the fleet voyage game.")
    guest_id = IntegerField(allow_null=True)
    retired = BooleanField()
    table_id = IntegerField(allow_null=True, help_text="The open table that holds its sheet for now.")
    sheet_asks = AskSerializer(many=True, help_text="Its sheet: the `default` of each ask is the present value.")
    sheet = SheetLineSerializer(many=True, help_text="All that it holds, in words, with what no ask can change.")
    proposed_sheet = SheetLineSerializer(
        many=True, allow_null=True, help_text="The sheet that waits for a Master's approval, if one does."
    )
    version = IntegerField()

    @classmethod
    def prepare(cls, viewer: Member, rows: Sequence[Character]) -> Sequence[Any]:
        seated = Place.objects.filter(character__in=rows, table__phase__in=OPEN_PHASES)
        table_ids = dict(seated.values_list("character", "table"))
        return [
            Extended(
                each,
                table_id=table_ids.get(each.pk),
                sheet_asks=each.game.sheet_asks(each.sheet, npc=each.player_id is None),
                sheet=_lines(each, each.sheet),
                proposed_sheet=each.proposal and _lines(each, each.proposal),
            )
            for each in rows
        ]


class _Sheet(Input):
    name = Name()
    answers = AnswersField()
    profile = Prose()
    leader_id = Id(required=False, allow_null=True)
    guest_id = Row(guests, source="guest", required=False, allow_null=True)


class NewCharacterSerializer(_Sheet):
    game = ChoiceField(list(games()))
    npc = BooleanField(default=False)


class CharacterChangeSerializer(_Sheet):
    retired = BooleanField(required=False)


class SheetVerdictSerializer(Input):
    approved = BooleanField(help_text="False declines it, or for its player withdraws it.")
    seen = Seen()


@read("games", GamesSerializer)
def get_games(access: Access) -> object:
    """The games that a side table can play, with what their character sheets ask"""
    return {
        "games": [
            {
                "key": game.key,
                "title": _(game.title),
                "summary": _(game.summary),
                "sheet_asks": game.sheet_asks(None, npc=False),
                "npc_sheet_asks": game.sheet_asks(None, npc=True),
            }
            for game in games().values()
        ]
    }


@listing("campaigns/{campaign_id}/characters", CharacterSerializer)
def list_characters(viewer: Member, campaign: Campaign) -> QuerySet[Character]:
    """A campaign's characters for side tables"""
    return characters(viewer)


@act("campaigns/{campaign_id}/characters", NewCharacterSerializer, example={"game": "contest", "name": "見張りのミナ"})
def make_character(caller: Caller, campaign: Campaign, **fields: Any) -> Event:
    """Make a character"""
    return services.make_character(caller, **fields)


@read("characters/{character_id}", CharacterSerializer)
def get_character(viewer: Member, character: Character) -> Character:
    """A character"""
    return character


@act("characters/{character_id}", CharacterChangeSerializer, method="PUT", example={"name": "見張りのミナ"})
def change_character(caller: Caller, character: Character, **fields: Any) -> Event:
    """Change a character's details, or retire it

    A field that is left out stays. So does an ask that `answers` leaves out, or the value that was proposed for it.
    A change that needs a Master's approval is kept as `proposed_sheet`.
    """
    kept: dict[str, Any] = {"profile": character.profile, "retired": character.retired}
    # A character is tied to one leader or one guest, so naming either replaces the tie.
    if not fields.get("leader_id") and not fields.get("guest"):
        kept |= {"leader_id": character.leader_id, "guest": character.guest}
    return services.edit_character(caller, character, **kept | fields)


@act("characters/{character_id}/settle", SheetVerdictSerializer, example={"approved": True})
def settle_sheet_change(caller: Caller, character: Character, **fields: Any) -> Event:
    """Approve, decline or withdraw a character's `proposed_sheet`"""
    return services.settle_sheet_change(caller, character, **fields)
