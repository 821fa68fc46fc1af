"""Writing and reading the ledger. Only this file and a void's `Books` change a fleet's numbers or move its items."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import asdict, dataclass, replace
from itertools import count
from typing import Any

from django.db.models import Q, QuerySet
from django.utils.translation import gettext as _
from rest_framework.serializers import BooleanField, CharField, DateTimeField, IntegerField

from campaign.models import Event, Member
from campaign.visibility import events
from fleet.models import Account, Fleet, Item, LedgerEntry, Origin, Whereabouts
from fleet.moves import items
from fleet.shapes import ItemSerializer
from fleet.standing import entries_until
from forum.models import Post
from forum.reading import posts
from rules import Refusal
from rules.voyage.checks import Part
from rules.voyage.items import ItemSpec
from rules.voyage.prices import order_cost, require_assets
from rules.voyage.terms import Kind, Stat
from web.api.fields import Extended, Input, Output, TermField
from web.api.operations import listing, read, subject

PAGE_SIZE = 50
# An event's number, an account and an amount.
_Change = tuple[int, Account, int]


def change(event: Event, fleet: Fleet, account: Account, amount: int) -> None:
    """Add `amount` to one of a fleet's balances, which may not fall below zero."""
    if amount == 0:
        return
    # One write may hold several copies of a fleet's row.
    fleet.refresh_from_db(fields=[account])
    held = getattr(fleet, account)
    if account is Account.ASSETS:
        require_assets(-amount, held)
    if held + amount < 0:
        message = _("%(account)s would fall below zero: the fleet has %(held)s.")
        raise Refusal("negative_balance", message, account=account.label, held=held)
    setattr(fleet, account, held + amount)
    fleet.save(update_fields=[account])
    _add_entry(event, fleet, account, amount, balance=held + amount)


class Numbering:
    """Numbers the items that join a fleet together. It reads the numbers in use once for each name."""

    def __init__(self, fleet: Fleet) -> None:
        self._fleet = fleet
        self._taken: dict[str, set[int]] = {}
        # For each name, every number that is not yet known to be in use.
        self._untried: dict[str, Iterator[int]] = defaultdict(lambda: count(1))

    def take(self, item: Item, wanted: int = 0) -> int:
        """Return the number for an item that joins the fleet: `wanted` if it is free, or else the lowest free one.

        An item of the same name that had no number becomes number 1.
        """
        namesakes = self._fleet.items.filter(name=item.name).exclude(pk=item.pk)
        if item.name not in self._taken:
            self._taken[item.name] = set(namesakes.values_list("number", flat=True))
        taken = self._taken[item.name]
        if 0 in taken:
            namesakes.filter(number=0).update(number=1)
            taken.remove(0)
            taken.add(1)
        if taken and (not wanted or wanted in taken):
            wanted = next(free for free in self._untried[item.name] if free not in taken)
        taken.add(wanted)
        return wanted


def make_item(
    event: Event,
    fleet: Fleet,
    spec: ItemSpec,
    origin: Origin,
    *,
    price: int | None = None,
    found_row: int | None = None,
    found_place: str = "",
    number: int = 0,
    numbering: Numbering | None = None,
) -> Item:
    """Create an item and give it to the fleet. If it replaces another item, `number` is that item's number."""
    item = Item.objects.create(
        campaign_id=fleet.campaign_id, origin=origin, found_row=found_row, found_place=found_place, **asdict(spec)
    )
    receive(event, fleet, item, price=price, number=number, numbering=numbering)
    return item


def make_items(event: Event, fleet: Fleet, specs: Iterable[ItemSpec], origin: Origin, **details: Any) -> list[Item]:
    """Make an item of each spec, as `make_item` does."""
    numbering = Numbering(fleet)
    return [make_item(event, fleet, spec, origin, numbering=numbering, **details) for spec in specs]


def receive(
    event: Event,
    fleet: Fleet,
    item: Item,
    *,
    price: int | None = None,
    number: int = 0,
    numbering: Numbering | None = None,
) -> None:
    """Give an item to the fleet. Items that arrive one after another may share a `numbering`."""
    if item.fleet_id is not None:
        raise Refusal("item_held", _("%(item)s already belongs to a fleet."), item=item.name)
    item.fleet, item.whereabouts = fleet, Whereabouts.FLEET
    item.times_received += 1
    item.number = (numbering or Numbering(fleet)).take(item, number)
    item.save(update_fields=["fleet", "whereabouts", "times_received", "number"])
    _add_entry(event, fleet, Account.ITEM, 1, item=item, whereabouts=item.whereabouts, price=price)


def release(
    event: Event, fleet: Fleet, item: Item, *, to: Whereabouts = Whereabouts.GONE, price: int | None = None
) -> None:
    """Take an item from the fleet. `price` is what the fleet was paid for it."""
    require_held(fleet, item)
    item.fleet, item.whereabouts = None, to
    item.save(update_fields=["fleet", "whereabouts"])
    _add_entry(event, fleet, Account.ITEM, -1, item=item, whereabouts=to, price=price)


def set_disabled(event: Event, fleet: Fleet, item: Item, disabled: bool, *, price: int | None = None) -> None:
    if item.disabled != disabled:
        item.disabled = disabled
        item.save(update_fields=["disabled"])
        _add_entry(event, fleet, Account.CONDITION, -1 if disabled else 1, item=item, price=price)


def set_figures(item: Item, spec: ItemSpec) -> None:
    """Store a held item's new figures. Call it through `change_item`, which records them."""
    assert item.fleet is not None
    is_renamed = spec.name != item.name
    for name, value in vars(spec).items():
        setattr(item, name, value)
    if is_renamed:
        item.number = Numbering(item.fleet).take(item)
    item.save()


def raise_base_values(event: Event, fleet: Fleet, points: Mapping[Stat, int]) -> None:
    change(event, fleet, Account.DSP, -sum(points.values()))
    for stat, amount in points.items():
        change(event, fleet, Account(stat), amount)


def buy_new(event: Event, fleet: Fleet, order: Sequence[tuple[ItemSpec, int]]) -> None:
    change(event, fleet, Account.ASSETS, -order_cost(order))
    for spec, copies in order:
        make_items(event, fleet, [spec] * copies, Origin.BOUGHT, price=spec.price)


def require_held(fleet: Fleet, item: Item) -> None:
    if item.fleet_id != fleet.pk:
        raise Refusal("not_owned", _("The fleet does not have %(item)s."), item=item.label)


def _add_entry(event: Event, fleet: Fleet, account: Account, amount: int, **details: Any) -> None:
    LedgerEntry.objects.create(
        campaign_id=fleet.campaign_id, fleet=fleet, event=event, account=account, amount=amount, **details
    )


@dataclass(frozen=True)
class LedgerLine:
    entry: LedgerEntry
    # None where the viewer may not see it.
    event: Event | None
    post: Post | None


@dataclass(frozen=True)
class LedgerPage:
    """A page of entries, the latest first. Pages are found by id, so a late one is as fast as the first."""

    lines: list[LedgerLine]
    # What to ask for as `before` to get the next page, if there is one.
    earlier: int | None


@dataclass(frozen=True)
class BalanceHistory:
    """The balances of some accounts, after each event that changed any of them."""

    event_numbers: list[int]
    balances: dict[Account, list[int]]
    # Whether there are earlier events that it leaves out.
    is_cut: bool = False


def newest_entries(fleet: Fleet, until: Event | None = None) -> QuerySet[LedgerEntry]:
    return entries_until(fleet, until).select_related("event", "item").order_by("-pk")


def behind_check(parts: Sequence[tuple[Part, Item | None]]) -> Q:
    """Return a filter for the entries that explain a check's total: base values, and world items gained or lost."""
    stats = [Account(part.stat) for part, item in parts if not part.source]
    return Q(account__in=stats) | Q(account=Account.ITEM, item__in=[item for _part, item in parts if item])


def ledger_page(viewer: Member, entries: QuerySet[LedgerEntry], *, before: int | None = None) -> LedgerPage:
    found = list((entries if before is None else entries.filter(pk__lt=before))[: PAGE_SIZE + 1])
    shown = found[:PAGE_SIZE]
    return LedgerPage(ledger_lines(viewer, shown), shown[-1].pk if len(found) > PAGE_SIZE else None)


def ledger_lines(viewer: Member, entries: Iterable[LedgerEntry]) -> list[LedgerLine]:
    """Pair each entry with its event and its post. An event without a post uses the post of its cause."""
    entries = list(entries)
    seen = events(viewer).select_related("void").in_bulk({entry.event_id for entry in entries})
    told = {*seen, *(event.cause_id for event in seen.values() if event.cause_id)}
    posted: dict[int | None, Post] = {
        post.event_id: post for post in posts(viewer).filter(event__in=told).select_related("thread")
    }
    lines = []
    for entry in entries:
        event = seen.get(entry.event_id)
        lines.append(LedgerLine(entry, event, (posted.get(event.pk) or posted.get(event.cause_id)) if event else None))
    return lines


def history_of(fleet: Fleet, accounts: Collection[Account], until: Event | None = None) -> BalanceHistory:
    return _replayed(list(_changes(fleet, accounts, until)), dict.fromkeys(accounts, 0))


def recent_history_of(
    fleet: Fleet, balances: Mapping[Account, int], until: Event | None, *, entries: int
) -> BalanceHistory:
    """Return the history of the latest entries only, worked out backwards from the final `balances`."""
    found = list(_changes(fleet, balances, until).order_by("-pk")[: entries + 1])
    before = dict(balances)
    for _number, account, amount in found[:entries]:
        before[account] -= amount
    return replace(_replayed(found[:entries], before), is_cut=len(found) > entries)


def _changes(fleet: Fleet, accounts: Collection[Account], until: Event | None) -> QuerySet[LedgerEntry, _Change]:
    return (
        entries_until(fleet, until).filter(account__in=list(accounts)).values_list("event__number", "account", "amount")
    )


def _replayed(changes: list[_Change], before: Mapping[Account, int]) -> BalanceHistory:
    history = BalanceHistory([], {account: [] for account in before})
    for number, account, amount in sorted(changes):
        if history.event_numbers[-1:] != [number]:
            history.event_numbers.append(number)
            for each, balances in history.balances.items():
                balances.append(balances[-1] if balances else before[each])
        history.balances[account][-1] += amount
    return history


subject("item_id", Item, items)


class LedgerEntrySerializer(Output):
    """One change to a fleet. Every member sees the numbers; what caused one may be a secret."""

    id = IntegerField()
    fleet_id = IntegerField()
    account = TermField(Account)
    amount = IntegerField(
        help_text="For `item`, 1 as it comes and -1 as it goes; for `condition`, -1 as it is disabled."
    )
    balance = IntegerField(allow_null=True, help_text="Afterwards.")
    item_id = IntegerField(allow_null=True)
    whereabouts = TermField(Whereabouts, allow_null=True, help_text="Of the item, afterwards.")
    price = IntegerField(
        allow_null=True,
        help_text="What was paid for the item or its repair; or, where a void fell short, what was due.",
    )
    reverses_id = IntegerField(allow_null=True, help_text="The entry that a void took back with this one.")
    event_id = IntegerField(source="seen.pk", allow_null=True, help_text="Null if you may not see it.")
    sentence = CharField(source="seen.sentence", allow_null=True)
    created_at = DateTimeField(source="seen.created_at", allow_null=True)

    @classmethod
    def prepare(cls, viewer: Member, rows: Sequence[LedgerEntry]) -> list[Extended]:
        return [Extended(line.entry, seen=line.event) for line in ledger_lines(viewer, rows)]


class LedgerFilterSerializer(Input):
    account = TermField(Account, required=False)


class ItemFilterSerializer(Input):
    kind = TermField(Kind, required=False)
    disabled = BooleanField(required=False)


@listing("fleets/{fleet_id}/ledger-entries", LedgerEntrySerializer, LedgerFilterSerializer)
def list_ledger_entries(viewer: Member, fleet: Fleet, **filters: Any) -> QuerySet[LedgerEntry]:
    """A fleet's ledger

    It only grows: a correction is a new entry.
    """
    return newest_entries(fleet).filter(**filters)


@listing("fleets/{fleet_id}/items", ItemSerializer, ItemFilterSerializer)
def list_items(viewer: Member, fleet: Fleet, **filters: Any) -> QuerySet[Item]:
    """What a fleet has now, its flagship included"""
    return items(viewer).filter(fleet=fleet, **filters)


@read("items/{item_id}", ItemSerializer)
def get_item(viewer: Member, item: Item) -> Item:
    """An item"""
    return item


@listing("items/{item_id}/ledger-entries", LedgerEntrySerializer)
def list_item_ledger_entries(viewer: Member, item: Item) -> QuerySet[LedgerEntry]:
    """An item's changes of hands and of condition"""
    return item.history.exclude(account=Account.ASSETS)
