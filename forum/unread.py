"""What a member has yet to read, and how the board lists threads for them.

Read marks take no lock and leave no event. They only move forward.
"""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from django.db import connection, transaction
from django.db.models import Exists, F, Func, IntegerField, OuterRef, Q, QuerySet, Subquery
from django.db.models.functions import Coalesce

from campaign.models import Audience, Member, Roll
from campaign.outages import incidental_write
from campaign.visibility import Admits
from forum.models import Post, ReadMark, RevealMark, Secret, Thread
from forum.reading import PostPage, posts, posts_of_thread, threads
from forum.searching import SNIPPET_CHARACTERS, plain_text
from notify.notices import mark_events_seen

# This moves a read mark forward only. It is SQL because the ORM's upsert takes no condition.
_ADVANCE = """
    INSERT INTO forum_readmark (member_id, thread_id, number) VALUES (%s, %s, %s)
    ON CONFLICT (member_id, thread_id)
    DO UPDATE SET number = excluded.number WHERE forum_readmark.number < excluded.number
"""


class Reveal(NamedTuple):
    thread_id: int
    number: int
    post_id: int
    audience_id: int


@dataclass
class Unread:
    """What a member has yet to read in one thread: the posts beyond their mark, and newly revealed secrets."""

    mark: int = 0
    count_beyond: int = 0
    first_beyond: int | None = None
    reveals: list[Reveal] = field(default_factory=list)

    @property
    def revealed_behind(self) -> set[int]:
        return {reveal.number for reveal in self.reveals if reveal.number <= self.mark}

    @property
    def count(self) -> int:
        return self.count_beyond + len(self.revealed_behind)

    @property
    def first(self) -> int | None:
        return min(self.revealed_behind, default=self.first_beyond)


def unread_in(viewer: Member, threads: Sequence[Thread]) -> dict[int, Unread]:
    """Return what is unread, by thread id. That is private, so it is empty for whoever views as the member."""
    found = {thread.pk: Unread() for thread in threads}
    if not viewer.in_person:
        return found
    mark = ReadMark.objects.filter(member=viewer, thread=OuterRef("pk")).values("number")
    beyond = posts_of_thread(viewer, OuterRef("pk")).filter(number__gt=OuterRef("mark")).exclude(author=viewer)
    count = beyond.order_by().values(count=Func("number", function="COUNT", output_field=IntegerField()))
    rows = Thread.objects.filter(pk__in=list(found)).annotate(mark=Coalesce(Subquery(mark), 0))
    for thread_id, *figures in rows.values_list("pk", "mark", Subquery(count), Subquery(beyond.values("number")[:1])):
        found[thread_id] = Unread(*figures)
    for reveal in unseen_reveals(viewer, list(found)):
        found[reveal.thread_id].reveals.append(reveal)
    return found


def unseen_reveals(viewer: Member, threads: QuerySet[Thread] | list[int]) -> list[Reveal]:
    """Return the revealed posts, parts and rolls that were secret from the viewer, and that they have yet to see."""
    was_theirs = Admits("pk", viewer, if_revealed=False)
    revealed = Audience.objects.filter(~Q(was_theirs), campaign=viewer.campaign_id, revealed_by__isnull=False)
    if not revealed.exists():
        return []

    def unseen(rows: QuerySet[Any], post: str = "") -> QuerySet[Any, Any]:
        seen = RevealMark.objects.filter(member=viewer, post=OuterRef(f"{post}pk"), audience=OuterRef("audience"))
        shown = posts(viewer).filter(pk=OuterRef(f"{post}pk"), thread__in=threads)
        found = rows.filter(Exists(shown), ~Exists(seen), audience__in=revealed).order_by()
        return found.values_list(F(f"{post}thread"), F(f"{post}number"), F(f"{post}pk"), F("audience"))

    # Whatever is revealed is open to all. Starting from the audiences spares a walk through every post.
    parts = unseen(Secret.objects.all(), "post__"), unseen(Roll.objects.all(), "event__post__")
    return [Reveal(*row) for row in unseen(Post.objects.all()).union(*parts).order_by()]


@dataclass(frozen=True)
class BoardRow:
    thread: Thread
    last_post: Post
    unread: Unread

    @property
    def excerpt(self) -> str:
        return plain_text(self.last_post.html)[:SNIPPET_CHARACTERS]


def with_last_post(
    viewer: Member, chosen: QuerySet[Thread], column: str = "pk", up_to_post_id: int | None = None
) -> QuerySet[Any]:
    """Keep the threads in which the viewer sees a post, and annotate each with that column of the last as `last`."""
    shown = posts(viewer).filter(Q() if up_to_post_id is None else Q(pk__lte=up_to_post_id), thread=OuterRef("pk"))
    found: QuerySet[Any] = chosen.annotate(last=Subquery(shown.order_by("-number").values(column)[:1]))
    return found.filter(last__isnull=False)


def board(viewer: Member, kind: str = "") -> QuerySet[Any]:
    """Return the threads that the board lists: pinned ones first, then by latest post."""
    chosen = threads(viewer).filter(Q(kind=kind) if kind else Q())
    found: QuerySet[Any] = with_last_post(viewer, chosen).alias(unpinned=Q(pinned_by=None))
    return found.order_by("unpinned", "-last")


def rows_of(viewer: Member, listed: Sequence[Any]) -> list[BoardRow]:
    """Return the rows to show for some of the threads that `board` returned."""
    last_posts = (
        posts(viewer).select_related("author__user", "event", "audience").in_bulk([thread.last for thread in listed])
    )
    unread = unread_in(viewer, listed)
    return [
        BoardRow(thread, last_posts[thread.last], unread[thread.pk]) for thread in listed if thread.last in last_posts
    ]


def newest_post_id(viewer: Member) -> int:
    return posts(viewer).order_by("-pk").values_list("pk", flat=True).first() or 0


@incidental_write()
def mark_page_read(member: Member, thread: Thread, page: PostPage, unread: Unread) -> None:
    """Move the read mark to the end of a page, unless the page skips unread posts, as a search result may."""
    follows_on = unread.first_beyond is None or unread.first_beyond >= page.first
    if follows_on and page.last > unread.mark:
        with connection.cursor() as cursor:
            cursor.execute(_ADVANCE, (member.pk, thread.pk, page.last))
        mark_events_seen(member, [post.event_id for post in page.posts])
    shown = {post.pk for post in page.posts}
    if revealed := [reveal for reveal in unread.reveals if reveal.post_id in shown]:
        _note_seen(member, revealed)
        mark_events_seen(member, [post.event_id for post in page.posts])


def mark_threads_read(member: Member, threads: QuerySet[Thread], up_to_post_id: int | None = None) -> None:
    """Mark threads as read. The posts after `up_to_post_id`, which the member's page did not know of, stay unread."""
    marks = dict(ReadMark.objects.filter(member=member).values_list("thread", "number"))
    latest = with_last_post(member, threads, "number", up_to_post_id).values_list("pk", "last")
    _advance(member, {thread_id: number for thread_id, number in latest if number > marks.get(thread_id, 0)})
    _note_seen(member, unseen_reveals(member, threads))
    read = Post.objects.filter(thread__in=threads)
    if up_to_post_id is not None:
        read = read.filter(pk__lte=up_to_post_id)
    mark_events_seen(member, read.values_list("event", flat=True))


def _advance(member: Member, numbers: Mapping[int, int]) -> None:
    if numbers:
        with transaction.atomic(savepoint=False), connection.cursor() as cursor:
            cursor.executemany(_ADVANCE, [(member.pk, *mark) for mark in sorted(numbers.items())])


def _note_seen(member: Member, reveals: Iterable[Reveal]) -> None:
    marks = [RevealMark(member=member, post_id=reveal.post_id, audience_id=reveal.audience_id) for reveal in reveals]
    RevealMark.objects.bulk_create(marks, ignore_conflicts=True)
