"""Deleting, hiding and restoring a post's words, and revealing its secrets. Its rolls always stay in view."""

from typing import Annotated, Any

from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy, gettext_noop

from campaign.kinds import Drawn, EventKind, Undo
from campaign.models import Audience, Event, Member, Picture
from campaign.visibility import audiences
from campaign.writing import Turn
from forum import markup, rights
from forum.composing import people_of
from forum.editing import audience_after_removal, keep_revision, require_visible
from forum.models import Attachment, Post, Removal, Revision, RevisionSecret, Secret
from forum.publishing import publish, reindex_post
from forum.reading import Extras, posts, posts_in, with_extras
from forum.rewording import revealed_with
from forum.rights import require_unlocked, revealable
from forum.searching import searchable
from rules import Refusal
from web.asks import OneRow, Why
from web.moves import DeclaredMove, MoveForm, move
from web.pages import chosen_form, find, page, submit

DELETED = EventKind("post.deleted", gettext_noop("Post #%(number)s was deleted."), undo=Undo.NOT_NEEDED)
HIDDEN = EventKind("post.hidden", gettext_noop("Post #%(number)s was hidden: %(reason)s"), undo=Undo.NOT_NEEDED)
RESTORED = EventKind("post.restored", gettext_noop("Post #%(number)s was restored."), undo=Undo.NOT_NEEDED)
REVEALED = EventKind(
    "post.revealed",
    gettext_noop("A secret in #%(number)s was revealed."),
    "cards/revealed.html",
    undo=Undo.NOT_NEEDED,
    drawn=Drawn.QUIET,
)


def remove_post(turn: Turn, post: Post, removal: Removal, kind: EventKind, **data: Any) -> Event:
    """Move a post's words into its history, so that code that reads posts need not check for removal."""
    keepers = audience_after_removal(turn, post)
    event = turn.record(kind, cause=post.removed_by, audience=keepers, **_about(post), **data)
    keep_revision(post, post.event)
    Secret.objects.filter(post=post).delete()
    _pictures(post).update(audience=keepers)
    post.body = post.html = post.typed = ""
    post.removal, post.removed_by = removal, event
    post.save()
    reindex_post(post)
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


@move("posts/{post_id}", method="DELETE")
def delete_post(turn: Turn, post: Post) -> Event:
    """Take your own words down

    The post's rolls, and what it did in the game, stay in view.
    """
    require_visible(turn, post)
    if not rights.may_delete(turn.actor, post, post.thread):
        raise Refusal("not_deletable", _("You cannot delete this post."))
    return remove_post(turn, post, Removal.DELETED, DELETED)


@move("posts/{post_id}/hide", body="Reason", example={"reason": "本筋のネタバレのため。"})
def hide_post(
    turn: Turn,
    post: Post,
    reason: Annotated[
        str, Why(gettext_lazy("Reason (the writer and the Masters see it)"), rows=2, doc="It goes in the log.")
    ],
) -> Event:
    """Hide a post's words, as a Master"""
    require_visible(turn, post)
    if not rights.may_hide(turn.actor, post):
        raise Refusal("not_hideable", _("You cannot hide this post."))
    return remove_post(turn, post, Removal.HIDDEN, HIDDEN, reason=reason)


@move("posts/{post_id}/restore")
def restore_post(turn: Turn, post: Post) -> Event:
    """Put back the words of a deleted or hidden post"""
    require_visible(turn, post)
    if not rights.may_restore(turn.actor, post, post.thread):
        raise Refusal("not_restorable", _("You cannot restore this post."))
    event = turn.record(RESTORED, audience=post.audience, **_about(post))
    if post.removed_by and post.removed_by.cause and post.removed_by.cause.kind == DELETED.name:
        # Its writer had deleted it before it was hidden, and only they can undo that.
        post.removal, post.removed_by = Removal.DELETED, post.removed_by.cause
    else:
        _put_back(post)
    post.save()
    reindex_post(post)
    return event


_Secret = Annotated[Audience, OneRow(of=audiences, doc="That of the post, of a passage or of a roll.")]


@move("posts/{post_id}/reveal", body="Reveal", example={"audience_id": 7})
def reveal_secret(
    turn: Turn,
    post: Post,
    audience: _Secret,
) -> Event:
    """Show everyone a secret post, part or roll, for good

    Its earlier wordings go with it. So do the parts of a post that has no open text, as far as you can read them.
    In a thread for Masters only, it is shown to the Masters and to no one else.
    """
    require_visible(turn, post)
    require_unlocked(turn.actor, post.thread)
    if not revealable(turn.actor, post).filter(pk=audience.pk).exists():
        raise Refusal("not_revealable", _("That is not a secret that you can reveal. It may be revealed already."))
    event = turn.record(REVEALED, **_about(post))
    for opened in revealed_with(turn.actor, post, audience):
        opened.revealed_by = event
        opened.save(update_fields=["revealed_by"])
    publish(turn, post.thread, event, author=turn.actor)
    return event


def manage_post(request: HttpRequest, post_id: int) -> HttpResponse:
    viewer, post = find(request, Post, post_id, posts)
    moves: dict[str, DeclaredMove[...]] = {
        "delete": delete_post,
        "hide": hide_post,
        "restore": restore_post,
        "reveal": reveal_secret,
    }
    sent = chosen_form(request, "do", moves, viewer, post=post)
    if sent and submit(request, sent):
        return redirect(post)
    (post,) = with_extras(viewer, [posts_in(viewer, post.thread).get(pk=post.pk)])
    context = {
        "post": post,
        "shown": [post],
        "form": sent if sent and sent.makes is hide_post else MoveForm(None, viewer, makes=hide_post, post=post),
        "thread": post.thread,
        "may_delete": rights.may_delete(viewer, post, post.thread),
        "may_hide": rights.may_hide(viewer, post),
        "may_restore": rights.may_restore(viewer, post, post.thread),
        "secrets": [_to_reveal(viewer, post, audience) for audience in revealable(viewer, post)],
    }
    return page(request, "forum/manage_post.html", context, sent)


def _to_reveal(viewer: Member, post: Post, audience: Audience) -> dict[str, Any]:
    """Return exactly what everyone would see if this audience's secret were revealed."""
    opened, extras = revealed_with(viewer, post, audience), post.extras or Extras()
    passages = [passage for passage in extras.passages if passage.audience in opened]
    wordings = RevisionSecret.objects.filter(revision__post=post, audience__in=opened).values_list("text", flat=True)
    within = [*(passage.audience for passage in extras.passages), *(shown.roll.audience for shown in extras.rolls)]
    return {
        "audience": audience,
        "passages": passages,
        "rolls": [shown.roll for shown in extras.rolls if shown.roll.audience in opened],
        "earlier": [text for text in dict.fromkeys(wordings) if all(text != each.text for each in passages)],
        "leaves_secrets": any(each and each not in opened and not each.revealed_by_id for each in within),
    }
