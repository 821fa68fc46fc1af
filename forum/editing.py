"""Rewording a post, and its history. Its dice and its declarations stay as they were."""

import re
from collections import Counter, defaultdict
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from difflib import SequenceMatcher
from functools import reduce
from itertools import groupby
from operator import or_
from typing import Annotated, Any

from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy, gettext_noop
from rest_framework.serializers import CharField, DateTimeField, IntegerField

from campaign import writing
from campaign.kinds import Drawn, EventKind, Undo
from campaign.models import Audience, Event, Member, Picture, Roll
from campaign.visibility import events, pictures, visible_to
from campaign.writing import Turn
from forum.composing import Composition, Readers, readers_in
from forum.forms import ComposerForm
from forum.models import Attachment, Post, Revision, RevisionSecret, Secret
from forum.posts import Pictures
from forum.publishing import attach, audience_of, publish, reindex_post, require_attachable, set_words
from forum.reading import POST_ROLL, posts, runs_of, secrets
from forum.rewording import compose_edit
from forum.rights import is_page, may_edit, may_read_history, require_unlocked
from rules import Refusal
from rules.dice import close_up
from rules.typed import required_text
from web.api.fields import Output
from web.api.operations import read
from web.asks import ManyRows, Seen, Text
from web.forms import WITH_DRAFT
from web.moves import move
from web.pages import find, page, posted, submit

# Each takes a post and its new text, and refuses an edit that would change the game.
EDIT_GUARDS: list[Callable[[Post, str], None]] = []
# Comparing takes worse than linear time, so past this many pieces a stretch is shown as replaced whole.
_MOST_COMPARED = 300
_WORD = re.compile(r"[A-Za-z0-9]+|.", re.DOTALL)
_SENTENCE = re.compile(r"[^\n。]*[\n。]|[^\n。]+")

# "same", "removed" or "added", and the text.
TextChange = tuple[str, str]

EDITED = EventKind(
    "post.edited", gettext_noop("Post #%(number)s was edited."), undo=Undo.NOT_NEEDED, is_only_words=True
)
PAGE_EDITED = EventKind(
    "thread.page_edited",
    gettext_noop("The page was edited."),
    "cards/page_edited.html",
    undo=Undo.NOT_NEEDED,
    drawn=Drawn.QUIET,
)


def _attachments(viewer: Member) -> QuerySet[Attachment]:
    return Attachment.objects.filter(picture__in=pictures(viewer))


def _parts_of(post: Post) -> set[tuple[str, Audience]]:
    return {(secret.text, secret.audience) for secret in Secret.objects.filter(post=post).select_related("audience")}


def _readers_of(turn: Turn, post: Post, parts: set[tuple[str, Audience]]) -> Audience | None:
    """Return an audience of all who read any of these secret parts."""
    changed = {audience for _text, audience in parts}
    if any(audience.revealed_by_id for audience in changed):
        return post.audience
    return audience_of(turn, post.thread, turn.actor, reduce(or_, map(readers_in, changed), Readers()))


def checked_edit(post: Post, text: str) -> Composition:
    words = compose_edit(post, required_text(text))
    rolled = Roll.objects.filter(event=post.event_id, purpose=POST_ROLL).values_list("command", flat=True)
    for command in Counter(map(close_up, words.commands)) - Counter(map(close_up, rolled)):
        message = _("An edit never rolls. Put [[%(command)s]] in a new post, or between backquotes (`) to show it.")
        raise Refusal("edit_would_roll", message, command=command)
    revealed = Secret.objects.filter(post=post, audience__revealed_by__isnull=False)
    if words.only_readers and (post.body.strip() or revealed.exists()):
        raise Refusal("edit_all_secret", _("Leave some open text. To take a post back, delete it."))
    for guard in EDIT_GUARDS:
        guard(post, text)
    return words


def keep_revision(post: Post, event: Event) -> None:
    """Copy the post's present wording into its history, unless it is there already."""
    wording = {"campaign_id": post.campaign_id, "event": event, "body": post.body, "typed": post.typed}
    revision, is_new = Revision.objects.get_or_create(post=post, number=post.revision, defaults=wording)
    if is_new:
        parts = Secret.objects.filter(post=post).values("campaign_id", "audience_id", "offset", "text")
        RevisionSecret.objects.bulk_create(RevisionSecret(revision=revision, **part) for part in parts)


def audience_after_removal(turn: Turn, post: Post) -> Audience:
    """Return who may still see what is taken out of a post: its writer, and the Masters who could read it."""
    writer = [post.author] if post.author else []
    among_masters = post.audience is not None and post.audience.among_masters
    if post.audience is None or not post.is_secret:
        return writing.masters_audience(turn, readers=writer, among_masters=among_masters)
    readers = [*writer, *post.audience.readers.filter(is_master=True)]
    if post.audience.masters:
        return writing.masters_audience(
            turn, parties=list(post.audience.parties.all()), readers=readers, among_masters=among_masters
        )
    return writing.private_audience(turn, readers, among_masters=among_masters)


def require_visible(turn: Turn, post: Post) -> None:
    if not posts(turn.actor).filter(pk=post.pk).exists():
        raise Refusal("no_such_post", _("There is no such post."))


@dataclass(frozen=True)
class Wording:
    event: Event
    text: str
    changes: list[TextChange]


def history_of(viewer: Member, post: Post) -> list[Wording]:
    """Return a post's wordings, oldest first. An edit to a part that the viewer cannot read is left out."""
    if not may_read_history(viewer, post):
        return []
    parts = defaultdict(list)
    for part in RevisionSecret.objects.filter(visible_to(viewer), revision__post=post).select_related("audience"):
        parts[part.revision_id].append(part)
    versions: list[Wording] = []
    for revision in Revision.objects.filter(post=post).select_related("event__actor__user"):
        runs = runs_of(revision.body, parts[revision.pk])
        text = "".join(f"[secret]{words}[/secret]" if audience else words for words, audience in runs).strip()
        if not versions or text != versions[-1].text:
            versions.append(Wording(revision.event, text, changes(versions[-1].text if versions else text, text)))
    return versions


def changes(old: str, new: str) -> list[TextChange]:
    """Compare two texts by sentence, then by letter within a changed sentence, since Japanese has no spaces."""
    pieces = (piece for piece in _compared(old, new, [_SENTENCE, _WORD]) if piece[1])
    return [(kind, "".join(text for _kind, text in run)) for kind, run in groupby(pieces, lambda piece: piece[0])]


def _compared(old: str, new: str, cuts: Sequence[re.Pattern[str]]) -> Iterator[TextChange]:
    if not (cuts and old and new):
        yield from [("removed", old), ("added", new)]
        return
    before, after = cuts[0].findall(old), cuts[0].findall(new)
    for tag, start, end, new_start, new_end in _opcodes(before, after):
        was, now = "".join(before[start:end]), "".join(after[new_start:new_end])
        yield from [("same", was)] if tag == "equal" else _compared(was, now, cuts[1:])


def _opcodes(before: list[str], after: list[str]) -> Iterator[tuple[str, int, int, int, int]]:
    head = _shared_start(before, after)
    tail = _shared_start(before[head:][::-1], after[head:][::-1])
    end, new_end = len(before) - tail, len(after) - tail
    yield "equal", 0, head, 0, head
    if max(end, new_end) - head > _MOST_COMPARED:
        yield "replace", head, end, head, new_end
    else:
        for tag, a, b, c, d in SequenceMatcher(None, before[head:end], after[head:new_end]).get_opcodes():
            yield tag, a + head, b + head, c + head, d + head
    yield "equal", end, len(before), new_end, len(after)


def _shared_start(before: list[str], after: list[str]) -> int:
    differing = (place for place, (was, now) in enumerate(zip(before, after, strict=False)) if was != now)
    return next(differing, min(len(before), len(after)))


@move("posts/{post_id}", method="PATCH", body="PostChange", example={"text": "北へ行きましょう。"})
def change_post(
    turn: Turn,
    post: Post,
    text: Annotated[str, Text(gettext_lazy("Text"), rows=10, doc="The whole text. Start from the post's `source`.")],
    *,
    seen: Seen = None,
    pictures: Pictures = (),
    detach: Annotated[
        Sequence[Attachment], ManyRows(of=_attachments, api_name="detached_ids", doc="The attachments to take off.")
    ] = (),
) -> Event:
    """Reword a post

    Its dice and its declarations stay as they were.
    """
    require_visible(turn, post)
    require_unlocked(turn.actor, post.thread)
    if not may_edit(turn.actor, post, post.thread):
        raise Refusal("not_editable", _("You cannot edit this post."))
    if seen is not None and seen != post.revision:
        raise Refusal("stale_edit", _("This post was edited after you opened it. Compare the two, then save again."))
    attached = Attachment.objects.filter(post=post, detached_by=None)
    dropped = list(attached.filter(pk__in=[attachment.pk for attachment in detach]))
    require_attachable(pictures, already=attached.count() - len(dropped))
    if text == (post.typed or post.body) and not pictures and not dropped:
        raise Refusal("nothing_edited", _("Nothing was changed in the post."))
    words = checked_edit(post, text)

    shows = bool(words.open.text.strip() != post.body.strip() or pictures or dropped)
    keep_revision(post, post.event)
    parts_before = _parts_of(post)
    post.revision += 1
    post.edited_at = timezone.now() if shows else post.edited_at
    set_words(turn, post, words)
    # Where only secrets changed, even that there was an edit is for their readers alone.
    audience = post.audience if shows else _readers_of(turn, post, parts_before ^ _parts_of(post))
    event = turn.record(EDITED, audience=audience, thread_id=post.thread_id, post_id=post.pk, number=post.number)
    keep_revision(post, event)
    for attachment in dropped:
        attachment.detached_by = event
        attachment.save(update_fields=["detached_by"])
        Picture.objects.filter(pk=attachment.picture_id).update(audience=audience_after_removal(turn, post))
    attach(post, event, pictures)
    reindex_post(post)
    if shows and is_page(post, post.thread):
        # Posting a line under the page marks it unread, and moves it up the board.
        told = turn.record(PAGE_EDITED, thread_id=post.thread_id, post_id=post.pk)
        publish(turn, post.thread, told, author=turn.actor)
    return event


class WordingSerializer(Output):
    event_id = IntegerField(source="event.pk")
    editor_id = IntegerField(source="event.actor_id", allow_null=True)
    text = CharField()
    created_at = DateTimeField(source="event.created_at")


class PostHistorySerializer(Output):
    wordings = WordingSerializer(many=True, help_text="Oldest first. Empty if it was never edited or taken down.")


@read("posts/{post_id}/history", PostHistorySerializer)
def get_post_history(viewer: Member, post: Post) -> object:
    """A post's wordings, as far as you may read them"""
    return {"wordings": history_of(viewer, post)}


class EditForm(ComposerForm):
    makes = change_post

    def prepare(self) -> None:
        self.post = post = self.subjects["post"]
        self.thread = post.thread
        self.attachments = Attachment.objects.filter(post=post, detached_by=None)
        self.limit("detach", self.attachments)
        self.initial = {"text": post.typed or post.body, "seen": post.revision}
        # A draft remembers the revision that it started from, so an old one cannot undo a newer edit unnoticed.
        self.fields["seen"].widget.attrs.update(WITH_DRAFT)

    def compose(self, text: str) -> Composition:
        return checked_edit(self.post, text)

    @property
    def readers(self) -> Readers | None:
        return readers_in(self.post.audience) if self.post.is_secret else None


def edit_page(request: HttpRequest, post_id: int) -> HttpResponse:
    viewer, post = find(request, Post, post_id, posts)
    form = EditForm(posted(request), viewer, files=request.FILES or None, auto_id="edit_%s", post=post)
    context: dict[str, Any] = {
        "post": post,
        "thread": post.thread,
        "may_edit": may_edit(viewer, post, post.thread),
        "has_revealed_part": secrets(viewer).filter(post=post, audience__revealed_by__isnull=False).exists(),
    }
    if "preview" in request.POST:
        return page(request, "forum/edit_post.html", context | {"form": form})
    if submit(request, form):
        return redirect(post)
    if form.refusal and form.refusal.code == "stale_edit":
        # Having been shown what their text would undo, the editor may send it again.
        context["overwritten"] = changes(post.typed or post.body, form.cleaned_data["text"])
        form.data = {**request.POST.dict(), "seen": post.revision}
    return page(request, "forum/edit_post.html", context, form)


def post_history(request: HttpRequest, post_id: int) -> HttpResponse:
    viewer, post = find(request, Post, post_id, posts)
    context: dict[str, Any] = {"post": post, "thread": post.thread, "versions": history_of(viewer, post)[::-1]}
    if post.removal and may_read_history(viewer, post):
        context["removal"] = events(viewer).filter(pk=post.removed_by_id or 0).first()
        context["attachments"] = Attachment.objects.filter(
            post=post, picture__in=Picture.objects.filter(visible_to(viewer))
        )
    return render(request, "forum/post_history.html", context)
