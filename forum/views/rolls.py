from django.contrib import messages
from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import redirect

from campaign.forms import Form
from campaign.selectors.dice import roll_log_of
from campaign.views.acting import attempt, find, page, posted, query_number
from forum.models import Thread
from forum.selectors.posts import threads
from forum.selectors.rolls import latest_seed, logged_rolls, roll_ids, rotation_refusal, shown_seed
from forum.services.threads import rotate_seed

ROLLS_PER_PAGE = 50


def rolls(request: HttpRequest, thread_id: int) -> HttpResponse:
    viewer, thread = find(request, Thread, thread_id, threads)
    form = Form(posted(request))
    if event := attempt(request, viewer, form, lambda caller: rotate_seed(caller, thread)):
        messages.info(request, event.sentence)
        return redirect("rolls", thread.pk)
    listed = Paginator(roll_ids(thread), ROLLS_PER_PAGE).get_page(query_number(request, "page"))
    logged, seed = logged_rolls(viewer, list(listed)), latest_seed(thread)
    context = {
        "thread": thread,
        "listed": listed,
        "rolls": logged,
        "verified": sum(roll.matches is True for roll in logged),
        "has_faults": any(roll.matches is False for roll in logged),
        "latest_seed": shown_seed(seed),
        "not_yet": rotation_refusal(viewer, thread, seed),
    }
    return page(request, "forum/rolls.html", context, form)


def roll_log(request: HttpRequest, thread_id: int) -> HttpResponse:
    viewer, thread = find(request, Thread, thread_id, threads)
    headers = {"Content-Disposition": f'attachment; filename="rolls-{thread.pk}.json"'}
    return JsonResponse(
        roll_log_of(viewer, thread.cup), json_dumps_params={"ensure_ascii": False, "indent": 1}, headers=headers
    )
