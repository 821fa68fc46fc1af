"""A fleet's time at market. The logbook opens and closes it."""

from collections.abc import Sequence
from dataclasses import asdict

from django.utils.translation import gettext as _

from campaign.models import Event
from campaign.services.dice import Rolled
from campaign.writing import Turn, write
from fleet.models import Account, Fleet, Item, Whereabouts
from fleet.services import ledger
from fleet.services.moves import log, require
from market import events
from market.models import Lot, MarketVisit, search_text_of
from market.selectors.visits import Quote, quote
from rules import Refusal
from rules.typed import chosen
from rules.voyage import prices
from rules.voyage.house import HouseRules
from rules.voyage.moves import Move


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
    """The die is rolled once a voyage. If play had ended before in this thread, take that roll over, and say so."""
    earlier = MarketVisit.objects.filter(fleet=visit.fleet_id, price_die__post__thread=thread_id).last()
    if earlier:
        visit.price_die_id, visit.in_demand = earlier.price_die_id, earlier.in_demand
        visit.save(update_fields=["in_demand", "price_die"])
    return earlier is not None


def set_demand(turn: Turn, fleet: Fleet, rolled: Rolled) -> Event:
    visit = _visit(fleet)
    visit.in_demand = prices.category_for(rolled.total)
    percent = visit.house_rules.premium_percent
    event = log(turn, fleet, events.PRICE_DIE_ROLLED, category=visit.in_demand, percent=percent, dice=rolled.dice)
    visit.price_die = event
    visit.save(update_fields=["in_demand", "price_die"])
    return event


def checked_quotes(fleet: Fleet, items: Sequence[Item]) -> list[Quote]:
    """What each item would fetch. It refuses what the fleet cannot sell."""
    visit = _visit(fleet)
    quotes = [quote(visit, item) for item in chosen(items)]
    for item in items:
        ledger.require_held(fleet, item)
        prices.require_transferable(item.spec, disabled=item.disabled, is_flagship=item.pk == fleet.flagship_id)
    return quotes


@write
def sell(turn: Turn, fleet: Fleet, items: Sequence[Item]) -> Event:
    require(turn, fleet, Move.SELL)
    quotes = checked_quotes(fleet, items)
    total = sum(each.price for each in quotes)
    event = log(turn, fleet, events.SOLD, items=[each.item.label for each in quotes], total=total)
    for each in quotes:
        item = each.item
        to = Whereabouts.BAZAAR if prices.goes_to_bazaar(item.spec) else Whereabouts.GONE
        ledger.release(event, fleet, item, to=to, price=each.price)
        if to is Whereabouts.BAZAAR:
            Lot.objects.create(
                campaign=turn.campaign,
                item=item,
                seller=fleet,
                listed=event,
                price=item.price,
                search_text=search_text_of(item),
            )
    ledger.change(event, fleet, Account.ASSETS, total)
    return event


def require_for_sale(fleet: Fleet, lot: Lot) -> None:
    if not _visit(fleet).bazaar_open:
        raise Refusal("bazaar_closed", _("The World Bazaar opens only after a voyage with at least one ruling."))
    if lot.taken_id is not None:
        raise Refusal("lot_taken", _("%(item)s has already been sold."), item=lot.item.name)


@write
def buy_from_bazaar(turn: Turn, fleet: Fleet, lot: Lot) -> Event:
    require(turn, fleet, Move.BUY_LOT)
    require_for_sale(fleet, lot)
    item = lot.item
    event = log(turn, fleet, events.LOT_BOUGHT, items=[item.name], total=item.price, lot_id=lot.pk)
    ledger.change(event, fleet, Account.ASSETS, -item.price)
    ledger.receive(event, fleet, item, price=item.price)
    lot.taken = event
    lot.save(update_fields=["taken"])
    return event


def _visit(fleet: Fleet) -> MarketVisit:
    return MarketVisit.objects.get(fleet=fleet, is_open=True)
