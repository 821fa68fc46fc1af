from collections.abc import Sequence
from typing import Any, Literal

from django.db.models import QuerySet
from django.http import HttpResponse
from django.utils.translation import get_language
from rest_framework.serializers import BooleanField, IntegerField

from campaign.api import Extended, File, Input, Output, Search, Seen, TermField, act, ask, listing, read, subject
from campaign.models import Campaign, Event, Member
from campaign.services.campaigns import require_master
from campaign.writing import Caller, Turn
from fleet.api.shapes import SpecSerializer
from fleet.catalog_files import CONTENT_TYPES, read_catalog, write_catalog
from fleet.models import CatalogEntry
from fleet.selectors.catalog import search_catalog
from fleet.selectors.fleets import catalog
from fleet.services import catalog as services
from rules.voyage.catalog_changes import compare
from rules.voyage.items import ItemSpec
from rules.voyage.terms import Kind

subject("catalog_entry_id", CatalogEntry, catalog)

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


class CatalogEntryChangeSerializer(NewCatalogEntrySerializer):
    seen = Seen()


class CatalogImportSerializer(Input):
    file = File("A CSV, TSV or xlsx file of up to 5 MB")
    remove_missing = BooleanField(default=False, help_text="Also remove the entries that the file does not name.")
    seen = Seen()


class SpecChangeSerializer(Output):
    before = SpecSerializer()
    after = SpecSerializer()


class CatalogImportPreviewSerializer(Output):
    added = SpecSerializer(many=True)
    changed = SpecChangeSerializer(many=True)
    removed = SpecSerializer(many=True)
    unchanged = IntegerField()
    version = IntegerField()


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
def change_catalog_entry(caller: Caller, entry: CatalogEntry, **fields: Any) -> Event:
    """Replace a catalogue entry

    For a Master. Send the whole `spec`. Items that were made from the entry stay as they are.
    """
    return services.change_entry(caller, entry, **fields)


@act("catalog-entries/{catalog_entry_id}", method="DELETE")
def delete_catalog_entry(caller: Caller, entry: CatalogEntry) -> Event:
    """Remove a catalogue entry

    For a Master. Items that were made from it stay.
    """
    return services.remove_entry(caller, entry.pk)


@act("campaigns/{campaign_id}/catalog/import", CatalogImportSerializer, example=_IMPORT)
def import_catalog(caller: Caller, campaign: Campaign, file: bytes, **options: Any) -> Event:
    """Import a catalogue file

    For a Master. New names are added and known ones overwritten. A bad file is refused whole, by row and column.
    """
    return services.import_catalog(caller, _read(caller.member, file), **options)


@ask(
    "campaigns/{campaign_id}/catalog/import/preview",
    CatalogImportSerializer,
    CatalogImportPreviewSerializer,
    example=_IMPORT,
)
def preview_catalog_import(viewer: Member, campaign: Campaign, file: bytes, **options: Any) -> Extended:
    """What an import would change"""
    current = [entry.spec for entry in catalog(viewer)]
    changes = compare(current, _read(viewer, file), remove_missing=options["remove_missing"])
    return Extended(changes, version=viewer.campaign.event_count)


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


def _read(master: Member, file: bytes) -> list[ItemSpec]:
    require_master(Turn(master.campaign, master))
    return read_catalog(file)


def _export(viewer: Member, kind: Literal["csv", "tsv", "xlsx"]) -> HttpResponse:
    specs = [entry.spec for entry in catalog(viewer)]
    return HttpResponse(write_catalog(specs, kind, get_language() or "ja"), CONTENT_TYPES[kind])
