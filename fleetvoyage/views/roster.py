from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from campaign.views.acting import viewer_in
from fleet.selectors.fleets import fleets


def roster(request: HttpRequest, campaign_id: int) -> HttpResponse:
    viewer = viewer_in(request, campaign_id)
    return render(request, "site/campaign.html", {"fleets": fleets(viewer)})
