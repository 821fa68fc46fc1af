"""The review queue, and claims on its items. The write path keeps other Masters off what one has claimed."""

from typing import Annotated, Any

from django.contrib import messages
from django.core.exceptions import PermissionDenied
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop
from rest_framework import serializers

from campaign.inbox import DeskFilter
from campaign.kinds import EventKind, Undo
from campaign.models import Campaign, Event, Job, Member, Waiting
from campaign.waiting import claimed_refusal, claims_against, review_queue, waiting_in_campaign
from campaign.writing import Turn, masters_audience
from rules import Refusal
from web.api.access import Access
from web.api.fields import Id, Input, WaitingSerializer
from web.api.operations import listing, subject
from web.asks import Tick
from web.moves import MoveForm, move
from web.pages import find, next_path, page, posted, submit, viewer_in

CLAIMED = EventKind("claim.made", gettext_noop("%(master)s claimed an item of %(title)s."), undo=Undo.NOT_NEEDED)
TAKEN_OVER = EventKind(
    "claim.taken_over", gettext_noop("%(master)s took an item of %(title)s over from %(holder)s."), undo=Undo.NOT_NEEDED
)
RELEASED = EventKind("claim.released", gettext_noop("%(master)s released an item of %(title)s."), undo=Undo.NOT_NEEDED)


def _record_for_masters(turn: Turn, waiting: Waiting, kind: EventKind, **data: Any) -> Event:
    masters = masters_audience(turn, parties=list(waiting.parties.all()))
    about: dict[str, Any] = {"wait_kind": waiting.kind, "title": waiting.title, "master": turn.actor.name}
    return turn.record(kind, audience=masters, **about, **data)


@move("waiting/{waiting_id}/claim", example={"take_over": False})
def claim(
    turn: Turn,
    waiting: Waiting,
    *,
    take_over: Annotated[bool, Tick(doc="Even though another Master has claimed it.")] = False,
) -> Event:
    """Claim an item of the review queue, which keeps the other Masters off it"""
    if not review_queue([turn.actor]).filter(pk=waiting.pk).exists():
        raise Refusal("not_your_move", _("That is for a Master who has no fleet in the matter."))
    held = claims_against(turn.actor).filter(pk=waiting.pk).first()
    if held and not take_over:
        raise claimed_refusal(held)
    waiting.claimed_by = turn.actor
    waiting.save(update_fields=["claimed_by"])
    if held and held.claimed_by:
        return _record_for_masters(turn, waiting, TAKEN_OVER, holder_id=held.claimed_by.pk, holder=held.claimed_by.name)
    return _record_for_masters(turn, waiting, CLAIMED)


@move("waiting/{waiting_id}/release")
def release_claim(turn: Turn, waiting: Waiting) -> Event:
    """Give up your claim"""
    if waiting.claimed_by_id != turn.actor.pk:
        raise Refusal("not_your_claim", _("You have no claim on that."))
    waiting.claimed_by = None
    waiting.save(update_fields=["claimed_by"])
    return _record_for_masters(turn, waiting, RELEASED)


subject("waiting_id", Waiting, waiting_in_campaign)


class WaitingFilterSerializer(Input):
    kind = serializers.CharField(required=False)
    fleet_id = Id(source="fleet", required=False)


@listing("queue", WaitingSerializer, WaitingFilterSerializer)
def list_queue(access: Access, **limits: Any) -> QuerySet[Waiting]:
    """The review queue of all your campaigns

    What waits for a Master and is yours to rule on, whoever has claimed it.
    """
    return DeskFilter(**limits).narrow(review_queue(access.everywhere))


@listing("campaigns/{campaign_id}/queue", WaitingSerializer, WaitingFilterSerializer)
def list_campaign_queue(viewer: Member, campaign: Campaign, **limits: Any) -> QuerySet[Waiting]:
    """The review queue of one campaign"""
    return DeskFilter(**limits).narrow(review_queue([viewer]))


@listing("campaigns/{campaign_id}/waiting", WaitingSerializer, WaitingFilterSerializer)
def list_waiting(viewer: Member, campaign: Campaign, **limits: Any) -> QuerySet[Waiting]:
    """Every move that anyone owes in a campaign"""
    return DeskFilter(**limits).narrow(waiting_in_campaign(viewer))


def claim_page(request: HttpRequest, waiting_id: int) -> HttpResponse:
    if not Waiting.objects.filter(pk=waiting_id).exists():
        messages.info(request, _("That has been dealt with in the meantime."))
        return redirect(next_path(request) or "desk")
    viewer, waiting = find(request, Waiting, waiting_id, lambda member: review_queue([member]))
    form = MoveForm(
        posted(request), viewer, makes=release_claim if "release" in request.POST else claim, waiting=waiting
    )
    if submit(request, form):
        return redirect(next_path(request) or waiting)
    return page(request, "masters/claim.html", {"waiting": waiting, "next": next_path(request)}, form)


def failing_job_page(request: HttpRequest, job_id: int) -> HttpResponse:
    failing = get_object_or_404(Job, pk=job_id)
    if not viewer_in(request, failing.campaign_id).is_master:
        raise PermissionDenied
    return render(request, "campaign/job.html", {"job": failing})
