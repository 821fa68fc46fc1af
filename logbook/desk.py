"""The Master's desk. Once an item that was opened from it is settled, the next in the queue opens."""

from collections.abc import Sequence
from dataclasses import asdict, dataclass, field
from typing import Any

from django.core.paginator import Page, Paginator
from django.db.models import Q
from django.http import HttpRequest, HttpResponse, HttpResponseRedirect
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.http import urlencode

from campaign.inbox import DeskFilter, desk_sides, waiting_on_me
from campaign.kinds import WAITS
from campaign.models import Member, Waiting
from campaign.waiting import waiting_rows
from fleet.models import Fleet
from rules.stored import restore
from rules.voyage.moves import Phase
from web.middleware import Handler
from web.pages import memberships_of, query_number

ROWS_PER_PAGE = 25

MOST_OPEN_TABS = 10
SUMMARY_CHARACTERS = 80


@dataclass(frozen=True)
class Opened:
    """An item that was opened from the desk, with the filter that the desk had then."""

    waiting_id: int
    path: str
    shown: DeskFilter


@dataclass(frozen=True)
class Settled:
    """The item that was just settled, which the next page mentions."""

    text: str
    url: str


@dataclass
class NextInQueue:
    """How far a Master has got through the queue. It is kept in the session, with the latest opened item first."""

    opened: list[Opened] = field(default_factory=list)
    skipped: list[int] = field(default_factory=list)
    settled: Settled | None = None

    def keep(self, request: HttpRequest) -> None:
        request.session["desk"] = asdict(self)

    def close(self, *waiting_ids: int) -> None:
        self.opened = [each for each in self.opened if each.waiting_id not in waiting_ids]


def next_in_queue(request: HttpRequest) -> NextInQueue:
    return restore(NextInQueue, request.session.get("desk", {}))


def desk_url(shown: DeskFilter) -> str:
    return f"{reverse('desk')}?{urlencode(shown.chosen)}".rstrip("?")


def open_item(request: HttpRequest, state: NextInQueue, row: Waiting, shown: DeskFilter) -> HttpResponse:
    state.close(row.pk)
    state.opened = [Opened(row.pk, row.get_absolute_url(), shown), *state.opened][:MOST_OPEN_TABS]
    state.keep(request)
    # A page with a thread keeps its moves in a panel below it; any other opens at its top.
    return redirect(f"{row.get_absolute_url()}#panel")


def open_next(request: HttpRequest, state: NextInQueue, shown: DeskFilter) -> HttpResponse:
    """Open the oldest item that was not skipped, or else go back to the desk."""
    queue = shown.narrow(waiting_on_me(_masters(request)))
    if row := queue.exclude(pk__in=state.skipped).first():
        return open_item(request, state, row, shown)
    state.keep(request)
    return redirect(desk_url(shown))


def take_settled(request: HttpRequest) -> Settled | None:
    """Return the item that was just settled, and forget it, so that it is mentioned only once."""
    state = next_in_queue(request)
    settled, state.settled = state.settled, None
    if settled:
        state.keep(request)
    return settled


def next_item_opens(get_response: Handler) -> Handler:
    """Return middleware that redirects to the next item when a POST settles one that was opened from the desk."""

    def middleware(request: HttpRequest) -> HttpResponse:
        if request.method != "POST" or not (opened := next_in_queue(request).opened):
            return get_response(request)
        rows = Waiting.objects.filter(pk__in=[each.waiting_id for each in opened])
        before = rows.in_bulk()
        response = get_response(request)
        if not isinstance(response, HttpResponseRedirect) or not request.user.is_authenticated:
            return response
        gone = before.keys() - set(rows.values_list("pk", flat=True))
        item = next((each for each in opened if each.waiting_id in gone), None)
        if item is None:
            return response
        state, row = next_in_queue(request), before[item.waiting_id]
        state.close(*gone)
        state.settled = Settled(f"{row.title} · {row.summary[:SUMMARY_CHARACTERS] or row.label}", response.url)
        return open_next(request, state, item.shown)

    return middleware


def desk(request: HttpRequest) -> HttpResponse:
    masters, shown = _masters(request), _filter(request)
    mine, theirs = desk_sides(masters, shown)
    on_them = request.GET.get("on") == "them"
    rows: Page[Any] = Paginator(theirs if on_them else mine, ROWS_PER_PAGE).get_page(query_number(request, "page"))
    rows.object_list = list(waiting_rows().filter(pk__in=rows.object_list))
    context = {
        "masters": masters,
        "shown": shown,
        "query": urlencode(shown.chosen),
        "on_them": on_them,
        "mine": len(mine),
        "theirs": len(theirs),
        "rows": rows,
        "settled": take_settled(request),
        **_filter_choices(masters, shown),
    }
    return render(request, "site/desk.html", context)


def open_from_desk(request: HttpRequest, waiting_id: int) -> HttpResponse:
    """Start working through the queue at this item. It may have been settled or claimed since the list was drawn."""
    shown, state = _filter(request), next_in_queue(request)
    row = waiting_on_me(_masters(request)).filter(pk=waiting_id).first()
    if row is None:
        return _gone(request, shown)
    state.skipped = []
    return open_item(request, state, row, shown)


def skip(request: HttpRequest, waiting_id: int) -> HttpResponse:
    state = next_in_queue(request)
    item = next((each for each in state.opened if each.waiting_id == waiting_id), None)
    if item is None:
        return _gone(request, DeskFilter())
    state.close(waiting_id)
    state.skipped.append(waiting_id)
    return open_next(request, state, item.shown)


def _gone(request: HttpRequest, shown: DeskFilter) -> HttpResponse:
    return render(request, "desk/gone.html", {"desk_url": desk_url(shown)}, status=404)


def _masters(request: HttpRequest) -> list[Member]:
    return [member for member in memberships_of(request) if member.is_master]


def _filter(request: HttpRequest) -> DeskFilter:
    kind = request.GET.get("kind", "")
    return DeskFilter(query_number(request, "campaign"), kind if kind in WAITS else "", query_number(request, "fleet"))


def _filter_choices(masters: Sequence[Member], shown: DeskFilter) -> dict[str, Any]:
    """Return what the filters offer: the kinds that wait, the fleets in play, and whatever is chosen now."""
    campaigns = [master.campaign_id for master in masters]
    waiting = {*Waiting.objects.filter(campaign__in=campaigns).order_by().values_list("kind", flat=True).distinct()}
    fleets = Fleet.objects.filter(~Q(phase=Phase.ENDED) | Q(pk=shown.fleet), campaign__in=campaigns)
    return {
        "kinds": [kind for name, kind in WAITS.items() if name in waiting or name == shown.kind],
        "fleets": fleets.select_related("campaign").order_by("campaign", "pk"),
    }
