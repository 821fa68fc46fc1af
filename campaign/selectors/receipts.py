from collections.abc import Iterable

from campaign.models import Receipt, User
from rules.dice.fair import NONCE


def spent_keys(user: User, keys: Iterable[str]) -> list[str]:
    """Those of a page's idempotency keys whose form was carried out."""
    return list(Receipt.objects.filter(user=user, key__in=filter(NONCE.fullmatch, keys)).values_list("key", flat=True))
