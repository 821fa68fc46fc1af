from dataclasses import replace
from typing import Any

from django.db import transaction
from django.db.models import QuerySet
from rest_framework import serializers

from campaign.api import Input, Name, Output, TermField, act, listing, read, subject
from campaign.models import Campaign, Member
from campaign.writing import Caller
from notify.outgoing import URL_CHARACTERS, Fault
from notify.selectors.webhooks import deliveries, webhooks
from notify.services import webhooks as services
from notify.webhooks.models import DeliveryState, Format, Stop, Webhook, WebhookDelivery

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
    return services.add_webhook(caller, services.Setup(**setup))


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
        services.change_webhook(caller, webhook, replace(services.setup_of(webhook), **changes))
    if enabled is not None:
        services.switch_webhook(caller, webhook, on=enabled)
    webhook.refresh_from_db()
    return webhook


@act("webhooks/{webhook_id}", method="DELETE", returns=WebhookSerializer)
def delete_webhook(caller: Caller, webhook: Webhook) -> Webhook:
    """Delete a webhook and its log"""
    services.delete_webhook(caller, webhook)
    return webhook


@act("webhooks/{webhook_id}/ping", returns=WebhookDeliverySerializer)
def ping_webhook(caller: Caller, webhook: Webhook) -> WebhookDelivery:
    """Send a test"""
    return services.ping(caller, webhook)


@listing("webhooks/{webhook_id}/deliveries", WebhookDeliverySerializer)
def list_webhook_deliveries(viewer: Member, webhook: Webhook) -> QuerySet[WebhookDelivery]:
    """A webhook's delivery log"""
    return deliveries(viewer).filter(webhook=webhook)


@act("webhook-deliveries/{webhook_delivery_id}/redeliver", returns=WebhookDeliverySerializer)
def redeliver_webhook_delivery(caller: Caller, delivery: WebhookDelivery) -> WebhookDelivery:
    """Send a delivery again, under the same message id"""
    services.redeliver(caller, delivery.webhook, WebhookDelivery.objects.filter(pk=delivery.pk))
    delivery.refresh_from_db()
    return delivery
