"""A fleet's time at market: its prices, the price die, and repairs. The logbook opens and closes it."""

from collections.abc import Callable, Collection
from dataclasses import asdict, dataclass

from django.utils.translation import gettext as _

from campaign.dice import Rolled
from campaign.kinds import Drawn, EventData, EventKind, Reversal
from campaign.models import Event, Member
from campaign.writing import Turn
from fleet import ledger
from fleet.models import Account, Fleet, Item
from fleet.moves import log, moves_of
from market.models import MarketVisit
from rules.i18n import counted
from rules.voyage import prices
from rules.voyage.house import HouseRules
from rules.voyage.moves import Move
from rules.voyage.terms import Category


def _price_die(data: EventData) -> str:
    sentence = _(
        "At this voyage's market, %(category)s sell at %(percent)s%% of their price, "
        "but only those that %(fleet)s found itself."
    )
    return sentence % {**data, "category": Category(data["category"]).label}


# A void of the end of play leaves the die alone: play may end again, and the same die then holds.
PRICE_DIE_ROLLED = EventKind(
    "market.price_die_rolled",
    _price_die,
    "cards/price_die.html",
    undo=Reversal(follows_its_cause=False),
    drawn=Drawn.QUIET,
)


def _repaired(data: EventData) -> str:
    repaired = _("Repaired %(items)s for %(total)s.") % {"items": counted(data["repaired"]), "total": data["total"]}
    scrapped = _("Scrapped %(items)s.") % {"items": counted(data["scrapped"])}
    return " ".join([repaired] * bool(data["repaired"]) + [scrapped] * bool(data["scrapped"]))


REPAIRED = EventKind("market.repaired", _repaired, undo=Reversal(is_exchange=True))


def naming_items(sentence: str) -> Callable[[EventData], str]:
    """Make an event's sentence from a message in which `items` is a list of names, shown with their counts."""
    return lambda data: _(sentence) % {**data, "items": counted(data["items"])}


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
    """Return the viewer's fleet, if it may buy from the World Bazaar now."""
    visits = MarketVisit.objects.filter(fleet__player=viewer, is_open=True, bazaar_open=True)
    visit = visits.select_related("fleet").first()
    return visit.fleet if visit and Move.BUY_LOT in moves_of(viewer, visit.fleet) else None


def quote(visit: MarketVisit, item: Item) -> Quote:
    house = visit.house_rules
    return Quote(
        item, prices.sale_price(item.spec, in_demand=visit.in_demand, first_hand=item.is_first_hand, house=house)
    )


def sale_quotes(visit: MarketVisit) -> list[Quote]:
    """Return a quote for each item that the fleet could sell, finds first."""
    items = visit.fleet.items.filter(disabled=False).order_by("purchasable", "pk")
    return [quote(visit, item) for item in items if item.pk != visit.fleet.flagship_id]


def repair_quotes(fleet: Fleet) -> list[Quote]:
    return [Quote(item, prices.repair_cost(item.spec)) for item in fleet.items.filter(disabled=True)]


def begin_visit(fleet: Fleet, house: HouseRules, *, bazaar_open: bool) -> MarketVisit:
    return MarketVisit.objects.create(
        campaign_id=fleet.campaign_id, fleet=fleet, settings=asdict(house), bazaar_open=bazaar_open
    )


def end_visit(fleet: Fleet) -> None:
    MarketVisit.objects.filter(fleet=fleet, is_open=True).update(is_open=False)


def resume_visit(fleet: Fleet) -> None:
    visit = MarketVisit.objects.filter(fleet=fleet).latest("pk")
    visit.is_open = True
    visit.save(update_fields=["is_open"])


def keep_price_die(visit: MarketVisit, thread_id: int) -> bool:
    """Reuse the price die of an earlier visit in this thread, and return whether there was one.

    The die is rolled once a voyage, even if a void makes the fleet come to market again.
    """
    earlier = MarketVisit.objects.filter(fleet=visit.fleet_id, price_die__post__thread=thread_id).last()
    if earlier:
        visit.price_die_id, visit.in_demand = earlier.price_die_id, earlier.in_demand
        visit.save(update_fields=["in_demand", "price_die"])
    return earlier is not None


def set_demand(turn: Turn, fleet: Fleet, rolled: Rolled) -> Event:
    visit = visit_of(fleet)
    visit.in_demand = prices.category_for(rolled.total)
    percent = visit.house_rules.premium_percent
    event = log(turn, fleet, PRICE_DIE_ROLLED, category=visit.in_demand, percent=percent, dice=rolled.dice)
    visit.price_die = event
    visit.save(update_fields=["in_demand", "price_die"])
    return event


def visit_of(fleet: Fleet) -> MarketVisit:
    return MarketVisit.objects.get(fleet=fleet, is_open=True)


def repair_or_scrap(turn: Turn, fleet: Fleet, to_repair: Collection[Item]) -> Event:
    """Settle every disabled unit: those that are not repaired are scrapped."""
    wrecks = repair_quotes(fleet)
    if problems := prices.repair_problems({item.pk for item in to_repair}, {wreck.item.pk for wreck in wrecks}):
        raise problems[0]
    repaired = [wreck for wreck in wrecks if wreck.item in to_repair]
    scrapped = [wreck.item for wreck in wrecks if wreck.item not in to_repair]
    total = sum(wreck.price for wreck in repaired)
    event = log(
        turn,
        fleet,
        REPAIRED,
        repaired=[wreck.item.label for wreck in repaired],
        scrapped=[item.label for item in scrapped],
        total=total,
    )
    ledger.change(event, fleet, Account.ASSETS, -total)
    for wreck in repaired:
        ledger.set_disabled(event, fleet, wreck.item, False, price=wreck.price)
    for item in scrapped:
        ledger.release(event, fleet, item)
    return event


def assets_after(fleet: Fleet, change: int) -> str:
    return _("The fleet's assets go from %(before)s to %(after)s.") % {
        "before": fleet.assets,
        "after": fleet.assets + change,
    }


def signed(amount: int) -> str:
    return f"{amount:+}".replace("-", "−")
