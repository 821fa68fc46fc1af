from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render

from campaign.views.acting import attempt, find, page, posted, query_number, viewer_in
from rules.table.games import games
from tables.forms.characters import CharacterForm
from tables.models import Character
from tables.selectors.characters import characters, may_edit, sheet_in_words, table_of
from tables.selectors.tables import tables


def new_character(request: HttpRequest, campaign_id: int, game: str) -> HttpResponse:
    """`?npc` makes an NPC, and `?table=` leads back to the table that the character is for."""
    viewer = viewer_in(request, campaign_id)
    if game not in games():
        raise Http404
    blank = Character(game_key=game, player=None if "npc" in request.GET else viewer)
    form = CharacterForm(posted(request), viewer, blank)
    if event := attempt(request, viewer, form, form.submit):
        table = tables(viewer).filter(pk=query_number(request, "table") or 0).first()
        if table:
            return redirect(f"{table.get_absolute_url()}#seats")
        return redirect("character", event.data["character_id"])
    return page(request, "tables/character_form.html", {"character": blank}, form)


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
