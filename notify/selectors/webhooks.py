from collections.abc import Sequence

from django.db.models import Exists, OuterRef, Q, QuerySet
from django.utils import timezone

from campaign.models import Event, Member
from campaign.selectors.lens import private_to
from campaign.selectors.people import spectator_of
from campaign.selectors.visibility import visible_to
from notify.webhooks.models import Stop, Webhook, WebhookDelivery


def webhooks(viewer: Member) -> QuerySet[Webhook]:
    return Webhook.objects.filter(private_to(viewer, "member"))


def deliveries(viewer: Member) -> QuerySet[WebhookDelivery]:
    """The log forgets an event that its reader may no longer see."""
    shown = Exists(Event.objects.filter(visible_to(viewer), pk=OuterRef("event")))
    return WebhookDelivery.objects.filter(private_to(viewer, "webhook__member"), Q(event=None) | Q(shown))


def broken_webhooks(members: Sequence[Member]) -> QuerySet[Webhook]:
    """Those that the site turned off, until their owner turns them on or deletes them."""
    return Webhook.objects.filter(member__in=members, stopped__in=[why for why in Stop if why is not Stop.BY_HAND])


def live_webhooks() -> QuerySet[Webhook]:
    found = Webhook.objects.filter(stopped=None, member__left_at=None, member__user__is_active=True)
    return found.select_related("campaign", "member__campaign", "member__user")


def reader_of(webhook: Webhook) -> Member:
    """Whose eyes it has."""
    return webhook.member if webhook.with_secrets else spectator_of(webhook.campaign)


def due_deliveries() -> QuerySet[WebhookDelivery]:
    """Each webhook's in order, and first those of the webhook that has been ready for longest."""
    now = timezone.now()
    due = WebhookDelivery.objects.filter(retry_at__lte=now, webhook__ready_at__lte=now)
    return due.order_by("webhook__ready_at", "pk")
