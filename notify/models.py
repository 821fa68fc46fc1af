"""The tables of notices, mail, webhooks and pushes. None is game state, so they are written without the lock."""

import base64
import secrets
from urllib.parse import urlsplit

from django.db import models
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext, gettext_noop

from administration.events import RESTORED
from campaign.kinds import NoticeReason
from campaign.models import Campaign, Event, Member, TermField, User, Waiting
from notify.outgoing import Fault
from rules.i18n import Term
from rules.limits import NAME_CHARACTERS

SECRET_PREFIX = "whsec_"
EVERY_KIND = "*"
PUSH_KEY_CHARACTERS = 88


def new_secret() -> str:
    return secrets.token_urlsafe(24)


def new_signing_secret() -> str:
    return SECRET_PREFIX + base64.b64encode(secrets.token_bytes(32)).decode()


def new_message_id() -> str:
    return f"msg_{secrets.token_hex(16)}"


def family_of(kind: str) -> str:
    return f"{kind.partition('.')[0]}.*"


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
    # The reasons that are not mailed. Listing these, and not the others, means that a new reason is mailed.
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
    # The reasons that are not pushed. It is None until they choose, and `muted` then counts for pushes too.
    push_muted = models.JSONField(null=True)
    # The hours, in their zone, from and until which pushes wait.
    quiet_from = models.PositiveSmallIntegerField(null=True)
    quiet_until = models.PositiveSmallIntegerField(null=True)

    @property
    def not_pushed(self) -> list[str]:
        return list(self.muted if self.push_muted is None else self.push_muted)

    @property
    def wants_mail(self) -> bool:
        return bool(self.address) and self.delivery is not Delivery.SITE and self.user.is_active


class Mail(models.Model):
    """A mail to send. The message to the broker only wakes the sender, which reads these rows."""

    # A mail of notices has this in place of `to`, `subject` and `body`, and is composed when it is sent.
    subscription = models.ForeignKey(Subscription, models.CASCADE, null=True, related_name="+")
    requested_by = models.ForeignKey(User, models.CASCADE, null=True, related_name="+")
    to = models.EmailField(blank=True)
    subject = models.TextField(blank=True)
    # Emptied when it is done with, because it may hold a link that stands in for a password.
    body = models.TextField(blank=True)
    # Its Message-ID is made from this, so that a mailbox can recognise a repeat.
    key = models.CharField(max_length=64, default=new_secret)
    created_at = models.DateTimeField(default=timezone.now)
    retry_at = models.DateTimeField(default=timezone.now)
    failures = models.PositiveIntegerField(default=0)
    last_error = models.TextField(blank=True)
    # When it was sent, was given up, or turned out to have nothing left to say.
    done_at = models.DateTimeField(null=True)

    class Meta:
        indexes = [models.Index(fields=["retry_at"], condition=models.Q(done_at=None), name="pending_mail")]


class Notice(models.Model):
    """Says that an event, or an owed move, concerns a member. Its words are looked up when it is shown."""

    # `notices_in_order` is its index. With one of its own, a newer SQLite would pass `unseen_notices` over.
    member = models.ForeignKey(Member, models.CASCADE, related_name="+", db_index=False)
    reason = TermField(NoticeReason)
    event = models.ForeignKey(Event, models.CASCADE, null=True, related_name="+")
    # Unconstrained, so that a move can delete its waiting row without looking here.
    waiting = models.ForeignKey(Waiting, models.DO_NOTHING, null=True, db_constraint=False, related_name="+")
    # Which reminder of that move this is. The first notice of it has 0.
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


class PushDevice(models.Model):
    """A browser that gets a person's pushes, for as long as it stays signed in."""

    user = models.ForeignKey(User, models.CASCADE, related_name="+")
    # Its sign-in: the session, and the hash of the password that the session must match.
    session_key = models.CharField(max_length=40, unique=True)
    password_mark = models.CharField(max_length=128)
    # The browser's subscription. These three are secrets.
    endpoint = models.TextField()
    p256dh = models.CharField(max_length=PUSH_KEY_CHARACTERS)
    auth = models.CharField(max_length=PUSH_KEY_CHARACTERS)
    # The origin of the endpoint.
    service = models.TextField()
    name = models.CharField(max_length=NAME_CHARACTERS, blank=True)
    # The language in which it showed the site, for an account that has chosen none.
    language = models.CharField(max_length=8, blank=True)
    # Nothing from before this is pushed.
    created_at = models.DateTimeField(default=timezone.now)
    wants_test = models.BooleanField(default=False)
    # Nothing is sent before this: a sender holds it, or its service needs a rest.
    ready_at = models.DateTimeField(default=timezone.now)
    # The end of the backoff after a failure. A test cuts it short.
    retry_at = models.DateTimeField(default=timezone.now)
    failures = models.PositiveIntegerField(default=0)
    # The latest attempt: when, and its HTTP status or why it had none.
    tried_at = models.DateTimeField(null=True)
    status = models.PositiveSmallIntegerField(null=True)
    fault = TermField[Fault | None](Fault, null=True)

    class Meta:
        ordering = ["pk"]


class PushedNotice(models.Model):
    """Says that a notice is no longer due to a device: it was pushed, or there was nothing to say."""

    device = models.ForeignKey(PushDevice, models.CASCADE, related_name="+", db_index=False)
    # Unconstrained, because the notice of a move goes once the move is made.
    notice = models.ForeignKey(Notice, models.DO_NOTHING, db_constraint=False, db_index=False, related_name="+")

    class Meta:
        constraints = [models.UniqueConstraint(fields=["device", "notice"], name="one_push_per_notice")]


class Format(Term):
    DISCORD = "discord", gettext_noop("A Discord channel")
    STANDARD = "standard", gettext_noop("A program (signed JSON)")


class Stop(Term):
    BY_HAND = "by_hand", gettext_noop("You turned it off.")
    GONE = "gone", gettext_noop("The receiver says that this URL no longer exists.")
    NO_THREAD = (
        "no_thread",
        gettext_noop("Discord found no thread to post in. End the URL with ?thread_id= and the ID of one that exists."),
    )
    LOCKED = "locked", gettext_noop("The Discord thread is locked. Unlock it, or end the URL with another thread's ID.")
    REFUSED = "refused", gettext_noop("Discord does not let this webhook post there. Check the channel and the URL.")
    NEW_PASSWORD = "new_password", gettext_noop("Your password was replaced. Turn it on again only if it is yours.")
    RESTORED = "restored", gettext_noop("The site was restored from a backup. Turn it on again if you still want it.")
    FAILING = "failing", gettext_noop("Nothing has got through for three days.")


class DeliveryState(Term):
    PENDING = "pending", gettext_noop("To be sent")
    DELIVERED = "delivered", gettext_noop("Delivered")
    FAILED = "failed", gettext_noop("Not delivered")
    SKIPPED = "skipped", gettext_noop("Not sent")


class Webhook(models.Model):
    """One member's webhook or, with no `member`, the campaign's own Discord channel."""

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="+")
    member = models.ForeignKey(Member, models.CASCADE, null=True, related_name="+", db_index=False)
    # The Master who gave the group's channel its URL.
    set_by = models.ForeignKey(Member, models.SET_NULL, null=True, related_name="+")
    # Where the links in the group's channel lead while `SITE_URL` is not set.
    site_address = models.TextField(blank=True)
    # The idempotency key of the request that made it.
    key = models.CharField(max_length=255)
    name = models.CharField(max_length=NAME_CHARACTERS)
    # A secret: whoever has it can post there. Show `shown_url`.
    url = models.TextField()
    format = TermField(Format)
    secret = models.CharField(max_length=64, default=new_signing_secret)
    # Each is a kind of event, a family such as `voyage.*`, or `EVERY_KIND`.
    kinds = models.JSONField(default=list)
    turns = models.BooleanField()
    with_secrets = models.BooleanField()
    discord_user_id = models.CharField(max_length=20, blank=True)
    created_at = models.DateTimeField(default=timezone.now)
    # Nothing from before it was last turned on is queued.
    since = models.DateTimeField(default=timezone.now)
    # Nothing is sent before this: a sender holds it, or the receiver needs a rest.
    ready_at = models.DateTimeField(default=timezone.now)
    failing_since = models.DateTimeField(null=True)
    stopped = TermField[Stop | None](Stop, null=True)

    # True on the answer to a request that had already been carried out.
    is_repeat = False

    class Meta:
        ordering = ["pk"]
        constraints = [
            models.UniqueConstraint(fields=["member", "key"], name="one_webhook_per_key"),
            models.UniqueConstraint(fields=["campaign"], condition=models.Q(member=None), name="one_group_channel"),
        ]

    def get_absolute_url(self) -> str:
        if self.is_group_channel:
            return reverse("group_channel", args=[self.campaign_id])
        return reverse("webhook", args=[self.pk])

    @property
    def is_group_channel(self) -> bool:
        return self.member_id is None

    @property
    def why_stopped(self) -> str:
        if self.is_group_channel and self.stopped is Stop.NEW_PASSWORD:
            return gettext("The password of the Master who connected it was replaced. Check that it is your group's.")
        return self.stopped.label if self.stopped else ""

    @property
    def enabled(self) -> bool:
        return self.stopped is None

    @property
    def shown_url(self) -> str:
        """The URL without its secrets: the path, and a long first label of the host, where some services keep one."""
        url = urlsplit(self.url)
        label, dot, rest = url.netloc.partition(".")
        return f"{url.scheme}://{label if len(label) <= 12 else label[:4] + '…'}{dot}{rest}/…"

    def takes(self, kind: str) -> bool:
        """Whether it is sent events of this kind. All are sent a restore, which undoes some of what they were told."""
        return kind == RESTORED.name or not {EVERY_KIND, family_of(kind), kind}.isdisjoint(self.kinds)


class WebhookDelivery(models.Model):
    """One message to a webhook: an event, an owed move, or else a test. Its words are looked up at each attempt."""

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="+")
    webhook = models.ForeignKey(Webhook, models.CASCADE, related_name="deliveries", db_index=False)
    message_id = models.CharField(max_length=40, unique=True, default=new_message_id)
    type = models.CharField(max_length=48)
    event = models.ForeignKey(Event, models.CASCADE, null=True, related_name="+")
    # Unconstrained, because the notice of a move goes once the move is made.
    notice = models.ForeignKey("Notice", models.DO_NOTHING, null=True, db_constraint=False, related_name="+")
    created_at = models.DateTimeField(default=timezone.now)
    state = TermField(DeliveryState, default=DeliveryState.PENDING)
    # None once it is done with.
    retry_at = models.DateTimeField(null=True, default=timezone.now)
    # Redelivery starts these two afresh.
    attempts = models.PositiveIntegerField(default=0)
    first_tried_at = models.DateTimeField(null=True)
    # The latest attempt: when, and its HTTP status or why it had none.
    tried_at = models.DateTimeField(null=True)
    status = models.PositiveSmallIntegerField(null=True)
    fault = TermField[Fault | None](Fault, null=True)

    is_repeat = False

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["webhook", "event"], name="one_delivery_per_event"),
            models.UniqueConstraint(fields=["webhook", "notice"], name="one_delivery_per_notice"),
        ]
        indexes = [
            models.Index(fields=["retry_at"], condition=models.Q(retry_at__isnull=False), name="pending_deliveries")
        ]

    @property
    def is_worth_resending(self) -> bool:
        """Whether to offer redelivery. It is false before the first attempt, and if there was nothing to say."""
        return self.attempts > 0 or self.state is DeliveryState.FAILED

    @property
    def is_test(self) -> bool:
        return self.event_id is None and self.notice_id is None
