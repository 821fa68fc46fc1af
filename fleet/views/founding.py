from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext as _

from campaign.models import Event
from campaign.views.acting import attempt, find, page, posted, viewer_in
from campaign.writing import Caller
from fleet.forms.founding import AllocationForm, ApplicationForm, VerdictForm, spreads
from fleet.models import Fleet
from fleet.selectors.fleets import application_of, fleets, living_fleet, moves_of
from fleet.services import founding
from forum.selectors.posts import page_before
from rules.voyage.founding import HULLS, endowment


def found_fleet(request: HttpRequest, campaign_id: int) -> HttpResponse:
    viewer = viewer_in(request, campaign_id)
    fleet = living_fleet(viewer)
    if fleet and fleet.is_founded and request.method != "POST":
        return redirect(fleet)
    form = ApplicationForm(posted(request), viewer, fleet)
    if event := attempt(request, viewer, form, lambda caller: founding.apply_for_fleet(caller, **form.proposal)):
        applied = fleets(viewer).get(pk=event.data["fleet_id"])
        if not applied.is_founded:
            return redirect("application", applied.pk)
        messages.success(request, _("%(fleet)s is founded. Now for its first voyage.") % {"fleet": applied.name})
        return redirect("new_voyage", applied.pk)
    house = viewer.campaign.house_rules
    classes = [(name, hull, endowment(name, house)) for name, hull in HULLS.items()]
    context = {"classes": classes, "house": house, "spreads": spreads(house.starting_dsp)}
    return page(request, "fleet/found.html", context, form)


def application(request: HttpRequest, fleet_id: int) -> HttpResponse:
    viewer, fleet = find(request, Fleet, fleet_id, fleets)
    if fleet.is_founded and request.method != "POST":
        return redirect(fleet)
    form = VerdictForm(posted(request))

    def decide(caller: Caller) -> Event:
        if form.cleaned_data["approve"]:
            return founding.approve_fleet(caller, fleet, form.cleaned_data["text"], seen=form.cleaned_data["seen"])
        return founding.return_application(caller, fleet, form.cleaned_data["text"])

    if attempt(request, viewer, form, decide):
        return redirect(fleet)
    context = {
        "fleet": fleet,
        "application": application_of(fleet),
        "moves": moves_of(viewer, fleet),
        "posts": page_before(viewer, fleet.port_thread).posts,
    }
    return page(request, "fleet/application.html", context, form)


def allocate(request: HttpRequest, fleet_id: int) -> HttpResponse:
    viewer, fleet = find(request, Fleet, fleet_id, fleets)
    form = AllocationForm(posted(request), fleet, viewer)
    if attempt(request, viewer, form, lambda caller: founding.allocate_dsp(caller, fleet, form.points)):
        return redirect(fleet)
    return page(request, "fleet/allocate.html", {"fleet": fleet, "moves": moves_of(viewer, fleet)}, form)
