from collections.abc import Sequence
from typing import Any, Literal

from django.db.models import QuerySet
from django.http import HttpResponse
from django.utils.translation import get_language
from django.utils.translation import gettext as _
from rest_framework.serializers import BooleanField, CharField, IntegerField, ListField, ValidationError

from campaign.api import Extended, File, Input, Output, Prose, Search, Seen, TermField, act, ask, listing, read, subject
from campaign.api.shapes import ReasonSerializer
from campaign.models import Campaign, Event, Member
from campaign.services.campaigns import require_master
from campaign.writing import Caller, Turn
from fleet.api.shapes import SpecRevisionSerializer, SpecSerializer
from fleet.catalog_files import CONTENT_TYPES, read_catalog_file, write_catalog
from fleet.models import CatalogEntry
from fleet.selectors.catalog import catalog_imports, search_catalog
from fleet.selectors.fleets import catalog
from fleet.services import catalog as services
from fleet.services import catalog_voids
from rules.voyage.catalog_changes import CatalogFile, revised
from rules.voyage.items import ItemSpec
from rules.voyage.terms import Kind

subject("catalog_entry_id", CatalogEntry, catalog)
subject("catalog_import_id", Event, catalog_imports)

_SPEC = {"name": "Lantern boat", "kind": "ship", "price": 12, "purchasable": True, "crew": 3, "wit": 1}
_IMPORT = {"file": "bmFtZSxraW5kLHByaWNlCkNvbXBhc3MsZXF1aXBtZW50LDgK"}


class CatalogEntrySerializer(Output):
    id = IntegerField()
    spec = SpecSerializer()
    version = IntegerField(help_text="It also rises with the campaign's other events.")

    @classmethod
    def prepare(cls, viewer: Member, rows: Sequence[CatalogEntry]) -> list[Extended]:
        return [Extended(entry, version=viewer.campaign.event_count) for entry in rows]


class CatalogFilterSerializer(Input):
    q = Search("Words of the name, the description or the bonuses.")
    kind = TermField(Kind, required=False)
    purchasable = BooleanField(required=False)


class NewCatalogEntrySerializer(Input):
    spec = SpecSerializer()


class CatalogEntryChangeSerializer(Input):
    spec = SpecRevisionSerializer()
    seen = Seen()


class CatalogImportSerializer(Input):
    file = File("A CSV, TSV or xlsx file of up to 5 MB", required=False)
    text = Prose(help_text="Instead of `file`: a table as CSV, TSV, Markdown or PukiWiki.")
    remove_missing = BooleanField(default=False, help_text="Also remove the entries that the file does not name.")
    seen = Seen()

    def validate(self, fields: dict[str, Any]) -> dict[str, Any]:
        given = [fields.pop(name) for name in ("file", "text") if name in fields]
        if len(given) != 1:
            raise ValidationError(_("Give either file or text."), "file_or_text")
        return {"table": given[0], **fields}


class CatalogImportVoidSerializer(ReasonSerializer):
    seen = Seen()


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


@listing("campaigns/{campaign_id}/catalog-entries", CatalogEntrySerializer, CatalogFilterSerializer)
def list_catalog_entries(viewer: Member, campaign: Campaign, q: str = "", **filters: Any) -> QuerySet[CatalogEntry]:
    """The catalogue

    What is `purchasable` is for sale in the shop. A Master can give any entry as loot.
    """
    found = catalog(viewer).filter(**filters)
    return found.filter(pk__in=[entry.pk for entry in search_catalog(viewer, q, **filters)]) if q else found


@act("campaigns/{campaign_id}/catalog-entries", NewCatalogEntrySerializer, example={"spec": _SPEC})
def add_catalog_entry(caller: Caller, campaign: Campaign, spec: ItemSpec) -> Event:
    """Add to the catalogue

    For a Master. The new id is in `data.catalog_entry_id`.
    """
    return services.add_entry(caller, spec)


@read("catalog-entries/{catalog_entry_id}", CatalogEntrySerializer)
def get_catalog_entry(viewer: Member, entry: CatalogEntry) -> CatalogEntry:
    """A catalogue entry"""
    return entry


@act("catalog-entries/{catalog_entry_id}", CatalogEntryChangeSerializer, method="PUT", example={"spec": _SPEC})
def change_catalog_entry(caller: Caller, entry: CatalogEntry, spec: dict[str, Any], **fields: Any) -> Event:
    """Change a catalogue entry

    For a Master. What `spec` leaves out stays. Items that were made from the entry stay as they are.
    """
    return services.change_entry(caller, entry, revised(entry.spec, spec), **fields)


@act("catalog-entries/{catalog_entry_id}", method="DELETE")
def delete_catalog_entry(caller: Caller, entry: CatalogEntry) -> Event:
    """Remove a catalogue entry

    For a Master. Items that were made from it stay.
    """
    return services.remove_entry(caller, entry.pk)


@act("campaigns/{campaign_id}/catalog/import", CatalogImportSerializer, example=_IMPORT)
def import_catalog(caller: Caller, campaign: Campaign, table: bytes | str, **options: Any) -> Event:
    """Import a catalogue file

    For a Master. New names are added, and known ones take the values of the columns that the table has. A bad table
    is refused whole, by row and column. The event's id is the `catalog_import_id` by which it can be voided.
    """
    return services.import_catalog(caller, _read(caller.member, table), **options)


@ask(
    "campaigns/{campaign_id}/catalog/import/preview",
    CatalogImportSerializer,
    CatalogImportPreviewSerializer,
    example=_IMPORT,
)
def preview_catalog_import(viewer: Member, campaign: Campaign, table: bytes | str, **options: Any) -> Extended:
    """What an import would change"""
    file = _read(viewer, table)
    changes = file.changes_to([entry.spec for entry in catalog(viewer)], remove_missing=options["remove_missing"])
    return Extended(changes, columns=file.columns, skipped_columns=file.skipped_columns, version=campaign.event_count)


@act("catalog-imports/{catalog_import_id}/void", CatalogImportVoidSerializer, example={"reason": "The wrong file."})
def void_catalog_import(caller: Caller, imported: Event, **fields: Any) -> Event:
    """Take an import back

    For a Master. Entries that have been changed again since stay as they are, and so do the items that fleets hold.
    """
    return catalog_voids.void_import(caller, imported, **fields)


@ask("catalog-imports/{catalog_import_id}/void/preview", None, CatalogImportVoidPreviewSerializer, example={})
def preview_catalog_import_void(viewer: Member, imported: Event) -> Extended:
    """What voiding an import would change"""
    void = catalog_voids.preview_import_void(viewer, imported)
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


def _read(master: Member, table: bytes | str) -> CatalogFile:
    require_master(Turn(master.campaign, master))
    return read_catalog_file(table)


def _export(viewer: Member, kind: Literal["csv", "tsv", "xlsx"]) -> HttpResponse:
    specs = [entry.spec for entry in catalog(viewer)]
    return HttpResponse(write_catalog(specs, kind, get_language() or "ja"), CONTENT_TYPES[kind])
