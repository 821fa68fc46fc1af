"""A campaign's threads, as one viewer sees them. A secret post moves nothing for those who cannot read it."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from django.db.models import OuterRef, Q, QuerySet, Subquery

from campaign.models import Member
from forum.models import Post, Thread
from forum.searching import SNIPPET_CHARACTERS, plain_text
from forum.selectors.posts import posts, threads
from forum.selectors.unread import Unread, unread_in


@dataclass(frozen=True)
class Row:
    thread: Thread
    last_post: Post
    unread: Unread

    @property
    def excerpt(self) -> str:
        return plain_text(self.last_post.html)[:SNIPPET_CHARACTERS]


def with_last_post(
    viewer: Member, chosen: QuerySet[Thread], column: str = "pk", up_to_post_id: int | None = None
) -> QuerySet[Any]:
    """The threads in which the viewer can see anything, each with that column of the last such post as `last`."""
    shown = posts(viewer).filter(Q() if up_to_post_id is None else Q(pk__lte=up_to_post_id), thread=OuterRef("pk"))
    found: QuerySet[Any] = chosen.annotate(last=Subquery(shown.order_by("-number").values(column)[:1]))
    return found.filter(last__isnull=False)


def board(viewer: Member, kind: str = "") -> QuerySet[Any]:
    """Pinned threads first, then by latest post."""
    chosen = threads(viewer).filter(Q(kind=kind) if kind else Q())
    found: QuerySet[Any] = with_last_post(viewer, chosen).alias(unpinned=Q(pinned_by=None))
    return found.order_by("unpinned", "-last")


def rows_of(viewer: Member, listed: Sequence[Any]) -> list[Row]:
    """For some of the threads of `board`."""
    last_posts = (
        posts(viewer).select_related("author__user", "event", "audience").in_bulk([thread.last for thread in listed])
    )
    unread = unread_in(viewer, listed)
    return [Row(thread, last_posts[thread.last], unread[thread.pk]) for thread in listed if thread.last in last_posts]


def newest_post_id(viewer: Member) -> int:
    return posts(viewer).order_by("-pk").values_list("pk", flat=True).first() or 0
