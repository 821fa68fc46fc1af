from django.contrib.auth.models import AbstractUser
from django.db import models
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext as _

from rules.limits import NAME_CHARACTERS
from rules.stored import restore
from rules.voyage.house import HouseRules

# No row has this id, so a spectator is in no audience and owns nothing.
SPECTATOR_ID = 0


class User(AbstractUser):
    """An account. The site's owner is its superuser."""

    first_name = None  # type: ignore[assignment]
    last_name = None  # type: ignore[assignment]
    display_name = models.CharField(max_length=NAME_CHARACTERS, blank=True)
    # Blank follows the browser.
    language = models.CharField(max_length=8, blank=True)
    time_zone = models.CharField(max_length=64, default="Asia/Tokyo")
    reset_mailed_at = models.DateTimeField(null=True)
    # The row outlives the person's details, because their places in campaigns point to it.
    deleted_at = models.DateTimeField(null=True)

    @property
    def is_vacant(self) -> bool:
        """It came with an imported campaign, and no one has claimed it yet."""
        return not self.is_active and self.deleted_at is None

    @property
    def name(self) -> str:
        return _("Deleted account") if self.deleted_at else self.display_name or self.username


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
    open_to_spectators = models.BooleanField(default=False)
    event_count = models.PositiveBigIntegerField(default=0)
    paused_at = models.DateTimeField(null=True)
    pause_note = models.TextField(blank=True)
    # When the site was last restored from a backup. The numbers of the events and posts that were lost come again.
    restored_at = models.DateTimeField(null=True)
    created_at = models.DateTimeField(default=timezone.now)

    def get_absolute_url(self) -> str:
        return reverse("campaign", args=[self.pk])

    @property
    def house_rules(self) -> HouseRules:
        return restore(HouseRules, self.settings)

    @property
    def restore_mark(self) -> int:
        """`restored_at` in milliseconds, or 0. A cursor or an open page holds it, to notice a later restore."""
        return int(self.restored_at.timestamp() * 1000) if self.restored_at else 0


class Member(models.Model):
    """A person's place in one campaign. History names members, never accounts."""

    campaign = models.ForeignKey(Campaign, models.PROTECT, related_name="members")
    user = models.ForeignKey(User, models.PROTECT, related_name="memberships")
    is_master = models.BooleanField(default=False)
    is_owner = models.BooleanField(default=False)
    joined_at = models.DateTimeField(default=timezone.now)
    # Whoever has left holds no role and has no access. The row stays, for history and for their return.
    left_at = models.DateTimeField(null=True)
    was_removed = models.BooleanField(default=False)
    # The end of the latest declared leave. Once it is past, the member's clocks run from it.
    away_until = models.DateTimeField(null=True)
    dormant_since = models.DateTimeField(null=True)

    # The Master who is looking, or moving, as this member; see `through_lens`.
    lens: "Member | None" = None
    written_with = ("user",)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["campaign", "user"], name="one_place_per_campaign")]

    @property
    def in_person(self) -> bool:
        """Whatever is private to a person is shown, or stored, only when this holds."""
        return self.lens is None and not self.is_spectator

    @property
    def is_spectator(self) -> bool:
        return self.pk == SPECTATOR_ID

    @property
    def name(self) -> str:
        return self.user.name

    @property
    def is_on_leave(self) -> bool:
        return self.away_until is not None and timezone.now() < self.away_until


class Invitation(models.Model):
    """A link to join. A player's link serves a whole group; a Master's serves one person."""

    campaign = models.ForeignKey(Campaign, models.PROTECT, related_name="invitations")
    token = models.CharField(max_length=64, unique=True)
    as_master = models.BooleanField()
    # The former member whom it invites back. No one else can use it.
    returning = models.ForeignKey(Member, models.PROTECT, null=True, related_name="+")
    created_by = models.ForeignKey(Member, models.PROTECT, related_name="+")
    expires_at = models.DateTimeField()
    closed = models.BooleanField(default=False)

    def get_absolute_url(self) -> str:
        return reverse("join", args=[self.token])

    @property
    def is_open(self) -> bool:
        return not self.closed and timezone.now() < self.expires_at
