"""What an item is, and what a list of items would change in a catalogue."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, fields, replace
from typing import Any

from rules.i18n import gettext as _
from rules.refusal import Refusal
from rules.text import fold_name
from rules.voyage.terms import UNITS, Category, Check, Kind, Stat, place_label


@dataclass(frozen=True)
class ItemSpec:
    """What an item is. The catalogue lists specs, and every owned item keeps a copy of its own."""

    name: str
    kind: Kind
    price: int
    purchasable: bool = True
    crew: int = 0
    slots: int = 0
    power: int = 0
    arms: int = 0
    culture: int = 0
    wit: int = 0
    craft: int = 0
    intel: int = 0
    category: Category | None = None
    description: str = ""
    # The book lets a piece say that its bonuses do not always apply.
    only_for: Check | None = None
    # A chart shifts the place roll or names a row of the place table, and is used up unless it is reusable.
    chart_shift: int = 0
    chart_place: int | None = None
    reusable: bool = False

    def bonus(self, stat: Stat) -> int:
        return int(getattr(self, stat))

    @property
    def required_crew(self) -> int:
        """How many people it needs. An individual on foot is a unit with a crew of one."""
        if self.kind is Kind.INDIVIDUAL:
            return 1
        return self.crew if self.kind in UNITS else 0

    @property
    def traits(self) -> list[str]:
        """Its numbers, as short phrases."""
        traits = [f"{stat.short}{self.bonus(stat):+}" for stat in Stat if self.bonus(stat)]
        if self.only_for:
            traits.append(_("%(check)s only") % {"check": self.only_for.short})
        if self.crew:
            traits.append(_("crew of %(crew)s") % {"crew": self.crew})
        if self.slots:
            traits.append(_("equipment slots %(slots)s") % {"slots": self.slots})
        if self.chart_shift:
            traits.append(_("place roll %(shift)s") % {"shift": f"{self.chart_shift:+}"})
        if self.chart_place is not None:
            traits.append(_("leads to: %(place)s") % {"place": place_label(self.chart_place)})
        if self.reusable:
            traits.append(_("reusable"))
        if self.category:
            traits.append(self.category.short)
        return traits


ALL_COLUMNS = tuple(part.name for part in fields(ItemSpec))


def is_on_sale(kind: Kind, price: int | None, said: bool | None) -> bool:
    """Whether an item can be bought: as the Master `said`, or else if it has a price and is not a treasure."""
    if said and price is None:
        raise Refusal("on_sale_without_price", _("An item that is on sale needs a price. Write 0 if it is free."))
    return (kind is not Kind.TREASURE and price is not None) if said is None else said


@dataclass(frozen=True)
class Change:
    before: ItemSpec
    after: ItemSpec

    @property
    def differences(self) -> dict[str, tuple[object, object]]:
        pairs = {name: (getattr(self.before, name), getattr(self.after, name)) for name in ALL_COLUMNS}
        return {name: pair for name, pair in pairs.items() if pair[0] != pair[1]}


@dataclass(frozen=True)
class CatalogChanges:
    added: list[ItemSpec]
    changed: list[Change]
    removed: list[ItemSpec]
    unchanged: int

    def __bool__(self) -> bool:
        return bool(self.added or self.changed or self.removed)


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
        merged = [self._merged(held.get(fold_name(spec.name)), spec) for spec in self.specs]
        return compare(current, merged, remove_missing=remove_missing)

    def _merged(self, old: ItemSpec | None, new: ItemSpec) -> ItemSpec:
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
