from dataclasses import asdict

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect

from campaign.models import Event
from campaign.services.staleness import gone
from campaign.views.acting import attempt, page, posted, query_number, viewer_in
from campaign.writing import Caller
from fleet.forms.catalog import FormulaForm, FormulaRemovalForm
from fleet.selectors import formulas as selectors
from fleet.services.formulas import remove_formula, save_formula
from rules.voyage.checks import FORMULAS


def formulas(request: HttpRequest, campaign_id: int) -> HttpResponse:
    viewer = viewer_in(request, campaign_id)
    saved = list(selectors.formulas(viewer))
    asked = query_number(request, "edit")
    edited = next((each for each in saved if each.pk == asked), None)
    removing = "remove" in request.POST
    editor = FormulaForm(None if removing else posted(request), initial=asdict(edited.formula) if edited else None)
    form = FormulaRemovalForm(request.POST, saved, viewer) if removing else editor

    def carry_out(caller: Caller) -> Event:
        if removing:
            return remove_formula(caller, form.cleaned_data["remove"])
        if asked and not edited:
            raise gone()
        return save_formula(caller, **form.cleaned_data, replacing=edited)

    if event := attempt(request, viewer, form, carry_out):
        messages.success(request, event.sentence)
        return redirect("formulas", campaign_id)
    context = {"saved": saved, "edited": edited, "editor": editor, "book": FORMULAS.values()}
    return page(request, "house/formulas.html", context, form)
