"""A campaign's catalogue of items. An item copies its entry when it is made, so no change here affects play."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import asdict
from typing import Annotated, Any

from django import forms
from django.contrib import messages
from django.core.paginator import Paginator
from django.db.models import Q, QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.urls import reverse
from django.utils.http import urlencode
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy, gettext_noop
from rest_framework.serializers import BooleanField, IntegerField

from administration.campaigns import ON_CAMPAIGN_CREATED
from campaign.kinds import EventData, EventKind, Undo, kind_names
from campaign.models import Campaign, Event, Member
from campaign.visibility import events
from campaign.writing import Turn, gone, nothing_changed, require_master, require_unchanged
from fleet.catalog_files import check_spec
from fleet.catalog_files.cells import excerpt
from fleet.catalog_search import entries_with, in_order_of
from fleet.forms import SpecMoveForm
from fleet.models import CatalogEntry
from fleet.moves import catalog
from fleet.shapes import SpecRevisionSerializer, SpecSerializer
from fleet.starter import starter_catalog
from rules import Refusal
from rules.limits import CATALOG_ROWS
from rules.text import fold_name
from rules.voyage.items import Change, ItemSpec
from rules.voyage.prices import require_item_limit
from rules.voyage.terms import Kind
from web.api.fields import Extended, Input, Output, Search, TermField
from web.api.operations import listing, read, subject
from web.asks import ApiOnly, Seen
from web.forms import Form, TermChoiceField
from web.moves import MoveForm, move
from web.pages import page, posted, posted_row, query_number, submit, viewer_in

ENTRIES_PER_PAGE = 100
RECENT_CHANGES = 20

ENTRY_ADDED = EventKind("catalog.entry_added", gettext_noop("%(name)s was added to the catalogue."), undo=Undo.STANDS)
ENTRY_CHANGED = EventKind(
    "catalog.entry_changed", gettext_noop("The catalogue's entry for %(name)s changed."), undo=Undo.STANDS
)
ENTRY_REMOVED = EventKind(
    "catalog.entry_removed", gettext_noop("%(name)s was removed from the catalogue."), undo=Undo.STANDS
)


def _counts(data: EventData) -> dict[str, int]:
    return {part: len(data[part]) for part in ("added", "changed", "removed")}


def _imported(data: EventData) -> str:
    return _("A catalogue was imported: %(added)s added, %(changed)s changed, %(removed)s removed.") % _counts(data)


# The void of a ruling never reaches an import. `void_catalog_import` takes one back.
IMPORTED = EventKind("catalog.imported", _imported, undo=Undo.STANDS)


def _import_voided(data: EventData) -> str:
    return _("An import was voided: %(added)s brought back, %(changed)s put back, %(removed)s removed.") % _counts(data)


IMPORT_VOIDED = EventKind("catalog.import_voided", _import_voided, undo=Undo.STANDS)
CATALOG_CHANGES = kind_names(ENTRY_ADDED, ENTRY_CHANGED, ENTRY_REMOVED, IMPORTED, IMPORT_VOIDED)


def search_catalog(
    viewer: Member, words: str = "", *, kind: Kind | None = None, purchasable: bool | None = None
) -> QuerySet[CatalogEntry]:
    """Return the entries with every word in their name, description or traits, by kind in the book's order."""
    return in_order_of(Kind, entries_with(viewer, words, kind=kind, purchasable=purchasable))


def catalog_history(viewer: Member) -> QuerySet[Event]:
    """Return the events that changed the catalogue, newest first."""
    return events(viewer).filter(kind__in=CATALOG_CHANGES).select_related("actor__user", "void").reverse()


def is_voidable(event: Event) -> bool:
    """Whether this is an import that can be voided. Those of release 0.2 and before did not record the old entries."""
    return event.kind == IMPORTED.name and "before" in event.data and not hasattr(event, "void")


def stock_starter_catalog(turn: Turn) -> None:
    add_entries(turn, starter_catalog(turn.campaign.language))


ON_CAMPAIGN_CREATED.append(stock_starter_catalog)


def spec_problems(spec: ItemSpec) -> list[Refusal]:
    """Return what is wrong with an item, in messages that name the item."""
    message, name = "%(name)s: %(reason)s", excerpt(spec.name)
    return [
        Refusal(each.code, message, name=name, reason=each.message, column=each.details["column"])
        for each in check_spec(spec)
    ]


def entries_of(turn: Turn) -> QuerySet[CatalogEntry]:
    return CatalogEntry.objects.filter(campaign=turn.campaign)


def add_entries(turn: Turn, specs: Sequence[ItemSpec]) -> None:
    CatalogEntry.objects.bulk_create(
        CatalogEntry(campaign=turn.campaign, **CatalogEntry.columns_for(spec)) for spec in specs
    )


def require_valid_loot(loot: Sequence[ItemSpec]) -> None:
    """Refuse the items that a Master makes for a fleet, if there are too many or one is invalid."""
    require_item_limit(len(loot))
    if problems := [problem for spec in loot for problem in check_spec(spec)]:
        raise Refusal("bad_item", _("This item cannot be made."), problems=problems)


def require_valid(specs: Sequence[ItemSpec], *, beside: Sequence[str] = ()) -> None:
    """Refuse invalid entries, and names that clash with each other or with those in `beside`."""
    if problems := [problem for spec in specs for problem in spec_problems(spec)]:
        raise Refusal("bad_item", _("Please correct the following."), problems=problems)
    uses = Counter(map(fold_name, [*beside, *(spec.name for spec in specs)]))
    if taken := next((spec.name for spec in specs if uses[fold_name(spec.name)] > 1), None):
        message = _("Another entry is named “%(name)s”. Width, case and spaces do not tell names apart.")
        raise Refusal("name_taken", message, name=taken)


def require_room(count: int) -> None:
    if count > CATALOG_ROWS:
        raise Refusal("catalog_full", _("A catalogue holds at most %(limit)s entries."), limit=f"{CATALOG_ROWS:,}")


_SPEC = {"name": "Lantern boat", "kind": "ship", "price": 12, "purchasable": True, "crew": 3, "wit": 1}


@move("campaigns/{campaign_id}/catalog-entries", body="NewCatalogEntry", example={"spec": _SPEC})
def add_catalog_entry(turn: Turn, spec: Annotated[ItemSpec, ApiOnly(make=SpecSerializer)]) -> Event:
    """Add to the catalogue

    For a Master. The new id is in `data.catalog_entry_id`.
    """
    require_master(turn)
    others = list(entries_of(turn).values_list("name", flat=True))
    require_valid([spec], beside=others)
    require_room(len(others) + 1)
    entry = CatalogEntry.objects.create(campaign=turn.campaign, **CatalogEntry.columns_for(spec))
    return turn.record(ENTRY_ADDED, catalog_entry_id=entry.pk, name=spec.name, spec=asdict(spec))


@move("catalog-entries/{catalog_entry_id}", method="PUT", body="CatalogEntryChange", example={"spec": _SPEC})
def change_catalog_entry(
    turn: Turn,
    entry: CatalogEntry,
    spec: Annotated[ItemSpec, ApiOnly(make=SpecRevisionSerializer)],
    *,
    seen: Seen = None,
) -> Event:
    """Change a catalogue entry

    For a Master. What `spec` leaves out stays. Items that were made from the entry stay as they are.
    """
    require_master(turn)
    imports = Q(kind__in=[IMPORTED.name, IMPORT_VOIDED.name])
    about_it = Q(kind=ENTRY_CHANGED.name, data__catalog_entry_id=entry.pk) | imports
    require_unchanged(turn, seen, about_it)
    require_valid([spec], beside=list(entries_of(turn).exclude(pk=entry.pk).values_list("name", flat=True)))
    changes = Change(entry.spec, spec).differences
    if not changes:
        raise nothing_changed()
    entries_of(turn).filter(pk=entry.pk).update(**CatalogEntry.columns_for(spec))
    return turn.record(ENTRY_CHANGED, catalog_entry_id=entry.pk, name=spec.name, changes=changes)


@move("catalog-entries/{catalog_entry_id}", method="DELETE")
def delete_catalog_entry(turn: Turn, entry: CatalogEntry) -> Event:
    """Remove a catalogue entry

    For a Master. Items that were made from it stay.
    """
    require_master(turn)
    event = turn.record(ENTRY_REMOVED, catalog_entry_id=entry.pk, name=entry.name, spec=asdict(entry.spec))
    entry.delete()
    return event


subject("catalog_entry_id", CatalogEntry, catalog)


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


@listing("campaigns/{campaign_id}/catalog-entries", CatalogEntrySerializer, CatalogFilterSerializer)
def list_catalog_entries(viewer: Member, campaign: Campaign, q: str = "", **filters: Any) -> QuerySet[CatalogEntry]:
    """The catalogue

    What is `purchasable` is for sale in the shop. A Master can give any entry as loot.
    """
    return entries_with(viewer, q, **filters)


@read("catalog-entries/{catalog_entry_id}", CatalogEntrySerializer)
def get_catalog_entry(viewer: Member, entry: CatalogEntry) -> CatalogEntry:
    """A catalogue entry"""
    return entry


class SearchForm(Form):
    q = forms.CharField(label=gettext_lazy("Name, description or bonus"), required=False, max_length=200)
    kind = TermChoiceField(Kind, label=gettext_lazy("Kind"), blank=gettext_lazy("Every kind"))
    source = forms.TypedChoiceField(
        label=gettext_lazy("How to get it"),
        choices=[("", gettext_lazy("Any way")), ("sale", gettext_lazy("On sale")), ("find", gettext_lazy("Find"))],
        coerce=lambda source: source == "sale",
        empty_value=None,
        required=False,
    )


def catalog_page(request: HttpRequest, campaign_id: int) -> HttpResponse:
    viewer = viewer_in(request, campaign_id)
    entry = posted_row(request, "remove", catalog(viewer)) if request.method == "POST" else None
    form = MoveForm(posted(request), viewer, makes=delete_catalog_entry, entry=entry)
    if event := submit(request, form):
        messages.success(request, event.sentence)
        return redirect("catalog", campaign_id)
    search = SearchForm(request.GET)
    search.is_valid()
    asked = search.cleaned_data
    entries = search_catalog(viewer, asked.get("q", ""), kind=asked.get("kind"), purchasable=asked.get("source"))
    context = {
        "search": search,
        "entries": Paginator(entries, ENTRIES_PER_PAGE).get_page(query_number(request, "page")),
        "history": [(event, is_voidable(event)) for event in catalog_history(viewer)[:RECENT_CHANGES]],
    }
    return page(request, "fleet/catalog.html", context, form)


def new_entry(request: HttpRequest, campaign_id: int) -> HttpResponse:
    viewer = viewer_in(request, campaign_id)
    initial: dict[str, Any] = {"kind": Kind.SHIP}
    if original := catalog(viewer).filter(pk=query_number(request, "copy") or 0).first():
        initial = asdict(original.spec) | {"name": _("%(name)s (copy)") % {"name": original.name}}
    form = SpecMoveForm(posted(request), viewer, makes=add_catalog_entry, initial=initial)
    if event := submit(request, form):
        return _show_saved(request, event)
    return page(request, "house/entry.html", {}, form)


def edit_entry(request: HttpRequest, campaign_id: int, entry_id: int) -> HttpResponse:
    viewer = viewer_in(request, campaign_id)
    found = catalog(viewer).filter(pk=entry_id)
    # What was typed for an entry that has since been removed comes back, ready to be saved as a new one.
    entry = found.first() if request.method == "POST" else get_object_or_404(found)
    initial = asdict(entry.spec) if entry else None
    form = SpecMoveForm(posted(request), viewer, makes=change_catalog_entry, initial=initial, entry=entry)
    if entry is None and form.is_valid():
        form.refusal = gone()
    elif event := submit(request, form):
        return _show_saved(request, event)
    return page(request, "house/entry.html", {"entry": entry}, form)


def _show_saved(request: HttpRequest, event: Event) -> HttpResponse:
    messages.success(request, event.sentence)
    return redirect(f"{reverse('catalog', args=[event.campaign_id])}?{urlencode({'q': event.data['name']})}")
