from typing import Literal

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.http import content_disposition_header
from django.utils.translation import get_language
from django.utils.translation import gettext as _

from campaign.models import Event
from campaign.views.acting import attempt, page, posted, viewer_in
from campaign.writing import Caller
from fleet.catalog_files import CONTENT_TYPES, write_catalog
from fleet.forms.catalog import ImportForm, SpecForm, UploadForm
from fleet.selectors.catalog import uploads
from fleet.selectors.fleets import catalog
from fleet.services.catalog import import_catalog, keep_upload
from rules import Refusal
from rules.limits import CATALOG_BYTES
from rules.voyage.catalog_changes import compare


def export(request: HttpRequest, campaign_id: int, format: Literal["csv", "tsv", "xlsx"]) -> HttpResponse:
    specs = [entry.spec for entry in catalog(viewer_in(request, campaign_id))]
    headers = {"Content-Disposition": content_disposition_header(True, f"catalog.{format}")}
    return HttpResponse(write_catalog(specs, format, get_language() or "ja"), CONTENT_TYPES[format], headers=headers)


def upload(request: HttpRequest, campaign_id: int) -> HttpResponse:
    viewer = viewer_in(request, campaign_id)
    form = UploadForm(posted(request), request.FILES or None)
    if form.is_valid():
        file = form.cleaned_data["file"]
        try:
            # One byte over the limit is enough for the reader to refuse it.
            kept = keep_upload(viewer, file.name, file.read(CATALOG_BYTES + 1))
        except Refusal as refusal:
            form.refusal = refusal
        else:
            return redirect("catalog_preview", campaign_id, kept.pk)
    return page(request, "house/upload.html", {}, form)


def preview(request: HttpRequest, campaign_id: int, upload_id: int) -> HttpResponse:
    viewer = viewer_in(request, campaign_id)
    kept = uploads(viewer).filter(pk=upload_id).first()
    if kept is None:
        messages.warning(request, _("That preview is no longer kept. Choose the file again."))
        return redirect("catalog_import", campaign_id)
    specs, remove_missing = kept.specs, "replace" in request.GET
    form = ImportForm(posted(request))

    def confirm(caller: Caller) -> Event:
        return import_catalog(caller, specs, remove_missing=remove_missing, seen=form.cleaned_data["seen"])

    if event := attempt(request, viewer, form, confirm):
        messages.success(request, event.sentence)
        return redirect("catalog", campaign_id)
    changes = compare([entry.spec for entry in catalog(viewer)], specs, remove_missing=remove_missing)
    labels = SpecForm()
    context = {
        "upload": kept,
        "changes": changes,
        "changed": [(change.after, labels.describe(change)) for change in changes.changed],
        "remove_missing": remove_missing,
    }
    return page(request, "house/preview.html", context, form)
