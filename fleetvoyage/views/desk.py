from collections.abc import Sequence
from typing import Any

from django.core.paginator import Paginator
from django.db.models import Q
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.http import urlencode

from campaign.kinds import WAITS
from campaign.models import Member, Waiting
from campaign.selectors.desk import DeskFilter, waiting_on_me, waiting_on_them
from campaign.selectors.people import memberships
from campaign.views.acting import query_number, user_of
from fleet.models import Fleet
from fleetvoyage.sitting import desk_url, open_item, open_next, sitting_of, take_settled
from rules.voyage.moves import Phase

ROWS_PER_PAGE = 25


def desk(request: HttpRequest) -> HttpResponse:
    masters, shown = _masters(request), _filter(request)
    mine, theirs = (Paginator(shown.narrow(rows(masters)), ROWS_PER_PAGE) for rows in (waiting_on_me, waiting_on_them))
    on_them = request.GET.get("on") == "them"
    context = {
        "masters": masters,
        "shown": shown,
        "query": urlencode(shown.chosen),
        "on_them": on_them,
        "mine": mine.count,
        "theirs": theirs.count,
        "rows": (theirs if on_them else mine).get_page(query_number(request, "page")),
        "settled": take_settled(request),
        **_choices(masters, shown),
    }
    return render(request, "site/desk.html", context)


def open_from_desk(request: HttpRequest, waiting_id: int) -> HttpResponse:
    """Begin a sitting. The item may have been settled or claimed since the list was drawn."""
    shown, sitting = _filter(request), sitting_of(request)
    row = waiting_on_me(_masters(request)).filter(pk=waiting_id).first()
    if row is None:
        return _gone(request, shown)
    sitting.skipped = []
    return open_item(request, sitting, row, shown)


def skip(request: HttpRequest, waiting_id: int) -> HttpResponse:
    sitting = sitting_of(request)
    item = next((each for each in sitting.opened if each.waiting_id == waiting_id), None)
    if item is None:
        return _gone(request, DeskFilter())
    sitting.close(waiting_id)
    sitting.skipped.append(waiting_id)
    return open_next(request, sitting, item.shown)


def _gone(request: HttpRequest, shown: DeskFilter) -> HttpResponse:
    return render(request, "desk/gone.html", {"desk_url": desk_url(shown)}, status=404)


def _masters(request: HttpRequest) -> list[Member]:
    return list(memberships(user_of(request)).filter(is_master=True))


def _filter(request: HttpRequest) -> DeskFilter:
    kind = request.GET.get("kind", "")
    return DeskFilter(query_number(request, "campaign"), kind if kind in WAITS else "", query_number(request, "fleet"))


def _choices(masters: Sequence[Member], shown: DeskFilter) -> dict[str, Any]:
    """What the filters offer: the kinds that wait, the fleets in play, and whatever is chosen now."""
    campaigns = [master.campaign_id for master in masters]
    waiting = {*Waiting.objects.filter(campaign__in=campaigns).order_by().values_list("kind", flat=True).distinct()}
    fleets = Fleet.objects.filter(~Q(phase=Phase.ENDED) | Q(pk=shown.fleet), campaign__in=campaigns)
    return {
        "kinds": [kind for name, kind in WAITS.items() if name in waiting or name == shown.kind],
        "fleets": fleets.select_related("campaign").order_by("campaign", "pk"),
    }
