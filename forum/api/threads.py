from collections.abc import Sequence
from typing import Any

from django.db.models import Q, QuerySet
from rest_framework.serializers import BooleanField, CharField, ChoiceField, DateTimeField, IntegerField

from campaign.api import DONE, Extended, Id, Input, Name, NothingSerializer, Output, Prose, act, listing, read, subject
from campaign.models import Campaign, Event, Member
from campaign.selectors.lens import require_in_person
from campaign.writing import Caller
from forum.api.shapes import NewAttachments, Voice
from forum.kinds import THREADS
from forum.models import Thread
from forum.selectors.board import board, with_last_post
from forum.selectors.posts import threads
from forum.selectors.unread import unread_in
from forum.services import threads as services
from forum.services.marks import mark_threads_read

subject("thread_id", Thread, threads)


class ThreadSerializer(Output):
    id = IntegerField()
    campaign_id = IntegerField()
    kind = CharField(help_text="A kind that people start, or one of the game's own, such as `voyage`.")
    title = CharField()
    started_by_id = IntegerField(allow_null=True, help_text="Null where the game opened it.")
    pinned = BooleanField()
    locked = BooleanField(help_text="Only the Masters can write in it.")
    last_post_id = IntegerField(allow_null=True, help_text="The latest that you may see.")
    unread_count = IntegerField(source="unread.count")
    first_unread_number = IntegerField(source="unread.first", allow_null=True)
    created_at = DateTimeField()

    @classmethod
    def prepare(cls, viewer: Member, rows: Sequence[Thread]) -> Sequence[Any]:
        chosen = threads(viewer).filter(pk__in=[thread.pk for thread in rows])
        last, unread = dict(with_last_post(viewer, chosen).values_list("pk", "last")), unread_in(viewer, rows)
        return [
            Extended(
                thread,
                pinned=bool(thread.pinned_by_id),
                locked=bool(thread.locked_by_id),
                last_post_id=last.get(thread.pk),
                unread=unread[thread.pk],
            )
            for thread in rows
        ]


class ThreadFilterSerializer(Input):
    kind = CharField(required=False)


class NewThreadSerializer(Input):
    kind = ChoiceField([name for name, kind in THREADS.items() if kind.on_board])
    title = Name()
    text = Prose(required=True)
    voice = Voice()
    attachments = NewAttachments()


class ThreadTitleSerializer(Input):
    title = Name()


class ReadMarkSerializer(Input):
    up_to_post_id = Id(required=False, help_text="The latest post that you have read. Later ones stay unread.")


@listing("campaigns/{campaign_id}/threads", ThreadSerializer, ThreadFilterSerializer)
def list_threads(viewer: Member, campaign: Campaign, kind: str = "") -> QuerySet[Thread]:
    """A campaign's threads"""
    return board(viewer, kind)


@act(
    "campaigns/{campaign_id}/threads",
    NewThreadSerializer,
    example={"kind": "talk", "title": "次の航海の相談", "text": "北へ行きませんか。"},
)
def start_thread(caller: Caller, campaign: Campaign, **fields: Any) -> Event:
    """Start a thread on the board"""
    return services.start_thread(caller, **fields)


@read("threads/{thread_id}", ThreadSerializer)
def get_thread(viewer: Member, thread: Thread) -> Thread:
    """A thread"""
    return thread


@act("threads/{thread_id}", ThreadTitleSerializer, method="PATCH", example={"title": "北航路の相談"})
def change_thread(caller: Caller, thread: Thread, title: str) -> Event:
    """Rename a thread"""
    return services.rename_thread(caller, thread, title)


@act("threads/{thread_id}/pin")
def pin_thread(caller: Caller, thread: Thread) -> Event:
    """Pin a thread to the top of the board"""
    return services.pin_thread(caller, thread, True)


@act("threads/{thread_id}/unpin")
def unpin_thread(caller: Caller, thread: Thread) -> Event:
    """Unpin a thread"""
    return services.pin_thread(caller, thread, False)


@act("threads/{thread_id}/lock")
def lock_thread(caller: Caller, thread: Thread) -> Event:
    """Lock a thread, so that only the Masters write in it"""
    return services.lock_thread(caller, thread, True)


@act("threads/{thread_id}/unlock")
def unlock_thread(caller: Caller, thread: Thread) -> Event:
    """Unlock a thread"""
    return services.lock_thread(caller, thread, False)


@act("threads/{thread_id}/read", ReadMarkSerializer, returns=NothingSerializer, example={"up_to_post_id": 120})
def mark_thread_read(caller: Caller, thread: Thread, up_to_post_id: int | None = None) -> object:
    """Mark a thread as read

    Reading through the API marks nothing by itself.
    """
    return _mark_read(caller.member, Q(pk=thread.pk), up_to_post_id)


@act("campaigns/{campaign_id}/read", ReadMarkSerializer, returns=NothingSerializer, example={"up_to_post_id": 120})
def mark_campaign_read(caller: Caller, campaign: Campaign, up_to_post_id: int | None = None) -> object:
    """Mark every thread as read"""
    return _mark_read(caller.member, Q(), up_to_post_id)


def _mark_read(member: Member, which: Q, up_to_post_id: int | None) -> object:
    require_in_person(member)
    mark_threads_read(member, threads(member).filter(which), up_to_post_id)
    return DONE
