"""A table's page, and all that is sent from it."""

from collections.abc import Callable

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render

from campaign.forms import Form
from campaign.models import Event, Member
from campaign.views.acting import attempt, find, page
from campaign.writing import Caller
from forum.views.threads import news, reading
from tables.forms.moves import ComposerForm, MoveForm
from tables.forms.seating import CallOffForm, SeatForm, StartForm
from tables.models import Table
from tables.selectors.tables import moves_of_seat, seats_of, tables
from tables.services import seating
from tables.views.panel import panel


def table_page(request: HttpRequest, table_id: int) -> HttpResponse:
    return _draw(request, *find(request, Table, table_id, tables))


def live(request: HttpRequest, table_id: int) -> HttpResponse:
    viewer, table = find(request, Table, table_id, tables)
    posts = news(request, viewer, table.thread)
    if posts is None:
        return HttpResponse(status=204)
    # Read after the posts, so that the panel is never older than they are.
    table = tables(viewer).get(pk=table_id)
    context = {"page": posts, "thread": table.thread, **panel(viewer, table, request.GET.get("actor", ""))}
    return render(request, "tables/live.html", context)


def move(request: HttpRequest, table_id: int, move: str) -> HttpResponse:
    viewer, table = find(request, Table, table_id, tables)
    actor = request.GET.get("actor") or None
    legal = (option for seat in seats_of(viewer, table) for option in moves_of_seat(viewer, table, seat))
    option = next((each for each in legal if (each.rule.name, each.actor) == (move, actor)), None)
    form = MoveForm(request.POST, table, move, actor, option)
    return _send(request, viewer, table, form, form.submit)


def write(request: HttpRequest, table_id: int) -> HttpResponse:
    viewer, table = find(request, Table, table_id, tables)
    form = ComposerForm(request.POST, table, viewer, seats_of(viewer, table))
    if "preview" not in request.POST:
        return _send(request, viewer, table, form, form.submit)
    if "HX-Request" in request.headers:
        return render(request, "tables/preview.html", {"composer": form})
    return _draw(request, viewer, table, form)


def take_seat(request: HttpRequest, table_id: int) -> HttpResponse:
    viewer, table = find(request, Table, table_id, tables)
    form = SeatForm(request.POST, viewer)
    return _send(request, viewer, table, form, lambda caller: seating.take_seat(caller, table, **form.cleaned_data))


def leave_seat(request: HttpRequest, table_id: int) -> HttpResponse:
    viewer, table = find(request, Table, table_id, tables)
    form = SeatForm(request.POST, viewer)
    return _send(request, viewer, table, form, lambda caller: seating.leave_seat(caller, table, **form.cleaned_data))


def start(request: HttpRequest, table_id: int) -> HttpResponse:
    viewer, table = find(request, Table, table_id, tables)
    form = StartForm(request.POST, auto_id="start-%s")
    return _send(request, viewer, table, form, lambda caller: seating.start_table(caller, table, **form.cleaned_data))


def call_off(request: HttpRequest, table_id: int) -> HttpResponse:
    viewer, table = find(request, Table, table_id, tables)
    form = CallOffForm(request.POST, table, viewer)
    return _send(request, viewer, table, form, lambda caller: seating.call_off_table(caller, table))


def _send(
    request: HttpRequest, viewer: Member, table: Table, form: Form, service: Callable[[Caller], Event]
) -> HttpResponse:
    if request.method != "POST" or attempt(request, viewer, form, service):
        return redirect(f"{table.get_absolute_url()}#panel")
    return _draw(request, viewer, table, form)


def _draw(request: HttpRequest, viewer: Member, table: Table, sent: Form | None = None) -> HttpResponse:
    context = reading(request, viewer, table.thread)
    # Read after the posts, as in `live`.
    context |= panel(viewer, tables(viewer).get(pk=table.pk), request.GET.get("actor", ""), sent)
    return page(request, "tables/table.html", context, sent)
