from django.db import models
from django.utils import timezone

from campaign.models.people import Member


class FeedKey(models.Model):
    """Lets one member's feed reader into a private campaign's feed. Only its hash is kept."""

    member = models.OneToOneField(Member, models.CASCADE, related_name="+")
    key_hash = models.CharField(max_length=64, unique=True)
    created_at = models.DateTimeField(default=timezone.now)
