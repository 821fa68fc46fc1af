"""What other apps register here: who follows the log, who cares about which events, and how an event is quoted."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass

from django.template.defaultfilters import truncatechars

from campaign.kinds import NoticeReason
from campaign.models import Campaign, Event, Member


@dataclass(frozen=True)
class Follower:
    """A reader of every campaign's log, with a cursor of its own.

    `handle` gets the events in order, unfiltered and without the lock. The cursor moves once it has returned, so it
    may get an event twice, and never misses one.
    """

    name: str
    handle: Callable[[Campaign, Sequence[Event]], None]

    def __post_init__(self) -> None:
        FOLLOWERS[self.name] = self


@dataclass(frozen=True)
class Concern:
    """An event that concerns a member, and why."""

    event: Event
    reason: NoticeReason


@dataclass(frozen=True)
class QuotedRoll:
    command: str
    # The command with its result, shortened in the middle if it is long.
    text: str
    success: bool
    failure: bool


@dataclass(frozen=True)
class Excerpt:
    """Where an event is shown, and the words that came with it, as far as one reader may see them."""

    # Events of one place, such as `thread:7`, are listed together.
    place: str
    title: str
    url: str
    author: str = ""
    text: str = ""
    rolls: Sequence[QuotedRoll] = ()

    def with_results(self, characters: int) -> str:
        """Return the text, cut to this length, and then a whole line for each roll."""
        return "\n".join([truncatechars(self.text.strip(), characters), *(roll.text for roll in self.rolls)]).strip()


Interest = Callable[[Member, Sequence[Event]], Iterable[Concern]]
Quoter = Callable[[Sequence[Member], Sequence[Event]], Mapping[int, Excerpt | None]]

FOLLOWERS: dict[str, Follower] = {}
# Each says why a member would care about some of the new events. It gets only those that the member may see.
INTERESTS: list[Interest] = []
# Each takes one person's memberships, and gives its excerpts by event id; None where the words were taken down.
QUOTERS: list[Quoter] = []
# Each gives the ids of those events that the member has read in their place, before a notice could tell of them.
ALREADY_READ: list[Callable[[Member, Sequence[Event]], Iterable[int]]] = []


def interest(function: Interest) -> Interest:
    INTERESTS.append(function)
    return function


def quoter(function: Quoter) -> Quoter:
    QUOTERS.append(function)
    return function
