from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render

from campaign.views.acting import attempt, find, page, posted, query_number, viewer_in
from rules.table.games import games
from tables.forms.characters import CharacterForm
from tables.models import Character
from tables.selectors.characters import characters, may_edit, sheet_in_words, table_of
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
        if table:
            return redirect(f"{table.get_absolute_url()}#seats")
        return redirect("character", event.data["character_id"])
    return page(request, "tables/character_form.html", {"character": blank, "table": table}, form)


def character_page(request: HttpRequest, character_id: int) -> HttpResponse:
    viewer, character = find(request, Character, character_id, characters)
    context = {
        "character": character,
        "sheet": sheet_in_words(character),
        "may_edit": may_edit(viewer, character),
        "at_table": table_of(character),
        "scenes": tables(viewer).filter(places__character=character).defer("stored_state").order_by("-pk"),
    }
    return render(request, "tables/character.html", context)


def edit_character(request: HttpRequest, character_id: int) -> HttpResponse:
    viewer, character = find(request, Character, character_id, characters)
    if request.method != "POST" and (not may_edit(viewer, character) or table_of(character)):
        return redirect(character)
    form = CharacterForm(posted(request), viewer, character)
    if attempt(request, viewer, form, form.submit):
        return redirect(character)
    return page(request, "tables/character_form.html", {"character": character}, form)
