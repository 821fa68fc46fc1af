"""What a write did to the fleets' sheets, found by reading them all before it and after it."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field
from typing import NamedTuple

from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from campaign.kinds import EventData
from fleet.models import BALANCES, Account, Fleet, Guest, Item, Leader
from rules.i18n import Term, numbered
from rules.stored import restore
from rules.voyage.moves import Phase


class SheetPart(Term):
    PHASE = "phase", gettext_noop("Where it stands")
    LEADER = "leader", gettext_noop("Leader: %(name)s")
    GUEST = "guest", gettext_noop("Guest: %(name)s")
    MARK = "mark", gettext_noop("Mark: %(name)s")
    HOLDING = "holding", gettext_noop("Holding: %(name)s")
    FIGURES = "figures", gettext_noop("Figures: %(name)s")


class SheetFact(NamedTuple):
    """Something on a fleet's sheet that another feature keeps. `key` tells it from the others of its part."""

    fleet_id: int
    part: SheetPart
    key: int
    name: str
    value: str


# Each gives such facts for a whole campaign.
SHEET_FACTS: list[Callable[[int], Iterable[SheetFact]]] = []
_NONE = "—"


class Presence(Term):
    """The state of a leader or a guest on one fleet's sheet."""

    ABSENT = "absent", gettext_noop("Not aboard")
    ABOARD = "aboard", gettext_noop("Aboard")
    UNDECIDED = "undecided", gettext_noop("Yet to stay or go")
    DEAD = "dead", gettext_noop("Deceased")


@dataclass(frozen=True)
class BalanceChange:
    """A change to a balance, or to the items of one name: how many come, go, are repaired or are disabled."""

    account: Account
    amount: int
    item: str = ""
    # These two are set only for a balance.
    before: int | None = None
    after: int | None = None
    # The item's number, if the change is to a single item.
    number: int = 0

    @property
    def label(self) -> str:
        return numbered(self.item, self.number) if self.item else self.account.short

    @property
    def brief(self) -> str:
        if self.account is not Account.CONDITION:
            return f"{self.amount:+}"
        condition = _("Back in service") if self.amount > 0 else _("Disabled (戦闘不能)")
        return condition if abs(self.amount) == 1 else f"{condition} ×{abs(self.amount)}"


@dataclass(frozen=True)
class StateChange:
    """A change of the fleet's `Phase`, or of a person's `Presence`, or of a `SheetFact`."""

    part: SheetPart
    name: str
    before: str
    after: str

    @property
    def label(self) -> str:
        return self.part.label % {"name": self.name}

    @property
    def brief(self) -> str:
        terms: dict[SheetPart, type[Term]] = {
            SheetPart.PHASE: Phase,
            SheetPart.LEADER: Presence,
            SheetPart.GUEST: Presence,
        }
        term = terms.get(self.part)
        return " → ".join(term(state).label if term else state for state in (self.before, self.after))


@dataclass(frozen=True)
class SheetChange:
    fleet_id: int
    fleet: str
    changes: list[BalanceChange]
    states: list[StateChange]

    @property
    def lines(self) -> list[BalanceChange | StateChange]:
        return [*self.changes, *self.states]


@dataclass
class SheetSnapshot:
    fleet: Fleet
    # By id: an item's name, its number and whether it is disabled, and a person's name and presence.
    items: dict[int, tuple[str, int, bool]] = field(default_factory=dict)
    people: dict[tuple[SheetPart, int], tuple[str, Presence]] = field(default_factory=dict)
    facts: dict[tuple[SheetPart, int], SheetFact] = field(default_factory=dict)


def read_sheets(campaign_id: int) -> dict[int, SheetSnapshot]:
    sheets = {fleet.pk: SheetSnapshot(fleet) for fleet in Fleet.objects.filter(campaign=campaign_id)}
    held = Item.objects.filter(fleet__in=sheets).values_list("fleet", "pk", "name", "number", "disabled")
    for fleet_id, pk, name, number, disabled in held:
        sheets[fleet_id].items[pk] = name, number, disabled
    for leader in Leader.objects.filter(fleet__in=sheets):
        presence = Presence.DEAD if leader.death_id else Presence.ABOARD
        sheets[leader.fleet_id].people[SheetPart.LEADER, leader.pk] = leader.name, presence
    for guest in Guest.objects.filter(stay__fleet__in=sheets).select_related("stay"):
        assert guest.stay is not None
        presence = Presence.DEAD if guest.death_id else Presence.UNDECIDED if guest.fate_is_open else Presence.ABOARD
        sheets[guest.stay.fleet_id].people[SheetPart.GUEST, guest.pk] = guest.name, presence
    for fact in (fact for facts_in in SHEET_FACTS for fact in facts_in(campaign_id)):
        sheets[fact.fleet_id].facts[fact.part, fact.key] = fact
    return sheets


def changes_between(before: dict[int, SheetSnapshot], after: dict[int, SheetSnapshot]) -> list[SheetChange]:
    """Return the changes to each fleet whose sheet differs."""
    pairs = [(old, after[pk]) for pk, old in before.items()]
    found = [SheetChange(a.fleet.pk, a.fleet.name, list(_changes(a, b)), list(_states(a, b))) for a, b in pairs]
    return [sheet for sheet in found if sheet.lines]


def stored_sheets(data: EventData) -> list[SheetChange]:
    """Return the changes that a void's event recorded. The voids of the first releases recorded none."""
    return [restore(SheetChange, each) for each in data.get("sheets", ())]


def _changes(old: SheetSnapshot, new: SheetSnapshot) -> Iterator[BalanceChange]:
    for account in BALANCES:
        before, after = getattr(old.fleet, account), getattr(new.fleet, account)
        if before != after:
            yield BalanceChange(account, after - before, before=before, after=after)
    moved = defaultdict(list)
    for pk, (name, number, _disabled) in old.items.items():
        if pk not in new.items:
            moved[Account.ITEM, -1, name].append(number)
    wrecks = {pk for pk, (_name, _number, disabled) in old.items.items() if disabled}
    for pk, (name, number, disabled) in new.items.items():
        if pk not in old.items:
            moved[Account.ITEM, 1, name].append(number)
        if disabled != (pk in wrecks):
            moved[Account.CONDITION, -1 if disabled else 1, name].append(number)
    for (what, sign, name), numbers in moved.items():
        yield BalanceChange(what, sign * len(numbers), name, number=numbers[0] if len(numbers) == 1 else 0)


def _states(old: SheetSnapshot, new: SheetSnapshot) -> Iterator[StateChange]:
    if old.fleet.phase is not new.fleet.phase:
        yield StateChange(SheetPart.PHASE, "", old.fleet.phase.value, new.fleet.phase.value)
    for key, (name, _presence) in (old.people | new.people).items():
        before, after = (sheet.people.get(key, (name, Presence.ABSENT))[1] for sheet in (old, new))
        if before is not after:
            yield StateChange(key[0], name, before.value, after.value)
    for key, fact in (old.facts | new.facts).items():
        was, is_now = (sheet.facts[key].value if key in sheet.facts else _NONE for sheet in (old, new))
        # An item that has come or gone is listed as that.
        if was != is_now and not (fact.part is SheetPart.FIGURES and _NONE in (was, is_now)):
            yield StateChange(fact.part, fact.name, was, is_now)
