from collections.abc import Sequence
from typing import Any

from django.db.models import Q, QuerySet, prefetch_related_objects
from django.utils.translation import gettext as _
from rest_framework.serializers import BooleanField, CharField, ChoiceField, DictField, IntegerField, ListField

from campaign.api import (
    Count,
    Extended,
    Input,
    Name,
    Output,
    Prose,
    Row,
    Seen,
    TermField,
    act,
    ask,
    listing,
    read,
    subject,
)
from campaign.api.shapes import WaitingSerializer, WordsSerializer
from campaign.models import Campaign, Event, Member
from campaign.selectors.lens import require_in_person
from campaign.selectors.waiting import waiting_in
from campaign.writing import Caller
from fleet.api.shapes import Loot
from fleet.selectors.fleets import fleets
from forum.api.posts import CommentPreviewSerializer, shown_preview
from forum.selectors.previews import preview_of
from rules import Refusal
from rules.table.games import games
from rules.typed import required_text
from tables.api.asks import AnswersField, AskSerializer
from tables.models import Character, Table, TablePhase
from tables.selectors.characters import characters
from tables.selectors.tables import moves_of_seat, seats_of, tables, view_of
from tables.selectors.words import read_words
from tables.services import moves, seating

subject("table_id", Table, tables)


class TablePlaceSerializer(Output):
    character_id = IntegerField()
    name = CharField(source="character.name")
    key = CharField(help_text="Its name in the view, and as the `actor` of a move.")
    seat = IntegerField(help_text="0 is the Master's. All of one player's characters share a seat.")
    player_id = IntegerField(source="character.player_id", allow_null=True)


class TableSummarySerializer(Output):
    id = IntegerField()
    campaign_id = IntegerField()
    thread_id = IntegerField()
    game = CharField(source="game_key")
    title = CharField(source="thread.title")
    phase = TermField(TablePhase)
    version = IntegerField()
    places = TablePlaceSerializer(many=True)
    waiting_on = WaitingSerializer(many=True)

    @classmethod
    def prepare(cls, viewer: Member, rows: Sequence[Table]) -> Sequence[Any]:
        prefetch_related_objects(rows, "places__character")
        owed = list(waiting_in(viewer, *(table.topic for table in rows)))
        return [Extended(table, waiting_on=[row for row in owed if row.topic == table.topic]) for table in rows]


class TableViewSerializer(Output):
    seat = IntegerField(allow_null=True, help_text="Null is what an onlooker sees.")
    view = DictField(help_text="The board, and that seat's own hand. Its keys are the game's.")


class TableMoveSerializer(Output):
    move = CharField(source="rule.name")
    actor = CharField(allow_null=True, help_text="The key of the character who makes it; null for the Master.")
    label = CharField(source="rule.label")  # type: ignore[assignment]
    sealed = BooleanField(source="rule.sealed", help_text="Its answers stay secret for now.")
    rare = BooleanField(source="rule.rare", help_text="Housekeeping, which does not move the scene on.")
    asks = AskSerializer(many=True)


class TableSerializer(TableSummarySerializer):
    seats = ListField(child=IntegerField(), help_text="Yours. In solo play they may be a player's and the Master's.")
    views = TableViewSerializer(many=True, help_text="One for each of your seats. Empty until play begins.")
    allowed_moves = TableMoveSerializer(many=True)

    @classmethod
    def prepare(cls, viewer: Member, rows: Sequence[Table]) -> Sequence[Any]:
        (table,), (summary,) = rows, super().prepare(viewer, rows)
        seats = seats_of(viewer, table)
        looking = [*seats] if seats and viewer.in_person else [None]
        views = [{"seat": seat, "view": view_of(viewer, table, seat)} for seat in looking if table.state]
        allowed = [option for seat in seats for option in moves_of_seat(viewer, table, seat)]
        return [Extended(summary, seats=seats, views=views, allowed_moves=allowed)]


class TableFilterSerializer(Input):
    phase = TermField(TablePhase, required=False)


class NewTableSerializer(WordsSerializer):
    game = ChoiceField(list(games()))
    title = Name()


class SeatingSerializer(Input):
    character_id = Row(characters, source="character")


class NewTableMoveSerializer(WordsSerializer):
    move = Name()
    actor = Name(required=False, allow_null=True, help_text="One who plays a single character may leave it out.")
    answers = AnswersField()
    seen = Seen()


class StoryDraftSerializer(Input):
    text = Prose(required=True, help_text="A 【bracket】 that names a move makes it.")
    as_master = BooleanField(default=False, help_text="For one who has two seats.")


class StorySerializer(StoryDraftSerializer):
    seen = Seen()


class StoryPreviewSerializer(CommentPreviewSerializer):
    move = CharField(allow_null=True, help_text="The move that it would make.")
    actor = CharField(allow_null=True)
    answers = DictField()


class TableAwardSerializer(WordsSerializer):
    fleet_id = Row(fleets, source="fleet")
    dsp = Count()
    assets = Count()
    loot = Loot()


@listing("campaigns/{campaign_id}/tables", TableSummarySerializer, TableFilterSerializer)
def list_tables(viewer: Member, campaign: Campaign, phase: TablePhase | None = None) -> QuerySet[Table]:
    """A campaign's side tables"""
    return tables(viewer).filter(Q(phase=phase) if phase else Q()).defer("stored_state")


@act("campaigns/{campaign_id}/tables", NewTableSerializer, example={"game": "contest", "title": "港の腕相撲"})
def open_table(caller: Caller, campaign: Campaign, **fields: Any) -> Event:
    """Open a side table"""
    return seating.open_table(caller, **fields)


@read("tables/{table_id}", TableSerializer)
def get_table(viewer: Member, table: Table) -> Table:
    """A side table, with what you see of it and the moves that you can make"""
    return table


@act("tables/{table_id}/take-seat", SeatingSerializer, example={"character_id": 3})
def take_seat(caller: Caller, table: Table, character: Character) -> Event:
    """Bring a character to a table"""
    return seating.take_seat(caller, table, character)


@act("tables/{table_id}/leave-seat", SeatingSerializer, example={"character_id": 3})
def leave_seat(caller: Caller, table: Table, character: Character) -> Event:
    """Take a character away before play begins"""
    return seating.leave_seat(caller, table, character)


@act("tables/{table_id}/start", WordsSerializer, example={"text": "酒場の隅に人だかりができる。"})
def start_table(caller: Caller, table: Table, text: str = "") -> Event:
    """Begin play"""
    return seating.start_table(caller, table, text)


@act("tables/{table_id}/call-off")
def call_off_table(caller: Caller, table: Table) -> Event:
    """Close a table before play begins"""
    return seating.call_off_table(caller, table)


@act("tables/{table_id}/moves", NewTableMoveSerializer, example={"move": "end_scene", "answers": {}})
def make_table_move(caller: Caller, table: Table, **fields: Any) -> Event:
    """Make one of the table's `allowed_moves`"""
    return moves.make_move(caller, table, **fields)


@act("tables/{table_id}/story", StorySerializer, example={"text": "袖をまくって席に着く。"})
def write_at_table(caller: Caller, table: Table, **fields: Any) -> Event:
    """Tell the story from your seat"""
    return moves.write_at_table(caller, table, **fields)


@ask("tables/{table_id}/story/preview", StoryDraftSerializer, StoryPreviewSerializer, example={"text": "席に着く。"})
def preview_at_table(viewer: Member, table: Table, text: str, as_master: bool) -> object:
    """See what a text would do at a table"""
    require_in_person(viewer)
    seats = seats_of(viewer, table)
    if not seats:
        raise Refusal("not_seated", _("Take a seat first. Onlookers can comment."))
    _seat, declared, words = read_words(table, seats, required_text(text), as_master=as_master)
    move: dict[str, Any] = {"move": None, "actor": None, "answers": {}}
    if declared:
        move = {"move": declared.option.rule.name, "actor": declared.option.actor, "answers": declared.answers}
    return shown_preview(preview_of(viewer, table.thread, words)) | move


@act("tables/{table_id}/award", TableAwardSerializer, example={"fleet_id": 1, "assets": 10})
def award_at_table(caller: Caller, table: Table, **fields: Any) -> Event:
    """Award a fleet something, once a table has closed"""
    return seating.award_fleet(caller, table, **fields)
