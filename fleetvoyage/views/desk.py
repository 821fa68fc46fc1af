from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from campaign.selectors import waiting
from campaign.selectors.people import memberships
from campaign.views.acting import user_of


def inbox(request: HttpRequest) -> HttpResponse:
    return render(request, "site/inbox.html", {"owed": waiting.waiting_on(memberships(user_of(request)))})


def desk(request: HttpRequest) -> HttpResponse:
    masters = list(memberships(user_of(request)).filter(is_master=True))
    context = {"queue": waiting.review_queue(masters), "others": waiting.waiting_on_others(masters)}
    return render(request, "site/desk.html", context)
