from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from campaign.views.acting import viewer_in
from market.selectors import open_lots


def bazaar(request: HttpRequest, campaign_id: int) -> HttpResponse:
    return render(request, "market/bazaar.html", {"lots": open_lots(viewer_in(request, campaign_id))})
