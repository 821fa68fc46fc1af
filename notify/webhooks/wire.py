"""One attempt: the signed request of Standard Webhooks, and what its answer asks of us."""

import base64
import hmac
import json
import math
from contextlib import suppress
from datetime import timedelta
from email.utils import parsedate_to_datetime

import httpx
from django.conf import settings
from django.core.serializers.json import DjangoJSONEncoder
from django.utils import timezone

from notify import outgoing
from notify.outgoing import Answer
from notify.webhooks import discord
from notify.webhooks.messages import Message
from notify.webhooks.models import SECRET_PREFIX, Format, Stop, Webhook, WebhookDelivery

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


def send(webhook: Webhook, delivery: WebhookDelivery, message: Message) -> Answer:
    url, agent = httpx.URL(webhook.url), "FleetVoyage"
    if webhook.format is Format.DISCORD:
        url, agent = discord.endpoint(url), f"DiscordBot ({settings.SITE_URL or 'fleet-voyage'}, 1)"
        payload = discord.payload(message, webhook.discord_user_id)
    else:
        payload = {"type": delivery.type, "timestamp": message.at, "data": message.data}
    body = json.dumps(payload, cls=DjangoJSONEncoder, ensure_ascii=False, separators=(",", ":")).encode()
    now = str(int(timezone.now().timestamp()))
    key = base64.b64decode(webhook.secret.removeprefix(SECRET_PREFIX))
    signature = hmac.digest(key, f"{delivery.message_id}.{now}.".encode() + body, "sha256")
    headers = {
        "Content-Type": "application/json",
        "User-Agent": agent,
        "webhook-id": delivery.message_id,
        "webhook-timestamp": now,
        "webhook-signature": f"v1,{base64.b64encode(signature).decode()}",
    }
    return outgoing.post(url, body, headers)


def is_gone(webhook: Webhook, answer: Answer) -> bool:
    """Discord answers 404 for a deleted webhook and 401 for a wrong token, and blocks senders who keep trying."""
    return answer.status == 410 or (webhook.format is Format.DISCORD and answer.status in (401, 404))


def stop_asked(webhook: Webhook, answer: Answer) -> Stop | None:
    """Why no later message could get through either."""
    if webhook.format is Format.DISCORD and answer.status >= 400:
        code, fields = _said(answer, "code"), _said(answer, "errors")
        if isinstance(code, int) and code in _STOPS:
            return _STOPS[code]
        if isinstance(fields, dict) and "thread_id" in fields:
            return Stop.NO_THREAD
    return Stop.GONE if is_gone(webhook, answer) else None


def is_refused_for_good(webhook: Webhook, answer: Answer) -> bool:
    """Discord's 400 is a verdict on the message, such as AutoMod's, and another try would get the same."""
    return webhook.format is Format.DISCORD and (answer.status in (400, 413) or _said(answer, "code") in _BLOCKED)


def is_global_limit(answer: Answer) -> bool:
    return answer.status == 429 and ("X-RateLimit-Global" in answer.headers or _said(answer, "global") is True)


def rest_asked(answer: Answer) -> timedelta:
    """How long the receiver wants to be left alone. Discord also says so on a success that spent its allowance."""
    asked: list[object] = []
    if answer.headers.get("X-RateLimit-Remaining") == "0":
        asked.append(answer.headers.get("X-RateLimit-Reset-After"))
    if answer.status >= 300:
        asked.append(answer.headers.get("Retry-After"))
    if answer.status == 429:
        asked.append(_said(answer, "retry_after"))
    return timedelta(seconds=min(max([0, *map(_seconds, asked)]), LONGEST_REST.total_seconds()))


def _said(answer: Answer, key: str) -> object:
    with suppress(ValueError, TypeError, KeyError, RecursionError):
        return json.loads(answer.body)[key]
    return None


def _seconds(value: object) -> float:
    with suppress(ValueError):
        return 0 if math.isnan(seconds := float(str(value))) else seconds
    with suppress(ValueError, TypeError, OverflowError):
        return (parsedate_to_datetime(str(value)) - timezone.now()).total_seconds()
    return 0
