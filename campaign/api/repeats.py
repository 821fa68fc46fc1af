"""A write that is sent again with its `Idempotency-Key` gets its first answer.

It gets it before its ids are looked up, since the first request may have removed what they name.
"""

from collections.abc import Callable
from typing import Any

from django.db import transaction

from campaign.api.access import Access
from campaign.models import Event, Receipt
from campaign.writing import key_reused, require_key


def first_event(access: Access, fingerprint: str) -> Event | None:
    """For a write to the game, whose receipt `write` stores."""
    if not access.key.isprintable():
        return None
    receipts = Receipt.objects.filter(user=access.user, key=access.key, fingerprint=fingerprint)
    receipt = receipts.select_related("event__post").first()
    event = receipt.event if receipt else None
    return event if event and access.members(event.campaign_id) else None


@transaction.atomic
def answer_once(access: Access, fingerprint: str, carry_out: Callable[[], Any]) -> tuple[Any, bool]:
    """For any other write: its answer, and whether that is a repeat's.

    The receipt comes first, so that a twin of the request waits for this one. A refusal rolls it back.
    """
    require_key(access.key)
    receipt, is_new = Receipt.objects.get_or_create(
        user=access.user, key=access.key, defaults={"fingerprint": fingerprint}
    )
    if is_new:
        receipt.answer = carry_out()
        receipt.save(update_fields=["answer"])
    elif receipt.fingerprint != fingerprint:
        raise key_reused()
    return receipt.answer, not is_new
