"""Undoing a ruling and what followed from it.

A void works from the latest event backwards, and tries each step on its own. A step that cannot be undone stays whole.
"""

from collections.abc import Callable, Hashable, Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from itertools import groupby, takewhile
from typing import Any

from django.db import transaction
from django.db.models import QuerySet
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from campaign.kinds import EVENTS, EventKind, Reversal, Undo, kind_names, reversal_of
from campaign.models import Event, Void
from campaign.writing import Turn
from fleet.models import Account, Fleet, Item, LedgerEntry
from fleet.void_books import Books
from rules.i18n import Term


class Obstacle(Term):
    """Why a void stops. In the messages, `what` is the thing that stays, and `fleet` is the fleet concerned."""

    BUILT_ON = "built_on", gettext_noop("%(fleet)s has since come by %(what)s, so it stays as it is.")
    AT_SEA = "at_sea", gettext_noop("%(fleet)s is at sea with %(what)s, so it stays.")
    SPENT = "spent", gettext_noop("%(fleet)s no longer has all of it: %(what)s falls short by %(amount)s.")
    MOVED_ON = "moved_on", gettext_noop("%(fleet)s has moved on since, so this part of its story stands.")
    OPEN_BUSINESS = "open_business", gettext_noop("%(fleet)s has a trade or a scene to settle first.")
    NEW_FLEET = "new_fleet", gettext_noop("The player of %(fleet)s has founded another fleet since.")
    OTHER_SIDE = "other_side", gettext_noop("%(fleet)s has left the stage since, and is not called back.")
    BARTERED = "bartered", gettext_noop("%(fleet)s keeps what it got for %(what)s in a trade.")
    GONE = "gone", gettext_noop("%(fleet)s has used up or lost %(what)s, so it cannot be taken back.")
    PROMISE_KEPT = "promise_kept", gettext_noop("%(fleet)s keeps whatever its result gave for “%(what)s”.")
    STANDS = "stands", gettext_noop("This cannot be undone, so it stays: %(what)s")


@dataclass
class Stop(Exception):
    """Something that a void cannot undo. `amount` is the price or the shortfall, which a Master may compensate for."""

    obstacle: Obstacle
    fleet_id: int
    fleet: str
    what: str = ""
    amount: int = 0
    # The item, while that fleet has it.
    item_id: int | None = None
    # The account that falls short. If `whole`, it was one side of an exchange, and none of it was taken.
    account: Account | None = None
    whole: bool = False
    # The fleet that passed the item on, and had to give its price back.
    seller: str = field(default="", compare=False)
    # The `kind` and `data` of an event that cannot be undone.
    event: dict[str, Any] = field(default_factory=dict)

    @property
    def is_shortfall(self) -> bool:
        return self.obstacle is Obstacle.SPENT and not self.whole

    @property
    def is_bought_back(self) -> bool:
        """Whether compensating for it takes the item from the fleet, and pays the fleet its price."""
        return bool(self.item_id) and self.obstacle not in (Obstacle.AT_SEA, Obstacle.BARTERED)

    @property
    def sentence(self) -> str:
        words = vars(self) | {"what": self._what}
        if self.whole:
            return _("%(fleet)s is %(amount)s short of the %(what)s to give back, so that exchange stays.") % words
        if self.seller and not self.item_id:
            return _("%(fleet)s bought %(what)s, and that purchase stands. %(seller)s gives back the price.") % words
        if self.seller:
            return _("%(fleet)s has paid for %(what)s, and keeps it. %(seller)s gives back the price.") % words
        return self.obstacle.label % words

    @property
    def _what(self) -> str:
        if self.obstacle is Obstacle.STANDS:
            return EVENTS[self.event["kind"]].describe(self.event["data"]) if self.event else _("It is a secret.")
        return self.account.short if self.account else self.what

    @property
    def suggestion(self) -> dict[str, Any]:
        """The initial values of the adjustment that would compensate for it."""
        if self.obstacle in (Obstacle.AT_SEA, Obstacle.BARTERED):
            return {"assets": -self.amount}
        if self.is_shortfall and self.account:
            return {self.account.value: -self.amount}
        return {"assets": self.amount, "take": [self.item_id]} if self.is_bought_back else {}


def fleet_of(event: Event) -> Fleet:
    return Fleet.objects.get(pk=event.data["fleet_id"])


def moved_on(fleet: Fleet) -> Stop:
    return Stop(Obstacle.MOVED_ON, fleet.pk, fleet.name)


def stands(event: Event, ruling: Event) -> Stop:
    """Return the stop for an event that cannot be undone. A stop is public, so it does not describe a secret event."""
    about = event.data if "fleet_id" in event.data and not event.is_secret else ruling.data
    told = {} if event.is_secret else {"kind": event.kind, "data": event.data}
    return Stop(Obstacle.STANDS, about["fleet_id"], about["fleet"], event=told)


def live_since(event: Event, *kinds: EventKind | str, **data: Any) -> QuerySet[Event]:
    """Return the later events of these kinds that are not void, and whose data match."""
    later = Event.objects.filter(campaign=event.campaign_id, number__gt=event.number, void=None)
    later = later.filter(**{f"data__{key}": value for key, value in data.items()})
    return later.filter(kind__in=kind_names(*kinds)) if kinds else later


def with_its_copies(event: Event) -> list[Event]:
    """Return an event with its copies. A ruling on two fleets is logged once for each."""
    return [event, *event.effects.filter(kind=event.kind)]


class Voiding:
    """One void that is under way."""

    def __init__(self, turn: Turn, ruling: Event, event: Event) -> None:
        self.turn, self.ruling = turn, ruling
        # The void itself, to which every reversing entry points.
        self.event = event
        self.books = Books(event)
        # By id, in the order in which they were undone.
        self.undone: dict[int, Event] = {}
        self.stops: list[Stop] = []
        # The events that are being undone, outermost first.
        self.under_way: list[Event] = []
        self._afterwards: dict[Hashable, Callable[[], None]] = {}
        voids = Void.objects.filter(campaign=ruling.campaign_id, event__gt=ruling.pk)
        self._void_already = set(voids.values_list("event", flat=True))
        self._effects: dict[int, list[Event]] = {}
        self._spending: dict[tuple[int, Account], list[Event]] = {}

    def run(self) -> None:
        self._undo_all([self.ruling])
        self.books.save()
        for settle in self._afterwards.values():
            settle()

    def afterwards(self, key: Hashable, settle: Callable[[], None]) -> None:
        """Call `settle` when all is undone, once for each key. Events may be recorded only then."""
        self._afterwards[key] = settle

    def first(self, settle: Callable[[], None]) -> None:
        """Like `afterwards`, but call `settle` before the others."""
        self._afterwards = {settle: settle, **self._afterwards}

    def note(self, stop: Stop) -> None:
        """Record something that stays. A fleet's shortfalls in one account are added together."""
        for place, earlier in enumerate(self.stops):
            if stop.is_shortfall and replace(earlier, amount=stop.amount) == stop:
                self.stops[place] = replace(stop, amount=earlier.amount + stop.amount)
                return
            if earlier == stop:
                self.stops[place] = stop if stop.seller else earlier
                return
        self.stops.append(stop)

    # Events

    def _undo_all(self, events: Iterable[Event]) -> None:
        latest_first = sorted(set(events), key=lambda each: -each.number)
        self._read_effects(latest_first)
        for is_plain, group in groupby(latest_first, self._is_only_its_entries):
            run = list(group)
            if is_plain:
                self.books.read(run)
            for event in run:
                self._undo(event)

    def _undo(self, event: Event) -> None:
        how = EVENTS[event.kind].undo
        if how is Undo.NOT_NEEDED or self._is_dealt_with(event):
            return
        if isinstance(how, Undo):
            self.note(stands(event, self.ruling))
        elif self._is_only_its_entries(event):
            with self._attempt():
                self._undo_entries([event])
                self._strike([event])
        else:
            self._undo_with_its_followers(event, how)

    def _undo_with_its_followers(self, event: Event, reversal: Reversal) -> None:
        """Undo an event after those that depend on it.

        The books are saved before each call to its `Reversal`, which uses the database.
        """
        copies = [event, *(each for each in self._effects[event.pk] if each.kind == event.kind)]
        self._read_effects(copies)
        effects = [each for copy in copies for each in self._effects[copy.pk]]
        self.under_way += copies
        self.books.save()
        with self._attempt(), transaction.atomic():
            self._undo_all([*effects, *(reversal.followers(self, event) if reversal.followers else ())])
            self._undo_entries(copies)
            self.books.save()
            if reversal.restore:
                reversal.restore(self, event)
            self._strike(copies)
            self.books.save()
        # A savepoint that was rolled back leaves what was read out of date.
        self.books.forget()
        del self.under_way[-len(copies) :]

    def _is_dealt_with(self, event: Event) -> bool:
        return event.pk in self.undone or event.pk in self._void_already or event in self.under_way

    def _is_only_its_entries(self, event: Event) -> bool:
        reversal = reversal_of(event.kind)
        return not (self._effects[event.pk] or (reversal and (reversal.restore or reversal.followers)))

    def _read_effects(self, events: list[Event]) -> None:
        found: dict[int, list[Event]] = {event.pk: [] for event in events if event.pk not in self._effects}
        for effect in Event.objects.filter(cause__in=found):
            reversal = reversal_of(effect.kind)
            if reversal is None or reversal.follows_its_cause:
                found[effect.cause_id or 0].append(effect)
        self._effects |= found

    def _strike(self, events: list[Event]) -> None:
        for event in events:
            self.books.strike(event)
            self.undone[event.pk] = event

    @contextmanager
    def _attempt(self, *, is_needed: bool = True) -> Iterator[None]:
        """Catch a `Stop` from the block, and take back all that the block did in memory."""
        unsaved, undone = len(self.books.unsaved), len(self.undone)
        before = list(self.stops), dict(self._afterwards)
        try:
            yield
        except Stop as stop:
            self.books.roll_back_to(unsaved)
            while len(self.undone) > undone:
                self.undone.popitem()
            self.stops, self._afterwards = before
            if is_needed:
                self.note(stop)

    # Balances

    def _undo_entries(self, copies: list[Event]) -> None:
        reversal = reversal_of(copies[0].kind)
        is_exchange = reversal is not None and reversal.is_exchange
        entries = [entry for copy in copies for entry in self.books.entries_of(copy)]
        for entry in sorted(entries, key=lambda entry: -entry.pk):
            if entry.item_id is None:
                self.take_back(entry, self.books.outstanding(entry), whole=is_exchange)
            elif is_exchange:
                self._take_back_item(entry, whole=True)
            else:
                with self._attempt():
                    self._take_back_item(entry, whole=False)

    def take_back(self, entry: LedgerEntry, amount: int, *, whole: bool = False, item: Item | None = None) -> None:
        """Reverse `amount` of a balance's entry, undoing later spending if need be.

        What is still missing is a shortfall.
        """
        books = self.books
        for spending in self._spending_since(entry) if amount > books.to_spare(entry) else ():
            if amount <= books.to_spare(entry):
                break
            if not self._is_dealt_with(spending):
                self.under_way.append(spending)
                with self._attempt(is_needed=False):
                    self._undo_entries([spending])
                    self._strike([spending])
                self.under_way.pop()
        taken = min(amount, max(books.to_spare(entry), 0))
        if taken < amount:
            fleet = books.fleet(entry.fleet_id)
            stop = Stop(Obstacle.SPENT, fleet.pk, fleet.name, amount=amount - taken, account=entry.account, whole=whole)
            if whole:
                raise stop
            self.note(stop)
        books.reverse_balance(entry, taken, due=amount, item=item)

    def _spending_since(self, entry: LedgerEntry) -> list[Event]:
        """Return the later events in which the fleet spent from the entry's account, latest first."""
        copy_ids = [each.pk for each in self._effects[self.ruling.pk] if each.kind == self.ruling.kind]
        if entry.fleet_id != self.ruling.data["fleet_id"] and entry.event_id not in (self.ruling.pk, *copy_ids):
            # Another player has built on it.
            return []
        key = entry.fleet_id, entry.account
        if key not in self._spending:
            paid = LedgerEntry.objects.filter(fleet=entry.fleet_id, account=entry.account, amount__lt=0)
            kinds = [name for name in EVENTS if (reversal := reversal_of(name)) and reversal.is_spending]
            spent = Event.objects.filter(pk__in=paid.values("event"), pk__gt=self.ruling.pk, kind__in=kinds)
            self._spending[key] = list(spent.order_by("-number"))
        since = [each for each in self._spending[key] if each.pk > entry.event_id and not self._is_dealt_with(each)]
        self.books.read(since)
        return since

    # Items

    def _take_back_item(self, entry: LedgerEntry, *, whole: bool) -> None:
        """Reverse an item's entry, after undoing what the fleet has since done with that item, at each step's price."""
        books = self.books
        if books.is_reversed(entry) or books.is_paid_back(entry):
            return
        item, steps = books.item(entry), books.steps_after(entry)
        is_arrival = entry.account is Account.ITEM and entry.amount > 0
        if entry.account is Account.CONDITION and entry.amount < 0:
            # Only its repair or its scrapping followed from the damage.
            steps = steps[:1]
        own = list(takewhile(lambda step: step.fleet_id == entry.fleet_id, steps))
        if len(own) < len(steps):
            stop = self._built_on(steps[len(own)])
            if whole or not is_arrival:
                raise stop
            self._take_back_proceeds(own, stop)
            return
        fleet = books.fleet(entry.fleet_id)
        if is_arrival and item.pk in books.at_sea(fleet.pk):
            raise Stop(Obstacle.AT_SEA, fleet.pk, fleet.name, item.label, item.price, item.pk)
        if is_arrival and own and own[-1].account is Account.ITEM and own[-1].amount < 0 and own[-1].price is None:
            self._follow_what_became_of(own[-1], whole=whole)
        for step in reversed(own):
            is_paid_back = books.is_paid_back(step)
            books.reverse_item(step)
            if step.price and not is_paid_back:
                self.take_back(self._money_of(step), -step.amount * step.price, whole=whole)
        books.reverse_item(entry)

    def _built_on(self, step: LedgerEntry) -> Stop:
        item, fleet = self.books.item(step), self.books.fleet(step.fleet_id)
        held = item.pk if self.books.holder_of(item) == fleet.pk else None
        return Stop(Obstacle.BUILT_ON, fleet.pk, fleet.name, item.label, step.price or item.price, held)

    def _take_back_proceeds(self, steps: list[LedgerEntry], stop: Stop) -> None:
        """Take back what a fleet gained by passing an item on. The item stays with the fleet that paid for it."""
        parting = steps[-1]
        item, fleet = self.books.item(parting), self.books.fleet(parting.fleet_id)
        # Refunds come first, since they help to pay for the rest.
        for step in sorted(steps, key=lambda step: -step.amount):
            if step.price and not self.books.is_paid_back(step):
                self.take_back(self._money_of(step), -step.amount * step.price, item=item)
        terms = [each for each in self.books.beside(parting) if each != parting]
        received = [each for each in terms if each.amount > 0]
        if parting.price is None and received and all(each.account is Account.ASSETS for each in terms):
            self.take_back(received[0], max(sum(each.amount for each in terms), 0), item=item)
        elif parting.price is None and received:
            # No one can say what part of a bundle paid for this item.
            self.note(Stop(Obstacle.BARTERED, fleet.pk, fleet.name, item.label, item.price))
        self.note(replace(stop, seller=fleet.name) if self.books.is_paid_back(parting) else stop)

    def _follow_what_became_of(self, step: LedgerEntry, *, whole: bool) -> None:
        """Handle an item that left for no price: take back its corrected copy, or note that it is gone."""
        if step.event.kind == "fleet.item_restated":
            (copy,) = (each for each in self.books.entries_of(step.event) if each.amount > 0)
            self._take_back_item(copy, whole=whole)
        else:
            fleet = self.books.fleet(step.fleet_id)
            self.note(Stop(Obstacle.GONE, fleet.pk, fleet.name, self.books.item(step).label))

    def _money_of(self, step: LedgerEntry) -> LedgerEntry:
        return next(each for each in self.books.beside(step) if each.account is Account.ASSETS)
