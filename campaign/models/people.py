from django.contrib.auth.models import AbstractUser
from django.db import models
from django.urls import reverse
from django.utils import timezone

from rules.limits import NAME_CHARACTERS
from rules.stored import restore
from rules.voyage.house import HouseRules


class User(AbstractUser):
    """An account. The site's owner is its superuser."""

    first_name = None  # type: ignore[assignment]
    last_name = None  # type: ignore[assignment]
    display_name = models.CharField(max_length=NAME_CHARACTERS, blank=True)
    # Blank follows the browser.
    language = models.CharField(max_length=8, blank=True)
    time_zone = models.CharField(max_length=64, default="Asia/Tokyo")

    @property
    def name(self) -> str:
        return self.display_name or self.username


class OneTimeLink(models.Model):
    """A link that stands in for a password once. Only its hash is kept."""

    purpose = models.CharField(max_length=32)
    token_hash = models.CharField(max_length=64, unique=True)
    created_at = models.DateTimeField(default=timezone.now)


class Campaign(models.Model):
    """The unit of consistency: every write locks this row."""

    name = models.CharField(max_length=NAME_CHARACTERS)
    description = models.TextField(blank=True)
    # The language of what the site writes into the campaign for good, such as the starter catalogue.
    language = models.CharField(max_length=8, default="ja")
    settings = models.JSONField(default=dict)
    event_count = models.PositiveBigIntegerField(default=0)
    created_at = models.DateTimeField(default=timezone.now)

    def get_absolute_url(self) -> str:
        return reverse("campaign", args=[self.pk])

    @property
    def house_rules(self) -> HouseRules:
        return restore(HouseRules, self.settings)


class Member(models.Model):
    """A person's place in one campaign. History names members, never accounts."""

    campaign = models.ForeignKey(Campaign, models.PROTECT, related_name="members")
    user = models.ForeignKey(User, models.PROTECT, related_name="memberships")
    is_master = models.BooleanField(default=False)
    is_owner = models.BooleanField(default=False)
    joined_at = models.DateTimeField(default=timezone.now)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["campaign", "user"], name="one_place_per_campaign")]

    @property
    def name(self) -> str:
        return self.user.name


class Invitation(models.Model):
    """A link to join. A player's link serves a whole group; a Master's serves one person."""

    campaign = models.ForeignKey(Campaign, models.PROTECT, related_name="invitations")
    token = models.CharField(max_length=64, unique=True)
    as_master = models.BooleanField()
    created_by = models.ForeignKey(Member, models.PROTECT, related_name="+")
    expires_at = models.DateTimeField()
    closed = models.BooleanField(default=False)

    def get_absolute_url(self) -> str:
        return reverse("join", args=[self.token])

    @property
    def is_open(self) -> bool:
        return not self.closed and timezone.now() < self.expires_at
