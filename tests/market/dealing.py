"""Short ways to sell, buy and trade."""

from market import market, trades
from market.models import Lot, Trade

# The price die's face for 財宝, which 黒真珠 (25) is.
RICHES = 4


def sell(person, *names):
    """What the items fetched."""
    before = person.fleet.assets
    market.sell_items(person.call, person.fleet, [person.item(name) for name in names])
    return person.fleet.assets - before


def lot(name):
    return Lot.objects.get(item__name=name, taken=None)


def buy(person, name):
    """What the lot cost."""
    before = person.fleet.assets
    market.buy_lot(person.call, person.fleet, lot(name))
    return before - person.fleet.assets


def propose(person, other, *, give=(), ask=(), **terms):
    give, ask = [person.item(name) for name in give], [other.item(name) for name in ask]
    event = trades.propose_trade(person.call, person.fleet, other.fleet, give=give, ask=ask, **terms)
    return Trade.objects.get(pk=event.data["trade_id"])


def agree(person, other, **terms):
    trade = propose(person, other, **terms)
    trades.accept_trade(other.call, trade, 1)
    return trade


def approve(world, trade):
    return trades.approve_trade(world.master.call, trade, trade.version)


def wreck_the_gunboat(person):
    """From port to the market, with 砲艇 (21) disabled and its 照準器 aboard."""
    person.sail()
    person.is_told(damage="1", hit_id=person.item("砲艇").pk)
    person.reach_market()


def holdings(*people):
    return [(person.fleet.assets, sorted(person.fleet.items.values_list("name", flat=True))) for person in people]
