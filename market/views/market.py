from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse

from campaign.models import Event
from campaign.questions import BACK
from campaign.views.acting import attempt, find, page, posted
from campaign.writing import Caller
from fleet.models import Fleet
from fleet.selectors.fleets import fleets, moves_of
from market import selectors
from market.forms import MarketForm, ShopForm
from market.selectors.bazaar import Search, shelf


def carry_out(request: HttpRequest, form: MarketForm | ShopForm) -> bool:
    """As `attempt`, for a form that may make two writes. It says what each of them did."""

    def submit(caller: Caller) -> Event:
        events = form.submit(caller)
        for event in events:
            messages.success(request, event.sentence)
        return events[0]

    return attempt(request, form.viewer, form, submit) is not None


def market(request: HttpRequest, fleet_id: int) -> HttpResponse:
    viewer, fleet = find(request, Fleet, fleet_id, fleets)
    form = MarketForm(posted(request), fleet, viewer)
    if (form.only_leaves and form.question_answer != BACK) or carry_out(request, form):
        return redirect(_way_on(fleet, form.cleaned_data["then"]))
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


def _way_on(fleet: Fleet, then: str) -> str:
    if then == "report":
        return f"{fleet.thread.get_absolute_url()}#panel"
    return reverse(then or "market", args=[fleet.campaign_id if then == "bazaar" else fleet.pk])


def shop(request: HttpRequest, fleet_id: int) -> HttpResponse:
    viewer, fleet = find(request, Fleet, fleet_id, fleets)
    form = ShopForm(posted(request), fleet, viewer)
    if carry_out(request, form):
        return redirect("shop", fleet_id)
    fleet.refresh_from_db()
    context = {
        "fleet": fleet,
        "moves": moves_of(viewer, fleet),
        "order": form,
        "wrecks": selectors.repair_quotes(fleet),
    }
    return page(request, "market/shop.html", context, form)
