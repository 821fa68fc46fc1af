from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import path

from campaign.views.acting import find
from campaign.views.pictures import picture
from fleet.models import Fleet
from fleet.selectors.fleets import fleets, moves_of
from fleet.selectors.formations import force_of
from fleetvoyage.views.roster import roster
from logbook.selectors.voyages import open_voyage_of, voyages
from rules.voyage import checks


def sheet(request: HttpRequest, fleet_id: int) -> HttpResponse:
    viewer, fleet = find(request, Fleet, fleet_id, fleets)
    if not fleet.is_founded:
        return redirect("application", fleet_id)
    context = {
        "fleet": fleet,
        "moves": moves_of(viewer, fleet),
        "voyage": open_voyage_of(fleet),
        "totals": checks.totals(force_of(fleet, None)),
        "items": fleet.items.all(),
        "voyages": voyages(viewer).filter(fleet=fleet).order_by("-pk"),
    }
    return render(request, "site/sheet.html", context)


urlpatterns = [
    path("fleets/<int:fleet_id>/", sheet, name="fleet"),
    path("fleets/<int:fleet_id>/ledger/", sheet, name="ledger"),
    path("campaigns/<int:campaign_id>/roster/", roster, name="roster"),
    path("pictures/<int:picture_id>/", picture, name="picture"),
]
