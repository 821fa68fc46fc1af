"""A fleet's balances and items as they stood at any point of the log, and the graphs that are drawn of them."""

from bisect import bisect_right
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import count

from django.db.models import QuerySet, Sum

from campaign.models import Event
from fleet.models import BALANCES, Account, Fleet, Item, ItemChange, Leader, LedgerEntry
from rules.voyage import checks
from rules.voyage.terms import BASE_VALUES, Check, Kind, Stat

_MEANS = (Account.ASSETS, Account.PEOPLE, Account.DSP, Account.FUEL)
MOST_STEPS = 100
# The least gap between labels, in hundredths of the width. It fits three digits on a phone.
_TICK_GAP = 9


@dataclass(frozen=True)
class HeldItem:
    """Items that are alike in every way, oldest first."""

    items: list[Item]
    disabled: bool

    @property
    def item(self) -> Item:
        return self.items[0]


@dataclass(frozen=True)
class ItemsOfKind:
    kind: Kind
    holdings: list[HeldItem]

    @property
    def count(self) -> int:
        return sum(len(holding.items) for holding in self.holdings)


@dataclass(frozen=True)
class Standing:
    """A fleet's balances and items at one point of the log."""

    balances: Mapping[Account, int]
    items: list[Item]
    disabled_ids: frozenset[int]
    bonuses: Sequence[checks.Bonus] = ()

    @property
    def means(self) -> dict[Account, int]:
        return {account: self.balances[account] for account in _MEANS}

    @property
    def base_values(self) -> dict[Stat, int]:
        return {stat: self.balances[Account(stat)] for stat in BASE_VALUES}

    @property
    def world_items(self) -> list[Item]:
        return [item for item in self.items if item.kind is Kind.WORLD_ITEM]

    @property
    def force(self) -> checks.Force:
        return checks.Force(self.base_values, (), [item.spec for item in self.world_items], self.bonuses)

    @property
    def totals(self) -> dict[Check, int]:
        """The totals of the six checks, without a formation."""
        return checks.totals(self.force)

    def parts_of(self, check: Check) -> list[tuple[checks.Part, Item | None]]:
        """Return the terms of a check's total, each with the world item that gives it, if one does."""
        formula = checks.FORMULAS[check]
        own = checks.breakdown(formula, checks.Force(self.base_values, bonuses=self.bonuses))
        parts: list[tuple[checks.Part, Item | None]] = [(part, None) for part in own]
        for item in self.world_items:
            with_item = checks.breakdown(formula, checks.Force(self.base_values, (), [item.spec]))
            parts += [(part, item) for part in with_item if part.source]
        return parts

    @property
    def shelves(self) -> list[ItemsOfKind]:
        """The items, grouped by kind in the book's order, with the flagship first."""
        alike: dict[object, HeldItem] = {}
        for item in self.items:
            disabled = item.pk in self.disabled_ids
            alike.setdefault((item.spec, disabled), HeldItem([], disabled)).items.append(item)
        kinds = sorted(Kind, key=lambda kind: kind is not Kind.FLAGSHIP)
        shelves = [ItemsOfKind(kind, [each for each in alike.values() if each.item.kind is kind]) for kind in kinds]
        return [shelf for shelf in shelves if shelf.holdings]


def entries_until(fleet: Fleet, until: Event | None) -> QuerySet[LedgerEntry]:
    return fleet.ledger.filter(event__number__lte=until.number) if until else fleet.ledger.all()


def standing_of(fleet: Fleet, until: Event | None = None) -> Standing:
    if until is None:
        items = list(fleet.items.all())
        balances: dict[Account, int] = {account: getattr(fleet, account) for account in BALANCES}
        return Standing(balances, items, frozenset(item.pk for item in items if item.disabled))

    # Adding up the entries needs no special case for those that a void reversed.
    entries = entries_until(fleet, until).order_by()
    sums = dict(entries.values_list("account").annotate(Sum("amount")))
    held = entries.filter(account=Account.ITEM).values("item").annotate(net=Sum("amount")).filter(net__gt=0)
    conditions = LedgerEntry.objects.filter(
        account=Account.CONDITION, item__in=held.values("item"), event__number__lte=until.number
    )
    disabled = conditions.order_by().values("item").annotate(net=Sum("amount")).filter(net__lt=0)
    items_then = Item.objects.filter(pk__in=held.values("item")).in_bulk()
    for change in ItemChange.objects.filter(item__in=held.values("item"), event__number__gt=until.number).reverse():
        items_then[change.item_id] = Item(
            pk=change.item_id, number=items_then[change.item_id].number, **vars(change.before)
        )
    return Standing(
        {account: sums.get(account, 0) for account in BALANCES},
        list(items_then.values()),
        frozenset(disabled.values_list("item", flat=True)),
    )


def line_of_leaders(fleet: Fleet, until: Event | None = None) -> list[Leader]:
    """Return the leaders from the founder to the present one, or to the one who led at `until`."""
    line = fleet.leaders.select_related("death", "portrait__picture")
    return list(line.exclude(accession__approved__number__gt=until.number) if until else line)


@dataclass(frozen=True)
class Plot:
    line: str
    top: int
    first: int
    low: int
    high: int
    last: int

    @property
    def middle(self) -> int:
        return self.top // 2


@dataclass(frozen=True)
class Tick:
    x: str
    label: int


def round_top(highest: int) -> int:
    """Return the top of a graph's axis: the smallest round, even number that is at least `highest`."""
    tops: Iterator[int] = (lead * 10**power for power in count() for lead in (2, 4, 6, 8, 10, 12, 16))
    return next(top for top in tops if top >= highest)


def plot(values: Sequence[int], top: int) -> Plot:
    """Draw the values as a step graph. Where several share a step, it shows their lowest and their highest."""
    steps = min(len(values), MOST_STEPS)
    line, level = [f"M0 {_height(values[0], top)}"], values[0]
    for step in range(steps):
        run = values[step * len(values) // steps : (step + 1) * len(values) // steps]
        for value in (*sorted({min(run), max(run)}, key=run.index), run[-1]):
            if value != level:
                line.append(f"H{_short(step * 100 / steps)}V{_height(value, top)}")
                level = value
    return Plot("".join(line) + "H100", top, values[0], min(values), max(values), values[-1])


def ticks(event_numbers: Sequence[int], marks: Mapping[int, int]) -> list[Tick]:
    """Place each label of `marks` where its event falls among the steps, leaving out those that would collide."""
    placed: list[tuple[float, int]] = []
    for label, number in sorted(marks.items(), reverse=True):
        x = bisect_right(event_numbers, number) * 100 / len(event_numbers)
        if not placed or placed[-1][0] - x >= _TICK_GAP:
            placed.append((x, label))
    return [Tick(_short(x), label) for x, label in reversed(placed)]


def _height(value: int, top: int) -> str:
    return _short(100 - value * 100 / top)


def _short(number: float) -> str:
    return f"{round(number, 1):g}"
