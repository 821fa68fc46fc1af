from dataclasses import dataclass

from django.db import models
from django.urls import reverse
from django.utils import timezone

from campaign import kinds
from campaign.models.people import Campaign, Member, User


class Audience(models.Model):
    """Who may see something secret: named readers, and perhaps the Masters, less those whose own fleet it is about."""

    campaign = models.ForeignKey(Campaign, models.PROTECT, related_name="+")
    masters = models.BooleanField()
    readers = models.ManyToManyField(Member, related_name="+")
    parties = models.ManyToManyField(Member, related_name="+")
    # From then on, everyone sees it.
    revealed_by = models.ForeignKey("Event", models.PROTECT, null=True, related_name="+")

    @property
    def reader_names(self) -> list[str]:
        """Sorted here, since the readers are usually prefetched."""
        return [reader.name for reader in sorted(self.readers.all(), key=lambda reader: reader.pk)]


class Event(models.Model):
    """One line of a campaign's log. Never changed, never deleted."""

    campaign = models.ForeignKey(Campaign, models.PROTECT, related_name="events")
    number = models.PositiveBigIntegerField()
    kind = models.CharField(max_length=48)
    # None when a job did it.
    actor = models.ForeignKey(Member, models.PROTECT, null=True, related_name="+")
    # The Master who made the move, while the actor was absent.
    stand_in = models.ForeignKey(Member, models.PROTECT, null=True, related_name="+")
    # It came through the API.
    by_bot = models.BooleanField(default=False)
    cause = models.ForeignKey("self", models.PROTECT, null=True, related_name="effects")
    # None is the whole campaign.
    audience = models.ForeignKey(Audience, models.PROTECT, null=True, related_name="+")
    # What its sentence needs, as things stood then. A key that ends in `_id` or `_ids` names rows.
    data = models.JSONField(default=dict)
    created_at = models.DateTimeField(default=timezone.now)

    # True on the answer to a request that had already been carried out.
    is_repeat = False

    class Meta:
        constraints = [models.UniqueConstraint(fields=["campaign", "number"], name="one_order_of_events")]

    @property
    def sentence(self) -> str:
        return kinds.EVENTS[self.kind].describe(self.data)

    @property
    def is_secret(self) -> bool:
        return self.audience_id is not None

    @property
    def card(self) -> str:
        return kinds.EVENTS[self.kind].card


class Void(models.Model):
    """An event that a later one struck out."""

    campaign = models.ForeignKey(Campaign, models.PROTECT, related_name="+")
    event = models.OneToOneField(Event, models.PROTECT, related_name="void")
    by = models.ForeignKey(Event, models.PROTECT, related_name="struck")


class Receipt(models.Model):
    """Proof that a person's request was carried out, stored in the transaction that did it."""

    user = models.ForeignKey(User, models.CASCADE, related_name="+", db_index=False)
    key = models.CharField(max_length=255)
    fingerprint = models.CharField(max_length=64)
    event = models.ForeignKey(Event, models.PROTECT, null=True, related_name="+")
    # What the API answered to a write that is no part of the game, and so has no event. It is private to `user`.
    answer = models.JSONField(null=True)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["user", "key"], name="one_receipt_per_key")]


@dataclass(frozen=True)
class Advice:
    """What a Master can do about a move that is held up. `links` are labels and addresses."""

    text: str
    links: list[tuple[str, str]]


class Waiting(models.Model):
    """A move that someone owes. The review queue and the inbox read only these rows."""

    campaign = models.ForeignKey(Campaign, models.PROTECT, related_name="+")
    # The rows of one topic, such as `fleet:7`, are rewritten together by every move on it.
    topic = models.CharField(max_length=48, db_index=True)
    kind = models.CharField(max_length=32)
    subject_id = models.BigIntegerField()
    # None is any Master who is not a party.
    owed_by = models.ForeignKey(Member, models.PROTECT, null=True, related_name="+")
    parties = models.ManyToManyField(Member, related_name="+")
    claimed_by = models.ForeignKey(Member, models.PROTECT, null=True, related_name="+")
    # The fleet concerned, and the second one of a trade or a scene. Fleets belong to a later app, so no foreign keys.
    fleet_id = models.BigIntegerField(null=True, db_index=True)
    other_fleet_id = models.BigIntegerField(null=True, db_index=True)
    title = models.TextField()
    summary = models.TextField(blank=True)
    since = models.DateTimeField(default=timezone.now)

    # Set by `waiting_rows`: whether the Master who claimed or owes it is here and may rule on it, and whether any is.
    is_held: bool
    has_master: bool
    # Set by `inbox_rows` and by `advise`.
    is_owed: bool
    advice: Advice | None = None

    class Meta:
        ordering = ["since", "pk"]

    def get_absolute_url(self) -> str:
        return reverse(kinds.WAITS[self.kind].route, args=[self.subject_id])

    @property
    def label(self) -> str:
        return kinds.WAITS[self.kind].label

    @property
    def is_for_masters(self) -> bool:
        return self.owed_by_id is None or kinds.WAITS[self.kind].owed_as_master


class Job(models.Model):
    """Work for Celery. The row is the truth; a message to the broker is only a nudge."""

    campaign = models.ForeignKey(Campaign, models.PROTECT, related_name="+")
    kind = models.CharField(max_length=32)
    subject_id = models.BigIntegerField()
    cause = models.ForeignKey(Event, models.PROTECT, related_name="+")
    created_at = models.DateTimeField(default=timezone.now)
    # When the sweep sends it again.
    retry_at = models.DateTimeField()
    failures = models.PositiveIntegerField(default=0)
    last_error = models.TextField(blank=True)
    done_at = models.DateTimeField(null=True)
    # Of the request that caused it, for the logs.
    request_id = models.TextField(blank=True, default="", db_default="")

    class Meta:
        indexes = [models.Index(fields=["retry_at"], condition=models.Q(done_at=None), name="pending_jobs")]
