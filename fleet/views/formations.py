from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect

from campaign.models import Event
from campaign.views.acting import attempt, find, page, posted
from campaign.writing import Caller
from fleet.forms.picker import SaveFormationForm
from fleet.models import Fleet
from fleet.selectors.fleets import fleets, moves_of
from fleet.services.saved_formations import delete_formation, save_formation


def formations(request: HttpRequest, fleet_id: int) -> HttpResponse:
    viewer, fleet = find(request, Fleet, fleet_id, fleets)
    form = SaveFormationForm(posted(request), fleet, viewer)

    def save_or_delete(caller: Caller) -> Event:
        if form.cleaned_data["delete"]:
            return delete_formation(caller, fleet, form.cleaned_data["delete"])
        return save_formation(caller, fleet, form.cleaned_data["name"], form.picked)

    editing = "preview" in request.POST or "recall" in request.POST
    if not editing and (event := attempt(request, viewer, form, save_or_delete)):
        messages.success(request, event.sentence)
        return redirect("formations", fleet_id)
    context = {"form": form, "fleet": fleet, "moves": moves_of(viewer, fleet)}
    return page(request, "fleet/formations.html", context, None if editing else form)
