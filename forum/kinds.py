"""Kinds of thread. Other apps declare their own kinds, and draw their pages."""

from collections.abc import Callable, Collection
from dataclasses import dataclass
from typing import Any

from django.urls import reverse
from django.utils.translation import gettext, gettext_noop

from campaign.models import Member


@dataclass(frozen=True)
class ThreadKind:
    name: str
    # Takes a thread, and gives the address of the page that shows it.
    url: Callable[[Any], str]
    # Takes a thread, and gives the players whose fleets it is about. As Masters they see none of its secrets.
    parties: Callable[[Any], Collection[Member]]
    # Its name on the board, as a message.
    message: str
    # People start it on the board, and can rename and lock it. The other kinds belong to the game.
    on_board: bool = False
    # It never closes, so its seed is revealed by rotating it.
    open_ended: bool = False
    masters_start: bool = False
    may_be_for_masters: bool = False
    in_character: bool = False
    # Its first post is a reference page that everyone edits, and the later posts discuss it.
    is_page: bool = False
    purpose: str = ""

    def __post_init__(self) -> None:
        THREADS[self.name] = self

    @property
    def label(self) -> str:
        return gettext(self.message)

    @property
    def description(self) -> str:
        return gettext(self.purpose) if self.purpose else ""


THREADS: dict[str, ThreadKind] = {}


def _board_kind(name: str, message: str, purpose: str, **traits: bool) -> ThreadKind:
    return ThreadKind(
        name,
        lambda thread: reverse("thread", args=[thread.pk]),
        lambda _thread: [],
        message,
        on_board=True,
        open_ended=True,
        purpose=purpose,
        **traits,
    )


ANNOUNCEMENT = _board_kind(
    "announcement", gettext_noop("Announcement"), gettext_noop("News from the Masters."), masters_start=True
)
TAVERN = _board_kind(
    "tavern",
    gettext_noop("Tavern"),
    gettext_noop("Talk in character, between voyages."),
    in_character=True,
    may_be_for_masters=True,
)
TALK = _board_kind(
    "talk",
    gettext_noop("Table talk"),
    gettext_noop("Questions, plans and chat, out of character."),
    may_be_for_masters=True,
)
REFERENCE = _board_kind(
    "reference", gettext_noop("Reference page"), gettext_noop("A page that the group keeps up to date."), is_page=True
)
BOARD_KINDS = [kind.name for kind in (ANNOUNCEMENT, TAVERN, TALK, REFERENCE)]
