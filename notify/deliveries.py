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
from typing import Any

import httpx
import standardwebhooks
from django.conf import settings
from django.core.serializers.json import DjangoJSONEncoder
from django.db import transaction
from django.db.models import Exists, OuterRef, Q, QuerySet
from django.utils import timezone, translation

from campaign.models import Campaign, Event
from campaign.visibility import events
from notify import outgoing
from notify.group_story import is_story, next_instalment
from notify.kinds import Follower
from notify.models import Cursor, DeliveryState, Format, Notice, Stop, Webhook, WebhookDelivery
from notify.outgoing import Fault, HttpAnswer, Unanswered
from notify.webhook_messages import (
    PING,
    REMINDER,
    TURN,
    discord_body,
    discord_endpoint,
    discord_payload,
    limited_together,
    message_for,
    reader_of,
)
from notify.webhooks import live_webhooks, turn_off_and_tell

logger = logging.getLogger(__name__)

RETRIED_FOR = timedelta(days=3)
BACKOFFS = [timedelta(minutes=minutes) for minutes in (0.5, 2, 10, 30, 60, 180, 360)]
KEPT_FOR = timedelta(days=30)
# How long a sender holds a webhook. It outlasts any attempt, and lets another take over from one that died.
LEASE = timedelta(minutes=2)
# This keeps a dead receiver with a long queue from taking up all the outbound threads.
REST_AFTER_FAILURE = timedelta(seconds=30)
BATCH = 50
BATCH_TIME = timedelta(seconds=10)
LONGEST_REST = timedelta(hours=6)
# Discord's error codes that are about where a webhook posts, and so would meet every later message too.
_DISCORD_STOPS: dict[int, Stop] = {
    # The thread does not exist; a forum channel, and no thread is named.
    **dict.fromkeys([10003, 220001], Stop.NO_THREAD),
    # The thread is locked; it is archived, and posting did not reopen it.
    **dict.fromkeys([160005, 50083], Stop.LOCKED),
    # No access; no permission; not a channel for text; not a channel or a forum that a webhook can post in so.
    **dict.fromkeys([50001, 50013, 50008, 50024, 220002, 220003, 220004], Stop.REFUSED),
}
# Discord's error codes for one message that the server's filters blocked.
_DISCORD_BLOCKED = (200000, 200001, 240000)


def queue_events(campaign: Campaign, news: Sequence[Event]) -> None:
    for webhook in live_webhooks().filter(campaign=campaign):
        taken = filter(is_story, news) if webhook.is_group_channel else (e for e in news if webhook.takes(e.kind))
        wanted = [event.pk for event in taken if event.created_at >= webhook.since]
        shown = events(reader_of(webhook)).filter(pk__in=wanted)
        rows = [WebhookDelivery(campaign=campaign, webhook=webhook, type=event.kind, event=event) for event in shown]
        WebhookDelivery.objects.bulk_create(rows, ignore_conflicts=True)


FOLLOWER = Follower("webhooks", queue_events)


def queue_turns() -> None:
    """Queue a delivery for each owed move. Programs get them all; a member's Discord only those not yet seen."""
    recent = Notice.objects.filter(waiting__isnull=False, created_at__gte=timezone.now() - RETRIED_FOR)
    for format_, notices in ((Format.STANDARD, recent), (Format.DISCORD, recent.filter(seen_at=None))):
        unqueued = _unqueued(notices, OuterRef(OuterRef("pk")), OuterRef("member"), OuterRef("since"))
        has_turns = Q(Exists(unqueued), turns=True) | _is_channel_with_turns(recent)
        for webhook in live_webhooks().filter(has_turns, format=format_):
            if webhook.is_group_channel:
                of_group = _unqueued_for_group(recent, webhook.pk, webhook.campaign_id, webhook.since)
                # Several Masters may owe one move.
                owed = list({(each.waiting_id, each.reminder): each for each in of_group}.values())
            else:
                owed = list(_unqueued(notices, webhook.pk, webhook.member_id, webhook.since))
            rows = [
                WebhookDelivery(
                    campaign=webhook.campaign, webhook=webhook, type=REMINDER if each.reminder else TURN, notice=each
                )
                for each in owed
            ]
            WebhookDelivery.objects.bulk_create(rows, ignore_conflicts=True)


def _is_channel_with_turns(notices: QuerySet[Notice]) -> Q:
    """Match a group's channel that has moves to be told of, once the story that led to them is queued."""
    campaign = OuterRef("campaign")
    read = Cursor.objects.filter(campaign=campaign, follower=FOLLOWER.name, number=OuterRef("campaign__event_count"))
    unqueued = _unqueued_for_group(notices, OuterRef(OuterRef("pk")), campaign, OuterRef("since"))
    return Q(Exists(read), Exists(unqueued), member=None)


def _unqueued_for_group(
    notices: QuerySet[Notice], channel: object, campaign: object, since: object
) -> QuerySet[Notice]:
    same_move = Q(notice__waiting=OuterRef("waiting"), notice__reminder=OuterRef("reminder"))
    told = WebhookDelivery.objects.filter(Q(webhook=channel), same_move)
    return notices.filter(~Exists(told), Q(waiting__campaign=campaign, created_at__gte=since)).order_by("pk")


def _unqueued(notices: QuerySet[Notice], webhook: object, member: object, since: object) -> QuerySet[Notice]:
    told = WebhookDelivery.objects.filter(Q(webhook=webhook), notice=OuterRef("pk"))
    return notices.filter(~Exists(told), Q(member=member, created_at__gte=since)).order_by("pk")


def send_due_deliveries() -> None:
    """Send a batch. The webhook that has been ready longest goes first, and each has one request in flight at most."""
    until = timezone.now() + BATCH_TIME
    for _turn in range(BATCH):
        now = timezone.now()
        due = WebhookDelivery.objects.filter(retry_at__lte=now, webhook__ready_at__lte=now)
        webhook_id = due.order_by("webhook__ready_at", "pk").values_list("webhook", flat=True).first()
        if webhook_id is None or now > until:
            return
        if Webhook.objects.filter(pk=webhook_id, ready_at__lte=now).update(ready_at=now + LEASE):
            rest = _send_next(webhook_id)
            Webhook.objects.filter(pk=webhook_id, ready_at=now + LEASE).update(ready_at=timezone.now() + rest)


def forget_old_deliveries() -> None:
    WebhookDelivery.objects.filter(retry_at=None, created_at__lt=timezone.now() - KEPT_FOR).delete()


def _send_next(webhook_id: int) -> timedelta:
    """Send the webhook's oldest due delivery, and return how long the webhook must then rest."""
    pending = WebhookDelivery.objects.filter(webhook=webhook_id, retry_at__isnull=False).order_by("pk")
    if (delivery := pending.filter(retry_at__lte=timezone.now()).first()) is None:
        return timedelta()
    webhook = live_webhooks().filter(pk=webhook_id).first()
    # A story keeps its order: nothing overtakes a part that waits for its retry.
    story = pending.exclude(type=PING) if webhook and webhook.is_group_channel and not delivery.is_test else None
    if story is not None:
        delivery = story.first() or delivery
    answer = fault = None
    carried: list[int] = []
    try:
        if webhook:
            payload, carried = _compose(webhook, delivery)
            answer = _post(webhook, delivery, payload) if payload else None
    except Unanswered as unanswered:
        fault = unanswered.fault
    except Exception as error:
        # The error's text is not logged, because it may quote the URL.
        where = "".join(traceback.format_tb(error.__traceback__))
        logger.error("Delivery %s failed with %s\n%s", delivery.pk, type(error).__name__, where)
        fault = Fault.INTERNAL
    if webhook is None or (answer is None and fault in (None, Fault.DEMO)):
        pending.filter(pk=delivery.pk).update(state=DeliveryState.SKIPPED, retry_at=None, status=None, fault=fault)
        return timedelta()
    with transaction.atomic():
        rest = _record_attempt(webhook, delivery, answer, fault)
        if story is not None:
            _follow_suit(story, delivery, carried)
    return rest


def _follow_suit(story: QuerySet[WebhookDelivery], tried: WebhookDelivery, carried: Sequence[int]) -> None:
    """Mark what went in the same message as delivered or, if that is to be tried again, hold the story until then."""
    if story.filter(pk=tried.pk).exists():
        tried.refresh_from_db()
        story.update(retry_at=tried.retry_at)
    elif WebhookDelivery.objects.filter(pk=tried.pk, state=DeliveryState.DELIVERED).exists():
        story.filter(pk__in=carried).update(state=DeliveryState.DELIVERED, retry_at=None, tried_at=timezone.now())
        story.update(retry_at=timezone.now())


def _compose(webhook: Webhook, delivery: WebhookDelivery) -> tuple[dict[str, Any] | None, list[int]]:
    """Return the request's body, if there is still something to say, and the ids of the deliveries that it carries."""
    if webhook.member is None:
        with translation.override(webhook.campaign.language):
            content, carried = next_instalment(webhook, delivery)
        return discord_body(content) if content else None, carried
    user = webhook.member.user
    with translation.override(user.language or webhook.campaign.language), timezone.override(user.time_zone):
        message = message_for(webhook, delivery)
    if message is None:
        return None, []
    if webhook.format is Format.DISCORD:
        return discord_payload(message, webhook.discord_user_id), [delivery.pk]
    return {"type": delivery.type, "timestamp": message.at, "data": message.data}, [delivery.pk]


def _post(webhook: Webhook, delivery: WebhookDelivery, payload: dict[str, Any]) -> HttpAnswer:
    url, agent = httpx.URL(webhook.url), "FleetVoyage"
    if webhook.format is Format.DISCORD:
        url, agent = discord_endpoint(url), f"DiscordBot ({settings.SITE_URL or 'fleet-voyage'}, 1)"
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


def _record_attempt(
    webhook: Webhook, delivery: WebhookDelivery, answer: HttpAnswer | None, fault: Fault | None
) -> timedelta:
    """Store the outcome, plan a retry or turn the webhook off, and return how long the webhook must rest."""
    now, status = timezone.now(), answer.status if answer else None
    first_tried_at, rest = delivery.first_tried_at or now, rest_asked(answer) if answer else timedelta()
    delivered, retry_at = status is not None and 200 <= status < 300, None
    is_last_try = delivery.is_test or (answer and _is_refused_for_good(webhook, answer))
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
        _pause_others_at_receiver(webhook, answer, now + rest)
    # Its owner may have given it another URL meanwhile, of which this answer says nothing.
    same = Webhook.objects.filter(pk=webhook.pk, url=webhook.url, stopped=None)
    if delivered:
        same.exclude(failing_since=None).update(failing_since=None)
        return rest
    if answer and (why := _reason_to_stop(webhook, answer)):
        turn_off_and_tell(same, why)
    elif not delivery.is_test:
        same.filter(failing_since=None).update(failing_since=now)
        turn_off_and_tell(same.filter(failing_since__lte=now - RETRIED_FOR), Stop.FAILING)
    return rest or REST_AFTER_FAILURE


def _pause_others_at_receiver(webhook: Webhook, answer: HttpAnswer, until: datetime) -> None:
    """Make other webhooks with the same receiver rest too, because they share its rate limit."""
    sharing = Q(url=webhook.url)
    if webhook.format is Format.DISCORD:
        own, globally = httpx.URL(webhook.url), _is_global_limit(answer)
        channels = Webhook.objects.filter(format=Format.DISCORD).values_list("url", flat=True)
        sharing |= Q(url__in=[url for url in channels if limited_together(own, httpx.URL(url), globally=globally)])
    Webhook.objects.filter(sharing, ready_at__lt=until).exclude(pk=webhook.pk).update(ready_at=until)


def _reason_to_stop(webhook: Webhook, answer: HttpAnswer) -> Stop | None:
    """Return why the webhook must be turned off, if the answer shows that no later message would get through."""
    if webhook.format is Format.DISCORD and answer.status >= 400:
        code, fields = _json_value(answer, "code"), _json_value(answer, "errors")
        if isinstance(code, int) and code in _DISCORD_STOPS:
            return _DISCORD_STOPS[code]
        if isinstance(fields, dict) and "thread_id" in fields:
            return Stop.NO_THREAD
        # Discord answers 404 for a deleted webhook and 401 for a wrong token, and blocks senders who keep trying.
        if answer.status in (401, 404):
            return Stop.GONE
    return Stop.GONE if answer.status == 410 else None


def _is_refused_for_good(webhook: Webhook, answer: HttpAnswer) -> bool:
    """Whether Discord rejected the message itself, as AutoMod does, so that a retry would fail too."""
    return webhook.format is Format.DISCORD and (
        answer.status in (400, 413) or _json_value(answer, "code") in _DISCORD_BLOCKED
    )


def _is_global_limit(answer: HttpAnswer) -> bool:
    return answer.status == 429 and ("X-RateLimit-Global" in answer.headers or _json_value(answer, "global") is True)


def rest_asked(answer: HttpAnswer) -> timedelta:
    """Return how long the receiver asks us to wait. Discord also asks on a success that used up its allowance."""
    asked: list[object] = []
    if answer.headers.get("X-RateLimit-Remaining") == "0":
        asked.append(answer.headers.get("X-RateLimit-Reset-After"))
    if answer.status >= 300:
        asked.append(answer.headers.get("Retry-After"))
    if answer.status == 429:
        asked.append(_json_value(answer, "retry_after"))
    return timedelta(seconds=min(max([0, *map(_seconds, asked)]), LONGEST_REST.total_seconds()))


def _json_value(answer: HttpAnswer, key: str) -> object:
    with suppress(ValueError, TypeError, KeyError, RecursionError):
        return json.loads(answer.body)[key]
    return None


def _seconds(value: object) -> float:
    with suppress(ValueError):
        return 0 if math.isnan(seconds := float(str(value))) else seconds
    with suppress(ValueError, TypeError, OverflowError):
        return (parsedate_to_datetime(str(value)) - timezone.now()).total_seconds()
    return 0
