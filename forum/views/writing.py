from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _

from campaign.models import Audience, Event, Member, Picture
from campaign.selectors.visibility import events, visible_to
from campaign.views.acting import attempt, find, page, posted, query_number
from campaign.writing import Caller
from forum import markup
from forum.forms import CommentForm, EditForm, ManagePostForm
from forum.models import Attachment, Post, RevisionSecret, Thread
from forum.selectors import posts, rights
from forum.selectors.extras import Extras, secrets, with_extras
from forum.selectors.history import changes, history_of
from forum.selectors.rewording import revealed_with
from forum.selectors.threads import is_locked_for
from forum.services import edits, removals, reveals
from forum.services.posts import comment as post_comment


def comment(request: HttpRequest, thread_id: int) -> HttpResponse:
    viewer, thread = find(request, Thread, thread_id, posts.threads)
    form = CommentForm(posted(request), viewer, thread, request.FILES or None)
    if (quoted := query_number(request, "quote")) is not None:
        form.reply_to(get_object_or_404(posts.posts(viewer), thread=thread, number=quoted))
    context = {"thread": thread, "comment_form": form, "is_locked": is_locked_for(viewer, thread)}
    if "preview" in request.POST:
        return page(request, "forum/comment.html", context)
    event = attempt(
        request, viewer, form, lambda caller: post_comment(caller, thread, form.cleaned_data["text"], **form.options)
    )
    if event:
        return redirect(f"{thread.get_absolute_url()}#p{event.post.number}")
    return page(request, "forum/comment.html", context, form)


def edit_post(request: HttpRequest, post_id: int) -> HttpResponse:
    viewer, post = find(request, Post, post_id, posts.posts)
    form = EditForm(posted(request), viewer, post, request.FILES or None)
    context: dict[str, Any] = {
        "post": post,
        "thread": post.thread,
        "may_edit": rights.may_edit(viewer, post, post.thread),
        "has_revealed_part": secrets(viewer).filter(post=post, audience__revealed_by__isnull=False).exists(),
    }
    if "preview" in request.POST:
        return page(request, "forum/edit_post.html", context | {"form": form})
    if attempt(
        request, viewer, form, lambda caller: edits.edit_post(caller, post, form.cleaned_data["text"], **form.options)
    ):
        return redirect(post)
    if form.refusal and form.refusal.code == "stale_edit":
        # Having been shown what their text would undo, the editor may send it again.
        context["overwritten"] = changes(post.typed or post.body, form.cleaned_data["text"])
        form.data = {**request.POST.dict(), "seen": post.revision}
    return page(request, "forum/edit_post.html", context, form)


def post_history(request: HttpRequest, post_id: int) -> HttpResponse:
    viewer, post = find(request, Post, post_id, posts.posts)
    context: dict[str, Any] = {"post": post, "thread": post.thread, "versions": history_of(viewer, post)[::-1]}
    if post.removal and rights.may_read_history(viewer, post):
        context["removal"] = events(viewer).filter(pk=post.removed_by_id or 0).first()
        context["attachments"] = Attachment.objects.filter(
            post=post, picture__in=Picture.objects.filter(visible_to(viewer))
        )
    return render(request, "forum/post_history.html", context)


def manage_post(request: HttpRequest, post_id: int) -> HttpResponse:
    viewer, post = find(request, Post, post_id, posts.posts)
    form = ManagePostForm(posted(request))
    if attempt(request, viewer, form, lambda caller: _manage(caller, post, **form.cleaned_data)):
        return redirect(post)
    (post,) = with_extras(viewer, [posts.posts_in(viewer, post.thread).get(pk=post.pk)])
    context = {
        "post": post,
        "shown": [post],
        "thread": post.thread,
        "may_delete": rights.may_delete(viewer, post, post.thread),
        "may_hide": rights.may_hide(viewer, post),
        "may_restore": rights.may_restore(viewer, post, post.thread),
        "secrets": [_to_reveal(viewer, post, audience) for audience in rights.revealable(viewer, post)],
    }
    return page(request, "forum/manage_post.html", context, form)


def _to_reveal(viewer: Member, post: Post, audience: Audience) -> dict[str, Any]:
    """Exactly what revealing it would show everyone."""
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


def _manage(caller: Caller, post: Post, do: str, reason: str, audience: int | None) -> Event:
    if do == "delete":
        return removals.delete_post(caller, post)
    if do == "hide":
        return removals.hide_post(caller, post, reason)
    if do == "restore":
        return removals.restore_post(caller, post)
    # One that was revealed a moment ago is still found, so that a repeat gets its first answer.
    known = rights.revealable(caller.member, post) | Audience.objects.filter(
        campaign=post.campaign_id, revealed_by__isnull=False
    )
    return reveals.reveal(caller, post, get_object_or_404(known, pk=audience or 0))


def writing_help(request: HttpRequest) -> HttpResponse:
    samples = [
        _("**bold**, *slanted*, ~~struck out~~"),
        "｜霧笛岬《むてきみさき》",
        _("> A quotation"),
        _("- A list\n- of things"),
        _("[A link](https://example.com/)"),
        _("`【shown, not declared】`"),
    ]
    return render(
        request, "forum/writing_help.html", {"samples": [(text, markup.render(text).html) for text in samples]}
    )
