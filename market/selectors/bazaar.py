"""The World Bazaar and the price die's past. Every member sees all of both."""

from dataclasses import dataclass

from django.db.models import Count, Exists, OuterRef, Q, QuerySet
from django.utils.translation import gettext_noop

from campaign.models import Member
from fleet.models import Account, Fleet, LedgerEntry
from market.models import Lot, MarketVisit
from rules.i18n import Term
from rules.text import fold_loosely
from rules.voyage.terms import Category, Kind

PAGE_SIZE = 20


class Order(Term):
    NEWEST = "newest", gettext_noop("Newest first")
    OLDEST = "oldest", gettext_noop("Oldest first")
    CHEAPEST = "cheapest", gettext_noop("Cheapest first")
    DEAREST = "dearest", gettext_noop("Dearest first")


@dataclass(frozen=True)
class Search:
    words: str = ""
    kind: Kind | None = None
    category: Category | None = None
    most: int | None = None
    order: Order = Order.NEWEST


@dataclass(frozen=True)
class Listing:
    lot: Lot
    # From the finder to the seller.
    holders: list[Fleet]


@dataclass(frozen=True)
class Shelf:
    """A page of lots. It is found from a lot, so sales shift no page and the last costs what the first does."""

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


def shelf(viewer: Member, search: Search, *, after: int | None = None, before: int | None = None) -> Shelf:
    """The lots that match: the first of them, or those just after or before a lot, which may have been sold."""
    mark_id = after or before
    mark = lots(viewer).filter(pk=mark_id).first() if mark_id else None
    backwards = mark is not None and not after
    descending = (search.order in (Order.NEWEST, Order.DEAREST)) != backwards
    by_price = search.order in (Order.CHEAPEST, Order.DEAREST)
    sign, past = ("-", "lt") if descending else ("", "gt")
    matching = matching_lots(viewer, search).order_by(*[f"{sign}price"] * by_price, f"{sign}pk")
    if mark:
        beyond = Q(**{f"pk__{past}": mark.pk})
        if by_price:
            beyond = Q(**{f"price__{past}": mark.price}) | Q(price=mark.price) & beyond
        matching = matching.filter(beyond)
    found = list(matching[: PAGE_SIZE + 1])
    if mark and not found:
        return shelf(viewer, search)
    listings, more = _with_holders(found[:PAGE_SIZE]), len(found) > PAGE_SIZE
    if backwards:
        return Shelf(listings[::-1], has_earlier=more, has_later=True)
    return Shelf(listings, has_earlier=mark is not None, has_later=more)


def price_dice(viewer: Member) -> QuerySet[MarketVisit]:
    """The visits at which the price die was rolled, newest first."""
    visits = MarketVisit.objects.filter(campaign=viewer.campaign_id, price_die__isnull=False, price_die__void=None)
    # A fleet that comes to market again on one voyage keeps its die.
    visits = visits.exclude(Exists(MarketVisit.objects.filter(price_die=OuterRef("price_die"), pk__lt=OuterRef("pk"))))
    return visits.select_related("fleet", "price_die__post").order_by("-pk")


def times_in_demand(viewer: Member) -> dict[Category, int]:
    counts = dict(price_dice(viewer).order_by().values_list("in_demand").annotate(Count("pk")))
    return {category: counts.get(category, 0) for category in Category}


def matching_lots(viewer: Member, search: Search) -> QuerySet[Lot]:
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
