"""Voyages to read, rather than to play."""

from dataclasses import dataclass

from django.db.models import Q, QuerySet

from campaign.models import Member
from fleet.models import Leader
from forum.events import COMMENTED
from forum.models import Post
from forum.selectors.extras import with_extras
from forum.selectors.posts import posts_in
from logbook import events
from logbook.models import Voyage
from logbook.selectors.voyages import voyages
from rules.voyage.flow import Ending

COMMENT = COMMENTED.name
# These matter only while the voyage is played.
_BOOKKEEPING = [kind.name for kind in (events.SEALED, events.RESEALED, events.CLOSED)]
_OUTCOMES = [kind.name for kind in (events.REPORTED, events.RESULT_GIVEN)]


@dataclass(frozen=True)
class Side:
    voyage: Voyage
    # Who led the fleet then.
    leader: Leader | None
    # The report and the result, as far as they have come.
    outcomes: list[Post]


@dataclass(frozen=True)
class Replay:
    voyage: Voyage
    # One for each fleet: a shared scene has two.
    sides: list[Side]
    posts: list[Post]

    @property
    def masters(self) -> list[Member]:
        return list(dict.fromkeys(post.author for post in self.posts if post.author and post.as_master))

    @property
    def has_secrets(self) -> bool:
        extras = [post.extras for post in self.posts if post.extras]
        audiences = [post.audience for post in self.posts]
        audiences += [passage.audience for each in extras for passage in each.passages]
        audiences += [shown.roll.audience for each in extras for shown in each.rolls]
        return any(audience and audience.revealed_by_id is None for audience in audiences)


def chronicle(viewer: Member) -> QuerySet[Voyage]:
    """Newest first. A cancelled voyage never sailed."""
    sailed = voyages(viewer).filter(Q(ending=None) | ~Q(ending=Ending.CANCELLED))
    return sailed.select_related("closed").order_by("-pk")


def replay_of(viewer: Member, voyage: Voyage, *, comments: bool = True) -> Replay:
    left_out = _BOOKKEEPING + [COMMENT] * (not comments)
    posts = with_extras(viewer, list(posts_in(viewer, voyage.thread).exclude(event__kind__in=left_out)))
    sides = [
        Side(side, _leader_of(side), [post for post in posts if _is_outcome_of(side, post)])
        for side in voyages(viewer).filter(thread=voyage.thread_id)
    ]
    return Replay(voyage, sides, posts)


def _leader_of(voyage: Voyage) -> Leader | None:
    return voyage.fleet.leaders.filter(Q(death=None) | Q(death__gt=voyage.opened_id or 0)).first()


def _is_outcome_of(voyage: Voyage, post: Post) -> bool:
    event = post.event
    return event.kind in _OUTCOMES and event.data["fleet_id"] == voyage.fleet_id and not hasattr(event, "void")
