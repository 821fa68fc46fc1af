from collections.abc import Sequence
from dataclasses import dataclass, field, replace

from django.db.models import OuterRef, QuerySet, prefetch_related_objects

from campaign.models import Event, Member
from campaign.selectors.people import everyone_in
from campaign.selectors.visibility import visible_to
from forum.models import Post, Thread
from forum.selectors.extras import with_extras

PAGE_SIZE = 25


@dataclass(frozen=True)
class Page:
    """A run of a thread's posts. It is found by post number, so the last page costs what the first does."""

    posts: list[Post]
    has_earlier: bool
    has_later: bool
    # For polling: the number that the posts follow, earlier posts that have changed, and how far the log was read.
    after: int = 0
    revised: list[Post] = field(default_factory=list)
    since: int = 0

    @property
    def first(self) -> int:
        return self.posts[0].number if self.posts else 0

    @property
    def last(self) -> int:
        return self.posts[-1].number if self.posts else self.after


def posts(viewer: Member) -> QuerySet[Post]:
    return Post.objects.filter(visible_to(viewer))


def posts_of_thread(viewer: Member, thread: Thread | OuterRef) -> QuerySet[Post]:
    return Post.objects.filter(visible_to(viewer, in_one_thread=True), thread=thread)


def posts_in(viewer: Member, thread: Thread) -> QuerySet[Post]:
    shown = posts_of_thread(viewer, thread).select_related("event__void", "event__stand_in__user", "author__user")
    return shown.prefetch_related("audience__readers__user")


def posts_of(viewer: Member, events: Sequence[Event]) -> QuerySet[Post]:
    return posts(viewer).filter(event__in=events).select_related("event").defer("folded")


def page_before(viewer: Member, thread: Thread, number: int | None = None) -> Page:
    """The posts just before `number`, or the latest."""
    shown = _bare(viewer, thread)
    found = list((shown if number is None else shown.filter(number__lt=number)).order_by("-number")[: PAGE_SIZE + 1])
    has_later = number is not None and shown.filter(number__gte=number).exists()
    return Page(_completed(viewer, found[:PAGE_SIZE][::-1]), has_earlier=len(found) > PAGE_SIZE, has_later=has_later)


def page_from(viewer: Member, thread: Thread, number: int) -> Page:
    has_earlier = posts_of_thread(viewer, thread).filter(number__lt=number).exists()
    return replace(page_after(viewer, thread, number - 1), has_earlier=has_earlier, after=0)


def page_after(viewer: Member, thread: Thread, number: int) -> Page:
    """For a reader who has the posts up to `number`."""
    found = list(_bare(viewer, thread).filter(number__gt=number)[: PAGE_SIZE + 1])
    shown = _completed(viewer, found[:PAGE_SIZE])
    return Page(shown, has_earlier=number > 0, has_later=len(found) > PAGE_SIZE, after=number)


def _bare(viewer: Member, thread: Thread) -> QuerySet[Post]:
    return posts_of_thread(viewer, thread).select_related("event__void").defer("folded")


def _completed(viewer: Member, found: list[Post]) -> list[Post]:
    """As `posts_in` gives them. A page has few writers, so reading each once costs less than a join."""
    people = everyone_in(viewer)
    for post in found:
        if post.author_id in people:
            post.author = people[post.author_id]
        if post.event.stand_in_id in people:
            post.event.stand_in = people[post.event.stand_in_id]
    prefetch_related_objects([post for post in found if post.audience_id], "audience__readers__user")
    return with_extras(viewer, found)


def page_at(viewer: Member, thread: Thread, start: int | None, before: int | None) -> Page:
    """A number past either end of the thread gives the page at that end."""
    if start is not None:
        found = page_from(viewer, thread, start)
        return found if found.posts else page_before(viewer, thread)
    found = page_before(viewer, thread, before)
    return page_from(viewer, thread, 1) if found.has_later and not found.posts else found


def numbered(viewer: Member, thread: Thread, number: int) -> list[Post]:
    """That post, if the viewer may see it."""
    return with_extras(viewer, list(posts_in(viewer, thread).filter(number=number)))


def has_posts_after(viewer: Member, thread: Thread, number: int) -> bool:
    return thread.post_count > number and posts_of_thread(viewer, thread).filter(number__gt=number).exists()


def threads(viewer: Member) -> QuerySet[Thread]:
    return Thread.objects.filter(campaign=viewer.campaign_id)
