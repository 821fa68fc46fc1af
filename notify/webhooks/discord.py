"""A message as Discord's "Execute Webhook" takes it."""

import re
from collections.abc import Iterator
from typing import Any

import httpx
from django.conf import settings

from notify.webhooks.messages import Message
from rules.links import link_at

CONTENT_UNITS = 2000
TITLE_UNITS = 200
LINE_UNITS = 500
RESULT_UNITS = 800
SUPPRESS_EMBEDS = 1 << 2
HOST = re.compile(r"(.+\.)?discord(app)?\.com")
USER_ID = re.compile(r"[1-9][0-9]{16,18}")
PATH = re.compile(r"/api(?:/v[0-9]+)?(?P<webhook>/webhooks/[0-9]+/[\w-]+)/?")

_MARKUP = frozenset("\\*_~`|<>[]#-")


def endpoint(url: httpx.URL) -> httpx.URL:
    """The URL that Discord hands out means version 6 of its API, which counts `retry_after` in milliseconds."""
    if path := PATH.fullmatch(url.path):
        url = url.copy_with(path=f"/api/v10{path['webhook']}")
    # Without `wait`, Discord reports success for a message that it then drops.
    return url.copy_set_param("wait", "true")


def limited_together(url: httpx.URL, other: httpx.URL, *, globally: bool) -> bool:
    """A limit holds for one webhook, whichever thread it posts in. A global one holds under all of Discord's names."""
    same_server = url.netloc == other.netloc or all(HOST.fullmatch(each.host) for each in (url, other))
    return same_server and (globally or endpoint(url).path == endpoint(other).path)


def payload(message: Message, user_id: str) -> dict[str, Any]:
    """Only `allowed_mentions` decides who is pinged. The escaping keeps people's text from looking like markup."""
    pinged = [user_id] if user_id and message.calls else []
    head = "".join(f"<@{each}> " for each in pinged) + f"**{_plain(_one_line(message.title), TITLE_UNITS)}**"
    lines = [head, _plain(_one_line(message.line), LINE_UNITS)]
    link = [f"<{settings.SITE_URL}{message.path}>"] if settings.SITE_URL else []
    end = [*(["> 🎲 " + _plain("\n🎲 ".join(message.results), RESULT_UNITS)] if message.results else []), *link]
    if quote := "\n".join(line for line in message.quote.splitlines() if line.strip()):
        lines.append("> " + _plain(quote, CONTENT_UNITS - _units("\n".join([*lines, "> ", *end]))))
    return {
        "content": "\n".join(lines + end),
        "allowed_mentions": {"parse": [], "users": pinged},
        "flags": SUPPRESS_EMBEDS,
    }


def _plain(text: str, room: int) -> str:
    """Escaped, and cut between characters to fit."""
    kept: list[str] = []
    for piece in map(_escaped, _links_and_characters(text)):
        room -= _units(piece)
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


def _one_line(text: str) -> str:
    return " ".join(text.split())


def _units(text: str) -> int:
    """In UTF-16, the stricter of the two ways to count an emoji."""
    return len(text.encode("utf-16-le")) // 2
