"""What a fleet has now, or had just after any event."""

from collections.abc import Mapping
from dataclasses import dataclass

from django.db.models import QuerySet, Sum

from campaign.models import Event
from fleet.models import BALANCES, Account, Fleet, Item, Leader, LedgerEntry
from rules.voyage import checks
from rules.voyage.terms import BASE_VALUES, Check, Kind, Stat

_MEANS = (Account.ASSETS, Account.PEOPLE, Account.DSP, Account.FUEL)


@dataclass(frozen=True)
class Holding:
    """Items that are alike in every way, oldest first."""

    items: list[Item]
    disabled: bool

    @property
    def item(self) -> Item:
        return self.items[0]


@dataclass(frozen=True)
class Shelf:
    kind: Kind
    holdings: list[Holding]

    @property
    def count(self) -> int:
        return sum(len(holding.items) for holding in self.holdings)


@dataclass(frozen=True)
class Standing:
    balances: Mapping[Account, int]
    items: list[Item]
    disabled_ids: frozenset[int]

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
    def totals(self) -> dict[Check, int]:
        """The six checks with no formation."""
        return checks.totals(checks.Force(self.base_values, (), [item.spec for item in self.world_items]))

    def parts_of(self, check: Check) -> list[tuple[checks.Part, Item | None]]:
        """The terms of a total, each with the world item that gives it."""
        formula = checks.FORMULAS[check]
        own = checks.breakdown(formula, checks.Force(self.base_values))
        parts: list[tuple[checks.Part, Item | None]] = [(part, None) for part in own]
        for item in self.world_items:
            with_item = checks.breakdown(formula, checks.Force(self.base_values, (), [item.spec]))
            parts += [(part, item) for part in with_item if part.source]
        return parts

    @property
    def shelves(self) -> list[Shelf]:
        """By kind in the book's order, with the flagship first."""
        alike: dict[object, Holding] = {}
        for item in self.items:
            disabled = item.pk in self.disabled_ids
            alike.setdefault((item.spec, disabled), Holding([], disabled)).items.append(item)
        kinds = sorted(Kind, key=lambda kind: kind is not Kind.FLAGSHIP)
        shelves = [Shelf(kind, [each for each in alike.values() if each.item.kind is kind]) for kind in kinds]
        return [shelf for shelf in shelves if shelf.holdings]


def entries_until(fleet: Fleet, until: Event | None) -> QuerySet[LedgerEntry]:
    return fleet.ledger.filter(event__number__lte=until.number) if until else fleet.ledger.all()


def standing_of(fleet: Fleet, until: Event | None = None) -> Standing:
    if until is None:
        items = list(fleet.items.all())
        balances: dict[Account, int] = {account: getattr(fleet, account) for account in BALANCES}
        return Standing(balances, items, frozenset(item.pk for item in items if item.disabled))

    # Sums, not last entries: a reversal then needs no case of its own.
    entries = entries_until(fleet, until).order_by()
    sums = dict(entries.values_list("account").annotate(Sum("amount")))
    held = entries.filter(account=Account.ITEM).values("item").annotate(net=Sum("amount")).filter(net__gt=0)
    conditions = LedgerEntry.objects.filter(
        account=Account.CONDITION, item__in=held.values("item"), event__number__lte=until.number
    )
    disabled = conditions.order_by().values("item").annotate(net=Sum("amount")).filter(net__lt=0)
    return Standing(
        {account: sums.get(account, 0) for account in BALANCES},
        list(Item.objects.filter(pk__in=held.values("item"))),
        frozenset(disabled.values_list("item", flat=True)),
    )


def line_of_leaders(fleet: Fleet, until: Event | None = None) -> list[Leader]:
    """From the founder to the present leader, or to the one who led at `until`."""
    line = fleet.leaders.select_related("death", "portrait__picture")
    return list(line.exclude(accession__approved__number__gt=until.number) if until else line)
