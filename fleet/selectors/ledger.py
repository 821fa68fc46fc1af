"""A fleet's ledger as a member reads it. Every member sees the numbers; what caused one may be a secret."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, replace

from django.db.models import Q, QuerySet

from campaign.models import Event, Member
from campaign.selectors.visibility import events
from fleet.models import Account, Fleet, Item, LedgerEntry
from fleet.selectors.standing import entries_until
from forum.models import Post
from forum.selectors.posts import posts
from rules.voyage.checks import Part

PAGE_SIZE = 50
# An event's number, an account and an amount.
_Change = tuple[int, Account, int]


@dataclass(frozen=True)
class Line:
    entry: LedgerEntry
    # None where the viewer may not see it.
    event: Event | None
    post: Post | None


@dataclass(frozen=True)
class Page:
    """A run of entries, the latest first. It is found by id, so the last page costs what the first does."""

    lines: list[Line]
    # What to ask for as `before` to get the next page, if there is one.
    earlier: int | None


@dataclass(frozen=True)
class History:
    """For each account, its balance after each event that changed any of them."""

    event_numbers: list[int]
    balances: dict[Account, list[int]]
    # There were earlier events, which it leaves out.
    is_cut: bool = False


def newest_entries(fleet: Fleet, until: Event | None = None) -> QuerySet[LedgerEntry]:
    return entries_until(fleet, until).select_related("event", "item").order_by("-pk")


def behind_check(parts: Sequence[tuple[Part, Item | None]]) -> Q:
    """The entries that made a check's total: those of its base values, and the coming of its world items."""
    stats = [Account(part.stat) for part, item in parts if item is None]
    return Q(account__in=stats) | Q(account=Account.ITEM, item__in=[item for _part, item in parts if item])


def ledger_page(viewer: Member, entries: QuerySet[LedgerEntry], *, before: int | None = None) -> Page:
    found = list((entries if before is None else entries.filter(pk__lt=before))[: PAGE_SIZE + 1])
    shown = found[:PAGE_SIZE]
    return Page(explained(viewer, shown), shown[-1].pk if len(found) > PAGE_SIZE else None)


def explained(viewer: Member, entries: Iterable[LedgerEntry]) -> list[Line]:
    """An event that has no post of its own is linked to the post of its cause."""
    entries = list(entries)
    seen = events(viewer).select_related("void").in_bulk({entry.event_id for entry in entries})
    told = {*seen, *(event.cause_id for event in seen.values() if event.cause_id)}
    posted: dict[int | None, Post] = {
        post.event_id: post for post in posts(viewer).filter(event__in=told).select_related("thread")
    }
    lines = []
    for entry in entries:
        event = seen.get(entry.event_id)
        lines.append(Line(entry, event, (posted.get(event.pk) or posted.get(event.cause_id)) if event else None))
    return lines


def history_of(fleet: Fleet, accounts: Collection[Account], until: Event | None = None) -> History:
    return _replayed(list(_changes(fleet, accounts, until)), dict.fromkeys(accounts, 0))


def recent_history_of(fleet: Fleet, balances: Mapping[Account, int], until: Event | None, *, entries: int) -> History:
    """Only the latest entries, worked back from the `balances` that they led to. Age makes it no dearer."""
    found = list(_changes(fleet, balances, until).order_by("-pk")[: entries + 1])
    before = dict(balances)
    for _number, account, amount in found[:entries]:
        before[account] -= amount
    return replace(_replayed(found[:entries], before), is_cut=len(found) > entries)


def _changes(fleet: Fleet, accounts: Collection[Account], until: Event | None) -> QuerySet[LedgerEntry, _Change]:
    return (
        entries_until(fleet, until).filter(account__in=list(accounts)).values_list("event__number", "account", "amount")
    )


def _replayed(changes: list[_Change], before: Mapping[Account, int]) -> History:
    history = History([], {account: [] for account in before})
    for number, account, amount in sorted(changes):
        if history.event_numbers[-1:] != [number]:
            history.event_numbers.append(number)
            for each, balances in history.balances.items():
                balances.append(balances[-1] if balances else before[each])
        history.balances[account][-1] += amount
    return history
