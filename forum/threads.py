"""A campaign's board, and starting, renaming, pinning and locking its threads."""

from collections.abc import Sequence
from functools import partial
from typing import Annotated, Any

from django import forms
from django.contrib import messages
from django.core.paginator import Paginator
from django.db.models import Q, QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy, gettext_noop
from django.views.decorators.http import require_POST
from rest_framework.serializers import BooleanField, CharField, ChoiceField, DateTimeField, IntegerField

from campaign.kinds import EventKind, Undo
from campaign.members import require_in_person
from campaign.models import Campaign, Event, Member
from campaign.writing import Caller, Turn, require_master
from forum.composing import compose
from forum.forms import NewPostForm
from forum.kinds import ANNOUNCEMENT, BOARD_KINDS, TALK, THREADS
from forum.models import Thread
from forum.posts import VOICE_DOC, Pictures
from forum.publishing import attach, checked_voice, open_thread, publish, require_attachable
from forum.reading import threads
from forum.rights import kinds_to_start, may_rename, require_unlocked
from forum.unread import board, mark_threads_read, newest_post_id, rows_of, unread_in, with_last_post
from rules import Refusal
from rules.typed import checked_name, required_text
from web.api.fields import DONE, Extended, Id, Input, Name, NothingSerializer, Output
from web.api.operations import act, listing, read, subject
from web.asks import ApiOnly, Line, Text, Tick
from web.moves import MoveForm, move
from web.pages import chosen_form, find, page, posted, query_number, submit, viewer_in

THREADS_PER_PAGE = 30

STARTED = EventKind(
    "thread.started",
    gettext_noop("The thread “%(title)s” was started."),
    "cards/body.html",
    undo=Undo.NOT_NEEDED,
    is_only_words=True,
    is_story=True,
)
ANNOUNCED = EventKind(
    "thread.announced",
    gettext_noop("Announcement: %(title)s"),
    "cards/body.html",
    undo=Undo.NOT_NEEDED,
    is_only_words=True,
    is_news=True,
    is_story=True,
)
RENAMED = EventKind("thread.renamed", gettext_noop("“%(old_title)s” is now called “%(title)s”."), undo=Undo.NOT_NEEDED)
PINNED = EventKind("thread.pinned", gettext_noop("“%(title)s” was pinned."), undo=Undo.NOT_NEEDED)
UNPINNED = EventKind("thread.unpinned", gettext_noop("“%(title)s” was unpinned."), undo=Undo.NOT_NEEDED)
LOCKED = EventKind("thread.locked", gettext_noop("“%(title)s” was locked."), undo=Undo.NOT_NEEDED)
UNLOCKED = EventKind("thread.unlocked", gettext_noop("“%(title)s” was unlocked."), undo=Undo.NOT_NEEDED)


def _set_pinned(turn: Turn, thread: Thread, pinned: bool) -> Event:
    """Pin or unpin a thread. This makes no post, so that tidying the board marks nothing unread."""
    require_master(turn)
    _require_change(pinned != (thread.pinned_by_id is not None))
    event = _record(turn, PINNED if pinned else UNPINNED, thread)
    thread.pinned_by = event if pinned else None
    thread.save(update_fields=["pinned_by"])
    return event


def _set_locked(turn: Turn, thread: Thread, locked: bool) -> Event:
    require_master(turn)
    _require_on_board(thread)
    _require_change(locked != (thread.locked_by_id is not None))
    event = tell_thread(turn, LOCKED if locked else UNLOCKED, thread)
    thread.locked_by = event if locked else None
    thread.save(update_fields=["locked_by"])
    return event


def _record(turn: Turn, kind: EventKind, thread: Thread, **data: Any) -> Event:
    return turn.record(kind, thread_id=thread.pk, title=thread.title, **data)


def tell_thread(turn: Turn, kind: EventKind, thread: Thread, **data: Any) -> Event:
    event = _record(turn, kind, thread, **data)
    publish(turn, thread, event, author=turn.actor)
    return event


def _require_on_board(thread: Thread) -> None:
    if not thread.traits.on_board:
        raise Refusal("thread_of_the_game", _("This thread belongs to the game, so it is not renamed or locked."))


def _require_change(changes: bool) -> None:
    if not changes:
        raise Refusal("thread_unchanged", _("The thread is already like that."))


_FIRST_POST_HINT = gettext_lazy("Markdown, ruby and [[2D6]] work here. On a reference page, this is the page.")
_FOR_MASTERS = Tick(
    gettext_lazy("For Masters only"),
    hint=gettext_lazy(
        "Players will not see that the thread exists. For table talk and the tavern; it cannot be changed later."
    ),
    doc="Only Masters see the thread, or that it exists. For `talk` and `tavern`; it cannot be changed later.",
)


@move(
    "campaigns/{campaign_id}/threads",
    body="NewThread",
    example={"kind": "talk", "title": "次の航海の相談", "text": "北へ行きませんか。"},
)
def start_thread(
    turn: Turn,
    kind: Annotated[str, ApiOnly(make=partial(ChoiceField, BOARD_KINDS))],
    title: Annotated[str, ApiOnly(make=Name)],
    text: Annotated[str, Text(gettext_lazy("First post"), rows=9, hint=_FIRST_POST_HINT)],
    *,
    for_masters: Annotated[bool, _FOR_MASTERS] = False,
    voice: Annotated[str, ApiOnly(make=Name, doc=VOICE_DOC)] = "",
    pictures: Pictures = (),
) -> Event:
    """Start a thread on the board"""
    if kind not in BOARD_KINDS:
        raise Refusal("unknown_thread_kind", _("That is not a kind of thread that can be started on the board."))
    if THREADS[kind].masters_start or for_masters:
        require_master(turn)
    if for_masters and not THREADS[kind].may_be_for_masters:
        raise Refusal("kind_for_everyone", _("Only table talk and tavern threads can be for Masters only."))
    require_attachable(pictures)
    voice, is_npc = checked_voice(turn.actor, voice)
    thread = open_thread(turn, THREADS[kind], checked_name(title), for_masters=for_masters)
    thread.started_by = turn.actor
    thread.save(update_fields=["started_by"])
    words = compose(thread.campaign_id, thread.pk, required_text(text))
    if words.only_readers and for_masters:
        raise Refusal(
            "secret_first_post", _("Every Master sees this thread, so its first post needs text outside [secret].")
        )
    if words.only_readers:
        raise Refusal("secret_first_post", _("Everyone sees a thread, so its first post needs some open text."))
    is_announcement = THREADS[kind] is ANNOUNCEMENT
    event = _record(turn, ANNOUNCED if is_announcement else STARTED, thread)
    post = publish(turn, thread, event, words, author=turn.actor, voice=voice, as_master=is_announcement or is_npc)
    attach(post, event, pictures)
    return event


@move("threads/{thread_id}", method="PATCH", body="ThreadTitle", example={"title": "北航路の相談"})
def change_thread(turn: Turn, thread: Thread, title: Annotated[str, Line(gettext_lazy("Title"))]) -> Event:
    """Rename a thread"""
    _require_on_board(thread)
    require_unlocked(turn.actor, thread)
    if not may_rename(turn.actor, thread):
        raise Refusal("not_your_thread", _("Only a Master, or whoever started a thread, can rename it."))
    old_title, thread.title = thread.title, checked_name(title)
    _require_change(thread.title != old_title)
    thread.save(update_fields=["title", "folded_title"])
    return tell_thread(turn, RENAMED, thread, old_title=old_title)


@move("threads/{thread_id}/pin")
def pin_thread(turn: Turn, thread: Thread) -> Event:
    """Pin a thread to the top of the board"""
    return _set_pinned(turn, thread, True)


@move("threads/{thread_id}/unpin")
def unpin_thread(turn: Turn, thread: Thread) -> Event:
    """Unpin a thread"""
    return _set_pinned(turn, thread, False)


@move("threads/{thread_id}/lock")
def lock_thread(turn: Turn, thread: Thread) -> Event:
    """Lock a thread, so that only the Masters write in it"""
    return _set_locked(turn, thread, True)


@move("threads/{thread_id}/unlock")
def unlock_thread(turn: Turn, thread: Thread) -> Event:
    """Unlock a thread"""
    return _set_locked(turn, thread, False)


subject("thread_id", Thread, threads)


class ThreadSerializer(Output):
    id = IntegerField()
    campaign_id = IntegerField()
    kind = CharField(help_text="A kind that people start, or one of the game's own, such as `voyage`.")
    title = CharField()
    started_by_id = IntegerField(allow_null=True, help_text="Null where the game opened it.")
    pinned = BooleanField()
    locked = BooleanField(help_text="Only the Masters can write in it.")
    for_masters = BooleanField(help_text="Only the Masters see it.")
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


class ReadMarkSerializer(Input):
    up_to_post_id = Id(required=False, help_text="The latest post that you have read. Later ones stay unread.")


@listing("campaigns/{campaign_id}/threads", ThreadSerializer, ThreadFilterSerializer)
def list_threads(viewer: Member, campaign: Campaign, kind: str = "") -> QuerySet[Thread]:
    """A campaign's threads"""
    return board(viewer, kind)


@read("threads/{thread_id}", ThreadSerializer)
def get_thread(viewer: Member, thread: Thread) -> Thread:
    """A thread"""
    return thread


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


class StartThreadForm(NewPostForm):
    makes = start_thread
    title = forms.CharField(label=gettext_lazy("Title"))
    kind = forms.CharField(label=gettext_lazy("Kind of thread"))

    def prepare(self) -> None:
        self.kinds = kinds_to_start(self.viewer)
        if self.initial["kind"] not in [kind.name for kind in self.kinds]:
            self.initial["kind"] = TALK.name
        self.thread = Thread(campaign_id=self.viewer.campaign_id, kind=self.initial["kind"])
        super().prepare()

    @property
    def is_for_masters(self) -> bool:
        return bool(self["for_masters"].value())


_SWITCHES = {"pin": pin_thread, "unpin": unpin_thread, "lock": lock_thread, "unlock": unlock_thread}


def board_page(request: HttpRequest, campaign_id: int) -> HttpResponse:
    viewer = viewer_in(request, campaign_id)
    kind = THREADS.get(request.GET.get("kind", ""))
    # Read before the rows, so that "Mark all read" covers nothing that they do not show.
    newest = newest_post_id(viewer)
    listed = board(viewer, kind.name if kind else "")
    shown = Paginator(listed, THREADS_PER_PAGE).get_page(query_number(request, "page"))
    context = {
        "kinds": THREADS.values(),
        "kind": kind,
        "may_start": kind in kinds_to_start(viewer) if kind else True,
        "listed": shown,
        "rows": rows_of(viewer, list(shown)),
        "newest": newest,
    }
    return render(request, "forum/board.html", context)


@require_POST
def mark_all_read(request: HttpRequest, campaign_id: int) -> HttpResponse:
    viewer = viewer_in(request, campaign_id)
    if viewer.in_person:
        mark_threads_read(viewer, threads(viewer), query_number(request, "up_to"))
        messages.success(request, _("Every thread is marked as read."))
    return redirect("board", campaign_id)


def new_thread(request: HttpRequest, campaign_id: int) -> HttpResponse:
    viewer = viewer_in(request, campaign_id)
    initial = {"kind": request.GET.get("kind", "")}
    form = StartThreadForm(posted(request), viewer, files=request.FILES or None, initial=initial)
    if "preview" in request.POST:
        return page(request, "forum/new_thread.html", {"form": form})
    if event := submit(request, form):
        return redirect("thread", event.data["thread_id"])
    return page(request, "forum/new_thread.html", {}, form)


def manage_thread(request: HttpRequest, thread_id: int) -> HttpResponse:
    viewer, thread = find(request, Thread, thread_id, threads)
    switch = chosen_form(request, "switch", _SWITCHES, viewer, thread=thread)
    rename_form = MoveForm(
        None if switch else posted(request), viewer, makes=change_thread, initial={"title": thread.title}, thread=thread
    )
    form = switch or rename_form
    if event := submit(request, form):
        messages.success(request, event.sentence)
        return redirect(thread)
    thread.refresh_from_db()
    context = {"thread": thread, "rename_form": rename_form, "may_rename": may_rename(viewer, thread)}
    return page(request, "forum/manage_thread.html", context, form)
