from typing import Any

from django.conf import settings
from django.db.models import QuerySet
from django.utils.translation import gettext as _
from rest_framework import serializers

from campaign.api import Access, Count, Input, Name, Output, Prose, TermField, act, listing, read, subject
from campaign.models import Campaign, Event, Member
from campaign.models.tokens import Scope
from campaign.services import absence, campaigns
from campaign.writing import Caller
from rules import Refusal
from rules.i18n import Term
from rules.voyage.house import SETTINGS, HouseRules, Setting

subject("campaign_id", Campaign, lambda viewer: Campaign.objects.filter(pk=viewer.campaign_id))


class CampaignSerializer(Output):
    id = serializers.IntegerField()
    name = serializers.CharField()
    description = serializers.CharField()
    language = serializers.CharField()
    open_to_spectators = serializers.BooleanField()
    event_count = serializers.IntegerField(help_text="The number of its latest event.")
    paused_at = serializers.DateTimeField(allow_null=True)
    pause_note = serializers.CharField()
    created_at = serializers.DateTimeField()


class NewCampaignSerializer(Input):
    name = Name()
    description = Prose()
    language = serializers.ChoiceField(
        [code for code, _name in settings.LANGUAGES], default="ja", help_text="Of the starter catalogue."
    )


class CampaignChangeSerializer(Input):
    name = Name(required=False)
    description = Prose()


class PauseSerializer(Input):
    note = Prose()


class SpectatorsSerializer(Input):
    admitted = serializers.BooleanField()


def _setting_field(setting: Setting, *, required: bool) -> serializers.Field[Any, Any, Any, Any]:
    options: dict[str, Any] = {"required": required, "help_text": setting.about.label}
    if isinstance(setting.default, Term):
        return TermField(type(setting.default), **options)
    if isinstance(setting.default, bool):
        return serializers.BooleanField(**options)
    return Count(min_value=setting.about.least, max_value=setting.about.most, **options)


class HouseRulesSerializer(Output):
    def get_fields(self) -> dict[str, Any]:
        return {name: _setting_field(setting, required=True) for name, setting in SETTINGS.items()}


class HouseRulesChangeSerializer(Input):
    def get_fields(self) -> dict[str, Any]:
        return {name: _setting_field(setting, required=False) for name, setting in SETTINGS.items()} | {
            "reason": Prose(help_text="Everyone sees it.")
        }


@listing("campaigns", CampaignSerializer)
def list_campaigns(access: Access) -> QuerySet[Campaign]:
    """The campaigns that this token reaches"""
    return Campaign.objects.filter(pk__in=[member.campaign_id for member in access.everywhere])


@act("campaigns", NewCampaignSerializer, example={"name": "南洋航海記", "language": "ja"})
def create_campaign(access: Access, **fields: Any) -> Event:
    """Start a campaign

    For the site's owner and for Masters, with a token for mastering that is not limited to one campaign.
    """
    if access.token.scope is not Scope.MASTER or access.token.campaign_id:
        raise Refusal("scope_too_narrow", _("This needs a token for mastering in all your campaigns."))
    return campaigns.create_campaign(access.user, access.key, by_bot=True, **fields)


@read("campaigns/{campaign_id}", CampaignSerializer)
def get_campaign(viewer: Member, campaign: Campaign) -> Campaign:
    """A campaign"""
    return campaign


@act("campaigns/{campaign_id}", CampaignChangeSerializer, method="PATCH", example={"description": "海図の端の物語。"})
def change_campaign(caller: Caller, campaign: Campaign, **fields: Any) -> Event:
    """Change a campaign's name or description"""
    return campaigns.edit_campaign(caller, **fields)


@read("campaigns/{campaign_id}/house-rules", HouseRulesSerializer)
def get_house_rules(viewer: Member, campaign: Campaign) -> HouseRules:
    """A campaign's house rules"""
    return campaign.house_rules


@act("campaigns/{campaign_id}/house-rules", HouseRulesChangeSerializer, method="PATCH", example={"dormant_days": 45})
def change_house_rules(caller: Caller, campaign: Campaign, reason: str = "", **changes: Any) -> Event:
    """Change some of the house rules"""
    return campaigns.change_house_rules(caller, changes, reason=reason)


@act("campaigns/{campaign_id}/pause", PauseSerializer, example={"note": "年明けまで休みます。"})
def pause_campaign(caller: Caller, campaign: Campaign, note: str = "") -> Event:
    """Pause a campaign

    It stops the clocks of reminders, and forbids no move.
    """
    return absence.pause_campaign(caller, note=note)


@act("campaigns/{campaign_id}/resume")
def resume_campaign(caller: Caller, campaign: Campaign) -> Event:
    """Resume a paused campaign"""
    return absence.resume_campaign(caller)


@act("campaigns/{campaign_id}/spectators", SpectatorsSerializer, method="PUT", example={"admitted": False})
def admit_spectators(caller: Caller, campaign: Campaign, admitted: bool) -> Event:
    """Open a campaign's pages to spectators, or make them private"""
    return campaigns.admit_spectators(caller, admitted=admitted)
