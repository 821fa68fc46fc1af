"""Ordering from the catalogue, a page at a time. Founding a fleet and the shop share this form."""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property

from django import forms
from django.core.paginator import Page, Paginator
from django.db.models import Count, QuerySet
from django.forms import BoundField
from django.utils.translation import gettext_lazy

from campaign.models import Member
from fleet.catalog_search import entries_with, in_order_of
from fleet.forms import spending
from fleet.models import CatalogEntry
from rules.voyage.prices import MOST_ITEMS_AT_ONCE
from rules.voyage.terms import Kind
from web.forms import NOT_IN_DRAFT, CountField, Form, TermChoiceField

# All that the starter catalogue has on sale fits on one page.
LINES_PER_PAGE = 60
# Ships are first, since most people come for them.
_KINDS = sorted(Kind, key=lambda kind: kind is not Kind.SHIP)
_COUNT_FIELD = re.compile(r"buy_([0-9]{1,18})")


@dataclass(frozen=True)
class OrderLine:
    entry: CatalogEntry
    field: BoundField


@dataclass(frozen=True)
class OrderSection:
    """The page's lines for one kind of item. `total` counts the matches of that kind on every page."""

    kind: Kind
    total: int
    lines: list[OrderLine]

    @property
    def is_ordered_from(self) -> bool:
        return any(line.field.value() for line in self.lines)


class ShelfSearch(Form):
    """What narrows the lines of an order form. It is sent with the order, and is no part of it."""

    prefix = "shelf"
    words = forms.CharField(
        label=gettext_lazy("Name, description or bonus"),
        required=False,
        max_length=200,
        widget=forms.SearchInput({**NOT_IN_DRAFT, "enterkeyhint": "search"}),
    )
    kind = TermChoiceField(
        _KINDS, label=gettext_lazy("Kind"), blank=gettext_lazy("Every kind"), widget=forms.Select(NOT_IN_DRAFT)
    )

    def on_sale(self, viewer: Member) -> QuerySet[CatalogEntry]:
        """Return what is on sale and matches the valid fields."""
        self.is_valid()
        return entries_with(viewer, **self.cleaned_data, purchasable=True)


class OrderForm(Form):
    """A count for each entry on one page of what is for sale, and for each entry that is ordered from another page.

    Searching and paging send the whole form with the button `browse`, so that all that was typed comes back.
    """

    def add_order_fields(self, viewer: Member, counts: Mapping[str, int] | None = None) -> None:
        """Add the fields. A form that has not been sent starts with `counts`, which is by the entries' names."""
        self.search = ShelfSearch(self.data)
        self._matching = self.search.on_sale(viewer)
        number = self.data.get("browse") or self.data.get("shelf-page")
        pages = Paginator(in_order_of(_KINDS, self._matching), LINES_PER_PAGE)
        self.shelf_page: Page[CatalogEntry] = pages.get_page(number)
        on_sale, counts = entries_with(viewer, purchasable=True), counts or {}
        ordered = on_sale.filter(pk__in=self._ordered_ids) if self.is_bound else on_sale.filter(name__in=counts)
        entries = sorted({*self.shelf_page, *ordered}, key=lambda entry: entry.pk)
        self.entries = {f"buy_{entry.pk}": entry for entry in entries}
        for name, entry in self.entries.items():
            self.fields[name] = CountField(
                label=entry.name, max_value=MOST_ITEMS_AT_ONCE, initial=counts.get(entry.name)
            )
            self.fields[name].widget.attrs |= spending("assets", entry.price)

    @cached_property
    def _ordered_ids(self) -> set[int]:
        fields = filter(None, map(_COUNT_FIELD.fullmatch, self.data))
        return {int(field[1]) for field in fields if self.data[field[0]].strip("0 ")}

    @property
    def is_browsing(self) -> bool:
        """Whether the form was sent only to search or to turn the page."""
        return "browse" in self.data

    def browse(self) -> None:
        """Make the form ready to be drawn again. Its writer has not finished, so nothing is a mistake yet."""
        self.errors.clear()

    @property
    def has_search(self) -> bool:
        return self.shelf_page.has_other_pages() or self.search.has_changed()

    def _line(self, entry: CatalogEntry) -> OrderLine:
        return OrderLine(entry, self[f"buy_{entry.pk}"])

    @property
    def sections(self) -> list[OrderSection]:
        totals = dict(self._matching.order_by().values_list("kind").annotate(Count("pk")))
        lines = {kind: [self._line(entry) for entry in self.shelf_page if entry.kind is kind] for kind in _KINDS}
        return [OrderSection(kind, totals.get(kind, 0), lines[kind]) for kind in _KINDS if lines[kind]]

    @property
    def ordered_elsewhere(self) -> list[OrderLine]:
        """The lines that are ordered, and are not among this page's."""
        on_page = set(self.shelf_page)
        return [self._line(entry) for entry in self.entries.values() if entry not in on_page]

    @property
    def price_list(self) -> str:
        """The prices that the page shows, as the value of a hidden field that comes back with the order."""
        return " ".join(f"{entry.pk}:{entry.price}" for entry in self.entries.values())

    @property
    def _prices_shown(self) -> list[tuple[int, int]]:
        pairs = re.findall(r"([0-9]{1,18}):([0-9]{1,9})", self.data.get("price_list", ""))
        return [(int(entry_id), int(price)) for entry_id, price in pairs]

    @property
    def is_repriced(self) -> bool:
        """Whether an ordered entry has changed its price, or been withdrawn, since the last page showed it."""
        prices = {entry.pk: entry.price for entry in self.entries.values()}
        return any(prices.get(pk) != price for pk, price in self._prices_shown if pk in self._ordered_ids)

    @property
    def quoted(self) -> int | None:
        """The order's total at the prices that its page showed, including entries withdrawn since."""
        if "price_list" not in self.data:
            return None
        total = 0
        for entry_id, price in self._prices_shown:
            typed = self.data.get(name := f"buy_{entry_id}", "")
            total += price * self.cleaned_data.get(name, int(typed) if re.fullmatch("[0-9]{1,9}", typed) else 0)
        return total

    @property
    def order(self) -> list[tuple[CatalogEntry, int]]:
        return [(entry, self.cleaned_data[name]) for name, entry in self.entries.items() if self.cleaned_data[name]]
