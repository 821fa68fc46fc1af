from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext as _

from campaign.models import Event
from campaign.views.acting import attempt, page, posted, viewer_in
from campaign.writing import Caller
from fleet.forms.opening import OpeningForm
from fleet.selectors.fleets import living_fleet
from fleet.services.opening import carry_over_fleet
from rules import Refusal


def opening_balances(request: HttpRequest, campaign_id: int) -> HttpResponse:
    viewer = viewer_in(request, campaign_id)
    form = OpeningForm(posted(request), viewer)
    if "add_one_off" in request.POST:
        # The Master is still writing, so nothing is a mistake yet.
        form.errors.clear()
        return page(request, "house/opening.html", {}, form)

    def confirm(caller: Caller) -> Event:
        if request.POST["confirm"] != form.digest:
            raise Refusal("moved_on", _("The form or the catalogue changed after the preview. Check this new one."))
        return carry_over_fleet(caller, form.cleaned_data["player"], form.opening, form.cleaned_data["note"])

    if "confirm" in request.POST and (event := attempt(request, viewer, form, confirm)):
        messages.success(request, event.sentence)
        return redirect("fleet", event.data["fleet_id"])
    preview = {"opening": form.opening, "held": living_fleet(form.cleaned_data["player"])} if form.is_valid() else {}
    return page(request, "house/opening.html", preview, form)
