"""A campaign's board, and starting and tending its threads."""

from django.contrib import messages
from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from campaign.forms import Form
from campaign.models import Event
from campaign.views.acting import attempt, find, page, posted, query_number, viewer_in
from campaign.writing import Caller
from forum.forms import RenameForm, StartThreadForm
from forum.kinds import THREADS
from forum.models import Thread
from forum.selectors import board as listing
from forum.selectors.posts import threads
from forum.selectors.threads import kinds_to_start, may_rename
from forum.services.marks import mark_threads_read
from forum.services.threads import lock_thread, pin_thread, rename_thread, start_thread

THREADS_PER_PAGE = 30
_SWITCHES = {
    "pin": (pin_thread, True),
    "unpin": (pin_thread, False),
    "lock": (lock_thread, True),
    "unlock": (lock_thread, False),
}


def board(request: HttpRequest, campaign_id: int) -> HttpResponse:
    viewer = viewer_in(request, campaign_id)
    kind = THREADS.get(request.GET.get("kind", ""))
    # Read before the rows, so that "Mark all read" covers nothing that they do not show.
    newest = listing.newest_post_id(viewer)
    listed = listing.board(viewer, kind.name if kind else "")
    shown = Paginator(listed, THREADS_PER_PAGE).get_page(query_number(request, "page"))
    context = {
        "kinds": THREADS.values(),
        "kind": kind,
        "may_start": kind in kinds_to_start(viewer) if kind else True,
        "listed": shown,
        "rows": listing.rows_of(viewer, list(shown)),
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
    form = StartThreadForm(posted(request), viewer, request.GET.get("kind", ""), request.FILES or None)
    if "preview" in request.POST:
        return page(request, "forum/new_thread.html", {"form": form})

    def start(caller: Caller) -> Event:
        sent = form.cleaned_data
        return start_thread(caller, sent["kind"], sent["title"], sent["text"], **form.options)

    if event := attempt(request, viewer, form, start):
        return redirect("thread", event.data["thread_id"])
    return page(request, "forum/new_thread.html", {}, form)


def manage_thread(request: HttpRequest, thread_id: int) -> HttpResponse:
    viewer, thread = find(request, Thread, thread_id, threads)
    switch = _SWITCHES.get(request.POST.get("switch", ""))
    rename_form = RenameForm(None if switch else posted(request), initial={"title": thread.title})
    form = Form(request.POST) if switch else rename_form

    def change(caller: Caller) -> Event:
        return switch[0](caller, thread, switch[1]) if switch else rename_thread(caller, thread, **form.cleaned_data)

    if event := attempt(request, viewer, form, change):
        messages.success(request, event.sentence)
        return redirect(thread)
    thread.refresh_from_db()
    context = {"thread": thread, "rename_form": rename_form, "may_rename": may_rename(viewer, thread)}
    return page(request, "forum/manage_thread.html", context, form)
