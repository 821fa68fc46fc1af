from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect

from campaign.models import Event
from campaign.views.acting import attempt, find, page, posted
from campaign.writing import Caller
from fleet.models import Fleet
from fleet.selectors.fleets import fleets, moves_of
from market import selectors
from market.forms import MarketForm, RecruitForm, ShopForm
from market.selectors.bazaar import Search, shelf
from market.services import shop as shop_services
from market.services import visits


def market(request: HttpRequest, fleet_id: int) -> HttpResponse:
    viewer, fleet = find(request, Fleet, fleet_id, fleets)
    form = MarketForm(posted(request), viewer)

    def sell_or_buy(caller: Caller) -> Event:
        if lot := form.cleaned_data["lot"]:
            return visits.buy_from_bazaar(caller, fleet, lot)
        return visits.sell(caller, fleet, list(form.cleaned_data["items"]))

    if event := attempt(request, viewer, form, sell_or_buy):
        messages.success(request, event.sentence)
        return redirect("market", fleet_id)
    fleet.refresh_from_db()
    visit = selectors.open_visit(fleet)
    context = {
        "fleet": fleet,
        "moves": moves_of(viewer, fleet),
        "visit": visit,
        "quotes": selectors.sale_quotes(visit) if visit else [],
        "ticked": request.POST.getlist("items"),
        "shelf": shelf(viewer, Search()),
        "wrecks": selectors.repair_quotes(fleet),
    }
    return page(request, "market/market.html", context, form)


def shop(request: HttpRequest, fleet_id: int) -> HttpResponse:
    viewer, fleet = find(request, Fleet, fleet_id, fleets)
    recruiting = "recruits" in request.POST
    order = ShopForm(None if recruiting else posted(request), viewer)
    recruits = RecruitForm(posted(request) if recruiting else None)

    def buy(caller: Caller) -> Event:
        if recruiting:
            return shop_services.recruit(caller, fleet, recruits.cleaned_data["recruits"], quoted=recruits.quoted)
        return shop_services.buy_from_catalog(caller, fleet, order.order, quoted=order.quoted)

    form = recruits if recruiting else order
    if event := attempt(request, viewer, form, buy):
        messages.success(request, event.sentence)
        return redirect("shop", fleet_id)
    fleet.refresh_from_db()
    context = {
        "fleet": fleet,
        "moves": moves_of(viewer, fleet),
        "order": order,
        "recruits": recruits,
        "house": selectors.house_rules_for(fleet),
        "wrecks": selectors.repair_quotes(fleet),
    }
    return page(request, "market/shop.html", context, form)
