from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render

from campaign.views.acting import page, posted, query_number, viewer_in
from fleet.selectors.fleets import living_fleet
from market.forms import MarketForm, SearchForm
from market.selectors import bazaar as selectors
from market.selectors.visits import buying_fleet, repair_quotes
from market.views.market import carry_out

RECENT_DICE = 3


def bazaar(request: HttpRequest, campaign_id: int) -> HttpResponse:
    viewer = viewer_in(request, campaign_id)
    form = MarketForm(posted(request), living_fleet(viewer) if request.method == "POST" else None, viewer)
    if carry_out(request, form):
        return redirect(request.get_full_path())
    search_form = SearchForm(request.GET)
    search, buyer = search_form.search, buying_fleet(viewer)
    after, before = query_number(request, "after"), query_number(request, "before")
    context = {
        "search_form": search_form,
        "is_searching": search != selectors.Search(),
        "shelf": selectors.shelf(viewer, search, after=after, before=before),
        "buyer": buyer,
        "wrecks": repair_quotes(buyer) if buyer else [],
        "visits": selectors.price_dice(viewer)[:RECENT_DICE],
    }
    return page(request, "market/bazaar.html", context, form)


def price_dice(request: HttpRequest, campaign_id: int) -> HttpResponse:
    viewer = viewer_in(request, campaign_id)
    visits = selectors.price_dice(viewer)
    if before := query_number(request, "before"):
        visits = visits.filter(pk__lt=before)
    found = list(visits[: selectors.PAGE_SIZE + 1])
    times = selectors.times_in_demand(viewer)
    context = {
        "visits": found[: selectors.PAGE_SIZE],
        "older": found[-2].pk if len(found) > selectors.PAGE_SIZE else None,
        "times": times,
        "most": max(1, *times.values()),
    }
    return render(request, "market/price_dice.html", context)
