"""The group's Discord channel: a webhook that belongs to the campaign, and that any Master manages."""

from dataclasses import dataclass
from urllib.parse import urlsplit

from django import forms
from django.contrib import messages
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy
from rest_framework import serializers

from campaign.models import Campaign, Member
from campaign.writing import Caller, require_key
from notify.models import DeliveryState, Format, Stop, Webhook, WebhookDelivery
from notify.outgoing import URL_CHARACTERS, Fault, checked_url
from notify.webhook_messages import DISCORD_PATH, PING
from notify.webhooks import queue_test
from rules import Refusal
from web.api.fields import Input, Output, TermField
from web.api.operations import act, read
from web.forms import Form
from web.pages import key_of, page, viewer_in
from web.sharing import LISTENER, address_on_network, shared_address


@dataclass(frozen=True)
class ChannelState:
    campaign_id: int
    channel: Webhook | None
    # The latest greeting, while the delivery log keeps it.
    greeting: WebhookDelivery | None

    @property
    def connected(self) -> bool:
        return self.channel is not None


def channel_state(campaign_id: int) -> ChannelState:
    channel = Webhook.objects.filter(campaign=campaign_id, member=None).select_related("set_by__user").first()
    greeting = channel.deliveries.filter(type=PING).order_by("pk").last() if channel else None
    return ChannelState(campaign_id, channel, greeting)


def _lock_channel(caller: Caller) -> Webhook | None:
    """Check that the caller is a Master, and return the campaign's channel, locked."""
    member = caller.member
    if not (member.in_person and member.is_master and Member.objects.filter(pk=member.pk, is_master=True).exists()):
        raise Refusal("masters_only", _("Only a Master can do that."))
    require_key(caller.key)
    return Webhook.objects.select_for_update().filter(campaign=member.campaign_id, member=None).first()


def _greet(caller: Caller, channel: Webhook, site: str) -> None:
    """Turn the channel on if it is off, note where its links lead, and queue a greeting."""
    if channel.stopped:
        channel.stopped, channel.failing_since, channel.since = None, None, timezone.now()
    channel.site_address = site or channel.site_address
    channel.save()
    queue_test(channel, caller.key)


@transaction.atomic
def connect_channel(caller: Caller, url: str, site: str = "") -> None:
    """Give the campaign this channel, in place of any other. `site` is the address for links, if one is known."""
    _lock_channel(caller)
    url = checked_url(url)
    if not DISCORD_PATH.fullmatch(urlsplit(url).path):
        message = _("That is not the URL of a Discord webhook, which has the form %(form)s.")
        raise Refusal("bad_discord_url", message, form="https://discord.com/api/webhooks/ID/TOKEN")
    fixed = {"name": "Discord", "format": Format.DISCORD, "turns": False, "with_secrets": False}
    channel, _made = Webhook.objects.get_or_create(campaign_id=caller.member.campaign_id, member=None, defaults=fixed)
    if channel.url != url:
        channel.url, channel.failing_since, channel.ready_at = url, None, timezone.now()
    channel.set_by = caller.member
    _greet(caller, channel, site)


@transaction.atomic
def greet_channel(caller: Caller, site: str = "") -> None:
    channel = _lock_channel(caller)
    if channel is None:
        raise Refusal("no_group_channel", _("No Discord channel is connected."))
    _greet(caller, channel, site)


@transaction.atomic
def disconnect_channel(caller: Caller) -> None:
    if channel := _lock_channel(caller):
        channel.delete()


class GroupChannelSerializer(Output):
    """The group's Discord channel. Its URL is a secret, and is never given back."""

    campaign_id = serializers.IntegerField()
    connected = serializers.BooleanField()
    set_by_id = serializers.IntegerField(source="channel.set_by_id", allow_null=True, help_text="Who gave the URL.")
    stopped = TermField(Stop, source="channel.stopped", allow_null=True, help_text="Why the site turned it off.")
    failing_since = serializers.DateTimeField(source="channel.failing_since", allow_null=True)
    greeting_state = TermField(DeliveryState, source="greeting.state", allow_null=True, help_text="Of the latest one.")
    greeting_http_status = serializers.IntegerField(source="greeting.status", allow_null=True)
    greeting_fault = TermField(Fault, source="greeting.fault", allow_null=True, help_text="Why it had no answer.")


class NewGroupChannelSerializer(Input):
    url = serializers.CharField(max_length=URL_CHARACTERS, help_text="The channel's webhook URL, as Discord gives it.")


_PATH = "campaigns/{campaign_id}/group-channel"


@read(_PATH, GroupChannelSerializer)
def get_group_channel(viewer: Member, campaign: Campaign) -> ChannelState:
    """Whether the campaign's open story goes to a Discord channel"""
    return channel_state(campaign.pk)


@act(
    _PATH,
    NewGroupChannelSerializer,
    returns=GroupChannelSerializer,
    example={"url": "https://discord.example/api/webhooks/1/token"},
)
def connect_group_channel(caller: Caller, campaign: Campaign, url: str) -> ChannelState:
    """Connect the group's Discord channel, as a Master

    It replaces any other, and is sent a greeting. It belongs to the campaign, and goes on after you leave.
    """
    connect_channel(caller, url, address_on_network(LISTENER).reachable_url)
    return channel_state(campaign.pk)


@act(f"{_PATH}/ping", returns=GroupChannelSerializer)
def ping_group_channel(caller: Caller, campaign: Campaign) -> ChannelState:
    """Greet the group's Discord channel again, as a Master

    If the site had turned it off, this turns it on.
    """
    greet_channel(caller, address_on_network(LISTENER).reachable_url)
    return channel_state(campaign.pk)


@act(_PATH, method="DELETE", returns=GroupChannelSerializer)
def disconnect_group_channel(caller: Caller, campaign: Campaign) -> ChannelState:
    """Disconnect the group's Discord channel, as a Master"""
    disconnect_channel(caller)
    return channel_state(campaign.pk)


class ChannelForm(Form):
    url = forms.CharField(
        label=gettext_lazy("Webhook URL"),
        help_text=gettext_lazy("Whoever has it can post in the channel, so it is not shown again."),
        widget=forms.TextInput(
            {
                "inputmode": "url",
                "placeholder": "https://discord.com/api/webhooks/…",
                "autocomplete": "off",
                "autocapitalize": "off",
                "spellcheck": "false",
            }
        ),
    )


def group_channel_page(request: HttpRequest, campaign_id: int) -> HttpResponse:
    viewer, site, asked = viewer_in(request, campaign_id), shared_address(request), request.POST.get("do", "")
    caller, form = Caller(viewer, key_of(request)), ChannelForm(request.POST if asked == "connect" else None)
    if asked in ("greet", "disconnect"):
        try:
            if asked == "greet":
                greet_channel(caller, site.reachable_url)
            else:
                disconnect_channel(caller)
                messages.success(request, _("The channel is disconnected. What was posted there stays."))
        except Refusal as refusal:
            messages.error(request, refusal.message)
        return redirect("group_channel", campaign_id)
    if form.is_valid():
        with form.catching_refusal():
            connect_channel(caller, form.cleaned_data["url"], site.reachable_url)
            return redirect("group_channel", campaign_id)
    state = channel_state(campaign_id)
    context = {"channel": state.channel, "greeting": state.greeting, "site": site}
    return page(request, "webhooks/group_channel.html", context, form)
