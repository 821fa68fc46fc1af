from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect

from campaign.views.acting import attempt, find, page, posted
from logbook.forms.overruling import OverruleForm
from logbook.models import Voyage
from logbook.selectors.voyages import moves_in, voyages


def overrule(request: HttpRequest, voyage_id: int) -> HttpResponse:
    viewer, voyage = find(request, Voyage, voyage_id, voyages)
    form = OverruleForm(posted(request), voyage)
    if event := attempt(request, viewer, form, form.submit):
        return redirect(event.post)
    voyage = voyages(viewer).get(pk=voyage_id)
    return page(request, "logbook/overrule.html", {"voyage": voyage, "moves": moves_in(viewer, voyage)}, form)
