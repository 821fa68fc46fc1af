"""Reading a thread on its page: where to start, polling for news, and links to single posts."""

from collections.abc import Collection
from dataclasses import replace
from typing import Any

from django.db.models import Q
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_POST

from campaign.models import Member
from forum.layout import answered_by
from forum.models import Post, Thread
from forum.posts import CommentForm
from forum.reading import (
    PostPage,
    changed_since,
    has_posts_after,
    latest_event_number,
    page_after,
    page_at,
    post_numbered,
    posts,
    posts_in,
    threads,
    with_extras,
)
from forum.rights import is_locked_for, may_rename
from forum.unread import Unread, mark_page_read, mark_threads_read, unread_in
from web.pages import find, query_number

_POSTS_OF_CONTEXT = 2


def thread_context(request: HttpRequest, viewer: Member, thread: Thread) -> dict[str, Any]:
    """Return the context of `forum/thread.html`: the latest posts, or those `?from=` or `?before=` a number."""
    # Read before the posts, so that a change between the two is sent again rather than missed.
    since = latest_event_number(viewer)
    shown = page_at(viewer, thread, query_number(request, "from"), query_number(request, "before"))
    unread = _mark_page_read(viewer, thread, shown)
    # A reference page stands above its discussion, on every page of that.
    listed = [post for post in shown.posts if post.number > 1 or not thread.traits.is_page]
    first_unread = unread.first if unread.first and shown.first <= unread.first <= shown.last else None
    # A post that landed while the last page was being read is not elsewhere: the first poll brings it.
    is_on_its_way = not shown.has_later and (unread.first or 0) > shown.last
    return {
        "thread": thread,
        "page": replace(shown, since=since),
        "comment_form": CommentForm(None, viewer, thread=thread),
        "listed_posts": listed,
        "first_unread": next((post for post in listed if first_unread and post.number >= first_unread), None),
        "unread_elsewhere": 0 if first_unread or is_on_its_way else unread.count,
        "may_manage": viewer.is_master or may_rename(viewer, thread),
    }


def polled_posts(request: HttpRequest, viewer: Member, thread: Thread) -> PostPage | None:
    """Return the posts `?after=` a number and those changed `?since=` an event, or None if there are neither."""
    after, since = query_number(request, "after") or 0, query_number(request, "since")
    is_behind = since is not None and since < viewer.campaign.event_count
    if not (has_posts_after(viewer, thread, after) or (is_behind and changed_since(viewer, thread, since or 0))):
        return None
    latest = latest_event_number(viewer)
    changed = {} if since is None else changed_since(viewer, thread, since)
    shown = page_after(viewer, thread, after)
    is_revised = Q(pk__in=changed) | Q(event__in=answered_by(shown.posts))
    revised = with_extras(viewer, list(posts_in(viewer, thread).filter(is_revised, number__lte=after)))
    if shown.posts:
        _mark_page_read(viewer, thread, shown)
    return replace(shown, revised=revised, since=max([latest, since or 0, *changed.values()]))


def with_redrawn(viewer: Member, thread: Thread, polled: PostPage, event_ids: Collection[int]) -> PostPage:
    """Add the earlier posts of these events to those that a poll sends again."""
    wanted = set(event_ids) - {post.event_id for post in polled.revised}
    found = list(posts_in(viewer, thread).filter(event__in=wanted, number__lte=polled.after))
    return replace(polled, revised=[*polled.revised, *with_extras(viewer, found)])


def _mark_page_read(viewer: Member, thread: Thread, shown: PostPage) -> Unread:
    """Mark the page as read, and return what was unread before."""
    unread = unread_in(viewer, [thread])[thread.pk]
    if viewer.in_person:
        mark_page_read(viewer, thread, shown, unread)
    return unread


def thread_page(request: HttpRequest, thread_id: int) -> HttpResponse:
    viewer, thread = find(request, Thread, thread_id, threads)
    if not thread.traits.on_board:
        return redirect(thread)
    context = thread_context(request, viewer, thread) | {"is_locked": is_locked_for(viewer, thread)}
    if thread.traits.is_page:
        context["the_page"] = post_numbered(viewer, thread, 1)
    return render(request, "forum/thread_page.html", context)


def live(request: HttpRequest, thread_id: int) -> HttpResponse:
    viewer, thread = find(request, Thread, thread_id, threads)
    shown = polled_posts(request, viewer, thread)
    return render(request, "forum/live.html", {"thread": thread, "page": shown}) if shown else HttpResponse(status=204)


def first_unread(request: HttpRequest, thread_id: int) -> HttpResponse:
    viewer, thread = find(request, Thread, thread_id, threads)
    first = unread_in(viewer, [thread])[thread.pk].first
    if thread.traits.is_page and first in (None, 1):
        return redirect(_just_before(thread, 1))
    return redirect(f"{_just_before(thread, first)}#unread" if first else f"{thread.get_absolute_url()}#latest")


def _just_before(thread: Thread, number: int) -> str:
    return f"{thread.get_absolute_url()}?from={max(number - _POSTS_OF_CONTEXT, 1)}"


@require_POST
def mark_read(request: HttpRequest, thread_id: int) -> HttpResponse:
    viewer, thread = find(request, Thread, thread_id, threads)
    if viewer.in_person:
        mark_threads_read(viewer, threads(viewer).filter(pk=thread.pk))
    return redirect(f"{thread.get_absolute_url()}#latest")


def post_link(request: HttpRequest, post_id: int) -> HttpResponse:
    _viewer, found = find(request, Post, post_id, posts)
    return redirect(f"{_just_before(found.thread, found.number)}#p{found.number}")


def anchor(request: HttpRequest, thread_id: int, number: int) -> HttpResponse:
    viewer, thread = find(request, Thread, thread_id, threads)
    return redirect(get_object_or_404(posts(viewer), thread=thread, number=number))


def anchor_preview(request: HttpRequest, thread_id: int, number: int) -> HttpResponse:
    """Show the post that a `>>12` points to. A secret post gets the same answer as one that does not exist."""
    viewer, thread = find(request, Thread, thread_id, threads)
    return render(request, "forum/anchor_preview.html", {"posts": post_numbered(viewer, thread, number)})
