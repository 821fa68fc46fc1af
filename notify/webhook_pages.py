"""Setting up webhooks, on their pages and through the API."""

from dataclasses import replace
from typing import Any

from django import forms
from django.conf import settings
from django.contrib import messages
from django.core.paginator import Paginator
from django.db import transaction
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import redirect
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy
from rest_framework import serializers

from campaign.models import Campaign, Member
from campaign.writing import Caller
from notify.models import EVERY_KIND, DeliveryState, Format, Stop, Webhook, WebhookDelivery
from notify.outgoing import URL_CHARACTERS, Fault
from notify.webhooks import (
    Setup,
    create_webhook,
    deliveries,
    ping,
    redeliver,
    remove_webhook,
    setup_of,
    switch_webhook,
    update_webhook,
    webhooks,
)
from rules import Refusal
from web.api.fields import Input, Name, Output, TermField
from web.api.operations import act, listing, read, subject
from web.forms import Form, TermChoiceField
from web.pages import find, key_of, page, posted, viewer_in

DELIVERIES_PER_PAGE = 20
_TOPICS = {
    "voyages": (gettext_lazy("Voyages and rulings"), {"voyage.*", "scene.*", "ruling.*"}),
    "posts": (gettext_lazy("Posts and threads"), {"post.*", "thread.*"}),
    "fleets": (gettext_lazy("Fleets and guests"), {"fleet.*", "guest.*", "succession.*"}),
    "market": (gettext_lazy("Market and trades"), {"market.*", "trade.*"}),
    "tables": (gettext_lazy("Side tables"), {"table.*"}),
    "all": (gettext_lazy("Every event"), {EVERY_KIND}),
}
_VERBATIM = {"autocomplete": "off", "autocapitalize": "off", "spellcheck": "false"}

subject("webhook_id", Webhook, webhooks)
subject("webhook_delivery_id", WebhookDelivery, deliveries)


class WebhookSerializer(Output):
    id = serializers.IntegerField()
    campaign_id = serializers.IntegerField()
    name = serializers.CharField()
    shown_url = serializers.CharField(help_text="The URL's beginning. The whole is a secret, and is never given back.")
    format = TermField(Format)
    kinds = serializers.ListField(child=serializers.CharField())
    turns = serializers.BooleanField()
    with_secrets = serializers.BooleanField()
    discord_user_id = serializers.CharField(allow_blank=True)
    enabled = serializers.BooleanField()
    stopped = TermField(Stop, allow_null=True, help_text="Why it is off.")
    failing_since = serializers.DateTimeField(allow_null=True)
    created_at = serializers.DateTimeField()


class AddedWebhookSerializer(WebhookSerializer):
    secret = serializers.CharField(help_text="Verifies the signatures. No other operation gives it.")


class WebhookDeliverySerializer(Output):
    id = serializers.IntegerField()
    webhook_id = serializers.IntegerField()
    message_id = serializers.CharField(help_text="The `webhook-id` header, the same at every attempt.")
    type = serializers.CharField()
    event_id = serializers.IntegerField(allow_null=True)
    state = TermField(DeliveryState)
    attempts = serializers.IntegerField()
    http_status = serializers.IntegerField(source="status", allow_null=True, help_text="Of the latest attempt.")
    fault = TermField(Fault, allow_null=True, help_text="Why the latest attempt had no answer.")
    created_at = serializers.DateTimeField()
    tried_at = serializers.DateTimeField(allow_null=True)
    retry_at = serializers.DateTimeField(allow_null=True)


class NewWebhookSerializer(Input):
    url = serializers.CharField(max_length=URL_CHARACTERS)
    format = TermField(Format, required=False, help_text="At first `standard`.")
    name = Name(required=False)
    kinds = serializers.ListField(
        child=serializers.CharField(max_length=48),
        required=False,
        max_length=200,
        help_text="Kinds of event, families such as `voyage.*`, or `*`, which it is at first.",
    )
    turns = serializers.BooleanField(required=False, help_text="Also each move that you owe. At first true.")
    with_secrets = serializers.BooleanField(required=False, help_text="Also the secrets that you may read.")
    discord_user_id = serializers.CharField(required=False, allow_blank=True, max_length=20)


class WebhookChangeSerializer(NewWebhookSerializer):
    url = serializers.CharField(required=False, max_length=URL_CHARACTERS)
    enabled = serializers.BooleanField(required=False)


@listing("campaigns/{campaign_id}/webhooks", WebhookSerializer)
def list_webhooks(viewer: Member, campaign: Campaign) -> QuerySet[Webhook]:
    """Your webhooks in a campaign"""
    return webhooks(viewer)


@act(
    "campaigns/{campaign_id}/webhooks",
    NewWebhookSerializer,
    returns=AddedWebhookSerializer,
    example={"url": "https://bot.example.org/hooks/voyage", "kinds": ["voyage.*"]},
)
def add_webhook(caller: Caller, campaign: Campaign, **setup: Any) -> Webhook:
    """Add a webhook

    It belongs to you and not to the token, so it goes on after the token is revoked.
    """
    return create_webhook(caller, Setup(**setup))


@read("webhooks/{webhook_id}", WebhookSerializer)
def get_webhook(viewer: Member, webhook: Webhook) -> Webhook:
    """A webhook"""
    return webhook


@act(
    "webhooks/{webhook_id}",
    WebhookChangeSerializer,
    method="PATCH",
    returns=WebhookSerializer,
    example={"kinds": [], "turns": True},
)
@transaction.atomic
def change_webhook(caller: Caller, webhook: Webhook, enabled: bool | None = None, **changes: Any) -> Webhook:
    """Change a webhook, or turn it on or off"""
    if changes:
        update_webhook(caller, webhook, replace(setup_of(webhook), **changes))
    if enabled is not None:
        switch_webhook(caller, webhook, on=enabled)
    webhook.refresh_from_db()
    return webhook


@act("webhooks/{webhook_id}", method="DELETE", returns=WebhookSerializer)
def delete_webhook(caller: Caller, webhook: Webhook) -> Webhook:
    """Delete a webhook and its log"""
    remove_webhook(caller, webhook)
    return webhook


@act("webhooks/{webhook_id}/ping", returns=WebhookDeliverySerializer)
def ping_webhook(caller: Caller, webhook: Webhook) -> WebhookDelivery:
    """Send a test"""
    return ping(caller, webhook)


@listing("webhooks/{webhook_id}/deliveries", WebhookDeliverySerializer)
def list_webhook_deliveries(viewer: Member, webhook: Webhook) -> QuerySet[WebhookDelivery]:
    """A webhook's delivery log"""
    return deliveries(viewer).filter(webhook=webhook)


@act("webhook-deliveries/{webhook_delivery_id}/redeliver", returns=WebhookDeliverySerializer)
def redeliver_webhook_delivery(caller: Caller, delivery: WebhookDelivery) -> WebhookDelivery:
    """Send a delivery again, under the same message id"""
    redeliver(caller, delivery.webhook, WebhookDelivery.objects.filter(pk=delivery.pk))
    delivery.refresh_from_db()
    return delivery


class WebhookForm(Form):
    format = TermChoiceField(Format, label=gettext_lazy("Send to"), initial=Format.DISCORD, widget=forms.RadioSelect)
    url = forms.CharField(
        label=gettext_lazy("Webhook URL"),
        help_text=gettext_lazy("In Discord: the channel's settings, Integrations, Webhooks, Copy Webhook URL."),
        widget=forms.TextInput({"inputmode": "url", "placeholder": "https://", **_VERBATIM}),
    )
    turns = forms.BooleanField(label=gettext_lazy("Tell me when it is my move"), required=False, initial=True)
    discord_user_id = forms.CharField(
        label=gettext_lazy("Your Discord user ID"),
        required=False,
        help_text=gettext_lazy(
            "Discord then mentions you on your move. Turn on its Developer Mode, and choose Copy User ID."
        ),
        widget=forms.TextInput({"inputmode": "numeric", **_VERBATIM}),
    )
    topics = forms.MultipleChoiceField(
        label=gettext_lazy("Also send these events"),
        required=False,
        choices=[(name, label) for name, (label, _kinds) in _TOPICS.items()],
        widget=forms.CheckboxSelectMultiple,
    )
    name = forms.CharField(label=gettext_lazy("A name for this webhook"), required=False)
    kinds = forms.CharField(
        label=gettext_lazy("Further kinds of event"),
        required=False,
        help_text=gettext_lazy("For a program. Name them as the guide to webhooks does, with spaces between."),
        widget=forms.TextInput(_VERBATIM),
    )
    with_secrets = forms.BooleanField(
        label=gettext_lazy("Include the secrets that I can read"),
        required=False,
        help_text=gettext_lazy("Only for a channel or a program that no one else can read."),
    )

    def __init__(self, data: QueryDict | None, webhook: Webhook | None = None) -> None:
        super().__init__(data, initial=_initial(webhook) if webhook else None)
        self.stored_url = webhook.url if webhook else ""
        if webhook:
            url = self.fields["url"]
            url.required, url.help_text = False, _("Leave it empty to keep the URL. It is never shown whole.")
            url.widget.attrs["placeholder"] = webhook.shown_url

    @property
    def setup(self) -> Setup:
        data = dict(self.cleaned_data)
        ticked = [kind for topic in data.pop("topics") for kind in _TOPICS[topic][1]]
        return Setup(url=data.pop("url") or self.stored_url, kinds=ticked + data.pop("kinds").split(), **data)


def _initial(webhook: Webhook) -> dict[str, Any]:
    topics = {name: kinds for name, (_label, kinds) in _TOPICS.items() if kinds <= set(webhook.kinds)}
    further = sorted(set(webhook.kinds).difference(*topics.values()))
    same = {name: getattr(webhook, name) for name in ("format", "turns", "discord_user_id", "name", "with_secrets")}
    return same | {"topics": list(topics), "kinds": " ".join(further)}


def webhooks_page(request: HttpRequest, campaign_id: int) -> HttpResponse:
    viewer, form = viewer_in(request, campaign_id), WebhookForm(posted(request))
    if form.is_valid():
        with form.catching_refusal():
            added = create_webhook(Caller(viewer, key_of(request)), form.setup)
            messages.success(request, _("The webhook is added. Send a test to see that it arrives."))
            return redirect(added)
    context = {"webhooks": webhooks(viewer), "has_links": bool(settings.SITE_URL)}
    return page(request, "webhooks/list.html", context, form)


def webhook_page(request: HttpRequest, webhook_id: int) -> HttpResponse:
    viewer, hook = find(request, Webhook, webhook_id, webhooks)
    caller, asked = Caller(viewer, key_of(request)), request.POST.get("do", "")
    form = WebhookForm(request.POST if asked == "save" else None, hook)
    if asked == "delete":
        remove_webhook(caller, hook)
        messages.success(request, _("The webhook is deleted."))
        return redirect("webhooks", hook.campaign_id)
    if asked and not form.is_bound:
        try:
            _press_button(caller, hook, asked)
        except Refusal as refusal:
            messages.error(request, refusal.message)
        return redirect(hook)
    if form.is_valid():
        with form.catching_refusal():
            update_webhook(caller, hook, form.setup)
            messages.success(request, _("Your choices were saved."))
            return redirect(hook)
    log = deliveries(viewer).filter(webhook=hook)
    context = {
        "webhook": hook,
        "log": Paginator(log.select_related("event").order_by("-pk"), DELIVERIES_PER_PAGE).get_page(
            request.GET.get("page")
        ),
        "has_failed": log.filter(state=DeliveryState.FAILED).exists(),
        "is_sending": log.filter(state=DeliveryState.PENDING, attempts=0).exists(),
    }
    return page(request, "webhooks/webhook.html", context, form)


def _press_button(caller: Caller, hook: Webhook, button: str) -> None:
    match button.split(":"):
        case ["ping"]:
            ping(caller, hook)
        case ["on" | "off"]:
            switch_webhook(caller, hook, on=button == "on")
        case ["redeliver"]:
            redeliver(caller, hook, hook.deliveries.filter(state=DeliveryState.FAILED))
        case ["redeliver", number] if number.isdecimal() and len(number) < 19:
            redeliver(caller, hook, hook.deliveries.filter(pk=int(number)))
