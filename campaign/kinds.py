"""What later apps teach this one. Declaring a kind registers it; each app imports its own in `ready`."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import KW_ONLY, dataclass
from enum import Enum, auto
from typing import TYPE_CHECKING, Any

from django.urls import get_resolver
from django.utils.translation import gettext

if TYPE_CHECKING:
    from campaign.models import Campaign, Job, Member
    from campaign.writing import Turn

EventData = Mapping[str, Any]


class Undo(Enum):
    """What a void does when it reaches an event of some kind."""

    # A `fleet.voiding.Reversal` undoes it. The site does not start without one.
    REVERSED = auto()
    # It changed the game, and cannot be undone. A void that meets it says that it stays.
    STANDS = auto()
    # It changed nothing in the game: it is talk, housekeeping or a setting.
    NOT_NEEDED = auto()


@dataclass(frozen=True)
class EventKind:
    """`sentence` is a message whose placeholders are keys of the event's data, or a function of that data.

    `card` names a template that draws the event in a thread, where a sentence is not enough.
    """

    name: str
    sentence: str | Callable[[EventData], str]
    card: str = ""
    _: KW_ONLY
    undo: Undo

    def __post_init__(self) -> None:
        EVENTS[self.name] = self

    def describe(self, data: EventData) -> str:
        return gettext(self.sentence) % data if isinstance(self.sentence, str) else self.sentence(data)


@dataclass(frozen=True)
class WaitKind:
    """`route` names the page, by the subject's id, on which the owed move is made."""

    name: str
    message: str
    route: str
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
    def subject(self) -> str:
        """What the subject is, such as `voyage`: the noun in the parameter of its route."""
        route: Any = get_resolver().reverse_dict[self.route]
        ((_pattern, (parameter,)),) = route[0]
        return str(parameter).removesuffix("_id")


@dataclass(frozen=True)
class JobKind:
    name: str
    handle: "Callable[[Turn, Job], None]"

    def __post_init__(self) -> None:
        JOBS[self.name] = self


EVENTS: dict[str, EventKind] = {}
WAITS: dict[str, WaitKind] = {}
JOBS: dict[str, JobKind] = {}
# Each yields a sentence for every place where stored state differs from the history that made it.
AUDITS: "list[Callable[[Campaign], Iterable[str]]]" = []
# Each hands on what a member held as a Master, once they are one no longer.
HANDOVERS: "list[Callable[[Turn, Member], None]]" = []
# Each says whether another Master keeps something from this one that solo play would let them see.
KEPT_FROM: "list[Callable[[Member], bool]]" = []
# Each furnishes a new campaign, in the transaction that makes it.
FURNISHERS: "list[Callable[[Turn], None]]" = []
