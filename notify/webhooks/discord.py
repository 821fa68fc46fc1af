"""A message as Discord's "Execute Webhook" takes it."""

import re
from typing import Any

from django.conf import settings

from notify.webhooks.messages import Message

CONTENT_UNITS = 2000
TITLE_UNITS = 200
LINE_UNITS = 500
SUPPRESS_EMBEDS = 1 << 2
HOST = re.compile(r"(.+\.)?discord(app)?\.com")
USER_ID = re.compile(r"[1-9][0-9]{16,18}")

_MARKUP = frozenset("\\*_~`|<>[]#-")


def payload(message: Message, user_id: str) -> dict[str, Any]:
    """Only `allowed_mentions` decides who is pinged. The escaping keeps people's text from looking like markup."""
    pinged = [user_id] if user_id and message.calls else []
    head = "".join(f"<@{each}> " for each in pinged) + f"**{_plain(_one_line(message.title), TITLE_UNITS)}**"
    lines = [head, _plain(_one_line(message.line), LINE_UNITS)]
    link = [f"<{settings.SITE_URL}{message.path}>"] if settings.SITE_URL else []
    if message.quote:
        quote = "\n".join(line for line in message.quote.splitlines() if line.strip())
        lines.append("> " + _plain(quote, CONTENT_UNITS - _units("\n".join([*lines, "> ", *link]))))
    return {
        "content": "\n".join(lines + link),
        "allowed_mentions": {"parse": [], "users": pinged},
        "flags": SUPPRESS_EMBEDS,
    }


def _plain(text: str, room: int) -> str:
    """Escaped, and cut between characters to fit."""
    kept: list[str] = []
    for character in text:
        piece = {"@": "@\u200b", "\n": "\n> "}.get(character, f"\\{character}" if character in _MARKUP else character)
        room -= _units(piece)
        if room < 1:
            return "".join(kept) + "…"
        kept.append(piece)
    return "".join(kept)


def _one_line(text: str) -> str:
    return " ".join(text.split())


def _units(text: str) -> int:
    """In UTF-16, the stricter of the two ways to count an emoji."""
    return len(text.encode("utf-16-le")) // 2
