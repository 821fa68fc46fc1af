from collections import Counter
from collections.abc import Iterator

from campaign.models import Campaign
from fleet.models import BALANCES, Account, Fleet, Item, LedgerEntry, Whereabouts


def audit_balances(campaign: Campaign) -> Iterator[str]:
    totals: Counter[tuple[int, Account]] = Counter()
    for entry in LedgerEntry.objects.filter(campaign=campaign, account__in=BALANCES).iterator():
        totals[entry.fleet_id, entry.account] += entry.amount
        if entry.balance != totals[entry.fleet_id, entry.account]:
            yield f"ledger entry {entry.pk} shows a balance that the entries before it do not give"
    for fleet in Fleet.objects.filter(campaign=campaign):
        for account in BALANCES:
            stored, total = getattr(fleet, account), totals[fleet.pk, account]
            if stored != total:
                yield f"fleet {fleet.pk} has {account} {stored}, but its ledger gives {total}"


def audit_items(campaign: Campaign) -> Iterator[str]:
    places: dict[int | None, tuple[int | None, Whereabouts | None]] = {}
    received: Counter[int | None] = Counter()
    condition: Counter[int | None] = Counter()
    for entry in LedgerEntry.objects.filter(campaign=campaign).exclude(account__in=BALANCES).iterator():
        holder, _whereabouts = places.get(entry.item_id, (None, None))
        arrives = entry.account is Account.ITEM and entry.amount > 0
        # A repair is refunded even when the unit has been sold since.
        is_refund = entry.account is Account.CONDITION and entry.reverses_id is not None
        if holder != (None if arrives else entry.fleet_id) and not is_refund:
            yield f"ledger entry {entry.pk} moves or changes item {entry.item_id} while it was elsewhere"
        if entry.account is Account.CONDITION:
            condition[entry.item_id] += entry.amount
        else:
            places[entry.item_id] = (entry.fleet_id if arrives else None, entry.whereabouts)
            received[entry.item_id] += arrives - 1 if entry.reverses_id else arrives
    for item in Item.objects.filter(campaign=campaign).iterator():
        stored = ((item.fleet_id, item.whereabouts), item.times_received, item.disabled)
        if stored != (places.get(item.pk), received[item.pk], condition[item.pk] < 0):
            yield f"item {item.pk} is not where, or as, its history leaves it"
