"""Packs: YAML files of items, atlas entries and expeditions, which one Master exports and another installs."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property

from rules.text import fold_name
from rules.voyage.items import ItemSpec
from rules.world.atlas import NAMED_BY, Details, EntryKind
from rules.world.effects import Effect
from rules.world.expeditions import Expedition

FORMAT, VERSION = "fleet-voyage-pack", 1
MOST_MEGABYTES, MOST_STEPS = 5, 5000

# The key under which a file lists each kind of entry.
SECTIONS: Mapping[EntryKind, str] = {
    EntryKind.FACTION: "factions",
    EntryKind.PLACE: "places",
    EntryKind.PERSON: "people",
    EntryKind.NPC_FLEET: "npc_fleets",
    EntryKind.PAGE: "pages",
    EntryKind.MARK: "marks",
    EntryKind.TABLE: "tables",
    EntryKind.PROJECT: "projects",
}


@dataclass(frozen=True)
class PackEntry:
    kind: EntryKind
    name: str
    details: Details | None = None
    text: str = ""
    masters_text: str = ""
    # Everyone knows it once the pack is installed.
    public: bool = False
    # The name of the faction that holds a place.
    faction: str = ""


@dataclass(frozen=True)
class Pack:
    name: str
    language: str
    description: str = ""
    items: tuple[ItemSpec, ...] = ()
    # The names of the items that stay out of a campaign's catalogue, which every player reads.
    secret_items: tuple[str, ...] = ()
    entries: tuple[PackEntry, ...] = ()
    # With the encounters, which are those that have `rows`.
    expeditions: tuple[Expedition, ...] = ()

    @cached_property
    def _entries(self) -> dict[tuple[EntryKind, str], PackEntry]:
        return {(entry.kind, fold_name(entry.name)): entry for entry in self.entries}

    def entry(self, name: str, *kinds: EntryKind) -> PackEntry | None:
        key = fold_name(name)
        return next((self._entries[kind, key] for kind in kinds if (kind, key) in self._entries), None)

    def entry_of(self, effect: Effect) -> PackEntry | None:
        return self.entry(effect.name, *NAMED_BY.get(effect.kind, ()))
