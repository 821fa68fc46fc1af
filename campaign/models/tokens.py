from django.db import models
from django.utils import timezone
from django.utils.translation import gettext_noop

from campaign.models.fields import TermField
from campaign.models.people import Campaign, User
from rules.i18n import Term
from rules.limits import NAME_CHARACTERS


class Scope(Term):
    READ = "read", gettext_noop("Reading only")
    PLAY = "play", gettext_noop("Playing")
    MASTER = "master", gettext_noop("Playing and mastering")
    # It stands in a URL, so it can do nothing else.
    ROLL = "roll", gettext_noop("Rolling dice only (BCDice-API)")


class Token(models.Model):
    """A person's key for a program. Only its hash is kept, and revoking deletes it."""

    user = models.ForeignKey(User, models.CASCADE, related_name="+")
    name = models.CharField(max_length=NAME_CHARACTERS)
    secret_hash = models.CharField(max_length=64, unique=True)
    scope = TermField(Scope)
    # None is all of the person's campaigns.
    campaign = models.ForeignKey(Campaign, models.PROTECT, null=True, related_name="+")
    created_at = models.DateTimeField(default=timezone.now)
    expires_at = models.DateTimeField(null=True)
    used_at = models.DateTimeField(null=True)

    class Meta:
        ordering = ["pk"]

    @property
    def has_expired(self) -> bool:
        return self.expires_at is not None and self.expires_at <= timezone.now()
