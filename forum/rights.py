"""What a member may do with a thread or a post. Pages and moves both ask here."""

from collections.abc import Callable, Iterable

from django.db.models import QuerySet
from django.utils.translation import gettext as _

from campaign.dice import rolls
from campaign.models import Audience, Member
from forum.kinds import THREADS, ThreadKind
from forum.models import Post, Removal, Thread
from forum.reading import POST_ROLL, secrets
from rules import Refusal

# Each gives the names of characters whom a member may speak as.
VOICES: list[Callable[[Member], Iterable[str]]] = []


def kinds_to_start(member: Member) -> list[ThreadKind]:
    return [kind for kind in THREADS.values() if kind.on_board and (member.is_master or not kind.masters_start)]


def is_locked_for(member: Member, thread: Thread) -> bool:
    return thread.locked_by_id is not None and not member.is_master


def require_unlocked(member: Member, thread: Thread) -> None:
    if is_locked_for(member, thread):
        raise Refusal("thread_locked", _("This thread is locked. Only the Masters can write in it."))


def may_rename(member: Member, thread: Thread) -> bool:
    is_theirs = thread.started_by_id == member.pk and not is_locked_for(member, thread)
    return thread.traits.on_board and (member.is_master or is_theirs)


def voices_of(member: Member) -> list[str]:
    return list(dict.fromkeys(name for voices in VOICES for name in voices(member)))


def is_page(post: Post, thread: Thread) -> bool:
    """Whether the post is a reference page, which every member may edit."""
    return post.number == 1 and thread.traits.is_page


def is_writer(member: Member, post: Post) -> bool:
    """Whether the member wrote the post. It is false for a Master who views the campaign as its writer."""
    return post.author_id == member.pk and member.in_person


def may_edit(member: Member, post: Post, thread: Thread) -> bool:
    is_theirs = is_writer(member, post) or (is_page(post, thread) and member.in_person)
    return is_theirs and post.has_words and not is_locked_for(member, thread)


def may_delete(member: Member, post: Post, thread: Thread) -> bool:
    """Whether the member may delete the post. No one may delete a reference page, which belongs to the group."""
    return is_writer(member, post) and post.has_words and not is_page(post, thread)


def may_hide(member: Member, post: Post) -> bool:
    """Whether the member may hide the post. A deleted post can be hidden too, so that its writer cannot restore it."""
    return member.is_master and (post.has_words or post.removal == Removal.DELETED)


def may_restore(member: Member, post: Post, thread: Thread) -> bool:
    if post.removal == Removal.DELETED:
        return is_writer(member, post) and not is_locked_for(member, thread)
    return post.removal == Removal.HIDDEN and member.is_master


def may_read_history(member: Member, post: Post) -> bool:
    return not post.removal or member.is_master or post.author_id == member.pk


def revealable(member: Member, post: Post) -> QuerySet[Audience]:
    """Return the audiences of the post's secrets that the member may reveal.

    A secret post must be revealed before its parts, and only if it is a comment. The game's rules reveal their own
    secrets. In a thread for Masters only, what every Master reads has no one left to be revealed to.
    """
    unrevealed = Audience.objects.filter(revealed_by=None).exclude(masters=True, among_masters=True).order_by("pk")
    if not (member.is_master or is_writer(member, post)):
        return unrevealed.none()
    parts = secrets(member).filter(post=post).values("audience")
    if post.audience and post.is_secret:
        has_words = bool(post.body.strip()) or parts.exists()
        return unrevealed.filter(pk=post.audience.pk) if has_words and _is_comment(post) else unrevealed.none()
    rolled = rolls(member).filter(event=post.event_id, purpose=POST_ROLL).values("audience")
    return unrevealed.filter(pk__in=parts) | unrevealed.filter(pk__in=rolled)


def _is_comment(post: Post) -> bool:
    return post.event.kind == "post.commented"
