from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from campaign.views.acting import find
from fleet.models import Fleet
from fleet.selectors.fleets import fleets
from forum.views.threads import reading


def port_log(request: HttpRequest, fleet_id: int) -> HttpResponse:
    viewer, fleet = find(request, Fleet, fleet_id, fleets)
    return render(request, "fleet/port_log.html", {"fleet": fleet, **reading(request, viewer, fleet.port_thread)})
