"""What a delivery says to a program or to Discord. It is read through the visibility filter as it is sent."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import asdict, dataclass
from datetime import datetime
from typing import Any

import httpx
from django.conf import settings
from django.utils.translation import gettext as _

from campaign.inbox import advise, inbox_rows
from campaign.kinds import WAITS
from campaign.members import spectator_of
from campaign.models import Campaign, Event, Member
from campaign.visibility import events
from notify.kinds import QUOTERS, Excerpt
from notify.models import Notice, Webhook, WebhookDelivery
from rules.prose import link_at
from web.api.fields import EventSerializer

TURN, REMINDER, PING = "turn.owed", "turn.reminder", "webhook.ping"
# In Japanese that is 12 kB, and Standard Webhooks advises staying below 20.
TEXT_CHARACTERS = 4000

# The limits of a Discord message and of its parts, in UTF-16 units.
CONTENT_UNITS = 2000
TITLE_UNITS = 200
LINE_UNITS = 500
RESULT_UNITS = 800

SUPPRESS_EMBEDS = 1 << 2
DISCORD_HOST = re.compile(r"(.+\.)?discord(app)?\.com")
DISCORD_USER_ID = re.compile(r"[1-9][0-9]{16,18}")
DISCORD_PATH = re.compile(r"/api(?:/v[0-9]+)?(?P<webhook>/webhooks/[0-9]+/[\w-]+)/?")
_MARKUP = frozenset("\\*_~`|<>[]#-")


@dataclass(frozen=True)
class Message:
    """What a delivery says. `data` is for a program, and the rest is plain text for people."""

    at: datetime
    data: dict[str, Any]
    title: str
    line: str
    path: str
    quote: str = ""
    # It mentions the webhook's owner, so that Discord notifies them.
    calls: bool = False
    # The results of the dice in the quote.
    results: Sequence[str] = ()


def reader_of(webhook: Webhook) -> Member:
    """Return the viewer whose events the webhook is sent: its owner if it takes secrets, and otherwise a spectator."""
    return webhook.member if webhook.member and webhook.with_secrets else spectator_of(webhook.campaign)


def message_for(webhook: Webhook, delivery: WebhookDelivery) -> Message | None:
    """Compose a delivery. Return None if there is no longer anything to say, or the webhook may no longer see it."""
    if delivery.event_id:
        return _about_event(webhook, delivery.event_id)
    if delivery.notice_id:
        return _about_turn(webhook.member, delivery.notice_id) if webhook.member else None
    data = {"campaign_id": webhook.campaign_id, "webhook_id": webhook.pk}
    line = _("This is a test from Fleet Voyage. The webhook works.")
    return Message(delivery.created_at, data, webhook.campaign.name, line, webhook.get_absolute_url(), calls=True)


def quoted_event(reader: Member, campaign: Campaign, event_id: int) -> tuple[Event, Excerpt] | None:
    """Return an event with what the reader may read of it, or None if it is hidden, void or removed."""
    event = events(reader).filter(pk=event_id, void=None).first()
    if event is None:
        return None
    quoted = {key: each for quote in QUOTERS for key, each in quote([reader], [event]).items()}
    excerpt = quoted.get(event.pk, Excerpt("", campaign.name, campaign.get_absolute_url()))
    return None if excerpt is None else (event, excerpt)


def _about_event(webhook: Webhook, event_id: int) -> Message | None:
    reader, campaign = reader_of(webhook), webhook.campaign
    found = quoted_event(reader, campaign, event_id)
    if found is None:
        return None
    event, excerpt = found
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


def _about_turn(member: Member, notice_id: int) -> Message | None:
    notice = Notice.objects.filter(pk=notice_id).first()
    row = inbox_rows([member]).filter(pk=notice.waiting_id or 0).first() if notice else None
    if notice is None or row is None:
        return None
    # Everyone sees a waiting row's title. Its summary may quote what only some may read.
    data = {
        "campaign_id": row.campaign_id,
        "member_id": member.pk,
        "waiting_id": row.pk,
        "kind": row.kind,
        "subject": WAITS[row.kind].subject,
        "subject_id": row.subject_id,
        "label": row.label,
        "title": row.title,
        "since": row.since,
        "url": settings.SITE_URL + row.get_absolute_url(),
    }
    title = f"{notice.reason.label} · {member.name}"
    line = f"{row.label}{_(': ')}{row.title}"
    if advice := advise([member], [row])[0].advice:
        line = f"{line}\n{advice.text}"
    return Message(notice.created_at, data, title, line, row.get_absolute_url(), calls=True)


def discord_endpoint(url: httpx.URL) -> httpx.URL:
    """Return the URL to post to. The one that Discord hands out means version 6, whose `retry_after` is in ms."""
    if path := DISCORD_PATH.fullmatch(url.path):
        url = url.copy_with(path=f"/api/v10{path['webhook']}")
    # Without `wait`, Discord reports success for a message that it then drops.
    return url.copy_set_param("wait", "true")


def limited_together(url: httpx.URL, other: httpx.URL, *, globally: bool) -> bool:
    """Whether two Discord URLs share a rate limit: the same webhook in any thread, or any webhook if it is global."""
    same_server = url.netloc == other.netloc or all(DISCORD_HOST.fullmatch(each.host) for each in (url, other))
    return same_server and (globally or discord_endpoint(url).path == discord_endpoint(other).path)


def discord_payload(message: Message, user_id: str) -> dict[str, Any]:
    """Build Discord's message. Only `allowed_mentions` decides who is pinged; escaping stops text becoming markup."""
    pinged = [user_id] if user_id and message.calls else []
    head = "".join(f"<@{each}> " for each in pinged) + f"**{escape_and_cut(one_line(message.title), TITLE_UNITS)}**"
    lines = [head, escape_and_cut(one_line(message.line), LINE_UNITS)]
    link = [f"<{settings.SITE_URL}{message.path}>"] if settings.SITE_URL else []
    end = [
        *(["> 🎲 " + escape_and_cut("\n🎲 ".join(message.results), RESULT_UNITS)] if message.results else []),
        *link,
    ]
    if quote := "\n".join(line for line in message.quote.splitlines() if line.strip()):
        lines.append("> " + escape_and_cut(quote, CONTENT_UNITS - units("\n".join([*lines, "> ", *end]))))
    return discord_body("\n".join(lines + end), pinged)


def discord_body(content: str, pinged: Sequence[str] = ()) -> dict[str, Any]:
    return {"content": content, "allowed_mentions": {"parse": [], "users": list(pinged)}, "flags": SUPPRESS_EMBEDS}


def escape_and_cut(text: str, room: int) -> str:
    """Escape text for Discord and cut it to fit `room`, never inside a link or an escape."""
    kept: list[str] = []
    for piece in map(_escaped, _links_and_characters(text)):
        room -= units(piece)
        if room < 1:
            return "".join(kept) + "…"
        kept.append(piece)
    return "".join(kept)


def _links_and_characters(text: str) -> Iterator[str]:
    position = 0
    while position < len(text):
        piece = link_at(text, position) or text[position]
        yield piece
        position += len(piece)


def _escaped(piece: str) -> str:
    # Discord would take a backslash in a link for a part of it.
    if len(piece) > 1:
        return f"<{piece}>"
    return {"@": "@\u200b", "\n": "\n> "}.get(piece, f"\\{piece}" if piece in _MARKUP else piece)


def one_line(text: str) -> str:
    return " ".join(text.split())


def units(text: str) -> int:
    """Return the length in UTF-16 units, the stricter of the two ways to count an emoji."""
    return len(text.encode("utf-16-le")) // 2
