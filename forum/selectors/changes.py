"""What has happened to posts that a page already shows."""

from django.db.models import Q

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
    return events(viewer).values_list("number", flat=True).last() or 0


def changed_since(viewer: Member, thread: Thread, number: int) -> dict[int, int]:
    """By post id, the number of the latest event beyond `number` that changed how the post looks to the viewer."""
    later = Event.objects.filter(campaign=viewer.campaign_id, number__gt=number).order_by("number")
    changes = later.filter(visible_to(viewer) | Q(kind__in=_REMOVALS), kind__in=_CHANGES, data__thread_id=thread.pk)
    changed = {event.data["post_id"]: event.number for event in changes}
    struck = Post.objects.filter(event__void__by__in=later.filter(visible_to(viewer)), thread=thread)
    for post_id, voided in struck.order_by().values_list("pk", "event__void__by__number"):
        changed[post_id] = max(voided, changed.get(post_id, 0))
    return {pk: changed[pk] for pk in posts(viewer).filter(pk__in=changed).values_list("pk", flat=True)}
