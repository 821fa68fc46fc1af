from typing import Any

from django.utils.translation import gettext as _
from rest_framework.serializers import CharField, FloatField, IntegerField

from campaign.api import Extended, Output, read
from campaign.api.shapes import WaitingSerializer
from campaign.models import Campaign, Member
from campaign.selectors.waiting import waiting_in_campaign
from fleetvoyage.selectors import campaign_health as health
from rules import Refusal


class SecondsField(FloatField):
    def to_representation(self, value: Any) -> Any:
        return float(value.total_seconds())


class PaceSerializer(Output):
    """How long declared actions waited for their rulings."""

    count = IntegerField()
    median_seconds = SecondsField(source="median")
    slow_seconds = SecondsField(source="slow", help_text="Nine rulings in ten took no longer.")


class MasterPaceSerializer(PaceSerializer):
    name = CharField()


class GrantedSerializer(Output):
    name = CharField()
    dsp = IntegerField()
    assets = IntegerField()


class FaceCountSerializer(Output):
    lowest = IntegerField(source="faces.start", help_text="The faces of a large die are counted in ranges.")
    count = IntegerField()
    expected = FloatField()


class TallySerializer(Output):
    sides = IntegerField()
    rolled = IntegerField()
    faces = FaceCountSerializer(source="bars", many=True)
    chance = FloatField(allow_null=True, help_text="How often fair dice are this uneven; null with too few rolls.")


class HealthSerializer(Output):
    pace = PaceSerializer(allow_null=True)
    pace_by_master = MasterPaceSerializer(many=True)
    queued = IntegerField(help_text="How many items wait for a Master.")
    stalled = WaitingSerializer(many=True, help_text="The oldest move of each voyage that has stood for a week.")
    grants_by_fleet = GrantedSerializer(source="grants.by_fleet", many=True)
    grants_by_master = GrantedSerializer(source="grants.by_master", many=True)
    dice = TallySerializer(many=True)


@read("campaigns/{campaign_id}/health", HealthSerializer)
def get_campaign_health(viewer: Member, campaign: Campaign) -> object:
    """How a campaign is doing, for its Masters"""
    if not viewer.is_master:
        raise Refusal("masters_only", _("Only a Master can do that."))
    pace, paces = health.ruling_paces(viewer)
    return {
        "pace": pace,
        "pace_by_master": [Extended(each, name=name) for name, each in paces],
        "queued": waiting_in_campaign(viewer).filter(owed_by=None).count(),
        "stalled": health.stalled_voyages(viewer),
        "grants": health.grants(viewer),
        "dice": health.face_tallies(viewer),
    }
