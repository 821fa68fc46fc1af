from typing import Any, Literal

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.http import content_disposition_header
from django.utils.translation import get_language
from django.utils.translation import gettext as _

from campaign.models import Event
from campaign.views.acting import attempt, only, page, posted, viewer_in
from campaign.writing import Caller
from fleet.catalog_files import CONTENT_TYPES, write_catalog
from fleet.forms.catalog import ImportForm, ImportVoidForm, SpecForm, UploadForm
from fleet.selectors.catalog import catalog_imports, uploads
from fleet.selectors.fleets import catalog
from fleet.services.catalog import import_catalog, keep_upload
from fleet.services.catalog_voids import preview_import_void, void_import
from rules import Refusal
from rules.limits import CATALOG_BYTES
from rules.voyage.catalog_changes import ALL_COLUMNS, CatalogChanges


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
            data = file.read(CATALOG_BYTES + 1) if file else form.cleaned_data["text"]
            kept = keep_upload(viewer, file.name if file else _("A pasted table"), data)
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
    file, remove_missing = kept.file, "replace" in request.GET
    form = ImportForm(posted(request))

    def confirm(caller: Caller) -> Event:
        return import_catalog(caller, file, remove_missing=remove_missing, seen=form.cleaned_data["seen"])

    if event := attempt(request, viewer, form, confirm):
        messages.success(request, event.sentence)
        return redirect("catalog", campaign_id)
    changes = file.changes_to([entry.spec for entry in catalog(viewer)], remove_missing=remove_missing)
    context = {
        "upload": kept,
        "remove_missing": remove_missing,
        "lacks_columns": len(file.columns) < len(ALL_COLUMNS) and len(file.specs) > len(changes.added),
    }
    return page(request, "house/preview.html", context | _shown(changes), form)


def void(request: HttpRequest, campaign_id: int, event_id: int) -> HttpResponse:
    viewer = viewer_in(request, campaign_id)
    imported = only(catalog_imports(viewer).filter(pk=event_id))
    form = ImportVoidForm(posted(request))
    if event := attempt(request, viewer, form, lambda caller: void_import(caller, imported, **form.cleaned_data)):
        messages.success(request, event.sentence)
        return redirect("catalog", campaign_id)
    context: dict[str, Any] = {"imported": imported}
    try:
        planned = preview_import_void(viewer, imported)
    except Refusal as obstacle:
        context["obstacle"] = obstacle
    else:
        context |= {"staying": planned.staying, **_shown(planned.changes)}
    return page(request, "house/void_import.html", context, form)


def _shown(changes: CatalogChanges) -> dict[str, Any]:
    """The context of `house/changes.html`."""
    labels = SpecForm()
    return {"changes": changes, "changed": [(change.after, labels.describe(change)) for change in changes.changed]}
