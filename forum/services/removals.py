"""Taking a post's words away, and putting them back. Its rolls, and what it did in the game, stay in view."""

from typing import Any

from django.db.models import QuerySet
from django.utils.translation import gettext as _

from campaign.kinds import EventKind
from campaign.models import Event, Picture
from campaign.writing import Turn, write
from forum import events, markup
from forum.models import Attachment, Post, Removal, Revision, RevisionSecret, Secret
from forum.searching import searchable
from forum.selectors import rights
from forum.selectors.composing import people_of
from forum.services.attachments import index_again
from forum.services.edits import keep_revision, keepers_of, require_visible
from rules import Refusal
from rules.typed import required_reason


@write
def delete_post(turn: Turn, post: Post) -> Event:
    require_visible(turn, post)
    if not rights.may_delete(turn.actor, post, post.thread):
        raise Refusal("not_deletable", _("You cannot delete this post."))
    return remove_post(turn, post, Removal.DELETED, events.DELETED)


@write
def hide_post(turn: Turn, post: Post, reason: str) -> Event:
    require_visible(turn, post)
    if not rights.may_hide(turn.actor, post):
        raise Refusal("not_hideable", _("You cannot hide this post."))
    return remove_post(turn, post, Removal.HIDDEN, events.HIDDEN, reason=required_reason(reason))


@write
def restore_post(turn: Turn, post: Post) -> Event:
    require_visible(turn, post)
    if not rights.may_restore(turn.actor, post, post.thread):
        raise Refusal("not_restorable", _("You cannot restore this post."))
    event = turn.record(events.RESTORED, audience=post.audience, **_about(post))
    if post.removed_by and post.removed_by.cause and post.removed_by.cause.kind == events.DELETED.name:
        # Its writer had deleted it before it was hidden, and only they can undo that.
        post.removal, post.removed_by = Removal.DELETED, post.removed_by.cause
    else:
        _put_back(post)
    post.save()
    index_again(post)
    return event


def remove_post(turn: Turn, post: Post, removal: Removal, kind: EventKind, **data: Any) -> Event:
    """The words move to the history, so that no reader of posts needs to know about removal."""
    keepers = keepers_of(turn, post)
    event = turn.record(kind, cause=post.removed_by, audience=keepers, **_about(post), **data)
    keep_revision(post, post.event)
    Secret.objects.filter(post=post).delete()
    _pictures(post).update(audience=keepers)
    post.body = post.html = post.typed = ""
    post.removal, post.removed_by = removal, event
    post.save()
    index_again(post)
    return event


def _put_back(post: Post) -> None:
    people = people_of(post.campaign_id)

    def html_of(text: str) -> str:
        return markup.render(text, thread_id=post.thread_id, people=people).html

    revision = Revision.objects.get(post=post, number=post.revision)
    post.body, post.typed, post.html = revision.body, revision.typed, html_of(revision.body)
    post.removal, post.removed_by = "", None
    for part in RevisionSecret.objects.filter(revision=revision).values("campaign_id", "audience_id", "offset", "text"):
        Secret.objects.create(post=post, folded=searchable(html_of(part["text"])), **part)
    _pictures(post).update(audience=post.audience)


def _pictures(post: Post) -> QuerySet[Picture]:
    return Picture.objects.filter(pk__in=Attachment.objects.filter(post=post, detached_by=None).values("picture"))


def _about(post: Post) -> dict[str, Any]:
    return {"thread_id": post.thread_id, "post_id": post.pk, "number": post.number}
