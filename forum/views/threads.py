from typing import Any

from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import get_object_or_404, redirect, render

from campaign.models import Member
from campaign.selectors.dice import roll_log_of
from campaign.views.acting import attempt, find, page, posted, query_number
from forum.forms import CommentForm
from forum.models import Post, Thread
from forum.selectors import posts
from forum.services.posts import comment as post_comment
from rules.roll_log import verify


def reading(request: HttpRequest, viewer: Member, thread: Thread) -> dict[str, Any]:
    """The context of `forum/thread.html`: the latest posts, or those `?from=` or `?before=` a number."""
    start = query_number(request, "from")
    if start is None:
        shown = posts.page_before(viewer, thread, query_number(request, "before"))
    else:
        shown = posts.page_from(viewer, thread, start)
    return {"thread": thread, "page": shown, "comment_form": CommentForm(None, viewer)}


def news(request: HttpRequest, viewer: Member, thread: Thread) -> posts.Page | None:
    """For a poll: the posts `?after=` a number, or None when there is nothing new for this viewer."""
    after = query_number(request, "after") or 0
    return posts.page_from(viewer, thread, after + 1) if posts.has_posts_after(viewer, thread, after) else None


def post(request: HttpRequest, post_id: int) -> HttpResponse:
    _viewer, found = find(request, Post, post_id, posts.posts)
    return redirect(f"{found.thread.get_absolute_url()}?from={max(found.number - 2, 1)}#p{found.number}")


def anchor(request: HttpRequest, thread_id: int, number: int) -> HttpResponse:
    viewer, thread = find(request, Thread, thread_id, posts.threads)
    return redirect(get_object_or_404(posts.posts(viewer), thread=thread, number=number))


def comment(request: HttpRequest, thread_id: int) -> HttpResponse:
    viewer, thread = find(request, Thread, thread_id, posts.threads)
    form = CommentForm(posted(request), viewer)
    event = attempt(
        request, viewer, form, lambda caller: post_comment(caller, thread, form.cleaned_data["text"], **form.audience)
    )
    if event:
        return redirect(f"{thread.get_absolute_url()}#p{event.post.number}")
    return page(request, "forum/comment.html", {"thread": thread, "comment_form": form}, form)


def rolls(request: HttpRequest, thread_id: int) -> HttpResponse:
    viewer, thread = find(request, Thread, thread_id, posts.threads)
    log = roll_log_of(viewer, thread.cup)
    return render(request, "forum/rolls.html", {"thread": thread, "log": log, "verdict": verify(log)})


def roll_log(request: HttpRequest, thread_id: int) -> HttpResponse:
    viewer, thread = find(request, Thread, thread_id, posts.threads)
    headers = {"Content-Disposition": f'attachment; filename="rolls-{thread.pk}.json"'}
    return JsonResponse(
        roll_log_of(viewer, thread.cup), json_dumps_params={"ensure_ascii": False, "indent": 1}, headers=headers
    )
