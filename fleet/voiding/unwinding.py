"""A void works backwards, latest first, and tries each step under a savepoint. What cannot be undone stands whole."""

from collections.abc import Callable, Hashable, Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from typing import Any

from django.core.exceptions import ImproperlyConfigured
from django.db import transaction
from django.db.models import QuerySet

from campaign.kinds import EVENTS, EventKind, Undo
from campaign.models import Event, Void
from campaign.writing import Turn
from fleet.models import Account, Fleet, LedgerEntry
from fleet.voiding import entries
from fleet.voiding.obstacles import Obstacle, Stop


@dataclass(frozen=True)
class Reversal:
    """How one kind of event is undone, beyond its ledger entries. Either function may raise `Stop`."""

    kind: EventKind
    undo: Callable[["Voiding", Event], None] = lambda _voiding, _event: None
    # Later events that cannot outlive it, besides those that it caused.
    followers: Callable[["Voiding", Event], Iterable[Event]] = lambda _voiding, _event: ()
    # A Master's decision: what a player can flag, and where a void can start.
    is_ruling: bool = False
    # One thing was given for another, so it is undone whole or not at all.
    is_exchange: bool = False
    # The player's own spending, which is undone when what paid for it is taken back.
    is_spending: bool = False
    # False where the write that happened to record it says nothing of what it depends on.
    follows_its_cause: bool = True

    def __post_init__(self) -> None:
        REVERSALS[self.kind.name] = self


REVERSALS: dict[str, Reversal] = {}


def check_reversals() -> None:
    """Raise unless exactly the kinds of event that say `Undo.REVERSED` have a `Reversal`."""
    promised = {name for name, kind in EVENTS.items() if kind.undo is Undo.REVERSED}
    if wrong := sorted(promised ^ REVERSALS.keys()):
        raise ImproperlyConfigured(f"A kind of event needs both Undo.REVERSED and a Reversal, or neither: {wrong}")


def live_since(event: Event, *kinds: EventKind, **data: Any) -> QuerySet[Event]:
    """The later events of these kinds that are not void, and whose data match."""
    later = Event.objects.filter(campaign=event.campaign_id, number__gt=event.number, void=None)
    later = later.filter(**{f"data__{key}": value for key, value in data.items()})
    return later.filter(kind__in=[kind.name for kind in kinds]) if kinds else later


def with_its_twins(event: Event) -> list[Event]:
    """A ruling on two fleets is logged once for each."""
    return [event, *event.effects.filter(kind=event.kind)]


@dataclass
class Voiding:
    turn: Turn
    ruling: Event
    # The void itself, to which every reversing entry points.
    event: Event
    undone: list[Event] = field(default_factory=list)
    stops: list[Stop] = field(default_factory=list)
    # The events that are being undone, outermost first.
    under_way: list[Event] = field(default_factory=list)
    _afterwards: dict[Hashable, Callable[[], None]] = field(default_factory=dict)

    def run(self) -> None:
        self.undo(self.ruling)
        for settle in self._afterwards.values():
            settle()

    def afterwards(self, key: Hashable, settle: Callable[[], None]) -> None:
        """Put something in order once, when all is undone. Only then may events be recorded."""
        self._afterwards[key] = settle

    def first(self, settle: Callable[[], None]) -> None:
        """The same, for what the rest of the settling needs."""
        self._afterwards = {settle: settle, **self._afterwards}

    def note(self, stop: Stop) -> None:
        if stop not in self.stops:
            self.stops.append(stop)

    def undo(self, event: Event, *, is_needed: bool = True) -> None:
        reversal = REVERSALS[event.kind]
        if event in self.under_way or Void.objects.filter(event=event).exists():
            return
        twins = with_its_twins(event)
        self.under_way += twins
        with self._attempt(is_needed=is_needed):
            effects = Event.objects.filter(cause__in=twins, kind__in=REVERSALS)
            later = {each for each in effects if REVERSALS[each.kind].follows_its_cause}
            for each in sorted({*later, *reversal.followers(self, event)}, key=lambda each: -each.number):
                self.undo(each)
            for entry in LedgerEntry.objects.filter(event__in=twins).order_by("-pk"):
                self._reverse(entry, is_exchange=reversal.is_exchange)
            reversal.undo(self, event)
            Void.objects.bulk_create(Void(campaign_id=each.campaign_id, event=each, by=self.event) for each in twins)
            self.undone += twins
        del self.under_way[-len(twins) :]

    @contextmanager
    def _attempt(self, *, is_needed: bool = True) -> Iterator[None]:
        before = list(self.undone), list(self.stops), dict(self._afterwards)
        try:
            with transaction.atomic():
                yield
        except Stop as stop:
            self.undone, self.stops, self._afterwards = before
            if is_needed:
                self.note(stop)

    def _reverse(self, entry: LedgerEntry, *, is_exchange: bool) -> None:
        if entry.item_id is None:
            self._take_back(entry, entries.outstanding(entry), whole=is_exchange)
        elif is_exchange:
            self._take_back_item(entry)
        else:
            with self._attempt():
                self._take_back_item(entry)

    def _take_back(self, entry: LedgerEntry, amount: int, *, whole: bool) -> None:
        """Reverse `amount` of a balance's entry. There is no debt, so what is gone for good is a shortfall."""
        for spending in self._spending_since(entry):
            if amount <= entries.to_spare(entry):
                break
            self.undo(spending, is_needed=False)
        taken = min(amount, entries.to_spare(entry))
        if taken < amount:
            stop = Stop(Obstacle.SPENT, entry.fleet_id, entry.fleet.name, entry.account.short, amount - taken)
            if whole:
                raise stop
            self.note(stop)
        entries.reverse_balance(self.event, entry, taken)

    def _spending_since(self, entry: LedgerEntry) -> QuerySet[Event]:
        if entry.fleet_id != self.ruling.data["fleet_id"] and entry.event not in with_its_twins(self.ruling):
            # Another player has built on it.
            return Event.objects.none()
        kinds = [reversal.kind for reversal in REVERSALS.values() if reversal.is_spending]
        spent = live_since(entry.event, *kinds)
        return spent.filter(ledger__fleet=entry.fleet_id, ledger__account=entry.account).order_by("-number")

    def _take_back_item(self, entry: LedgerEntry) -> None:
        """What the fleet did with the item since is undone for that item alone, each step with its own price."""
        if entry.reversals.exists():
            return
        for step in entries.steps_in_the_way(entry):
            entries.reverse_item(self.event, step)
            if step.price:
                money = step.event.ledger.filter(fleet=step.fleet_id, account=Account.ASSETS).earliest("pk")
                self._take_back(money, -step.amount * step.price, whole=True)
        entries.reverse_item(self.event, entry)


def fleet_of(event: Event) -> Fleet:
    return Fleet.objects.get(pk=event.data["fleet_id"])


def moved_on(fleet: Fleet) -> Stop:
    return Stop(Obstacle.MOVED_ON, fleet.pk, fleet.name)
