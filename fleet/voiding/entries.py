"""Reversing one ledger entry with another."""

from collections.abc import Callable

from django.db.models import Sum

from campaign.models import Event
from fleet.models import Account, Fleet, Item, LedgerEntry, Whereabouts
from fleet.selectors.formations import formation_in_play, people_at_sea
from fleet.services import ledger
from fleet.voiding.obstacles import Obstacle, Stop

# Each is told of a reversed move of an item, and of the void that reversed it.
ITEM_WATCHERS: list[Callable[[Event, LedgerEntry], None]] = []


def outstanding(entry: LedgerEntry) -> int:
    """A sale's sum may have been reversed in part, for one of its items."""
    return int(entry.amount + entry.reversals.aggregate(total=Sum("amount", default=0))["total"])


def to_spare(entry: LedgerEntry) -> int:
    fleet = Fleet.objects.get(pk=entry.fleet_id)
    return int(getattr(fleet, entry.account)) - (people_at_sea(fleet) if entry.account is Account.PEOPLE else 0)


def reverse_balance(void: Event, entry: LedgerEntry, amount: int) -> None:
    ledger.change(void, entry.fleet, entry.account, -amount, reverses=entry)


def steps_in_the_way(entry: LedgerEntry) -> list[LedgerEntry]:
    """The item's later entries that must go first, latest first."""
    item = Item.objects.get(history=entry)
    later = list(item.history.filter(pk__gt=entry.pk, reverses=None, reversals=None).order_by("-pk"))
    if entry.account is Account.CONDITION and entry.amount < 0:
        # Only its repair or its scrapping followed from the damage.
        later = later[-1:]
    for step in reversed(later):
        if step.fleet_id != entry.fleet_id:
            held = item.pk if item.fleet_id == step.fleet_id else None
            raise Stop(Obstacle.BUILT_ON, step.fleet_id, step.fleet.name, item.name, step.price or item.price, held)
    if entry.account is Account.ITEM and entry.amount > 0:
        formation = formation_in_play(Fleet.objects.get(pk=entry.fleet_id))
        if formation and formation.slots.filter(item=item).exists():
            raise Stop(Obstacle.AT_SEA, entry.fleet_id, entry.fleet.name, item.name, item.price, item.pk)
    return later


def reverse_item(void: Event, entry: LedgerEntry) -> None:
    ledger.reverse_item(void, entry, _before(entry))
    for watcher in ITEM_WATCHERS:
        watcher(void, entry)


def _before(entry: LedgerEntry) -> Whereabouts:
    moves = LedgerEntry.objects.filter(item=entry.item_id, account=Account.ITEM, pk__lt=entry.pk)
    last = moves.last()
    return last.whereabouts if last and last.whereabouts else Whereabouts.GONE
