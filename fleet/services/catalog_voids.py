"""Voiding an import. Each entry goes back to what it was, unless a later change has built on it."""

from dataclasses import dataclass

from django.db.models import Q
from django.utils.translation import gettext as _

from campaign.models import Event, Member, Void
from campaign.services.campaigns import require_master
from campaign.services.staleness import require_unchanged
from campaign.writing import Turn, write
from fleet.events import catalog as events
from fleet.selectors.catalog import catalog_history, is_voidable
from fleet.selectors.fleets import catalog
from fleet.services.catalog import apply_changes
from rules import Refusal
from rules.stored import restore
from rules.text import fold_name
from rules.typed import required_reason
from rules.voyage.catalog_changes import CatalogChanges, compare
from rules.voyage.items import ItemSpec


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
    later = (
        catalog_history(viewer).filter(number__gt=imported.number, void=None).exclude(kind=events.IMPORT_VOIDED.name)
    )
    built_on = {fold_name(name) for event in later for name in _names_in(event)}
    undone = {fold_name(name) for name in _names_in(imported)} - built_on
    current = [entry.spec for entry in catalog(viewer)]
    wanted = [spec for spec in current if fold_name(spec.name) not in undone]
    wanted += [restore(ItemSpec, old) for old in imported.data["before"] if fold_name(old["name"]) in undone]
    staying = [name for name in _names_in(imported) if fold_name(name) in built_on]
    return ImportVoid(compare(current, wanted, remove_missing=True), staying)


@write
def void_import(turn: Turn, imported: Event, reason: str, *, seen: int | None = None) -> Event:
    """`seen` is the campaign's `event_count` at the preview."""
    void = preview_import_void(turn.actor, imported)
    require_unchanged(turn, seen, Q(kind__in=[kind.name for kind in events.CATALOG_CHANGES]))
    if not void.changes:
        raise Refusal("cannot_void", _("Everything that this import did has been changed since."))
    names = apply_changes(turn, void.changes)
    event = turn.record(
        events.IMPORT_VOIDED, cause=imported, reason=required_reason(reason), staying=void.staying, **names
    )
    Void.objects.create(campaign=turn.campaign, event=imported, by=event)
    return event


def _names_in(event: Event) -> list[str]:
    """The entries that a change of the catalogue touched. A renamed one counts under both of its names."""
    if event.kind == events.IMPORTED.name:
        return [name for part in ("added", "changed", "removed") for name in event.data[part]]
    return [event.data["name"], *event.data.get("changes", {}).get("name", ())]
