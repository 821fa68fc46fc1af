"""Read marks take no lock and leave no event. They only move forward, so two tabs cannot undo each other."""

from collections.abc import Iterable, Mapping

from django.db import connection, transaction
from django.db.models import QuerySet

from campaign.models import Member
from campaign.outages import incidental_write
from forum.models import Post, ReadMark, RevealMark, Thread
from forum.selectors.board import with_last_post
from forum.selectors.posts import Page
from forum.selectors.unread import Reveal, Unread, unseen_reveals
from notify.services.notices import mark_events_seen

# The ORM's upsert takes no condition.
_ADVANCE = """
    INSERT INTO forum_readmark (member_id, thread_id, number) VALUES (%s, %s, %s)
    ON CONFLICT (member_id, thread_id)
    DO UPDATE SET number = excluded.number WHERE forum_readmark.number < excluded.number
"""


@incidental_write()
def mark_page_read(member: Member, thread: Thread, page: Page, unread: Unread) -> None:
    """A page that skips unread posts, as a search result does, leaves the mark where it is."""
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
    """With the newest post that the member's page knew of, whatever has arrived since stays unread."""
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
