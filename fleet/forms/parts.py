"""Groups of fields that several forms share."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any

from django.forms import BooleanField, BoundField, CheckboxInput
from django.utils.translation import gettext as _

from campaign.forms import CountField, Form
from campaign.models import Member
from fleet.models import CatalogEntry, Fleet, Item
from fleet.selectors.fleets import roles_of
from rules.voyage.moves import Move, Phase, require_move
from rules.voyage.prices import MOST_ITEMS_AT_ONCE
from rules.voyage.terms import BASE_VALUES, Kind, Stat
from rules.wording import listed


def require_allowed(viewer: Member, fleet: Fleet, move: Move, phase: Phase | None = None) -> None:
    """Refuse as the service would, so that no one is asked about a move that is not theirs to make."""
    require_move(move, phase or fleet.phase, roles_of(viewer, fleet))


def spending(budget: str, cost: int) -> dict[str, str | int]:
    """The attributes of a count that spends from a budget. On Back, the browser must not fill in what was spent."""
    return {"data-budget": budget, "data-cost": cost, "autocomplete": "off"}


def confirmation(label: Any, *, required: bool = True) -> BooleanField:
    """A tick by which someone says that they mean it. The browser never ticks it for them."""
    return BooleanField(label=label, required=required, widget=CheckboxInput({"autocomplete": "off"}))


def offer_items(form: Form, name: str, shown: Iterable[Item], fleet: Fleet) -> None:
    """Show some items in a choice, but accept any of the campaign's: the service says what became of one."""
    form.limit(name, Item.objects.filter(campaign=fleet.campaign_id))
    labels = [
        (item.pk, f"{item.label}（{listed(item.spec.traits)}）" if item.spec.traits else item.label) for item in shown
    ]
    form.fields[name].widget.choices = [("", _("None")), *labels]


class PointsForm(Form):
    """A count of DSP for each base value."""

    def add_point_fields(self) -> None:
        for stat in BASE_VALUES:
            self.fields[stat] = CountField(label=stat.label)
            self.fields[stat].widget.attrs |= spending("dsp", 1)

    @property
    def point_fields(self) -> list[BoundField]:
        return [self[stat] for stat in BASE_VALUES]

    @property
    def points(self) -> dict[Stat, int]:
        return {stat: self.cleaned_data[stat] for stat in BASE_VALUES}


@dataclass(frozen=True)
class Shelf:
    entry: CatalogEntry
    field: BoundField

    @property
    def kind(self) -> Kind:
        return self.entry.kind


@dataclass(frozen=True)
class Aisle:
    kind: Kind
    shelves: list[Shelf]

    @property
    def is_ordered_from(self) -> bool:
        return any(shelf.field.value() for shelf in self.shelves)


class OrderForm(Form):
    """A count for each entry of the catalogue that is for sale."""

    def add_order_fields(self, entries: Iterable[CatalogEntry]) -> None:
        self.entries = {f"buy_{entry.pk}": entry for entry in entries if entry.purchasable}
        for name, entry in self.entries.items():
            self.fields[name] = CountField(label=entry.name, max_value=MOST_ITEMS_AT_ONCE)
            self.fields[name].widget.attrs |= spending("assets", entry.price)

    @property
    def shelves(self) -> list[Shelf]:
        return [Shelf(entry, self[name]) for name, entry in self.entries.items()]

    @property
    def aisles(self) -> list[Aisle]:
        """Ships first, since they are what most people come for."""
        shelves = self.shelves
        kinds = sorted(Kind, key=lambda kind: kind is not Kind.SHIP)
        aisles = [Aisle(kind, [shelf for shelf in shelves if shelf.kind is kind]) for kind in kinds]
        return [aisle for aisle in aisles if aisle.shelves]

    @property
    def price_list(self) -> str:
        """Sent back with the order, as the prices that the page showed."""
        return " ".join(f"{entry.pk}:{entry.price}" for entry in self.entries.values())

    @property
    def quoted(self) -> int | None:
        """The order's total on the page that it came from, counting entries that have been withdrawn since."""
        if "price_list" not in self.data:
            return None
        total = 0
        for entry_id, price in re.findall(r"([0-9]{1,18}):([0-9]{1,9})", self.data["price_list"]):
            typed = self.data.get(name := f"buy_{entry_id}", "")
            total += int(price) * self.cleaned_data.get(name, int(typed) if re.fullmatch("[0-9]{1,9}", typed) else 0)
        return total

    @property
    def order(self) -> list[tuple[CatalogEntry, int]]:
        return [(entry, self.cleaned_data[name]) for name, entry in self.entries.items() if self.cleaned_data[name]]
