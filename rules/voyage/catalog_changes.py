"""What a list of items would do to a catalogue. Items are the same item when their names match."""

from collections.abc import Sequence
from dataclasses import dataclass, fields

from rules.text import fold_name
from rules.voyage.items import ItemSpec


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


def compare(current: Sequence[ItemSpec], incoming: Sequence[ItemSpec], *, remove_missing: bool) -> CatalogChanges:
    held = {fold_name(spec.name): spec for spec in current}
    new = {fold_name(spec.name): spec for spec in incoming}
    changed = [Change(held[key], spec) for key, spec in new.items() if key in held and held[key] != spec]
    removed = [spec for key, spec in held.items() if key not in new and remove_missing]
    added = [spec for key, spec in new.items() if key not in held]
    return CatalogChanges(added, changed, removed, unchanged=len(held) - len(changed) - len(removed))
