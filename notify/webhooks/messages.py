"""What a delivery has to say, read through the visibility filter at the moment of sending."""

from collections.abc import Sequence
from dataclasses import asdict, dataclass
from datetime import datetime
from typing import Any

from django.conf import settings
from django.utils.translation import gettext as _

from campaign.api.shapes import EventSerializer
from campaign.kinds import WAITS
from campaign.selectors.inbox import advise, inbox_rows
from campaign.selectors.visibility import events
from notify.kinds import QUOTERS, Excerpt
from notify.models import Notice
from notify.selectors.webhooks import reader_of
from notify.webhooks.models import Webhook, WebhookDelivery

TURN, REMINDER, PING = "turn.owed", "turn.reminder", "webhook.ping"
# In Japanese that is 12 kB, and Standard Webhooks advises staying below 20.
TEXT_CHARACTERS = 4000


@dataclass(frozen=True)
class Message:
    """`data` is for a program. The rest is for people, as plain text."""

    at: datetime
    data: dict[str, Any]
    title: str
    line: str
    path: str
    quote: str = ""
    # It is meant to make the owner's phone buzz.
    calls: bool = False
    # Of the dice in the quote.
    results: Sequence[str] = ()


def message_for(webhook: Webhook, delivery: WebhookDelivery) -> Message | None:
    """None when there is no longer anything to say, or the webhook may no longer say it."""
    if delivery.event_id:
        return _about_event(webhook, delivery.event_id)
    if delivery.notice_id:
        return _about_turn(webhook, delivery.notice_id)
    data = {"campaign_id": webhook.campaign_id, "webhook_id": webhook.pk}
    line = _("This is a test from Fleet Voyage. The webhook works.")
    return Message(delivery.created_at, data, webhook.campaign.name, line, webhook.get_absolute_url(), calls=True)


def _about_event(webhook: Webhook, event_id: int) -> Message | None:
    reader, campaign = reader_of(webhook), webhook.campaign
    event = events(reader).filter(pk=event_id, void=None).first()
    if event is None:
        return None
    quoted = {key: each for quote in QUOTERS for key, each in quote([reader], [event]).items()}
    excerpt = quoted.get(event.pk, Excerpt("", campaign.name, campaign.get_absolute_url()))
    if excerpt is None:
        return None
    results = [roll.text for roll in excerpt.rolls]
    data = {
        **EventSerializer(context={"viewer": reader}).to_representation(event),
        "title": excerpt.title,
        "author_name": excerpt.author,
        "text": excerpt.with_results(TEXT_CHARACTERS - sum(len(result) + 1 for result in results)),
        "rolls": [asdict(roll) for roll in excerpt.rolls],
        "url": settings.SITE_URL + excerpt.url,
    }
    title = f"{excerpt.title} · {excerpt.author}" if excerpt.author else excerpt.title
    return Message(event.created_at, data, title, event.sentence, excerpt.url, excerpt.text, results=results)


def _about_turn(webhook: Webhook, notice_id: int) -> Message | None:
    notice = Notice.objects.filter(pk=notice_id).first()
    row = inbox_rows([webhook.member]).filter(pk=notice.waiting_id or 0).first() if notice else None
    if notice is None or row is None:
        return None
    # Everyone sees a waiting row's title. Its summary may quote what only some may read.
    data = {
        "campaign_id": row.campaign_id,
        "member_id": webhook.member_id,
        "waiting_id": row.pk,
        "kind": row.kind,
        "subject": WAITS[row.kind].subject,
        "subject_id": row.subject_id,
        "label": row.label,
        "title": row.title,
        "since": row.since,
        "url": settings.SITE_URL + row.get_absolute_url(),
    }
    title = f"{notice.reason.label} · {webhook.member.name}"
    line = f"{row.label}{_(': ')}{row.title}"
    if advice := advise([webhook.member], [row])[0].advice:
        line = f"{line}\n{advice.text}"
    return Message(notice.created_at, data, title, line, row.get_absolute_url(), calls=True)
