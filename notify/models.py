"""Nothing here is game state: all of it is written without a campaign's lock."""

import secrets

from django.db import models
from django.utils import timezone
from django.utils.translation import gettext_noop

from campaign.models import Campaign, Event, Member, TermField, User, Waiting
from notify.kinds import Reason
from notify.webhooks import models as _webhooks  # noqa: F401 - Django looks for an app's models here
from rules.i18n import Term


def new_secret() -> str:
    return secrets.token_urlsafe(24)


class Delivery(Term):
    SITE = "site", gettext_noop("On the site only")
    AT_ONCE = "at_once", gettext_noop("By mail, at once")
    DIGEST = "digest", gettext_noop("By mail, as a daily digest")


class Cursor(models.Model):
    """How far one follower has read a campaign's log."""

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="+", db_index=False)
    follower = models.CharField(max_length=32)
    number = models.PositiveBigIntegerField(default=0)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["campaign", "follower"], name="one_cursor_per_follower")]


class Subscription(models.Model):
    """How one person wants to be told."""

    user = models.OneToOneField(User, models.CASCADE, related_name="+")
    delivery = TermField(Delivery, default=Delivery.SITE)
    # The reasons that are not mailed, so that a new reason is.
    muted = models.JSONField(default=list)
    digest_hour = models.PositiveSmallIntegerField(default=8)
    # The day, in their zone, of the latest digest.
    digested_on = models.DateField(null=True)
    # Nothing from before mail was turned on is mailed.
    since = models.DateTimeField(default=timezone.now)
    # Blank until it is confirmed.
    address = models.EmailField(blank=True)
    unsubscribe_key = models.CharField(max_length=64, unique=True, default=new_secret)
    unconfirmed_address = models.EmailField(blank=True)
    confirmation_key = models.CharField(max_length=64, blank=True)
    confirmation_sent_at = models.DateTimeField(null=True)

    @property
    def wants_mail(self) -> bool:
        return bool(self.address) and self.delivery is not Delivery.SITE and self.user.is_active


class Mail(models.Model):
    """The row is the truth; a message to the broker is only a nudge."""

    # A mail of notices has this in place of `to`, `subject` and `body`: it is written when it is sent.
    subscription = models.ForeignKey(Subscription, models.CASCADE, null=True, related_name="+")
    requested_by = models.ForeignKey(User, models.CASCADE, null=True, related_name="+")
    to = models.EmailField(blank=True)
    subject = models.TextField(blank=True)
    # Emptied when it is done with, because it may hold a link that stands in for a password.
    body = models.TextField(blank=True)
    # For its Message-ID, by which a mailbox knows a repeat.
    key = models.CharField(max_length=64, default=new_secret)
    created_at = models.DateTimeField(default=timezone.now)
    retry_at = models.DateTimeField(default=timezone.now)
    failures = models.PositiveIntegerField(default=0)
    last_error = models.TextField(blank=True)
    # It was sent, given up, or had nothing left to say.
    done_at = models.DateTimeField(null=True)

    class Meta:
        indexes = [models.Index(fields=["retry_at"], condition=models.Q(done_at=None), name="pending_mail")]


class Notice(models.Model):
    """That an event, or an owed move, concerns a member. It holds no words: they are read when it is shown."""

    member = models.ForeignKey(Member, models.CASCADE, related_name="+")
    reason = TermField(Reason)
    event = models.ForeignKey(Event, models.CASCADE, null=True, related_name="+")
    # Unconstrained, so that a move can delete its waiting row without looking here.
    waiting = models.ForeignKey(Waiting, models.DO_NOTHING, null=True, db_constraint=False, related_name="+")
    # Which reminder of that move this is; 0 for the first word of it.
    reminder = models.PositiveSmallIntegerField(default=0)
    created_at = models.DateTimeField(default=timezone.now)
    seen_at = models.DateTimeField(null=True)
    mail = models.ForeignKey(Mail, models.RESTRICT, null=True, related_name="notices")

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["member", "event", "reason"], name="one_notice_per_event"),
            models.UniqueConstraint(fields=["member", "waiting", "reminder"], name="one_notice_per_reminder"),
        ]
        indexes = [
            models.Index(fields=["member"], condition=models.Q(seen_at=None, mail=None), name="untold_notices"),
            models.Index(fields=["member", "id"], name="notices_in_order"),
            models.Index(fields=["member", "id"], condition=models.Q(seen_at=None), name="unseen_notices"),
        ]
