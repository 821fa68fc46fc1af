from django.db.models import QuerySet
from rest_framework import serializers

from campaign.api import Access, Output, listing, read, subject
from campaign.api.shapes import EventSerializer
from campaign.models import Campaign, Event, Member
from campaign.selectors.visibility import events

subject("campaign_id", Campaign, lambda viewer: Campaign.objects.filter(pk=viewer.campaign_id))


class CampaignSerializer(Output):
    id = serializers.IntegerField()
    name = serializers.CharField()
    description = serializers.CharField()
    language = serializers.CharField()
    created_at = serializers.DateTimeField()


@listing("campaigns", CampaignSerializer)
def list_campaigns(access: Access) -> QuerySet[Campaign]:
    """The campaigns that this token reaches"""
    return Campaign.objects.filter(pk__in=[member.campaign_id for member in access.members()])


@read("campaigns/{campaign_id}", CampaignSerializer)
def get_campaign(viewer: Member, campaign: Campaign) -> Campaign:
    """A campaign"""
    return campaign


@listing("campaigns/{campaign_id}/events", EventSerializer)
def list_events(viewer: Member, campaign: Campaign) -> QuerySet[Event]:
    """What has happened in a campaign

    Keep the last `cursor`, and send it however much later: you get every event since that you may see, once.
    """
    return events(viewer).select_related("post")
