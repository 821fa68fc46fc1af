from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from campaign.views.acting import viewer_in
from fleet.models import BALANCES
from fleet.selectors.fleets import living_fleet
from logbook.selectors.roster import MEASURES, applicants, fallen, standings


def roster(request: HttpRequest, campaign_id: int) -> HttpResponse:
    viewer = viewer_in(request, campaign_id)
    by = next((measure for measure in MEASURES if measure == request.GET.get("by")), MEASURES[0])
    context = {
        "by": by,
        "measures": MEASURES,
        "balances": BALANCES,
        "standings": standings(viewer, by),
        "applicants": applicants(viewer),
        "fallen": fallen(viewer),
        "own": living_fleet(viewer),
    }
    return render(request, "sheet/roster.html", context)
