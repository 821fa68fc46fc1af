from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext as _

from campaign.selectors.people import members, members_ever
from campaign.views.acting import attempt, find, page, posted, viewer_in
from logbook.forms.handover import HandOverAllForm, NotesForm, SuccessorForm
from logbook.models import Voyage
from logbook.selectors import handover as selectors
from logbook.selectors.play import open_offers
from logbook.selectors.voyages import voyages
from logbook.services.handover import hand_over_all, hand_over_voyage, keep_voyage_notes


def voyage_master(request: HttpRequest, voyage_id: int) -> HttpResponse:
    viewer, voyage = find(request, Voyage, voyage_id, voyages)
    if request.method != "POST" and not selectors.could_run_voyage(viewer, voyage):
        return redirect(voyage)
    noting = "notes" in request.POST
    form = NotesForm(request.POST) if noting else SuccessorForm(posted(request), members(viewer))
    if event := attempt(
        request,
        viewer,
        form,
        lambda caller: (
            keep_voyage_notes(caller, voyage, form.cleaned_data["notes"], seen=form.cleaned_data["seen"])
            if noting
            else hand_over_voyage(caller, voyage, form.cleaned_data["master"])
        ),
    ):
        messages.success(request, event.sentence)
        return redirect("voyage_master", voyage.pk)
    notes = selectors.voyage_notes(viewer, voyage)
    able = selectors.masters(viewer) if selectors.may_hand_over_voyage(viewer, voyage) else []
    context = {
        "voyage": voyage,
        "master": selectors.master_of(voyage),
        "runs": selectors.runs_voyage(viewer, voyage),
        "notes": notes,
        "notes_form": form if noting else NotesForm(initial={"notes": notes.text if notes else ""}),
        "able": [each for each in able if selectors.could_run_voyage(each, voyage)],
        "offers": open_offers(voyage).select_related("event__post"),
    }
    return page(request, "masters/voyage.html", context, form)


def masters(request: HttpRequest, campaign_id: int) -> HttpResponse:
    viewer = viewer_in(request, campaign_id)
    form = HandOverAllForm(posted(request), members_ever(viewer))
    if event := attempt(request, viewer, form, lambda caller: hand_over_all(caller, **form.cleaned_data)):
        messages.success(request, event.sentence)
        if event.data["left"]:
            messages.warning(request, _("What concerns the new Master's own fleet stayed behind. Hand it to a third."))
        return redirect("masters", campaign_id)
    context = {
        "workloads": selectors.workloads(viewer),
        "masters": selectors.masters(viewer),
        "others": selectors.others_to_view_as(viewer),
    }
    return page(request, "masters/masters.html", context if viewer.is_master else {}, form)
