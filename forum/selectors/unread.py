"""What a member has yet to read: others' posts beyond their mark, and secrets revealed since they last looked."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from django.db.models import Exists, F, Func, IntegerField, OuterRef, Q, QuerySet, Subquery
from django.db.models.functions import Coalesce

from campaign.models import Audience, Member, Roll
from campaign.selectors.visibility import Admits
from forum.models import Post, ReadMark, RevealMark, Secret, Thread
from forum.selectors.posts import posts, posts_of_thread


class Reveal(NamedTuple):
    thread_id: int
    number: int
    post_id: int
    audience_id: int


@dataclass
class Unread:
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
    """By thread id, in two queries. What a person has read is private, so one who watches sees nothing unread."""
    found = {thread.pk: Unread() for thread in threads}
    if not viewer.in_person:
        return found
    for thread_id, *figures in _marks(viewer, list(found)):
        found[thread_id] = Unread(*figures)
    for reveal in unseen_reveals(viewer, list(found)):
        found[reveal.thread_id].reveals.append(reveal)
    return found


def _marks(viewer: Member, thread_ids: list[int]) -> QuerySet[Thread, Any]:
    mark = ReadMark.objects.filter(member=viewer, thread=OuterRef("pk")).values("number")
    beyond = posts_of_thread(viewer, OuterRef("pk")).filter(number__gt=OuterRef("mark")).exclude(author=viewer)
    count = beyond.order_by().values(count=Func("number", function="COUNT", output_field=IntegerField()))
    rows = Thread.objects.filter(pk__in=thread_ids).annotate(mark=Coalesce(Subquery(mark), 0))
    return rows.values_list("pk", "mark", Subquery(count), Subquery(beyond.values("number")[:1]))


def unseen_reveals(viewer: Member, threads: QuerySet[Thread] | list[int]) -> list[Reveal]:
    """Posts, parts and rolls that were kept from the viewer, and that they have not been shown since."""
    return [Reveal(*row) for row in _reveals(viewer, threads)] if _revealed_to(viewer).exists() else []


def _revealed_to(viewer: Member) -> QuerySet[Audience]:
    was_theirs = Admits("pk", viewer, if_revealed=False)
    return Audience.objects.filter(~Q(was_theirs), campaign=viewer.campaign_id, revealed_by__isnull=False)


def _reveals(viewer: Member, threads: QuerySet[Thread] | list[int]) -> QuerySet[Any, Any]:
    revealed = _revealed_to(viewer)

    def unseen(rows: QuerySet[Any], post: str = "") -> QuerySet[Any, Any]:
        seen = RevealMark.objects.filter(member=viewer, post=OuterRef(f"{post}pk"), audience=OuterRef("audience"))
        shown = posts(viewer).filter(pk=OuterRef(f"{post}pk"), thread__in=threads)
        found = rows.filter(Exists(shown), ~Exists(seen), audience__in=revealed).order_by()
        return found.values_list(F(f"{post}thread"), F(f"{post}number"), F(f"{post}pk"), F("audience"))

    # Whatever is revealed is open to all. Starting from the audiences spares a walk through every post.
    parts = unseen(Secret.objects.all(), "post__"), unseen(Roll.objects.all(), "event__post__")
    return unseen(Post.objects.all()).union(*parts)
