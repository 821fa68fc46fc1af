from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect

from campaign.forms import Form
from campaign.models import Member
from campaign.views.acting import attempt, find, page, posted, query_number, viewer_in
from rules.table.games import games
from tables.forms.characters import CharacterForm, SheetChangeForm
from tables.models import Character
from tables.selectors.characters import (
    characters,
    has_played,
    may_approve,
    may_edit,
    proposed_changes,
    sheet_in_words,
    table_of,
)
from tables.selectors.tables import tables
from tables.services.newcomers import make_and_seat


def new_character(request: HttpRequest, campaign_id: int, game: str) -> HttpResponse:
    """`?npc` makes an NPC, and `?table=` names the table at which the character can sit down at once."""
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
    return _draw(request, *find(request, Character, character_id, characters))


def settle_sheet_change(request: HttpRequest, character_id: int) -> HttpResponse:
    viewer, character = find(request, Character, character_id, characters)
    form = SheetChangeForm(request.POST)
    if request.method != "POST" or attempt(request, viewer, form, lambda caller: form.submit(caller, character)):
        return redirect(character)
    return _draw(request, viewer, characters(viewer).get(pk=character_id), form)


def _draw(request: HttpRequest, viewer: Member, character: Character, sent: Form | None = None) -> HttpResponse:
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
