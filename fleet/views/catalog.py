from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from campaign.views.acting import viewer_in
from fleet.selectors import fleets


def catalog(request: HttpRequest, campaign_id: int) -> HttpResponse:
    return render(request, "fleet/catalog.html", {"entries": fleets.catalog(viewer_in(request, campaign_id))})
