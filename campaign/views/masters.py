"""Claiming an item, and viewing the campaign as a player."""

from django.contrib import messages
from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.utils.http import url_has_allowed_host_and_scheme
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from campaign.forms import Form
from campaign.models import Event, Waiting
from campaign.selectors.people import members_ever
from campaign.selectors.waiting import review_queue
from campaign.services import claims
from campaign.views.acting import attempt, find, lens_key, member_in, page, posted
from campaign.writing import Caller


def claim(request: HttpRequest, waiting_id: int) -> HttpResponse:
    if not Waiting.objects.filter(pk=waiting_id).exists():
        messages.info(request, _("That has been dealt with in the meantime."))
        return redirect(_next(request) or "desk")
    viewer, waiting = find(request, Waiting, waiting_id, lambda member: review_queue([member]))

    def carry_out(caller: Caller) -> Event:
        if "release" in request.POST:
            return claims.release(caller, waiting)
        return claims.claim(caller, waiting, take_over="take_over" in request.POST)

    form = Form(posted(request))
    if attempt(request, viewer, form, carry_out):
        return redirect(_next(request) or waiting)
    return page(request, "masters/claim.html", {"waiting": waiting, "next": _next(request)}, form)


@require_POST
def view_as(request: HttpRequest, campaign_id: int) -> HttpResponse:
    """Without a `member`, the Master is themselves again."""
    master = member_in(request, campaign_id)
    chosen = request.POST.get("member", "")
    if not chosen:
        request.session.pop(lens_key(campaign_id), None)
    elif master.is_master:
        pk = int(chosen) if chosen.isdecimal() and len(chosen) < 10 else 0
        player = get_object_or_404(members_ever(master).exclude(pk=master.pk), pk=pk)
        request.session[lens_key(campaign_id)] = player.pk
    else:
        raise PermissionDenied
    return redirect(_next(request) or master.campaign)


def _next(request: HttpRequest) -> str:
    path = request.POST.get("next", "")
    return path if path.startswith("/") and path.isprintable() and url_has_allowed_host_and_scheme(path, None) else ""
