"""Delivering to webhooks. Each delivery is a row first, so sending holds no lock, and a failure is tried again."""

import json
import logging
import math
import random
import traceback
from collections.abc import Sequence
from contextlib import suppress
from datetime import datetime, timedelta
from email.utils import parsedate_to_datetime

import httpx
import standardwebhooks
from django.conf import settings
from django.core.serializers.json import DjangoJSONEncoder
from django.db.models import Exists, OuterRef, Q, QuerySet
from django.utils import timezone, translation

from campaign.models import Campaign, Event
from campaign.visibility import events
from notify import outgoing
from notify.kinds import Follower
from notify.models import DeliveryState, Format, Notice, Stop, Webhook, WebhookDelivery
from notify.outgoing import Fault, HttpAnswer, Unanswered
from notify.webhook_messages import (
    REMINDER,
    TURN,
    Message,
    discord_endpoint,
    discord_payload,
    limited_together,
    message_for,
    reader_of,
)
from notify.webhooks import live_webhooks, stop


def due_deliveries() -> QuerySet[WebhookDelivery]:
    """Each webhook's in order, and first those of the webhook that has been ready for longest."""
    now = timezone.now()
    due = WebhookDelivery.objects.filter(retry_at__lte=now, webhook__ready_at__lte=now)
    return due.order_by("webhook__ready_at", "pk")


logger = logging.getLogger(__name__)

RETRIED_FOR = timedelta(days=3)
BACKOFFS = [timedelta(minutes=minutes) for minutes in (0.5, 2, 10, 30, 60, 180, 360)]
KEPT_FOR = timedelta(days=30)
# Longer than an attempt can take. A sender that dies leaves its webhook to another after this.
LEASE = timedelta(minutes=2)
# So that a dead receiver with a long queue cannot keep the outbound threads from everyone else.
REST_AFTER_FAILURE = timedelta(seconds=30)
BATCH = 50
BATCH_TIME = timedelta(seconds=10)


def queue_events(campaign: Campaign, news: Sequence[Event]) -> None:
    for webhook in live_webhooks().filter(campaign=campaign):
        wanted = [event.pk for event in news if event.created_at >= webhook.since and webhook.takes(event.kind)]
        shown = events(reader_of(webhook)).filter(pk__in=wanted)
        rows = [WebhookDelivery(campaign=campaign, webhook=webhook, type=event.kind, event=event) for event in shown]
        WebhookDelivery.objects.bulk_create(rows, ignore_conflicts=True)


WEBHOOKS = Follower("webhooks", queue_events)


def queue_turns() -> None:
    """A program hears of every move that it owes. A person is not called to one that they already know of."""
    for format_, known in ((Format.STANDARD, Q()), (Format.DISCORD, Q(seen_at__isnull=False))):
        recent = Notice.objects.filter(~known, waiting__isnull=False, created_at__gte=timezone.now() - RETRIED_FOR)
        untold = _untold(recent, OuterRef(OuterRef("pk")), OuterRef("member"), OuterRef("since"))
        for webhook in live_webhooks().filter(Exists(untold), turns=True, format=format_):
            rows = [
                WebhookDelivery(
                    campaign=webhook.campaign, webhook=webhook, type=REMINDER if each.reminder else TURN, notice=each
                )
                for each in _untold(recent, webhook.pk, webhook.member_id, webhook.since)
            ]
            WebhookDelivery.objects.bulk_create(rows, ignore_conflicts=True)


def _untold(notices: QuerySet[Notice], webhook: object, member: object, since: object) -> QuerySet[Notice]:
    told = WebhookDelivery.objects.filter(Q(webhook=webhook), notice=OuterRef("pk"))
    return notices.filter(~Exists(told), Q(member=member, created_at__gte=since)).order_by("pk")


def send_due_deliveries() -> None:
    """Webhooks take turns, and each has one request in flight at most."""
    until = timezone.now() + BATCH_TIME
    for _turn in range(BATCH):
        now, webhook_id = timezone.now(), due_deliveries().values_list("webhook", flat=True).first()
        if webhook_id is None or now > until:
            return
        if Webhook.objects.filter(pk=webhook_id, ready_at__lte=now).update(ready_at=now + LEASE):
            rest = _send_next(webhook_id)
            Webhook.objects.filter(pk=webhook_id, ready_at=now + LEASE).update(ready_at=timezone.now() + rest)


def forget_old_deliveries() -> None:
    WebhookDelivery.objects.filter(retry_at=None, created_at__lt=timezone.now() - KEPT_FOR).delete()


def _send_next(webhook_id: int) -> timedelta:
    """Returns how long the webhook then rests."""
    due = WebhookDelivery.objects.filter(webhook=webhook_id, retry_at__lte=timezone.now())
    if (delivery := due.order_by("pk").first()) is None:
        return timedelta()
    webhook = live_webhooks().filter(pk=webhook_id).first()
    answer = fault = None
    try:
        answer = _attempt(webhook, delivery) if webhook else None
    except Unanswered as unanswered:
        fault = unanswered.fault
    except Exception as error:
        # Not its text, which may quote the URL.
        where = "".join(traceback.format_tb(error.__traceback__))
        logger.error("Delivery %s failed with %s\n%s", delivery.pk, type(error).__name__, where)
        fault = Fault.INTERNAL
    if webhook is None or (answer is None and fault in (None, Fault.DEMO)):
        due.filter(pk=delivery.pk).update(state=DeliveryState.SKIPPED, retry_at=None, status=None, fault=fault)
        return timedelta()
    return _settle(webhook, delivery, answer, fault)


def _attempt(webhook: Webhook, delivery: WebhookDelivery) -> HttpAnswer | None:
    user = webhook.member.user
    with translation.override(user.language or webhook.campaign.language), timezone.override(user.time_zone):
        message = message_for(webhook, delivery)
    return send(webhook, delivery, message) if message else None


def _settle(webhook: Webhook, delivery: WebhookDelivery, answer: HttpAnswer | None, fault: Fault | None) -> timedelta:
    now, status = timezone.now(), answer.status if answer else None
    first_tried_at, rest = delivery.first_tried_at or now, rest_asked(answer) if answer else timedelta()
    delivered, retry_at = status is not None and 200 <= status < 300, None
    is_last_try = delivery.is_test or (answer and is_refused_for_good(webhook, answer))
    if not delivered and not is_last_try and now < first_tried_at + RETRIED_FOR:
        backoff = BACKOFFS[min(delivery.attempts, len(BACKOFFS) - 1)] * random.uniform(0.8, 1)
        retry_at = min(now + (rest if status == 429 and rest else backoff), first_tried_at + RETRIED_FOR)
    WebhookDelivery.objects.filter(pk=delivery.pk).update(
        state=DeliveryState.DELIVERED if delivered else DeliveryState.PENDING if retry_at else DeliveryState.FAILED,
        retry_at=retry_at,
        attempts=delivery.attempts + 1,
        first_tried_at=first_tried_at,
        tried_at=now,
        status=status,
        fault=fault,
    )
    if answer and rest:
        _rest_the_neighbours(webhook, answer, now + rest)
    # Its owner may have given it another URL meanwhile, of which this answer says nothing.
    same = Webhook.objects.filter(pk=webhook.pk, url=webhook.url, stopped=None)
    if delivered:
        same.exclude(failing_since=None).update(failing_since=None)
        return rest
    if answer and (why := stop_asked(webhook, answer)):
        stop(same, why)
    elif not delivery.is_test:
        same.filter(failing_since=None).update(failing_since=now)
        stop(same.filter(failing_since__lte=now - RETRIED_FOR), Stop.FAILING)
    return rest or REST_AFTER_FAILURE


def _rest_the_neighbours(webhook: Webhook, answer: HttpAnswer, until: datetime) -> None:
    """Several members may share one receiver, and so its limit."""
    sharing = Q(url=webhook.url)
    if webhook.format is Format.DISCORD:
        own, globally = httpx.URL(webhook.url), is_global_limit(answer)
        channels = Webhook.objects.filter(format=Format.DISCORD).values_list("url", flat=True)
        sharing |= Q(url__in=[url for url in channels if limited_together(own, httpx.URL(url), globally=globally)])
    Webhook.objects.filter(sharing, ready_at__lt=until).exclude(pk=webhook.pk).update(ready_at=until)


LONGEST_REST = timedelta(hours=6)
# Discord's error codes that are about where a webhook posts, and so would meet every later message too.
_STOPS: dict[int, Stop] = {
    # The thread does not exist; a forum channel, and no thread is named.
    **dict.fromkeys([10003, 220001], Stop.NO_THREAD),
    # The thread is locked; it is archived, and posting did not reopen it.
    **dict.fromkeys([160005, 50083], Stop.LOCKED),
    # No access; no permission; not a channel for text; not a channel or a forum that a webhook can post in so.
    **dict.fromkeys([50001, 50013, 50008, 50024, 220002, 220003, 220004], Stop.REFUSED),
}
# The server's filters blocked this one message.
_BLOCKED = (200000, 200001, 240000)


def send(webhook: Webhook, delivery: WebhookDelivery, message: Message) -> HttpAnswer:
    url, agent = httpx.URL(webhook.url), "FleetVoyage"
    if webhook.format is Format.DISCORD:
        url, agent = discord_endpoint(url), f"DiscordBot ({settings.SITE_URL or 'fleet-voyage'}, 1)"
        payload = discord_payload(message, webhook.discord_user_id)
    else:
        payload = {"type": delivery.type, "timestamp": message.at, "data": message.data}
    body = json.dumps(payload, cls=DjangoJSONEncoder, ensure_ascii=False, separators=(",", ":")).encode()
    now = timezone.now()
    headers = {
        "Content-Type": "application/json",
        "User-Agent": agent,
        "webhook-id": delivery.message_id,
        "webhook-timestamp": str(int(now.timestamp())),
        "webhook-signature": standardwebhooks.Webhook(webhook.secret).sign(delivery.message_id, now, body),
    }
    return outgoing.post(url, body, headers)


def is_gone(webhook: Webhook, answer: HttpAnswer) -> bool:
    """Discord answers 404 for a deleted webhook and 401 for a wrong token, and blocks senders who keep trying."""
    return answer.status == 410 or (webhook.format is Format.DISCORD and answer.status in (401, 404))


def stop_asked(webhook: Webhook, answer: HttpAnswer) -> Stop | None:
    """Why no later message could get through either."""
    if webhook.format is Format.DISCORD and answer.status >= 400:
        code, fields = _said(answer, "code"), _said(answer, "errors")
        if isinstance(code, int) and code in _STOPS:
            return _STOPS[code]
        if isinstance(fields, dict) and "thread_id" in fields:
            return Stop.NO_THREAD
    return Stop.GONE if is_gone(webhook, answer) else None


def is_refused_for_good(webhook: Webhook, answer: HttpAnswer) -> bool:
    """Discord's 400 is a verdict on the message, such as AutoMod's, and another try would get the same."""
    return webhook.format is Format.DISCORD and (answer.status in (400, 413) or _said(answer, "code") in _BLOCKED)


def is_global_limit(answer: HttpAnswer) -> bool:
    return answer.status == 429 and ("X-RateLimit-Global" in answer.headers or _said(answer, "global") is True)


def rest_asked(answer: HttpAnswer) -> timedelta:
    """How long the receiver wants to be left alone. Discord also says so on a success that spent its allowance."""
    asked: list[object] = []
    if answer.headers.get("X-RateLimit-Remaining") == "0":
        asked.append(answer.headers.get("X-RateLimit-Reset-After"))
    if answer.status >= 300:
        asked.append(answer.headers.get("Retry-After"))
    if answer.status == 429:
        asked.append(_said(answer, "retry_after"))
    return timedelta(seconds=min(max([0, *map(_seconds, asked)]), LONGEST_REST.total_seconds()))


def _said(answer: HttpAnswer, key: str) -> object:
    with suppress(ValueError, TypeError, KeyError, RecursionError):
        return json.loads(answer.body)[key]
    return None


def _seconds(value: object) -> float:
    with suppress(ValueError):
        return 0 if math.isnan(seconds := float(str(value))) else seconds
    with suppress(ValueError, TypeError, OverflowError):
        return (parsedate_to_datetime(str(value)) - timezone.now()).total_seconds()
    return 0
