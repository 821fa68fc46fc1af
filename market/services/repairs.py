from collections.abc import Collection

from campaign.models import Event
from campaign.writing import Turn
from fleet.models import Account, Fleet, Item
from fleet.services import ledger
from fleet.services.moves import log
from market import events
from market.selectors import repair_quotes
from rules.voyage.prices import repair_problems


def repair_or_scrap(turn: Turn, fleet: Fleet, to_repair: Collection[Item]) -> Event:
    """Settle every disabled unit: those that are not repaired are scrapped."""
    wrecks = repair_quotes(fleet)
    if problems := repair_problems({item.pk for item in to_repair}, {wreck.item.pk for wreck in wrecks}):
        raise problems[0]
    repaired = [wreck for wreck in wrecks if wreck.item in to_repair]
    scrapped = [wreck.item for wreck in wrecks if wreck.item not in to_repair]
    total = sum(wreck.price for wreck in repaired)
    event = log(
        turn,
        fleet,
        events.REPAIRED,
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
