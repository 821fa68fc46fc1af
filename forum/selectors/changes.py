"""What has happened to posts that a page already shows."""

from typing import Any

from django.db.models import Q, QuerySet

from campaign.models import Event, Member
from campaign.selectors.visibility import events, visible_to
from forum import events as kinds
from forum.models import Post, Thread
from forum.selectors.posts import posts

# The reason for a removal is private, but everyone who could read the post sees that it is gone.
_REMOVALS = [kinds.DELETED.name, kinds.HIDDEN.name]
_CHANGES = [kinds.EDITED.name, kinds.RESTORED.name, kinds.REVEALED.name, *_REMOVALS]


def latest_event_number(viewer: Member) -> int:
    """Not the campaign's count, which would move with every secret."""
    return events(viewer).order_by("-number").values_list("number", flat=True).first() or 0


def changed_since(viewer: Member, thread: Thread, number: int) -> dict[int, int]:
    """By post id, the number of the latest event beyond `number` that changed how the post looks to the viewer."""
    changed = {data["post_id"]: at for at, data in _changes(viewer, number) if data.get("thread_id") == thread.pk}
    for post_id, voided in _struck(viewer, thread, number):
        changed[post_id] = max(voided, changed.get(post_id, 0))
    shown = posts(viewer).filter(pk__in=changed).values_list("pk", flat=True) if changed else []
    return {pk: changed[pk] for pk in shown}


def _later(viewer: Member, number: int) -> QuerySet[Event]:
    return Event.objects.filter(campaign=viewer.campaign_id, number__gt=number).order_by("number")


def _changes(viewer: Member, number: int) -> QuerySet[Event, tuple[int, Any]]:
    changes = _later(viewer, number).filter(visible_to(viewer) | Q(kind__in=_REMOVALS), kind__in=_CHANGES)
    return changes.values_list("number", "data")


def _struck(viewer: Member, thread: Thread, number: int) -> QuerySet[Post, tuple[int, int]]:
    struck = Post.objects.filter(event__void__by__in=_later(viewer, number).filter(visible_to(viewer)), thread=thread)
    return struck.order_by().values_list("pk", "event__void__by__number")
