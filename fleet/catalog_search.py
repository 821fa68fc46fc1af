"""Finding entries of the catalogue by their words or their names, without loading the others."""

from collections.abc import Callable, Iterable
from functools import cached_property

from django.db.models import Case, F, Q, QuerySet, Value, When
from django.db.models.functions import StrIndex

from campaign.models import Member
from fleet.models import CatalogEntry
from fleet.moves import catalog
from rules.names import Names, loose_name
from rules.text import fold_name
from rules.voyage.items import ItemSpec
from rules.voyage.terms import Kind
from rules.world.item_lines import Catalog
from rules.world.npc_fleets import with_hulls


def entries_with(
    viewer: Member, words: str = "", *, kind: Kind | None = None, purchasable: bool | None = None
) -> QuerySet[CatalogEntry]:
    """Return the entries with every word in their name, description or traits, in any spelling."""
    filters = {name: value for name, value in {"kind": kind, "purchasable": purchasable}.items() if value is not None}
    return catalog(viewer).filter(*(Q(search_text__contains=loose_name(word)) for word in words.split()), **filters)


def in_order_of(kinds: Iterable[Kind], entries: QuerySet[CatalogEntry]) -> QuerySet[CatalogEntry]:
    """Sort entries by kind, and within a kind from the oldest."""
    return entries.order_by(Case(*(When(kind=kind, then=place) for place, kind in enumerate(kinds))), "pk")


def entries_named_in(viewer: Member, text: str) -> QuerySet[CatalogEntry]:
    """Return the entries whose names occur in the text, in any spelling."""
    position = StrIndex(Value(loose_name(text)), F("folded_name"))
    return catalog(viewer).alias(position=position).filter(position__gt=0)


def catalog_by_name(viewer: Member, text: str | None = None) -> dict[str, ItemSpec]:
    """Return by `fold_name` the entries that a text names, or with no text all of them."""
    entries = catalog(viewer) if text is None else entries_named_in(viewer, text)
    return {fold_name(entry.name): entry.spec for entry in entries}


def catalog_names(viewer: Member) -> list[str]:
    return list(catalog(viewer).values_list("name", flat=True))


class StoredCatalog(Catalog):
    """A campaign's catalogue and the classes of flagship, for lines of effects.

    It reads the names when a line first needs them, and an entry when a line names it.
    """

    def __init__(self, viewer: Member, entry_names: Callable[[], Iterable[str]]) -> None:
        super().__init__(with_hulls(Catalog()).specs, entry_names)
        self._viewer = viewer
        self._spellings: dict[str, Names[ItemSpec]] = {}

    @cached_property
    def _rows(self) -> list[tuple[str, str, int]]:
        return list(catalog(self._viewer).values_list("name", "folded_name", "pk"))

    @cached_property
    def _ids(self) -> dict[str, list[int]]:
        ids: dict[str, list[int]] = {}
        for _name, key, pk in self._rows:
            ids.setdefault(key, []).append(pk)
        return ids

    def names(self) -> list[str]:
        return [*(name for name, _key, _pk in self._rows), *super().names()]

    def named(self, typed: str) -> ItemSpec | None:
        key = loose_name(typed)
        if key not in self._ids:
            return super().named(typed)
        if key not in self._spellings:
            alike = catalog(self._viewer).filter(pk__in=self._ids[key])
            self._spellings[key] = Names((entry.name, entry.spec) for entry in alike)
        return self._spellings[key].only(typed) or super().named(typed)
