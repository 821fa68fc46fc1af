"""Importing a catalogue from a file, with a preview; voiding an import; and exporting the catalogue."""

from collections.abc import Sequence
from dataclasses import asdict, dataclass, fields
from typing import Any, Literal

from django import forms
from django.contrib import messages
from django.db import transaction
from django.db.models import Q, QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.translation import get_language, gettext_lazy
from django.utils.translation import gettext as _
from rest_framework.serializers import BooleanField, CharField, IntegerField, ListField, ValidationError

from campaign.members import private_to
from campaign.models import Campaign, Event, Member, Void
from campaign.visibility import events
from campaign.writing import Turn, nothing_changed, require_master, require_unchanged
from fleet.catalog import (
    CATALOG_CHANGES,
    IMPORT_VOIDED,
    IMPORTED,
    add_entries,
    catalog_history,
    entries_of,
    is_voidable,
    require_room,
    require_valid,
)
from fleet.catalog_files import CONTENT_TYPES, read_catalog_file, write_catalog
from fleet.catalog_files.cells import excerpt
from fleet.catalog_index import SEARCH_COLUMNS
from fleet.forms import SpecForm
from fleet.models import SPEC_FIELDS, CatalogEntry, CatalogUpload
from fleet.moves import catalog
from fleet.shapes import SpecSerializer
from rules import Refusal
from rules.limits import CATALOG_BYTES
from rules.stored import restore
from rules.text import fold_name
from rules.voyage.items import ALL_COLUMNS, CatalogChanges, CatalogFile, ItemSpec, compare
from web.api.fields import Extended, File, Input, Output, Prose, SeenVersion
from web.api.operations import preview, read, subject
from web.asks import Reason, Seen
from web.forms import Form, TextField
from web.moves import MoveForm, move
from web.pages import first_or_404, page, posted, submit, viewer_in


def catalog_imports(viewer: Member) -> QuerySet[Event]:
    return events(viewer).filter(kind=IMPORTED.name)


def uploads(viewer: Member) -> QuerySet[CatalogUpload]:
    return CatalogUpload.objects.filter(private_to(viewer, "member"))


def keep_upload(member: Member, file_name: str, data: bytes | str) -> CatalogUpload:
    """Read a file or pasted text, and store it for a preview in place of the member's last. It takes no lock."""
    require_master(Turn(member.campaign, member))
    file = read_catalog_file(data)
    _require_items(file.specs)
    with transaction.atomic():
        CatalogUpload.objects.filter(member=member).delete()
        return CatalogUpload.objects.create(
            member=member,
            file_name=excerpt(file_name),
            stored_specs=[asdict(spec) for spec in file.specs],
            columns=file.columns,
            skipped_columns=file.skipped_columns,
        )


def _without_defaults(spec: ItemSpec) -> dict[str, Any]:
    """Return the fields that differ from their defaults, since one event may hold thousands of entries."""
    return {part.name: value for part in fields(spec) if (value := getattr(spec, part.name)) != part.default}


def apply_changes(turn: Turn, changes: CatalogChanges) -> dict[str, Any]:
    """Store the changes, and return the names of the added, changed and removed entries."""
    ids = dict(entries_of(turn).values_list("name", "pk"))
    require_room(len(ids) + len(changes.added) - len(changes.removed))
    entries_of(turn).filter(pk__in=[ids[spec.name] for spec in changes.removed]).delete()
    # This is an upsert, because `bulk_update` takes quadratic time.
    CatalogEntry.objects.bulk_create(
        (
            CatalogEntry(pk=ids[each.before.name], campaign=turn.campaign, **CatalogEntry.columns_for(each.after))
            for each in changes.changed
        ),
        update_conflicts=True,
        unique_fields=["id"],
        update_fields=[*SPEC_FIELDS, *SEARCH_COLUMNS],
    )
    add_entries(turn, changes.added)
    return {
        "added": [spec.name for spec in changes.added],
        "changed": [change.after.name for change in changes.changed],
        "removed": [spec.name for spec in changes.removed],
    }


def _require_items(specs: Sequence[ItemSpec]) -> None:
    if not specs:
        raise Refusal("no_items", _("The file has a header, but no items."))


@dataclass(frozen=True)
class ImportVoid:
    changes: CatalogChanges
    # The names of the entries that were changed again after the import, and so stay as they are.
    staying: list[str]


def preview_import_void(viewer: Member, imported: Event) -> ImportVoid:
    require_master(Turn(viewer.campaign, viewer))
    if hasattr(imported, "void"):
        raise Refusal("cannot_void", _("That import has been voided already."))
    if not is_voidable(imported):
        raise Refusal("cannot_void", _("That import kept no record of the entries as they were."))
    later = catalog_history(viewer).filter(number__gt=imported.number, void=None).exclude(kind=IMPORT_VOIDED.name)
    built_on = {fold_name(name) for event in later for name in _names_in(event)}
    undone = {fold_name(name) for name in _names_in(imported)} - built_on
    current = [entry.spec for entry in catalog(viewer)]
    wanted = [spec for spec in current if fold_name(spec.name) not in undone]
    wanted += [restore(ItemSpec, old) for old in imported.data["before"] if fold_name(old["name"]) in undone]
    staying = [name for name in _names_in(imported) if fold_name(name) in built_on]
    return ImportVoid(compare(current, wanted, remove_missing=True), staying)


def _names_in(event: Event) -> list[str]:
    """Return the names of the entries that an event changed. A renamed entry counts under both names."""
    if event.kind == IMPORTED.name:
        return [name for part in ("added", "changed", "removed") for name in event.data[part]]
    return [event.data["name"], *event.data.get("changes", {}).get("name", ())]


_IMPORT = {"file": "bmFtZSxraW5kLHByaWNlCkNvbXBhc3MsZXF1aXBtZW50LDgK"}


class CatalogImportSerializer(Input):
    file = File("A CSV, TSV or xlsx file of up to 5 MB", required=False)
    text = Prose(help_text="Instead of `file`: a table as CSV, TSV, Markdown or PukiWiki.")
    remove_missing = BooleanField(default=False, help_text="Also remove the entries that the file does not name.")
    seen = SeenVersion()

    def validate(self, fields: dict[str, Any]) -> dict[str, Any]:
        given = [fields.pop(name) for name in ("file", "text") if name in fields]
        if len(given) != 1:
            raise ValidationError(_("Give either file or text."), "file_or_text")
        # Reading a file is work, so it is done only for a Master.
        require_master(Turn(self.context["viewer"].campaign, self.context["viewer"]))
        return {"file": read_catalog_file(given[0]), **fields}


@move("campaigns/{campaign_id}/catalog/import", body=CatalogImportSerializer, example=_IMPORT)
def import_catalog(turn: Turn, file: CatalogFile, *, remove_missing: bool = False, seen: Seen = None) -> Event:
    """Import a catalogue file

    For a Master. New names are added, and known ones take the values of the columns that the table has. A bad table
    is refused whole, by row and column. The event's id is the `catalog_import_id` by which it can be voided.
    """
    require_master(turn)
    require_unchanged(turn, seen, Q(kind__in=CATALOG_CHANGES))
    _require_items(file.specs)
    require_valid(file.specs)
    changes = file.changes_to([entry.spec for entry in entries_of(turn)], remove_missing=remove_missing)
    if not changes:
        raise nothing_changed()
    before = [_without_defaults(spec) for spec in (*(change.before for change in changes.changed), *changes.removed)]
    return turn.record(IMPORTED, before=before, **apply_changes(turn, changes))


@move("catalog-imports/{catalog_import_id}/void", body="CatalogImportVoid", example={"reason": "The wrong file."})
def void_catalog_import(turn: Turn, imported: Event, reason: Reason, *, seen: Seen = None) -> Event:
    """Take an import back

    For a Master. Entries that have been changed again since stay as they are, and so do the items that fleets hold.
    """
    void = preview_import_void(turn.actor, imported)
    require_unchanged(turn, seen, Q(kind__in=CATALOG_CHANGES))
    if not void.changes:
        raise Refusal("cannot_void", _("Everything that this import did has been changed since."))
    names = apply_changes(turn, void.changes)
    event = turn.record(IMPORT_VOIDED, cause=imported, reason=reason, staying=void.staying, **names)
    Void.objects.create(campaign=turn.campaign, event=imported, by=event)
    return event


subject("catalog_import_id", Event, catalog_imports)


class SpecChangeSerializer(Output):
    before = SpecSerializer()
    after = SpecSerializer()


class _CatalogChanges(Output):
    added = SpecSerializer(many=True)
    changed = SpecChangeSerializer(many=True)
    removed = SpecSerializer(many=True)
    unchanged = IntegerField()
    version = IntegerField()


class CatalogImportPreviewSerializer(_CatalogChanges):
    columns = ListField(child=CharField(), help_text="The fields that were read. Known entries keep their others.")
    skipped_columns = ListField(child=CharField(), help_text="The headings that are not known.")


class CatalogImportVoidPreviewSerializer(_CatalogChanges):
    staying = ListField(child=CharField(), help_text="The names of the entries that have been changed again since.")


@preview(
    "campaigns/{campaign_id}/catalog/import/preview",
    CatalogImportSerializer,
    CatalogImportPreviewSerializer,
    example=_IMPORT,
)
def preview_catalog_import(viewer: Member, campaign: Campaign, file: CatalogFile, **options: Any) -> Extended:
    """What an import would change"""
    changes = file.changes_to([entry.spec for entry in catalog(viewer)], remove_missing=options["remove_missing"])
    return Extended(changes, columns=file.columns, skipped_columns=file.skipped_columns, version=campaign.event_count)


@preview("catalog-imports/{catalog_import_id}/void/preview", None, CatalogImportVoidPreviewSerializer, example={})
def preview_catalog_import_void(viewer: Member, imported: Event) -> Extended:
    """What voiding an import would change"""
    void = preview_import_void(viewer, imported)
    return Extended(void.changes, staying=void.staying, version=viewer.campaign.event_count)


@read("campaigns/{campaign_id}/catalog.csv", None, media_type="text/csv")
def export_catalog_csv(viewer: Member, campaign: Campaign) -> HttpResponse:
    """The catalogue as CSV, in UTF-8"""
    return _export(viewer, "csv")


@read("campaigns/{campaign_id}/catalog.tsv", None, media_type="text/tab-separated-values")
def export_catalog_tsv(viewer: Member, campaign: Campaign) -> HttpResponse:
    """The catalogue as TSV, in UTF-16"""
    return _export(viewer, "tsv")


@read("campaigns/{campaign_id}/catalog.xlsx", None, media_type=CONTENT_TYPES["xlsx"])
def export_catalog_xlsx(viewer: Member, campaign: Campaign) -> HttpResponse:
    """The catalogue as a workbook"""
    return _export(viewer, "xlsx")


def _export(viewer: Member, kind: Literal["csv", "tsv", "xlsx"]) -> HttpResponse:
    specs = [entry.spec for entry in catalog(viewer)]
    return HttpResponse(write_catalog(specs, kind, get_language() or "ja"), CONTENT_TYPES[kind])


class UploadForm(Form):
    file = forms.FileField(
        label=gettext_lazy("A CSV, TSV or xlsx file"),
        required=False,
        allow_empty_file=True,
        widget=forms.FileInput({"accept": ".csv,.tsv,.txt,.xlsx"}),
        help_text=gettext_lazy("Up to 5 MB. It needs the columns name (名称), kind (種別) and price (価格)."),
    )
    text = TextField(
        label=gettext_lazy("Or paste a table"),
        rows=5,
        help_text=gettext_lazy("Cells copied from a spreadsheet, or a table in Markdown or PukiWiki, with its header."),
    )

    def clean(self) -> dict[str, Any]:
        if bool(self.cleaned_data.get("file")) == bool(self.cleaned_data.get("text")):
            raise forms.ValidationError(_("Choose a file or paste a table, but not both."))
        return self.cleaned_data


def download(request: HttpRequest, campaign_id: int, format: Literal["csv", "tsv", "xlsx"]) -> HttpResponse:
    response = _export(viewer_in(request, campaign_id), format)
    response["Content-Disposition"] = f'attachment; filename="catalog.{format}"'
    return response


def upload_page(request: HttpRequest, campaign_id: int) -> HttpResponse:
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


def preview_page(request: HttpRequest, campaign_id: int, upload_id: int) -> HttpResponse:
    viewer = viewer_in(request, campaign_id)
    kept = uploads(viewer).filter(pk=upload_id).first()
    if kept is None:
        messages.warning(request, _("That preview is no longer kept. Choose the file again."))
        return redirect("catalog_import", campaign_id)
    file, remove_missing = kept.file, "replace" in request.GET
    form = MoveForm(posted(request), viewer, makes=import_catalog, file=file, remove_missing=remove_missing)
    form.fields["seen"].required = True
    if event := submit(request, form):
        messages.success(request, event.sentence)
        return redirect("catalog", campaign_id)
    changes = file.changes_to([entry.spec for entry in catalog(viewer)], remove_missing=remove_missing)
    context = {
        "upload": kept,
        "remove_missing": remove_missing,
        "lacks_columns": len(file.columns) < len(ALL_COLUMNS) and len(file.specs) > len(changes.added),
    }
    return page(request, "house/preview.html", context | _changes_context(changes), form)


def void_page(request: HttpRequest, campaign_id: int, event_id: int) -> HttpResponse:
    viewer = viewer_in(request, campaign_id)
    imported = first_or_404(catalog_imports(viewer).filter(pk=event_id))
    form = MoveForm(posted(request), viewer, makes=void_catalog_import, imported=imported)
    form.fields["seen"].required = True
    if event := submit(request, form):
        messages.success(request, event.sentence)
        return redirect("catalog", campaign_id)
    context: dict[str, Any] = {"imported": imported}
    try:
        planned = preview_import_void(viewer, imported)
    except Refusal as obstacle:
        context["obstacle"] = obstacle
    else:
        context |= {"staying": planned.staying, **_changes_context(planned.changes)}
    return page(request, "house/void_import.html", context, form)


def _changes_context(changes: CatalogChanges) -> dict[str, Any]:
    """Return the context of `house/changes.html`."""
    labels = SpecForm()
    return {"changes": changes, "changed": [(change.after, labels.describe(change)) for change in changes.changed]}
