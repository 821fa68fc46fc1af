"""A feed key is not game state: it skips the lock and the log."""

import secrets

from django.utils import timezone

from campaign.hashing import hashed
from campaign.models import FeedKey, Member


def make_feed_key(member: Member) -> str:
    """It replaces the member's last one, and cannot be shown again."""
    key = secrets.token_urlsafe(24)
    FeedKey.objects.update_or_create(member=member, defaults={"key_hash": hashed(key), "created_at": timezone.now()})
    return key


def revoke_feed_key(member: Member) -> None:
    FeedKey.objects.filter(member=member).delete()
