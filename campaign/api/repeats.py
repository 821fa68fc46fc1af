"""A write that is sent again with its `Idempotency-Key` gets its first answer.

It gets it before its ids are looked up, since the first request may have removed what they name.
"""

import re
from collections.abc import Callable
from typing import Any

from campaign.api.access import Access
from campaign.models import Event, Receipt, User
from campaign.services.receipts import keep_answer

# A string of RFC 8941, which is how the header's specification writes a key.
_QUOTED = re.compile(r'"((?:[ !#-\[\]-~]|\\["\\])+)"')


def key_in(header: str, user: User) -> str:
    """`"k"` and `k` are one key. Version 0.2 stored a key with its quotes, and such a receipt still counts."""
    quoted = _QUOTED.fullmatch(header)
    if quoted is None or Receipt.objects.filter(user=user, key=header).exists():
        return header
    return re.sub(r"\\(.)", r"\1", quoted[1])


def first_event(access: Access, fingerprint: str) -> Event | None:
    """For a write to the game, whose receipt `write` stores."""
    if not access.key.isprintable():
        return None
    receipts = Receipt.objects.filter(user=access.user, key=access.key, fingerprint=fingerprint)
    receipt = receipts.select_related("event__post").first()
    event = receipt.event if receipt else None
    return event if event and access.members(event.campaign_id) else None


def answer_once(access: Access, fingerprint: str, carry_out: Callable[[], Any]) -> tuple[Any, bool]:
    """For any other write: its answer, and whether that is a repeat's."""
    return keep_answer(access.user, access.key, fingerprint, carry_out)
