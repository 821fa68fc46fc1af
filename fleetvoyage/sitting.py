"""A sitting at the desk: once an item that was opened from it is settled, the next one opens by itself.

No page that settles an item knows of this. A request settled it if its waiting row was there before and is gone after.
"""

from dataclasses import asdict, dataclass, field

from django.http import HttpRequest, HttpResponse, HttpResponseRedirect
from django.shortcuts import redirect
from django.urls import reverse
from django.utils.http import urlencode

from campaign.middleware import Handler
from campaign.models import Waiting
from campaign.selectors.desk import DeskFilter, waiting_on_me
from campaign.selectors.people import memberships
from campaign.views.acting import user_of
from rules.stored import restore

MOST_OPEN_TABS = 10
SUMMARY_CHARACTERS = 80


@dataclass(frozen=True)
class Opened:
    waiting_id: int
    path: str
    shown: DeskFilter


@dataclass(frozen=True)
class Settled:
    text: str
    url: str


@dataclass
class Sitting:
    """Kept in the session. The item that was opened last comes first."""

    opened: list[Opened] = field(default_factory=list)
    skipped: list[int] = field(default_factory=list)
    settled: Settled | None = None

    def keep(self, request: HttpRequest) -> None:
        request.session["desk"] = asdict(self)

    def close(self, *waiting_ids: int) -> None:
        self.opened = [each for each in self.opened if each.waiting_id not in waiting_ids]


def sitting_of(request: HttpRequest) -> Sitting:
    return restore(Sitting, request.session.get("desk", {}))


def desk_url(shown: DeskFilter) -> str:
    return f"{reverse('desk')}?{urlencode(shown.chosen)}".rstrip("?")


def open_item(request: HttpRequest, sitting: Sitting, row: Waiting, shown: DeskFilter) -> HttpResponse:
    sitting.close(row.pk)
    sitting.opened = [Opened(row.pk, row.get_absolute_url(), shown), *sitting.opened][:MOST_OPEN_TABS]
    sitting.keep(request)
    # A page with a thread keeps its moves in a panel below it; any other opens at its top.
    return redirect(f"{row.get_absolute_url()}#panel")


def open_next(request: HttpRequest, sitting: Sitting, shown: DeskFilter) -> HttpResponse:
    """The oldest item that was not skipped, or else the desk."""
    queue = shown.narrow(waiting_on_me(list(memberships(user_of(request)))))
    if row := queue.exclude(pk__in=sitting.skipped).first():
        return open_item(request, sitting, row, shown)
    sitting.keep(request)
    return redirect(desk_url(shown))


def take_settled(request: HttpRequest) -> Settled | None:
    """What was just done, told once."""
    sitting = sitting_of(request)
    settled, sitting.settled = sitting.settled, None
    if settled:
        sitting.keep(request)
    return settled


def next_item_opens(get_response: Handler) -> Handler:
    def onward(request: HttpRequest) -> HttpResponse:
        if request.method != "POST" or not (opened := sitting_of(request).opened):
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
        sitting, row = sitting_of(request), before[item.waiting_id]
        sitting.close(*gone)
        sitting.settled = Settled(f"{row.title} · {row.summary[:SUMMARY_CHARACTERS] or row.label}", response.url)
        return open_next(request, sitting, item.shown)

    return onward
