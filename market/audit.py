"""Audits that compare lots, market visits and trades with the ledger and the log."""

from collections import Counter
from collections.abc import Iterator

from campaign.audit import AUDITS
from campaign.models import Campaign, Event, Waiting
from fleet.models import Account, Item, LedgerEntry, Whereabouts
from market.models import Lot, MarketVisit, Trade, search_text_of
from market.trades import DONE, current_terms, sides_of
from rules.voyage.moves import Phase
from rules.voyage.prices import category_for
from rules.voyage.trades import OPEN, TRADING_PHASES, TradeState


def audit_lots(campaign: Campaign) -> Iterator[str]:
    shelved = set(Item.objects.filter(campaign=campaign, whereabouts=Whereabouts.BAZAAR).values_list("pk", flat=True))
    lots = list(Lot.objects.filter(campaign=campaign, taken=None).select_related("item"))
    for item_id in sorted(shelved ^ {lot.item_id for lot in lots}):
        yield f"the bazaar's lots and the ledger disagree about item {item_id}"
    for lot in lots:
        if (lot.price, lot.search_text) != (lot.item.price, search_text_of(lot.item)):
            yield f"lot {lot.pk} does not describe its item"


def audit_visits(campaign: Campaign) -> Iterator[str]:
    for visit in MarketVisit.objects.filter(campaign=campaign).select_related("fleet", "price_die").iterator():
        named = category_for(visit.price_die.data["dice"][0][1]) if visit.price_die else None
        if visit.in_demand != named:
            yield f"market visit {visit.pk} pays a premium that its price die did not name"
        if visit.is_open and visit.fleet.phase not in (Phase.PRICE_DIE, Phase.MARKET):
            yield f"market visit {visit.pk} is open, but its fleet is not at market"


def audit_trades(campaign: Campaign) -> Iterator[str]:
    waiting = Waiting.objects.filter(campaign=campaign, topic__startswith="trade:")
    owed = {row.topic: row.owed_by_id for row in waiting}
    for trade in Trade.objects.filter(campaign=campaign).select_related("proposer", "partner", "settled_by"):
        terms = current_terms(trade)
        sides = sides_of(trade, terms)
        is_open = trade.state in OPEN
        agreed = trade.state in (TradeState.AGREED, TradeState.DONE, TradeState.REJECTED)
        accepted = terms.accepted_id is not None
        if is_open == bool(trade.settled_by) or (accepted != agreed and (is_open or agreed)):
            yield f"trade {trade.pk} is {trade.state}, which its history does not give"
        if is_open and any(fleet.phase not in TRADING_PHASES for fleet in trade.fleets):
            yield f"trade {trade.pk} is open with a fleet that is not in play"
        mover = None if agreed else sides[1].fleet.player_id
        if (trade.topic in owed, owed.get(trade.topic)) != (is_open, mover if is_open else None):
            yield f"trade {trade.pk} waits for the wrong person"
        if trade.state is TradeState.DONE and trade.settled_by:
            due: Counter[tuple[int, int | None]] = Counter()
            for giver, taker in (sides, sides[::-1]):
                for item_id, amount in [(None, giver.assets), *((item.pk, 1) for item in giver.items)]:
                    due[giver.fleet.pk, item_id] -= amount
                    due[taker.fleet.pk, item_id] += amount
            if due != _moved_by(trade.settled_by):
                yield f"trade {trade.pk} moved something other than its terms"


def _moved_by(approval: Event) -> Counter[tuple[int, int | None]]:
    """Return what a trade changed, by fleet id and item id. The change in assets has None for an item id."""
    halves = [approval, *approval.effects.filter(kind=DONE.name)]
    moved: Counter[tuple[int, int | None]] = Counter()
    for entry in LedgerEntry.objects.filter(event__in=halves, account__in=[Account.ASSETS, Account.ITEM]):
        moved[entry.fleet_id, entry.item_id] += entry.amount
    return moved


AUDITS.extend([audit_lots, audit_visits, audit_trades])
