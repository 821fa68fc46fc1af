"""A fleet's ledger as a member reads it. Every member sees the numbers; what caused one may be a secret."""

from collections.abc import Collection, Iterable
from dataclasses import dataclass

from django.db.models import QuerySet

from campaign.models import Event, Member
from campaign.selectors.visibility import events
from fleet.models import Account, Fleet, LedgerEntry
from fleet.selectors.standing import entries_until
from forum.models import Post
from forum.selectors.posts import posts


@dataclass(frozen=True)
class Line:
    entry: LedgerEntry
    # None where the viewer may not see it.
    event: Event | None
    post: Post | None


@dataclass(frozen=True)
class History:
    """For each account, its balance after each event that changed any of them."""

    event_numbers: list[int]
    balances: dict[Account, list[int]]


def newest_entries(fleet: Fleet, until: Event | None = None) -> QuerySet[LedgerEntry]:
    return entries_until(fleet, until).select_related("event", "item").order_by("-pk")


def explained(viewer: Member, entries: Iterable[LedgerEntry]) -> list[Line]:
    entries = list(entries)
    seen = events(viewer).in_bulk({entry.event_id for entry in entries})
    posted = {post.event_id: post for post in posts(viewer).filter(event__in=list(seen)).select_related("thread")}
    return [Line(entry, seen.get(entry.event_id), posted.get(entry.event_id)) for entry in entries]


def history_of(fleet: Fleet, accounts: Collection[Account], until: Event | None = None) -> History:
    history = History([], {account: [] for account in accounts})
    entries = entries_until(fleet, until).filter(account__in=accounts).order_by("event__number", "pk")
    for number, account, amount in entries.values_list("event__number", "account", "amount"):
        if history.event_numbers[-1:] != [number]:
            history.event_numbers.append(number)
            for balances in history.balances.values():
                balances.append(balances[-1] if balances else 0)
        history.balances[account][-1] += amount
    return history
