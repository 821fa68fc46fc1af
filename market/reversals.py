"""How dealings at market are undone."""

from campaign.models import Event
from fleet.models import LedgerEntry
from fleet.voiding import Reversal, Voiding
from fleet.voiding.books import ITEM_WATCHERS
from fleet.voiding.unwinding import moved_on
from market import events
from market.models import Lot, Trade
from market.services.trades import note_what_is_owed
from rules.voyage.trades import TRADING_PHASES, TradeState


def _mind_the_shelves(void: Event, moves: list[LedgerEntry]) -> None:
    """A lot whose sale is reversed leaves the shelf, and one whose purchase is reversed returns to it."""
    undone = {(move.item_id, move.event_id) for move in moves}
    lots = list(Lot.objects.filter(item__in={move.item_id for move in moves}))
    unlisted = {lot.pk for lot in lots if (lot.item_id, lot.listed_id) in undone}
    returned = {lot.pk for lot in lots if (lot.item_id, lot.taken_id) in undone}
    Lot.objects.filter(pk__in=unlisted).update(taken=void)
    Lot.objects.filter(pk__in=returned - unlisted).update(taken=None)


def _reopen_trade(voiding: Voiding, event: Event) -> None:
    """The two had agreed, so it waits for a ruling again."""
    trade = Trade.objects.get(pk=event.data["trade_id"])
    for fleet in trade.fleets:
        if fleet.phase not in TRADING_PHASES:
            raise moved_on(fleet)
    trade.state, trade.settled_by = TradeState.AGREED, None
    trade.save(update_fields=["state", "settled_by"])
    note_what_is_owed(voiding.turn, trade)


ITEM_WATCHERS.append(_mind_the_shelves)
# Play may end again, and the same die then holds.
Reversal(events.PRICE_DIE_ROLLED, follows_its_cause=False)
Reversal(events.SOLD, is_exchange=True)
Reversal(events.REPAIRED, is_exchange=True)
for _kind in (events.SHOPPED, events.RECRUITED, events.LOT_BOUGHT):
    Reversal(_kind, is_exchange=True, is_spending=True)
for _kind in (events.DONE, events.REJECTED):
    Reversal(_kind, _reopen_trade, is_ruling=True, is_exchange=True)
