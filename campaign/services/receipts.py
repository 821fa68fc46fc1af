"""Receipts for writes that are no part of the game. Those of the game are stored by `campaign.writing.write`."""

from collections.abc import Callable
from typing import Any

from django.db import transaction

from campaign.models import Receipt, User
from campaign.writing import key_reused, require_key


@transaction.atomic
def keep_answer(user: User, key: str, fingerprint: str, carry_out: Callable[[], Any]) -> tuple[Any, bool]:
    """The answer, and whether it is a repeat's.

    The receipt comes first, so that a twin of the request waits for this one. A refusal rolls it back.
    """
    require_key(key)
    receipt, is_new = Receipt.objects.get_or_create(user=user, key=key, defaults={"fingerprint": fingerprint})
    if is_new:
        receipt.answer = carry_out()
        receipt.save(update_fields=["answer"])
    elif receipt.fingerprint != fingerprint:
        raise key_reused()
    return receipt.answer, not is_new
