"""A table on its page and in the API: the board, whose move it is, and all that is sent from there."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from django.db.models import QuerySet, prefetch_related_objects
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from rest_framework.serializers import BooleanField, CharField, DictField, IntegerField, ListField

from campaign.members import is_absent
from campaign.models import Campaign, Member
from campaign.waiting import waiting_in
from forum.thread_page import polled_posts, thread_context
from rules.table import MASTER, Actor, Option, Seat, Wait
from tables.asks import AskSerializer
from tables.characters import free_characters
from tables.models import Table, TablePhase
from tables.playing import StoryForm, TableMoveForm
from tables.seating import call_off_table, start_table
from tables.state import moves_of_seat, places_at, seats_of, tables, view_of
from web.api.fields import Extended, Input, Output, TermField, WaitingSerializer
from web.api.operations import listing, read, subject
from web.forms import Form
from web.moves import DeclaredMove, MoveForm
from web.pages import attempt, find, page

# The value of `?actor=` for the Master's own moves, as opposed to those of an NPC.
IN_PERSON = "master"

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
        seen_from = [*seats] if seats and viewer.in_person else [None]
        views = [{"seat": seat, "view": view_of(viewer, table, seat)} for seat in seen_from if table.state]
        allowed = [option for seat in seats for option in moves_of_seat(viewer, table, seat)]
        return [Extended(summary, seats=seats, views=views, allowed_moves=allowed)]


class TableFilterSerializer(Input):
    phase = TermField(TablePhase, required=False)


@listing("campaigns/{campaign_id}/tables", TableSummarySerializer, TableFilterSerializer)
def list_tables(viewer: Member, campaign: Campaign, **filters: Any) -> QuerySet[Table]:
    """A campaign's side tables"""
    return tables(viewer).filter(**filters).defer("stored_state")


@read("tables/{table_id}", TableSerializer)
def get_table(viewer: Member, table: Table) -> Table:
    """A side table, with what you see of it and the moves that you can make"""
    return table


@dataclass(frozen=True)
class Mover:
    """A character, or the Master, for whom the viewer can move. The page shows the moves of one at a time."""

    actor: Actor
    name: str
    # 0 when no one waits for them.
    urgency: int
    options: list[Option]
    seat: Seat = MASTER

    @property
    def key(self) -> str:
        return self.actor or IN_PERSON


def _panel(viewer: Member, table_id: int, chosen: str, sent: Form | None = None) -> dict[str, Any]:
    """Read the table again, and return its board with the forms that the viewer may send.

    Call it after reading the posts, so that the panel is never older than they are. `chosen` is the key of the `Mover`
    to show, and `sent` is a form that was refused or previewed.
    """
    table = tables(viewer).get(pk=table_id)
    seats = seats_of(viewer, table)
    runs, is_open = MASTER in seats, table.phase is not TablePhase.CLOSED
    places = list(places_at(table))
    movers = _movers(viewer, table, seats)
    by_key = {each.key: each for each in movers}
    chosen = (sent.actor or IN_PERSON) if isinstance(sent, TableMoveForm) else chosen
    mover = by_key.get(chosen) or max(movers, key=lambda each: each.urgency, default=None)
    forms = [_form_for(table, option, sent) for option in (mover.options if mover else ())]
    answers = _awaited_moves(table, mover)
    composer = sent if isinstance(sent, StoryForm) else StoryForm(None, viewer, auto_id="story-%s", table=table)
    # The button that calls the table off sends the opening words too, so that going back finds them.
    typed = sent.data if isinstance(sent, MoveForm) and sent.makes in (start_table, call_off_table) else None
    start = MoveForm(typed, viewer, makes=start_table, auto_id="start-%s", table=table)
    writes, starts = bool(seats) and is_open and viewer.in_person, runs and table.phase is TablePhase.GATHERING
    shown_forms = [*dict(forms), composer if writes else None, start if starts else None]
    may_join = is_open and viewer.in_person
    seen_from: Sequence[Seat | None] = seats if seats and is_open else [None]
    views = [view_of(viewer, table, seat) for seat in seen_from] if table.state else []
    return {
        "table": table,
        "board": f"tables/{table.game_key}/board.html",
        "views": views,
        "places": places,
        "seats": seats,
        "runs": runs,
        "awaited": _awaited_seats(viewer, table, seats, {place.seat: place.character.player for place in places}),
        "movers": movers,
        "mover": mover,
        "chosen": chosen if chosen in by_key else "",
        "answers": [form for form, _is_rare in forms if form.move in answers],
        "moves": [form for form, is_rare in forms if not is_rare and form.move not in answers],
        "rare_moves": [form for form, is_rare in forms if is_rare and form.move not in answers],
        "composer": composer if writes else None,
        "start_form": start if starts else None,
        "may_join": may_join,
        "free": free_characters(viewer, table, as_master=runs) if may_join else [],
        "unsent_text": sent.typed if sent and sent not in shown_forms else [],
    }


def _movers(viewer: Member, table: Table, seats: list[Seat]) -> list[Mover]:
    if table.phase is not TablePhase.PLAY:
        return []
    game, movers = table.game, []
    urgency: dict[Actor, int] = {key: rank for rank, key in enumerate(game.awaited_characters(table.state), 1)}
    for seat in seats:
        options = moves_of_seat(viewer, table, seat)
        names: dict[Actor, str] = {None: _("Master")} if seat == MASTER else {}
        for actor, name in [*names.items(), *game.characters(table.state, seat).items()]:
            if own := [option for option in options if option.actor == actor]:
                movers.append(Mover(actor, name, urgency.get(actor, 0), own, seat))
    return movers


def _awaited_moves(table: Table, mover: Mover | None) -> tuple[str, ...]:
    """Return the moves that the table waits for from this mover. It may wait for only some of a seat's characters."""
    if mover is None or not (mover.urgency or mover.actor is None):
        return ()
    wait = table.game.awaited(table.state).get(mover.seat)
    return wait.answers if isinstance(wait, Wait) else ()


def _form_for(table: Table, option: Option, sent: Form | None) -> tuple[TableMoveForm, bool]:
    """Return the option's form, and whether to fold it away with the rare moves."""
    if isinstance(sent, TableMoveForm) and (sent.move, sent.actor) == (option.rule.name, option.actor):
        return sent, False
    return TableMoveForm(None, table, option.rule.name, option.actor, option), option.rule.rare


def _awaited_seats(
    viewer: Member, table: Table, seats: list[Seat], players: dict[Seat, Member | None]
) -> list[dict[str, Any]]:
    if table.phase is not TablePhase.PLAY:
        return []
    rows = {row.owed_by: row for row in waiting_in(viewer, table.topic)}
    awaited = []
    for seat, what in sorted(table.game.awaited(table.state).items(), key=lambda each: each[0] not in seats):
        player = players.get(seat)
        stand_in = MASTER in seats and seat not in seats and player is not None and is_absent(player)
        awaited.append({"row": rows.get(player), "what": _(what), "mine": seat in seats, "stand_in": stand_in})
    return awaited


def table_page(request: HttpRequest, table_id: int) -> HttpResponse:
    return _render_page(request, *find(request, Table, table_id, tables))


def live(request: HttpRequest, table_id: int) -> HttpResponse:
    viewer, table = find(request, Table, table_id, tables)
    posts = polled_posts(request, viewer, table.thread)
    if posts is None:
        return HttpResponse(status=204)
    context = {"page": posts, "thread": table.thread, **_panel(viewer, table_id, request.GET.get("actor", ""))}
    return render(request, "tables/live.html", context)


def send_move(request: HttpRequest, table_id: int, move: str) -> HttpResponse:
    viewer, table = find(request, Table, table_id, tables)
    actor = request.GET.get("actor") or None
    legal = (option for seat in seats_of(viewer, table) for option in moves_of_seat(viewer, table, seat))
    option = next((each for each in legal if (each.rule.name, each.actor) == (move, actor)), None)
    form = TableMoveForm(request.POST, table, move, actor, option)
    return _send(request, viewer, table, form)


def send_story(request: HttpRequest, table_id: int) -> HttpResponse:
    viewer, table = find(request, Table, table_id, tables)
    form = StoryForm(request.POST, viewer, auto_id="story-%s", table=table)
    if "preview" not in request.POST:
        return _send(request, viewer, table, form)
    if "HX-Request" in request.headers:
        return render(request, "tables/preview.html", {"composer": form})
    return _render_page(request, viewer, table, form)


def send_seating(request: HttpRequest, table_id: int, makes: DeclaredMove[...]) -> HttpResponse:
    """Take or leave a seat, or start the table or call it off. The route says which."""
    viewer, table = find(request, Table, table_id, tables)
    form = MoveForm(request.POST, viewer, makes=makes, table=table)
    return _send(request, viewer, table, form)


def _send(request: HttpRequest, viewer: Member, table: Table, form: MoveForm | TableMoveForm) -> HttpResponse:
    if request.method != "POST" or attempt(request, viewer, form, form.submit):
        return redirect(f"{table.get_absolute_url()}#panel")
    return _render_page(request, viewer, table, form)


def _render_page(request: HttpRequest, viewer: Member, table: Table, sent: Form | None = None) -> HttpResponse:
    context = thread_context(request, viewer, table.thread) | _panel(
        viewer, table.pk, request.GET.get("actor", ""), sent
    )
    return page(request, "tables/table.html", context, sent)
