"""The campaign's tables and characters, opening a table, and the award after one."""

from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render

from campaign.views.acting import attempt, find, page, posted, query_number, viewer_in
from rules.table import MASTER
from rules.table.games import games
from tables.forms.seating import AwardForm, OpenTableForm
from tables.models import Table, TablePhase
from tables.selectors.characters import characters
from tables.selectors.tables import listed_tables, seats_of, tables, tables_in_use
from tables.services.seating import open_table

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
    form = OpenTableForm(posted(request))
    if event := attempt(request, viewer, form, lambda caller: open_table(caller, **form.cleaned_data)):
        return redirect("table", event.data["table_id"])
    return page(request, "tables/new_table.html", {"games": games().values()}, form)


def award(request: HttpRequest, table_id: int) -> HttpResponse:
    viewer, table = find(request, Table, table_id, tables)
    form = AwardForm(posted(request), table, viewer)
    if attempt(request, viewer, form, form.submit):
        return redirect(f"{table.get_absolute_url()}#latest")
    may_award = table.phase is TablePhase.CLOSED and MASTER in seats_of(viewer, table)
    return page(request, "tables/award.html", {"table": table, "may_award": may_award}, form)
