from typing import Any

from django.db.models import QuerySet
from rest_framework import serializers

from campaign.api import Access, Id, Input, act, listing, subject
from campaign.api.shapes import WaitingSerializer
from campaign.models import Campaign, Event, Member, Waiting
from campaign.selectors.desk import DeskFilter
from campaign.selectors.waiting import review_queue, waiting_in_campaign
from campaign.services import claims
from campaign.writing import Caller

subject("waiting_id", Waiting, waiting_in_campaign)


class WaitingFilterSerializer(Input):
    kind = serializers.CharField(required=False)
    fleet_id = Id(source="fleet", required=False)


class ClaimSerializer(Input):
    take_over = serializers.BooleanField(default=False, help_text="Even though another Master has claimed it.")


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


@act("waiting/{waiting_id}/claim", ClaimSerializer, example={"take_over": False})
def claim(caller: Caller, waiting: Waiting, take_over: bool) -> Event:
    """Claim an item of the review queue, which keeps the other Masters off it"""
    return claims.claim(caller, waiting, take_over=take_over)


@act("waiting/{waiting_id}/release")
def release_claim(caller: Caller, waiting: Waiting) -> Event:
    """Give up your claim"""
    return claims.release(caller, waiting)
