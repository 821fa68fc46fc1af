"""What a list of items would do to a catalogue. Items are the same item when their names match."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, fields, replace
from typing import Any

from rules.text import fold_name
from rules.voyage.items import ItemSpec
from rules.voyage.terms import Kind


@dataclass(frozen=True)
class Change:
    before: ItemSpec
    after: ItemSpec

    @property
    def differences(self) -> dict[str, tuple[object, object]]:
        pairs = {part.name: (getattr(self.before, part.name), getattr(self.after, part.name)) for part in _FIELDS}
        return {name: pair for name, pair in pairs.items() if pair[0] != pair[1]}


@dataclass(frozen=True)
class CatalogChanges:
    added: list[ItemSpec]
    changed: list[Change]
    removed: list[ItemSpec]
    unchanged: int

    def __bool__(self) -> bool:
        return bool(self.added or self.changed or self.removed)


_FIELDS = fields(ItemSpec)
ALL_COLUMNS = tuple(part.name for part in _FIELDS)


@dataclass(frozen=True)
class CatalogFile:
    specs: list[ItemSpec]
    # The fields that it has a column for.
    columns: Sequence[str] = ALL_COLUMNS
    # The headings of its other columns.
    skipped_columns: Sequence[str] = ()

    def changes_to(self, current: Sequence[ItemSpec], *, remove_missing: bool) -> CatalogChanges:
        """Return what importing the file would change. A known item keeps the values that have no column."""
        held = {fold_name(spec.name): spec for spec in current}
        merged = [self._over(held.get(fold_name(spec.name)), spec) for spec in self.specs]
        return compare(current, merged, remove_missing=remove_missing)

    def _over(self, old: ItemSpec | None, new: ItemSpec) -> ItemSpec:
        if old is None:
            return new
        # An item that has lost its price must not stay on sale for nothing.
        has_no_price = new.price == 0 and not new.purchasable
        return revised(old, {name: getattr(new, name) for name in (*self.columns, *["purchasable"] * has_no_price)})


def revised(spec: ItemSpec, changes: Mapping[str, Any]) -> ItemSpec:
    """Return the spec with `changes` applied. Chart values that contradict the changes are cleared."""
    ruled_out: dict[str, Any] = {}
    if changes.get("kind", spec.kind) is not Kind.CHART:
        ruled_out = {"chart_shift": 0, "chart_place": None, "reusable": False}
    elif changes.get("chart_shift"):
        ruled_out = {"chart_place": None}
    elif changes.get("chart_place") is not None:
        ruled_out = {"chart_shift": 0}
    return replace(spec, **{**ruled_out, **changes})


def compare(current: Sequence[ItemSpec], incoming: Sequence[ItemSpec], *, remove_missing: bool) -> CatalogChanges:
    held = {fold_name(spec.name): spec for spec in current}
    new = {fold_name(spec.name): spec for spec in incoming}
    changed = [Change(held[key], spec) for key, spec in new.items() if key in held and held[key] != spec]
    removed = [spec for key, spec in held.items() if key not in new and remove_missing]
    added = [spec for key, spec in new.items() if key not in held]
    return CatalogChanges(added, changed, removed, unchanged=len(held) - len(changed) - len(removed))
