from dataclasses import dataclass

from campaign.models import Member
from fleet.models import Fleet, Item
from fleet.selectors.fleets import moves_of
from market.models import MarketVisit
from rules.voyage import prices
from rules.voyage.house import HouseRules
from rules.voyage.moves import Move


@dataclass(frozen=True)
class Quote:
    item: Item
    price: int

    @property
    def at_premium(self) -> bool:
        return self.price > self.item.price


def open_visit(fleet: Fleet) -> MarketVisit | None:
    return MarketVisit.objects.filter(fleet=fleet, is_open=True).first()


def house_rules_for(fleet: Fleet) -> HouseRules:
    visit = open_visit(fleet)
    return visit.house_rules if visit else fleet.campaign.house_rules


def buying_fleet(viewer: Member) -> Fleet | None:
    """The viewer's fleet, if it may buy from the World Bazaar now."""
    visits = MarketVisit.objects.filter(fleet__player=viewer, is_open=True, bazaar_open=True)
    visit = visits.select_related("fleet").first()
    return visit.fleet if visit and Move.BUY_LOT in moves_of(viewer, visit.fleet) else None


def quote(visit: MarketVisit, item: Item) -> Quote:
    house = visit.house_rules
    return Quote(
        item, prices.sale_price(item.spec, in_demand=visit.in_demand, first_hand=item.is_first_hand, house=house)
    )


def sale_quotes(visit: MarketVisit) -> list[Quote]:
    """What the fleet could sell, finds first."""
    items = visit.fleet.items.filter(disabled=False).order_by("purchasable", "pk")
    return [quote(visit, item) for item in items if item.pk != visit.fleet.flagship_id]


def repair_quotes(fleet: Fleet) -> list[Quote]:
    return [Quote(item, prices.repair_cost(item.spec)) for item in fleet.items.filter(disabled=True)]
