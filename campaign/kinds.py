"""Kinds of event and of owed move. Declaring a kind registers it."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import KW_ONLY, dataclass
from enum import Enum, auto
from typing import Any

from django.core.exceptions import ImproperlyConfigured
from django.utils.translation import gettext, gettext_noop

from rules.i18n import Term

EventData = Mapping[str, Any]


class Undo(Enum):
    """What a void does with an event that has no `Reversal`."""

    # It changed the game, and cannot be undone. A void that meets it says that it stays.
    STANDS = auto()
    # It changed nothing in the game: it is talk, housekeeping or a setting.
    NOT_NEEDED = auto()


@dataclass(frozen=True)
class Reversal:
    """How a void undoes an event. It reverses the event's ledger entries by itself, and these functions do the rest.

    Each takes the `Voiding` that is under way and the event, and may raise `Stop`.
    """

    restore: Callable[[Any, Any], None] | None = None
    # Gives the later events that must be undone with it, besides those that it caused.
    followers: Callable[[Any, Any], Iterable[Any]] | None = None
    # It is a Master's decision: a player can flag it, and a void can start at it.
    is_ruling: bool = False
    # One thing was given for another, so it is undone whole or not at all.
    is_exchange: bool = False
    # It is the player's own spending, which is undone when the money for it is taken back.
    is_spending: bool = False
    # False if voiding the event that caused it should leave it alone.
    follows_its_cause: bool = True

    def __post_init__(self) -> None:
        if self.is_spending and (self.restore or self.followers):
            raise ImproperlyConfigured("Only the ledger entries of spending are undone.")


class NoticeReason(Term):
    """Why someone is told of an event. Where several apply, the earliest here is given."""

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
        return list(NoticeReason).index(self)


class Drawn(Enum):
    """How a thread lays out an event's post."""

    # A card if it has words or a template, and otherwise a quiet line.
    PLAIN = auto()
    # A quiet line unless it has words, though it has a template. It is bookkeeping.
    QUIET = auto()
    # A card that also holds what the event causes, such as a ruling with its die and its effects.
    GATHERS = auto()
    # A quiet line that answers the event that caused it, whose post then stops asking.
    ANSWER = auto()


@dataclass(frozen=True)
class EventKind:
    """All that the site knows about one kind of event."""

    name: str
    # A message whose placeholders are keys of the event's data, or a function of that data.
    sentence: str | Callable[[EventData], str]
    # A template that draws the event in a thread, where the sentence is not enough.
    card: str = ""
    _: KW_ONLY
    undo: Reversal | Undo
    # Who is told, besides those whom its post concerns. A reason tells every member who may see it. A function takes
    # such a member and the event's data, and returns why they are told, or None.
    tells: NoticeReason | Callable[[Any, EventData], NoticeReason | None] | None = None
    # The event is only a post, so a notice quotes the post and leaves the sentence out.
    is_only_words: bool = False
    drawn: Drawn = Drawn.PLAIN
    # Takes the data, and says whether this one is only bookkeeping, where some events of the kind are and some are not.
    is_bookkeeping: Callable[[EventData], bool] = lambda _data: False
    # The campaign's home page lists it.
    is_news: bool = False
    # The group's Discord channel tells it, if everyone may read it.
    is_story: bool = False

    def __post_init__(self) -> None:
        EVENTS[self.name] = self

    def describe(self, data: EventData) -> str:
        return gettext(self.sentence) % data if isinstance(self.sentence, str) else self.sentence(data)


@dataclass(frozen=True)
class WaitKind:
    """A kind of move that someone can owe."""

    name: str
    message: str
    # What `Waiting.subject_id` is the id of, such as `voyage`.
    subject: str
    # The name of the page on which the move is made, if it is not the subject's own. It takes the subject's id.
    page: str = ""
    # The Masters take part themselves, so they wait for it even when no player does.
    holds_up_masters: bool = False
    # Whoever owes it does so as a Master, so it passes to the other Masters when they are away or may not rule.
    owed_as_master: bool = False

    def __post_init__(self) -> None:
        WAITS[self.name] = self

    @property
    def label(self) -> str:
        return gettext(self.message)

    @property
    def route(self) -> str:
        return self.page or self.subject


EVENTS: dict[str, EventKind] = {}
WAITS: dict[str, WaitKind] = {}


def kind_names(*kinds: EventKind | str) -> list[str]:
    """Return the kinds' names, for a query. Pass a name in place of a kind where importing it would make a circle."""
    return [(EVENTS[kind] if isinstance(kind, str) else kind).name for kind in kinds]


def reversal_of(kind: str) -> Reversal | None:
    undo = EVENTS[kind].undo
    return undo if isinstance(undo, Reversal) else None
