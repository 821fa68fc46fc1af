"""The catalogue is a list of patterns. Whatever was made from one keeps its own copy, so nothing here touches play."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import asdict, fields
from typing import Any

from django.db import transaction
from django.db.models import Q, QuerySet
from django.utils.translation import gettext as _

from campaign.models import Event, Member
from campaign.services.campaigns import require_master
from campaign.services.staleness import gone, nothing_changed, require_unchanged
from campaign.writing import Turn, write
from fleet.catalog_files import check_spec, read_catalog_file
from fleet.catalog_files.cells import excerpt
from fleet.events import catalog as events
from fleet.models import CatalogEntry
from fleet.models.uploads import CatalogUpload
from fleet.starter import starter_catalog
from rules import Refusal
from rules.limits import CATALOG_ROWS
from rules.text import fold_name
from rules.voyage.catalog_changes import CatalogChanges, CatalogFile, Change
from rules.voyage.items import ItemSpec
from rules.voyage.prices import require_few


def stock_starter_catalog(turn: Turn) -> None:
    _add(turn, starter_catalog(turn.campaign.language))


@write
def add_entry(turn: Turn, spec: ItemSpec) -> Event:
    require_master(turn)
    others = list(_entries(turn).values_list("name", flat=True))
    _require_valid([spec], beside=others)
    _require_room(len(others) + 1)
    entry = CatalogEntry.objects.create(campaign=turn.campaign, **asdict(spec))
    return turn.record(events.ENTRY_ADDED, catalog_entry_id=entry.pk, name=spec.name, spec=asdict(spec))


@write
def change_entry(turn: Turn, entry: CatalogEntry, spec: ItemSpec, *, seen: int | None = None) -> Event:
    require_master(turn)
    imports = Q(kind__in=[events.IMPORTED.name, events.IMPORT_VOIDED.name])
    about_it = Q(kind=events.ENTRY_CHANGED.name, data__catalog_entry_id=entry.pk) | imports
    require_unchanged(turn, seen, about_it)
    _require_valid([spec], beside=list(_entries(turn).exclude(pk=entry.pk).values_list("name", flat=True)))
    changes = Change(entry.spec, spec).differences
    if not changes:
        raise nothing_changed()
    _entries(turn).filter(pk=entry.pk).update(**asdict(spec))
    return turn.record(events.ENTRY_CHANGED, catalog_entry_id=entry.pk, name=spec.name, changes=changes)


@write
def remove_entry(turn: Turn, entry_id: int) -> Event:
    """It takes an id, so that a repeat of the request still makes sense once the row is gone."""
    require_master(turn)
    entry = _entries(turn).filter(pk=entry_id).first()
    if entry is None:
        raise gone()
    entry.delete()
    return turn.record(events.ENTRY_REMOVED, catalog_entry_id=entry_id, name=entry.name, spec=asdict(entry.spec))


def keep_upload(member: Member, file_name: str, data: bytes | str) -> CatalogUpload:
    """Read a file, or pasted text, for a preview. It takes no lock, and replaces the member's earlier upload."""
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


@write
def import_catalog(turn: Turn, file: CatalogFile, *, remove_missing: bool = False, seen: int | None = None) -> Event:
    """Add the new names and update the known ones. `seen` is the campaign's `event_count` at the preview."""
    require_master(turn)
    require_unchanged(turn, seen, Q(kind__in=[kind.name for kind in events.CATALOG_CHANGES]))
    _require_items(file.specs)
    _require_valid(file.specs)
    changes = file.changes_to([entry.spec for entry in _entries(turn)], remove_missing=remove_missing)
    if not changes:
        raise nothing_changed()
    before = [_without_defaults(spec) for spec in (*(change.before for change in changes.changed), *changes.removed)]
    return turn.record(events.IMPORTED, before=before, **apply_changes(turn, changes))


def _without_defaults(spec: ItemSpec) -> dict[str, Any]:
    """An import's event may hold thousands of these, and most of their fields are 0."""
    return {part.name: value for part in fields(spec) if (value := getattr(spec, part.name)) != part.default}


def apply_changes(turn: Turn, changes: CatalogChanges) -> dict[str, Any]:
    """Store them, and return the names that an event records."""
    ids = dict(_entries(turn).values_list("name", "pk"))
    _require_room(len(ids) + len(changes.added) - len(changes.removed))
    _entries(turn).filter(pk__in=[ids[spec.name] for spec in changes.removed]).delete()
    # An upsert, because `bulk_update` takes quadratic time.
    CatalogEntry.objects.bulk_create(
        (
            CatalogEntry(pk=ids[each.before.name], campaign=turn.campaign, **asdict(each.after))
            for each in changes.changed
        ),
        update_conflicts=True,
        unique_fields=["id"],
        update_fields=[field.name for field in fields(ItemSpec)],
    )
    _add(turn, changes.added)
    return {
        "added": [spec.name for spec in changes.added],
        "changed": [change.after.name for change in changes.changed],
        "removed": [spec.name for spec in changes.removed],
    }


def spec_problems(spec: ItemSpec) -> list[Refusal]:
    """What is wrong with an item, in words that say which item."""
    message, name = "%(name)s: %(reason)s", excerpt(spec.name)
    return [
        Refusal(each.code, message, name=name, reason=each.message, column=each.details["column"])
        for each in check_spec(spec)
    ]


def _entries(turn: Turn) -> QuerySet[CatalogEntry]:
    return CatalogEntry.objects.filter(campaign=turn.campaign)


def _add(turn: Turn, specs: Sequence[ItemSpec]) -> None:
    CatalogEntry.objects.bulk_create(CatalogEntry(campaign=turn.campaign, **asdict(spec)) for spec in specs)


def require_sound(loot: Sequence[ItemSpec]) -> None:
    """For every item that a Master makes, whoever is to get it."""
    require_few(len(loot))
    if problems := [problem for spec in loot for problem in check_spec(spec)]:
        raise Refusal("bad_item", _("This item cannot be made."), problems=problems)


def _require_valid(specs: Sequence[ItemSpec], *, beside: Sequence[str] = ()) -> None:
    if problems := [problem for spec in specs for problem in spec_problems(spec)]:
        raise Refusal("bad_item", _("Please correct the following."), problems=problems)
    uses = Counter(map(fold_name, [*beside, *(spec.name for spec in specs)]))
    if taken := next((spec.name for spec in specs if uses[fold_name(spec.name)] > 1), None):
        message = _("Another entry is named “%(name)s”. Width, case and spaces do not tell names apart.")
        raise Refusal("name_taken", message, name=taken)


def _require_items(specs: Sequence[ItemSpec]) -> None:
    if not specs:
        raise Refusal("no_items", _("The file has a header, but no items."))


def _require_room(count: int) -> None:
    if count > CATALOG_ROWS:
        raise Refusal("catalog_full", _("A catalogue holds at most %(limit)s entries."), limit=f"{CATALOG_ROWS:,}")
