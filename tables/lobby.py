"""The pages around the tables: the lobby, opening a table, the award after a scene, and characters."""

from django.core.paginator import Paginator
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render

from campaign.models import Member
from rules.table import MASTER
from rules.table.games import games
from tables.characters import (
    CharacterForm,
    characters,
    has_played,
    may_approve,
    may_edit,
    proposed_changes,
    settle_sheet_change,
    sheet_in_words,
    table_of,
)
from tables.models import Character, Table, TablePhase
from tables.seating import AwardForm, make_and_seat, open_table
from tables.state import listed_tables, seats_of, tables, tables_in_use
from web.forms import Form
from web.moves import MoveForm
from web.pages import attempt, find, page, posted, query_number, submit, viewer_in

CLOSED_PER_PAGE = 20


def lobby(request: HttpRequest, campaign_id: int) -> HttpResponse:
    viewer = viewer_in(request, campaign_id)
    closed = Paginator(listed_tables(viewer).filter(phase=TablePhase.CLOSED), CLOSED_PER_PAGE)
    context = {
        "in_use": tables_in_use(viewer),
        "listed": closed.get_page(query_number(request, "page")),
        "characters": [] if viewer.is_spectator else characters(viewer).order_by("retired", "game_key", "pk"),
        "games": games().values(),
    }
    return render(request, "tables/lobby.html", context)


def new_table(request: HttpRequest, campaign_id: int) -> HttpResponse:
    viewer = viewer_in(request, campaign_id)
    form = MoveForm(posted(request), viewer, makes=open_table)
    if event := submit(request, form):
        return redirect("table", event.data["table_id"])
    return page(request, "tables/new_table.html", {"games": games().values()}, form)


def award(request: HttpRequest, table_id: int) -> HttpResponse:
    viewer, table = find(request, Table, table_id, tables)
    form = AwardForm(posted(request), viewer, table=table)
    if submit(request, form):
        return redirect(f"{table.get_absolute_url()}#latest")
    may_award = table.phase is TablePhase.CLOSED and MASTER in seats_of(viewer, table)
    return page(request, "tables/award.html", {"table": table, "may_award": may_award}, form)


def new_character(request: HttpRequest, campaign_id: int, game: str) -> HttpResponse:
    """Make a character. `?npc` makes an NPC, and `?table=` names a table at which it can sit down at once."""
    viewer = viewer_in(request, campaign_id)
    if game not in games():
        raise Http404
    blank = Character(game_key=game, player=None if "npc" in request.GET else viewer)
    form = CharacterForm(posted(request), viewer, blank)
    table = tables(viewer).filter(pk=query_number(request, "table") or 0).first()
    if table and "seat" in request.POST:
        if attempt(request, viewer, form, lambda caller: make_and_seat(caller, table, form.submit)):
            return redirect(f"{table.get_absolute_url()}#panel")
    elif event := attempt(request, viewer, form, form.submit):
        made = characters(viewer).get(pk=event.data["character_id"])
        return redirect(f"{table.get_absolute_url()}#seats" if table and not made.proposal else made)
    return page(request, "tables/character_form.html", {"character": blank, "table": table}, form)


def character_page(request: HttpRequest, character_id: int) -> HttpResponse:
    return _render_page(request, *find(request, Character, character_id, characters))


def settle_page(request: HttpRequest, character_id: int) -> HttpResponse:
    viewer, character = find(request, Character, character_id, characters)
    verdict = request.POST.get("verdict")
    form = MoveForm(request.POST, viewer, makes=settle_sheet_change, character=character, approved=verdict == "approve")
    if verdict not in ("approve", "decline") or submit(request, form):
        return redirect(character)
    return _render_page(request, viewer, characters(viewer).get(pk=character_id), form)


def _render_page(request: HttpRequest, viewer: Member, character: Character, sent: Form | None = None) -> HttpResponse:
    removed, added = proposed_changes(character)
    context = {
        "character": character,
        "sheet": sheet_in_words(character, character.sheet),
        "removed": removed,
        "added": added,
        "may_approve": may_approve(viewer, character),
        "may_edit": may_edit(viewer, character),
        "at_table": table_of(character),
        "scenes": tables(viewer).filter(places__character=character).defer("stored_state").order_by("-pk"),
    }
    return page(request, "tables/character.html", context, sent)


def edit_character(request: HttpRequest, character_id: int) -> HttpResponse:
    viewer, character = find(request, Character, character_id, characters)
    if request.method != "POST" and (not may_edit(viewer, character) or table_of(character)):
        return redirect(character)
    form = CharacterForm(posted(request), viewer, character)
    if attempt(request, viewer, form, form.submit):
        return redirect(character)
    return page(
        request, "tables/character_form.html", {"character": character, "has_played": has_played(character)}, form
    )
