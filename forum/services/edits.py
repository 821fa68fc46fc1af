"""Rewording a post. Its dice and its declarations stay as they were."""

from collections import Counter
from collections.abc import Sequence

from django.utils import timezone
from django.utils.translation import gettext as _

from campaign.models import Audience, Event, Picture, Roll
from campaign.services import audiences
from campaign.writing import Turn, write
from forum import events, hooks
from forum.models import Attachment, Post, Revision, RevisionSecret, Secret
from forum.selectors.composing import Composition
from forum.selectors.extras import POST_ROLL
from forum.selectors.posts import posts
from forum.selectors.readers import Readers
from forum.selectors.rewording import compose_edit
from forum.selectors.rights import is_page, may_edit
from forum.selectors.threads import require_unlocked
from forum.services.attachments import Upload, attach, index_again, require_attachable
from forum.services.posts import audience_of, publish, set_words
from rules import Refusal
from rules.dice import close_up
from rules.typed import required_text


@write
def edit_post(
    turn: Turn,
    post: Post,
    text: str,
    *,
    seen: int | None = None,
    pictures: Sequence[Upload] = (),
    detach: Sequence[Attachment] = (),
) -> Event:
    """`seen` is the revision that the editor started from."""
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
    event = turn.record(events.EDITED, audience=audience, thread_id=post.thread_id, post_id=post.pk, number=post.number)
    keep_revision(post, event)
    for attachment in dropped:
        attachment.detached_by = event
        attachment.save(update_fields=["detached_by"])
        Picture.objects.filter(pk=attachment.picture_id).update(audience=keepers_of(turn, post))
    attach(post, event, pictures)
    index_again(post)
    if shows and is_page(post, post.thread):
        # A line in its discussion leaves the page unread, and raises it on the board.
        told = turn.record(events.PAGE_EDITED, thread_id=post.thread_id, post_id=post.pk)
        publish(turn, post.thread, told, author=turn.actor)
    return event


def _parts_of(post: Post) -> set[tuple[str, Audience]]:
    return {(secret.text, secret.audience) for secret in Secret.objects.filter(post=post).select_related("audience")}


def _readers_of(turn: Turn, post: Post, parts: set[tuple[str, Audience]]) -> Audience | None:
    changed = {audience for _text, audience in parts}
    if any(audience.revealed_by_id for audience in changed):
        return post.audience
    readers = Readers(
        any(audience.masters for audience in changed),
        frozenset(reader.pk for audience in changed for reader in audience.readers.all()),
    )
    return audience_of(turn, post.thread, turn.actor, readers)


def checked_edit(post: Post, text: str) -> Composition:
    words = compose_edit(post, required_text(text))
    rolled = Roll.objects.filter(event=post.event_id, purpose=POST_ROLL).values_list("command", flat=True)
    for command in Counter(map(close_up, words.commands)) - Counter(map(close_up, rolled)):
        message = _("An edit never rolls. Put [[%(command)s]] in a new post, or between backquotes (`) to show it.")
        raise Refusal("edit_would_roll", message, command=command)
    revealed = Secret.objects.filter(post=post, audience__revealed_by__isnull=False)
    if words.only_readers and (post.body.strip() or revealed.exists()):
        raise Refusal("edit_all_secret", _("Leave some open text. To take a post back, delete it."))
    for guard in hooks.EDIT_GUARDS:
        guard(post, text)
    return words


def keep_revision(post: Post, event: Event) -> None:
    """Copy the post's present wording into its history, unless it is there already."""
    wording = {"campaign_id": post.campaign_id, "event": event, "body": post.body, "typed": post.typed}
    revision, is_new = Revision.objects.get_or_create(post=post, number=post.revision, defaults=wording)
    if is_new:
        parts = Secret.objects.filter(post=post).values("campaign_id", "audience_id", "offset", "text")
        RevisionSecret.objects.bulk_create(RevisionSecret(revision=revision, **part) for part in parts)


def keepers_of(turn: Turn, post: Post) -> Audience:
    """Who still sees what was taken out of a post: its writer, and the Masters who could read it."""
    writer = [post.author] if post.author else []
    if post.audience is None or not post.is_secret:
        return audiences.masters(turn, readers=writer)
    readers = [*writer, *post.audience.readers.filter(is_master=True)]
    if post.audience.masters:
        return audiences.masters(turn, parties=list(post.audience.parties.all()), readers=readers)
    return audiences.only(turn, readers)


def require_visible(turn: Turn, post: Post) -> None:
    if not posts(turn.actor).filter(pk=post.pk).exists():
        raise Refusal("no_such_post", _("There is no such post."))
