from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect

from campaign import images
from campaign.views.acting import attempt, find, page, posted
from fleet.forms.pictures import PictureForm
from fleet.models import Fleet
from fleet.selectors.fleets import fleets, moves_of
from fleet.services.pictures import set_flag, set_portrait


def dress(request: HttpRequest, fleet_id: int) -> HttpResponse:
    viewer, fleet = find(request, Fleet, fleet_id, fleets)
    sent, service = ("portrait", set_portrait) if "portrait" in request.POST else ("flag", set_flag)
    forms = {name: PictureForm(auto_id=f"{name}_%s") for name in ("flag", "portrait")}
    form = forms[sent] = PictureForm(posted(request), request.FILES or None, auto_id=f"{sent}_%s")
    if attempt(request, viewer, form, lambda caller: service(caller, fleet, form.image())):
        return redirect("dress", fleet_id)
    context = {
        "fleet": fleet,
        "moves": moves_of(viewer, fleet),
        "forms": forms,
        "megabytes": images.MEGABYTES,
        "megapixels": images.MEGAPIXELS,
    }
    return page(request, "sheet/dress.html", context, form)
