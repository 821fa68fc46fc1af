"""Kinds of thread. A later app declares its own, and draws their pages."""

from collections.abc import Callable, Collection
from dataclasses import dataclass
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from campaign.models import Member
    from forum.models import Thread


@dataclass(frozen=True)
class ThreadKind:
    name: str
    # The page that shows a thread of this kind.
    url: "Callable[[Thread], str]"
    # The players whose fleets it is about: as Masters they see none of its secrets.
    parties: "Callable[[Thread], Collection[Member]]"

    def __post_init__(self) -> None:
        THREADS[self.name] = self


THREADS: dict[str, ThreadKind] = {}
