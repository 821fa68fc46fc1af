from collections.abc import Sequence
from typing import Any

from django.db.models import Q, QuerySet, prefetch_related_objects
from rest_framework.serializers import BooleanField, CharField, DateTimeField, IntegerField

from campaign.api import DONE, Access, Id, Input, NothingSerializer, Output, TermField, act, listing
from campaign.api.shapes import EventSerializer, WaitingSerializer
from campaign.models import Waiting
from campaign.selectors.inbox import advise, inbox_rows
from notify.kinds import Reason
from notify.models import Notice
from notify.selectors.inbox import notices
from notify.services.notices import mark_seen


class NotificationSerializer(Output):
    """That an event, or a move that you owe, concerns you."""

    id = IntegerField()
    campaign_id = IntegerField(source="member.campaign_id")
    reason = TermField(Reason)
    event = EventSerializer(allow_null=True)
    waiting = WaitingSerializer(allow_null=True)
    created_at = DateTimeField()
    seen_at = DateTimeField(allow_null=True)

    @classmethod
    def prepare(cls, viewer: Access, rows: Sequence[Notice]) -> Sequence[Any]:
        prefetch_related_objects(rows, "member", "waiting", "event__post", "event__audience")
        return rows


class NotificationFilterSerializer(Input):
    seen = BooleanField(required=False)


class NotificationMarkSerializer(Input):
    up_to_id = Id(required=False, help_text="The latest notification that you have seen. Later ones stay new.")


class InboxRowSerializer(WaitingSerializer):
    """A move that you owe or, for a Master, one that no one who is here can make."""

    advice = CharField(source="advice.text", default="", help_text="What you can do, if the move is held up.")

    @classmethod
    def prepare(cls, viewer: Access, rows: Sequence[Waiting]) -> Sequence[Any]:
        return advise(viewer.everywhere, rows)


@listing("inbox", InboxRowSerializer)
def list_inbox(access: Access) -> QuerySet[Waiting]:
    """The moves that you owe, as a player or as a Master, in all your campaigns

    A Master also finds the moves that are held up for want of a Master or of their player. Those have `advice`.
    """
    return inbox_rows(access.everywhere)


@listing("notifications", NotificationSerializer, NotificationFilterSerializer)
def list_notifications(access: Access, seen: bool | None = None) -> QuerySet[Notice]:
    """What concerns you, in all your campaigns

    A notification comes a few seconds after its cause, and is kept for 60 days. To miss nothing, read the events.
    """
    return notices(access.everywhere).filter(Q() if seen is None else Q(seen_at__isnull=not seen))


@act("notifications/seen", NotificationMarkSerializer, returns=NothingSerializer, example={"up_to_id": 42})
def mark_notifications_seen(access: Access, up_to_id: int | None = None) -> object:
    """Mark your notifications as seen

    Reading them through the API marks nothing by itself.
    """
    unseen = notices(access.everywhere).filter(Q(pk__lte=up_to_id) if up_to_id else Q(), seen_at=None)
    mark_seen(list(unseen.values_list("pk", flat=True)))
    return DONE
