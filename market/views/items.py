from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from campaign.views.acting import find, query_number
from fleet.models import Item
from fleet.selectors.items import items
from market.selectors.bazaar import open_lots
from market.selectors.items import life_of
from market.selectors.visits import buying_fleet


def item(request: HttpRequest, item_id: int) -> HttpResponse:
    viewer, found = find(request, Item, item_id, items)
    context = {
        "item": found,
        "life": life_of(viewer, found, before=query_number(request, "before")),
        "lot": open_lots(viewer).filter(item=found).first(),
        "buyer": buying_fleet(viewer),
    }
    return render(request, "market/item.html", context)
