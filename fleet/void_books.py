"""The ledger as a void works on it: read in bulk, reversed in memory, and saved in bulk.

So undoing two hundred purchases takes about as many queries as undoing one.
"""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable
from itertools import count
from typing import Any

from campaign.models import Event, Void
from fleet.formations import formation_in_play
from fleet.models import Account, Fleet, Item, LedgerEntry, Whereabouts

# Each function is called with the void's event, and the entries of items that it has just reversed.
ITEM_WATCHERS: list[Callable[[Event, list[LedgerEntry]], None]] = []


class Books:
    """The ledger entries, items and balances that a void has read, with the changes that it has yet to save."""

    def __init__(self, void: Event) -> None:
        self.void = void
        self.forget()

    def forget(self) -> None:
        """Drop what was read, and what is not saved."""
        # In the order in which they were made: reversing entries, and the marks on void events.
        self.unsaved: list[LedgerEntry | Void] = []
        self._read: set[int] = set()
        self._entries: dict[int, list[LedgerEntry]] = {}
        self._histories: dict[int, list[LedgerEntry]] = {}
        self._reversals: dict[int, list[LedgerEntry]] = {}
        self._items: dict[int, Item] = {}
        self._fleets: dict[int, Fleet] = {}
        self._crews: dict[int, dict[int, int]] = {}

    def read(self, events: Iterable[Event]) -> None:
        """Load these events' entries, their items' histories, and the other entries of the events in those."""
        ids = {event.pk for event in events} - self._read
        if not ids:
            return
        self._read |= ids
        own = LedgerEntry.objects.filter(event__in=ids)
        moves = LedgerEntry.objects.filter(item__in=own.values("item"))
        items = Item.objects.filter(pk__in=own.values("item")).in_bulk()
        wanted = LedgerEntry.objects.filter(event__in=ids | set(moves.values_list("event", flat=True)))
        rows = list(wanted)
        entries: dict[int, list[LedgerEntry]] = {pk: [] for pk in ids}
        histories: dict[int, list[LedgerEntry]] = {pk: [] for pk in items}
        reversals: dict[int, list[LedgerEntry]] = {row.pk: [] for row in rows}
        for row in rows:
            entries.setdefault(row.event_id, []).append(row)
            if row.item_id in histories:
                histories[row.item_id].append(row)
        for row in LedgerEntry.objects.filter(reverses__in=wanted) if rows else ():
            reversals[row.reverses_id or 0].append(row)
        # What was loaded earlier may hold unsaved entries by now.
        self._entries, self._items = entries | self._entries, items | self._items
        self._histories, self._reversals = histories | self._histories, reversals | self._reversals

    def entries_of(self, event: Event) -> list[LedgerEntry]:
        self.read([event])
        return self._entries[event.pk]

    def beside(self, entry: LedgerEntry) -> list[LedgerEntry]:
        """Return the fleet's entries in the same event, including this one."""
        return [each for each in self._entries[entry.event_id] if each.fleet_id == entry.fleet_id]

    def fleet(self, fleet_id: int) -> Fleet:
        if fleet_id not in self._fleets:
            self._fleets[fleet_id] = Fleet.objects.get(pk=fleet_id)
        return self._fleets[fleet_id]

    def item(self, entry: LedgerEntry) -> Item:
        return self._items[entry.item_id or 0]

    def holder_of(self, item: Item) -> int | None:
        last = self._moves(item)[-1]
        return last.fleet_id if last.amount > 0 else None

    def at_sea(self, fleet_id: int) -> dict[int, int]:
        """Return the living crew of each item that the fleet has out on a voyage, by item id."""
        if fleet_id not in self._crews:
            formation = formation_in_play(self.fleet(fleet_id))
            self._crews[fleet_id] = dict(formation.slots.values_list("item", "crew")) if formation else {}
        return self._crews[fleet_id]

    def to_spare(self, entry: LedgerEntry) -> int:
        """Return how much could be taken from the entry's account. People who are at sea cannot be taken."""
        held = int(getattr(self.fleet(entry.fleet_id), entry.account))
        return held - sum(self.at_sea(entry.fleet_id).values()) if entry.account is Account.PEOPLE else held

    def outstanding(self, entry: LedgerEntry) -> int:
        """Return what no void has taken back yet. One may have taken back the price of one item of a sale."""
        return entry.amount - sum(each.price or -each.amount for each in self._reversals[entry.pk])

    def is_reversed(self, entry: LedgerEntry) -> bool:
        return bool(self._reversals[entry.pk])

    def is_paid_back(self, step: LedgerEntry) -> bool:
        """Whether a void took back the price of this step, while the item stayed with its buyer."""
        money = [each for each in self.beside(step) if each.account is Account.ASSETS]
        return any(back.item_id == step.item_id for each in money for back in self._reversals[each.pk])

    def steps_after(self, entry: LedgerEntry) -> list[LedgerEntry]:
        """Return the later entries about the entry's item that are not reversed, oldest first."""
        steps = [each for each in self._histories[entry.item_id or 0] if each.reverses_id is None]
        return [step for step in steps if step.pk > entry.pk and not self.is_reversed(step)]

    def reverse_balance(self, entry: LedgerEntry, taken: int, *, due: int, item: Item | None = None) -> None:
        """Take back `taken` of the sum `due`. Give `item` if the sum paid for an item that does not come back."""
        if due:
            balance = getattr(self.fleet(entry.fleet_id), entry.account) - taken
            setattr(self.fleet(entry.fleet_id), entry.account, balance)
            self._enter(entry, -taken, balance=balance, item=item, price=due if taken < due else None)

    def reverse_item(self, entry: LedgerEntry) -> None:
        item, whereabouts = self.item(entry), None
        if entry.account is Account.ITEM and entry.amount < 0:
            whereabouts = Whereabouts.FLEET
        elif entry.account is Account.ITEM:
            earlier = [each for each in self._moves(item) if each.pk and each.pk < entry.pk]
            whereabouts = earlier[-1].whereabouts if earlier else Whereabouts.GONE
        self._histories[item.pk].append(self._enter(entry, -entry.amount, item=item, whereabouts=whereabouts))

    def strike(self, event: Event) -> None:
        """Mark an event as void."""
        # The event is given by id, or the caller's own copy of it would look void even after a rollback.
        self.unsaved.append(Void(campaign_id=event.campaign_id, event_id=event.pk, by=self.void))

    def roll_back_to(self, kept: int) -> None:
        """Keep only the first `kept` of the unsaved changes."""
        while len(self.unsaved) > kept:
            made = self.unsaved.pop()
            if isinstance(made, LedgerEntry):
                self._reversals[made.reverses_id or 0].pop()
                if made.balance is None:
                    self._histories[made.item_id or 0].pop()
                else:
                    setattr(self.fleet(made.fleet_id), made.account, made.balance - made.amount)

    def save(self) -> None:
        """Write the unsaved changes, and forget the rest, since other code may now change what was read."""
        entries = [each for each in self.unsaved if isinstance(each, LedgerEntry)]
        LedgerEntry.objects.bulk_create(entries)
        Void.objects.bulk_create(each for each in self.unsaved if isinstance(each, Void))
        balances: dict[int, dict[str, int]] = defaultdict(dict)
        for entry in entries:
            if entry.balance is not None:
                balances[entry.fleet_id][entry.account.value] = entry.balance
        for fleet_id, columns in balances.items():
            Fleet.objects.filter(pk=fleet_id).update(**columns)
        alike = defaultdict(list)
        items = {self.item(entry) for entry in entries if entry.balance is None}
        for item in items:
            alike[tuple(self._state_of(item).items())].append(item.pk)
        for state, ids in alike.items():
            Item.objects.filter(pk__in=ids).update(**dict(state))
        _renumber({item: self.holder_of(item) for item in items if item.fleet_id != self.holder_of(item)})
        if moves := [entry.reverses for entry in entries if entry.account is Account.ITEM and entry.reverses]:
            for watcher in ITEM_WATCHERS:
                watcher(self.void, moves)
        self.forget()

    def _state_of(self, item: Item) -> dict[str, Any]:
        """Return an item's columns as if the reversed entries had not been made, so a find stays first-hand."""
        moves, history = self._moves(item), self._histories[item.pk]
        counted = Counter((each.amount > 0, each.reverses_id is not None) for each in moves)
        return {
            "fleet_id": self.holder_of(item),
            "whereabouts": moves[-1].whereabouts,
            "times_received": counted[True, False] - counted[False, True],
            "disabled": sum(each.amount for each in history if each.account is Account.CONDITION) < 0,
        }

    def _moves(self, item: Item) -> list[LedgerEntry]:
        return [each for each in self._histories[item.pk] if each.account is Account.ITEM]

    def _enter(self, reverses: LedgerEntry, amount: int, **details: Any) -> LedgerEntry:
        made = LedgerEntry(
            campaign_id=reverses.campaign_id,
            fleet_id=reverses.fleet_id,
            event=self.void,
            account=reverses.account,
            amount=amount,
            reverses=reverses,
            **details,
        )
        self.unsaved.append(made)
        self._reversals[reverses.pk].append(made)
        return made


def _renumber(moved: dict[Item, int | None]) -> None:
    """Give distinct numbers to a fleet's items of one name.

    `moved` maps each item, as it was before it moved, to the fleet that has it now. An item that comes back keeps its
    number if that is free. A number 1 that is left alone loses its number.
    """
    groups = {(each, item.name) for item, holder in moved.items() for each in (item.fleet_id, holder) if each}
    found = Item.objects.filter(fleet__in={key[0] for key in groups}, name__in={key[1] for key in groups})
    namesakes = defaultdict(list)
    for item in sorted(found, key=lambda item: (item in moved, item.pk)):
        namesakes[item.fleet_id, item.name].append(item)
    changed = []
    for group in (namesakes[key] for key in groups):
        taken: set[int] = set()
        for item in group:
            if len(group) == 1:
                number = 0 if item.number == 1 and item not in moved else item.number
            else:
                number = item.number or 1
                number = next(free for free in count(1) if free not in taken) if number in taken else number
            taken.add(number)
            if number != item.number:
                item.number = number
                changed.append(item)
    Item.objects.bulk_update(changed, ["number"])
