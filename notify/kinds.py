"""What later apps teach this one. Declaring a kind registers it; each app imports its own in `ready`."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass

from django.utils.text import Truncator
from django.utils.translation import gettext_noop

from campaign.models import Campaign, Event, Member
from rules.i18n import Term


class Reason(Term):
    """Why someone is told. Where several apply to one event, the earliest here is given."""

    YOUR_MOVE = "your_move", gettext_noop("Your move")
    REMINDER = "reminder", gettext_noop("Reminder")
    SECRET = "secret", gettext_noop("A secret for you")
    MENTION = "mention", gettext_noop("Mentions you")
    REVEALED = "revealed", gettext_noop("A secret revealed")
    RULING = "ruling", gettext_noop("A ruling on your fleet")
    ANNOUNCEMENT = "announcement", gettext_noop("Announcement")
    ABSENCE = "absence", gettext_noop("Absence")
    POST = "post", gettext_noop("A post in your thread")

    @property
    def rank(self) -> int:
        return list(Reason).index(self)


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
    event: Event
    reason: Reason


@dataclass(frozen=True)
class QuotedRoll:
    command: str
    # The command with its result, shortened in the middle if it is long.
    text: str
    success: bool
    failure: bool


@dataclass(frozen=True)
class Excerpt:
    """Where an event stands, and the words that came with it, as far as one reader may see them."""

    # Events of one place, such as `thread:7`, are listed together.
    place: str
    title: str
    url: str
    author: str = ""
    text: str = ""
    rolls: Sequence[QuotedRoll] = ()

    def with_results(self, characters: int) -> str:
        """The text, cut to this length, and then a line for each roll. A result is never what is cut off."""
        return "\n".join([Truncator(self.text.strip()).chars(characters), *(roll.text for roll in self.rolls)]).strip()


Interest = Callable[[Member, Sequence[Event]], Iterable[Concern]]
Quoter = Callable[[Sequence[Member], Sequence[Event]], Mapping[int, Excerpt | None]]

FOLLOWERS: dict[str, Follower] = {}
# Each says why a member would care about some of the new events. It gets only those that the member may see.
INTERESTS: list[Interest] = []
# Each takes one person's memberships, and gives its excerpts by event id; None where the words were taken down.
QUOTERS: list[Quoter] = []
# The kinds of event that are all in their words, so that a notice leaves their sentence out.
ONLY_WORDS: set[str] = set()
# Each gives the ids of those events that the member has read in their place, before a notice could tell of them.
ALREADY_READ: list[Callable[[Member, Sequence[Event]], Iterable[int]]] = []


def interest(function: Interest) -> Interest:
    INTERESTS.append(function)
    return function


def quoter(function: Quoter) -> Quoter:
    QUOTERS.append(function)
    return function
