from typing import Any

from django.db.models import QuerySet
from rest_framework.serializers import BooleanField, DateTimeField, IntegerField, ListSerializer

from campaign.api import Count, Ids, Input, Output, Row, Search, TermField, act, listing, read, subject
from campaign.models import Campaign, Event, Member
from campaign.writing import Caller
from fleet.api.shapes import ItemSerializer, OrderLineSerializer, Quoted, QuoteSerializer
from fleet.models import Fleet, Item
from fleet.selectors.items import items
from market.models import Lot, MarketVisit
from market.selectors import bazaar
from market.selectors.trades import tradable
from market.selectors.visits import house_rules_for, open_visit, repair_quotes, sale_quotes
from market.services import shop, visits
from rules.voyage.moves import Move
from rules.voyage.prices import MOST_ITEMS_AT_ONCE
from rules.voyage.terms import Category, Kind

subject("lot_id", Lot, lambda viewer: bazaar.lots(viewer).select_related("item"))


class VisitSerializer(Output):
    """The market phase of one voyage."""

    id = IntegerField()
    fleet_id = IntegerField()
    bazaar_open = BooleanField(help_text="Only a voyage with a ruling may buy lots.")
    in_demand = TermField(Category, allow_null=True, help_text="What the price die named.")
    premium_percent = IntegerField(source="house_rules.premium_percent")
    opened_at = DateTimeField()


class MarketSerializer(Output):
    visit = VisitSerializer(allow_null=True, help_text="Null unless the fleet is at market.")
    assets = IntegerField()
    recruit_price = IntegerField()
    sale_quotes = QuoteSerializer(many=True, help_text="All that can be sold now, and what each would fetch.")
    repair_quotes = QuoteSerializer(many=True, help_text="Each disabled unit, and what its repair costs.")
    repair_bill = IntegerField(help_text="To repair them all.")
    tradable_item_ids = Ids()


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
    max_price = Count(source="most")


class SaleSerializer(Input):
    item_ids = Row.many(items, source="sold", required=True)


class LotPurchaseSerializer(Input):
    lot_id = Row(bazaar.lots, source="lot")


class PurchaseSerializer(Input):
    order = ListSerializer[Any](child=OrderLineSerializer(), max_length=MOST_ITEMS_AT_ONCE)
    quoted = Quoted()


class RecruitmentSerializer(Input):
    count = Count(required=True, min_value=1)
    quoted = Quoted()


@read("fleets/{fleet_id}/market", MarketSerializer)
def get_market(viewer: Member, fleet: Fleet) -> dict[str, Any]:
    """The prices that a fleet gets and pays now

    It answers in every phase. Read `repair_bill` before spending: what is not repaired is scrapped.
    """
    visit, wrecks = open_visit(fleet), repair_quotes(fleet)
    return {
        "visit": visit,
        "assets": fleet.assets,
        "recruit_price": house_rules_for(fleet).recruit_price,
        "sale_quotes": sale_quotes(visit) if visit else [],
        "repair_quotes": wrecks,
        "repair_bill": sum(wreck.price for wreck in wrecks),
        "tradable_item_ids": [item.pk for item in tradable(fleet)],
    }


@act("fleets/{fleet_id}/sales", SaleSerializer, Move.SELL, example={"item_ids": [12, 15]})
def sell_items(caller: Caller, fleet: Fleet, sold: list[Item]) -> Event:
    """Sell items at their quotes

    A find goes to the World Bazaar. Anything else leaves the game.
    """
    return visits.sell(caller, fleet, sold)


@act(
    "fleets/{fleet_id}/purchases",
    PurchaseSerializer,
    Move.SHOP,
    example={"order": [{"catalog_entry_id": 1, "count": 2}]},
)
def buy_from_catalog(caller: Caller, fleet: Fleet, **fields: Any) -> Event:
    """Buy from the catalogue, in port or at market"""
    return shop.buy_from_catalog(caller, fleet, **fields)


@act("fleets/{fleet_id}/recruitments", RecruitmentSerializer, Move.RECRUIT, example={"count": 5})
def recruit(caller: Caller, fleet: Fleet, **fields: Any) -> Event:
    """Recruit people, in port or at market"""
    return shop.recruit(caller, fleet, **fields)


@act("fleets/{fleet_id}/lot-purchases", LotPurchaseSerializer, Move.BUY_LOT, example={"lot_id": 3})
def buy_lot(caller: Caller, fleet: Fleet, lot: Lot) -> Event:
    """Buy from the World Bazaar

    The first buyer gets it; any other is refused with `lot_taken`.
    """
    return visits.buy_from_bazaar(caller, fleet, lot)


@listing("campaigns/{campaign_id}/lots", LotSerializer, LotFilterSerializer)
def list_lots(viewer: Member, campaign: Campaign, q: str = "", **filters: Any) -> QuerySet[Lot]:
    """What is for sale in the World Bazaar"""
    return bazaar.matching_lots(viewer, bazaar.Search(q, **filters))


@read("lots/{lot_id}", LotSerializer)
def get_lot(viewer: Member, lot: Lot) -> Lot:
    """A lot, sold or not"""
    return lot


@listing("campaigns/{campaign_id}/price-dice", VisitSerializer)
def list_price_dice(viewer: Member, campaign: Campaign) -> QuerySet[MarketVisit]:
    """The market visits at which the price die was rolled"""
    return bazaar.price_dice(viewer)
