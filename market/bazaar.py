"""Browsing the World Bazaar, an item's history and past rolls of the price die. Every member sees all of these."""

from dataclasses import dataclass
from typing import Any

from django import forms
from django.db.models import Count, Exists, OuterRef, Q, QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.translation import gettext_lazy as _
from django.utils.translation import gettext_noop
from rest_framework.serializers import BooleanField, DateTimeField, IntegerField

from campaign.models import Campaign, Member
from fleet.item_changes import changes_of, true_form_for
from fleet.ledger import ledger_page
from fleet.models import Account, Fleet, Item, LedgerEntry
from fleet.moves import items
from fleet.shapes import ItemSerializer
from market.models import Lot, MarketVisit
from market.visits import buying_fleet
from rules.i18n import Term
from rules.limits import LARGEST_NUMBER, NAME_CHARACTERS
from rules.text import fold_loosely
from rules.voyage.terms import Category, Kind
from web.api import fields
from web.api.fields import Input, Output, Search, TermField
from web.api.operations import listing, read, subject
from web.forms import Form, TermChoiceField
from web.pages import find, query_number, viewer_in

PAGE_SIZE = 20


class LotOrder(Term):
    NEWEST = "newest", gettext_noop("Newest first")
    OLDEST = "oldest", gettext_noop("Oldest first")
    CHEAPEST = "cheapest", gettext_noop("Cheapest first")
    DEAREST = "dearest", gettext_noop("Dearest first")


@dataclass(frozen=True)
class LotSearch:
    words: str = ""
    kind: Kind | None = None
    category: Category | None = None
    most: int | None = None
    order: LotOrder = LotOrder.NEWEST


@dataclass(frozen=True)
class Listing:
    lot: Lot
    # The fleets that have held the item, from the finder to the seller.
    holders: list[Fleet]


@dataclass(frozen=True)
class LotPage:
    """A page of lots. Pages are found from a lot and not by an offset, so a sale does not shift them."""

    listings: list[Listing]
    has_earlier: bool
    has_later: bool

    @property
    def first(self) -> int | None:
        return self.listings[0].lot.pk if self.listings else None

    @property
    def last(self) -> int | None:
        return self.listings[-1].lot.pk if self.listings else None


def lots(viewer: Member) -> QuerySet[Lot]:
    return Lot.objects.filter(campaign=viewer.campaign_id)


def open_lots(viewer: Member) -> QuerySet[Lot]:
    return lots(viewer).filter(taken=None).select_related("item", "seller").order_by("-pk")


def lot_page(viewer: Member, search: LotSearch, *, after: int | None = None, before: int | None = None) -> LotPage:
    """Return the first page of matching lots, or the page just after or before a lot, which may have been sold."""
    mark_id = after or before
    mark = lots(viewer).filter(pk=mark_id).first() if mark_id else None
    backwards = mark is not None and not after
    descending = (search.order in (LotOrder.NEWEST, LotOrder.DEAREST)) != backwards
    by_price = search.order in (LotOrder.CHEAPEST, LotOrder.DEAREST)
    sign, past = ("-", "lt") if descending else ("", "gt")
    matching = matching_lots(viewer, search).order_by(*[f"{sign}price"] * by_price, f"{sign}pk")
    if mark:
        beyond = Q(**{f"pk__{past}": mark.pk})
        if by_price:
            beyond = Q(**{f"price__{past}": mark.price}) | Q(price=mark.price) & beyond
        matching = matching.filter(beyond)
    found = list(matching[: PAGE_SIZE + 1])
    if mark and not found:
        return lot_page(viewer, search)
    listings, more = _with_holders(found[:PAGE_SIZE]), len(found) > PAGE_SIZE
    if backwards:
        return LotPage(listings[::-1], has_earlier=more, has_later=True)
    return LotPage(listings, has_earlier=mark is not None, has_later=more)


def price_dice(viewer: Member) -> QuerySet[MarketVisit]:
    """Return the visits at which the price die was rolled, newest first."""
    visits = MarketVisit.objects.filter(campaign=viewer.campaign_id, price_die__isnull=False, price_die__void=None)
    # A fleet that comes to market again on one voyage keeps its die.
    visits = visits.exclude(Exists(MarketVisit.objects.filter(price_die=OuterRef("price_die"), pk__lt=OuterRef("pk"))))
    return visits.select_related("fleet", "price_die__post").order_by("-pk")


def times_in_demand(viewer: Member) -> dict[Category, int]:
    counts = dict(price_dice(viewer).order_by().values_list("in_demand").annotate(Count("pk")))
    return {category: counts.get(category, 0) for category in Category}


def matching_lots(viewer: Member, search: LotSearch) -> QuerySet[Lot]:
    wanted = {"item__kind": search.kind, "item__category": search.category, "price__lte": search.most}
    words = [Q(search_text__contains=word) for word in set(fold_loosely(search.words).split())]
    return open_lots(viewer).filter(*words, **{name: value for name, value in wanted.items() if value is not None})


def _with_holders(found: list[Lot]) -> list[Listing]:
    listings = {lot.item_id: Listing(lot, []) for lot in found}
    arrivals = LedgerEntry.objects.filter(item__in=list(listings), account=Account.ITEM, amount__gt=0)
    for entry in arrivals.filter(reverses=None, reversals=None).select_related("fleet"):
        assert entry.item_id is not None
        listings[entry.item_id].holders.append(entry.fleet)
    return list(listings.values())


subject("lot_id", Lot, lambda viewer: lots(viewer).select_related("item"))


class VisitSerializer(Output):
    """The market phase of one voyage."""

    id = IntegerField()
    fleet_id = IntegerField()
    bazaar_open = BooleanField(help_text="Only a voyage with a ruling may buy lots.")
    in_demand = TermField(Category, allow_null=True, help_text="What the price die named.")
    premium_percent = IntegerField(source="house_rules.premium_percent")
    opened_at = DateTimeField()


class LotSerializer(Output):
    """One stay of a find in the World Bazaar."""

    id = IntegerField()
    item = ItemSerializer()
    price = IntegerField()
    seller_id = IntegerField(help_text="A fleet.")
    taken_event_id = IntegerField(source="taken_id", allow_null=True, help_text="Null while it is for sale.")


class LotFilterSerializer(Input):
    q = Search("Words of the name, the description or the place where it was found.")
    kind = TermField(Kind, required=False)
    category = TermField(Category, required=False)
    max_price = fields.Count(source="most")


@listing("campaigns/{campaign_id}/lots", LotSerializer, LotFilterSerializer)
def list_lots(viewer: Member, campaign: Campaign, q: str = "", **filters: Any) -> QuerySet[Lot]:
    """What is for sale in the World Bazaar"""
    return matching_lots(viewer, LotSearch(q, **filters))


@read("lots/{lot_id}", LotSerializer)
def get_lot(viewer: Member, lot: Lot) -> Lot:
    """A lot, sold or not"""
    return lot


@listing("campaigns/{campaign_id}/price-dice", VisitSerializer)
def list_price_dice(viewer: Member, campaign: Campaign) -> QuerySet[MarketVisit]:
    """The market visits at which the price die was rolled"""
    return price_dice(viewer)


class SearchForm(Form):
    words = forms.CharField(
        label=_("Name or description"), required=False, max_length=NAME_CHARACTERS, widget=forms.SearchInput
    )
    kind = TermChoiceField(Kind, label=_("Kind"), blank=_("Any"))
    category = TermChoiceField(Category, label=_("Price category"), blank=_("Any"))
    most = forms.IntegerField(label=_("Highest price"), required=False, min_value=0, max_value=LARGEST_NUMBER)
    order = TermChoiceField(
        [order for order in LotOrder if order is not LotOrder.NEWEST], label=_("Sort by"), blank=_("Newest first")
    )

    @property
    def search(self) -> LotSearch:
        """The search, made of the valid fields. An invalid field shows its error, and filters nothing."""
        self.is_valid()
        return LotSearch(**{name: value for name, value in self.cleaned_data.items() if value not in (None, "")})


def page_of(request: HttpRequest, newest_first: QuerySet[Any]) -> tuple[list[Any], int | None]:
    """Return the page of rows that `?before=` asks for, and the `before` of the next page if there is one."""
    before = query_number(request, "before")
    found = list((newest_first.filter(pk__lt=before) if before else newest_first)[: PAGE_SIZE + 1])
    return found[:PAGE_SIZE], found[-2].pk if len(found) > PAGE_SIZE else None


def price_dice_page(request: HttpRequest, campaign_id: int) -> HttpResponse:
    viewer = viewer_in(request, campaign_id)
    visits, older = page_of(request, price_dice(viewer))
    times = times_in_demand(viewer)
    context = {"visits": visits, "older": older, "times": times, "most": max(1, *times.values())}
    return render(request, "market/price_dice.html", context)


def item_page(request: HttpRequest, item_id: int) -> HttpResponse:
    viewer, found = find(request, Item, item_id, items)
    history = found.history.exclude(account=Account.ASSETS).select_related("fleet").order_by("-pk")
    context = {
        "item": found,
        "life": ledger_page(viewer, history, before=query_number(request, "before")),
        "lot": open_lots(viewer).filter(item=found).first(),
        "buyer": buying_fleet(viewer),
        "changes": changes_of(viewer, found),
        "true_form": true_form_for(viewer, found),
    }
    return render(request, "market/item.html", context)
