"""The tables of the kernel: people, campaigns, the event log, waiting rows, jobs, dice and pictures."""

import hashlib
from collections.abc import Callable
from dataclasses import dataclass
from enum import StrEnum
from typing import TYPE_CHECKING, Any, Generic, TypeVar

from django.contrib.auth.models import AbstractUser
from django.db import models
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from campaign import kinds
from rules.i18n import Term
from rules.limits import NAME_CHARACTERS
from rules.stored import restore
from rules.voyage.house import HouseRules

# No row has this id, so a spectator is in no audience and owns nothing.
SPECTATOR_ID = 0


T = TypeVar("T", bound=StrEnum | None)


def hashed(token: str) -> str:
    """Return the hash under which a long random token is stored."""
    return hashlib.sha256(token.encode(errors="replace")).hexdigest()


if TYPE_CHECKING:

    class _Column(models.Field[T, T]): ...

else:

    class _Column(models.CharField, Generic[T]): ...


class TermField(_Column[T]):
    """A column that holds a member of an enum. Migrations see plain text, so a new member needs none.

    A nullable one is declared as `TermField[Kind | None](Kind, null=True)`.
    """

    def __init__(self, terms: Callable[[str], T] | None = None, **options: Any) -> None:
        self.terms = terms
        options["max_length"] = 32
        super().__init__(**options)

    def deconstruct(self) -> tuple[str, str, list[Any], dict[str, Any]]:
        name, _path, _args, options = super().deconstruct()
        if "default" in options:
            options["default"] = str(options["default"])
        return name, "django.db.models.CharField", [], options

    def from_db_value(self, value: str | None, *_context: object) -> T | str | None:
        return self.terms(value) if self.terms and value is not None else value


class User(AbstractUser):
    """An account. The site's owner is its superuser."""

    first_name = None  # type: ignore[assignment]
    last_name = None  # type: ignore[assignment]
    display_name = models.CharField(max_length=NAME_CHARACTERS, blank=True)
    # If it is blank, the browser's language is used.
    language = models.CharField(max_length=8, blank=True)
    time_zone = models.CharField(max_length=64, default="Asia/Tokyo")
    reset_mailed_at = models.DateTimeField(null=True)
    # A deleted account keeps its row, without its details, because its memberships point to it.
    deleted_at = models.DateTimeField(null=True)

    @property
    def is_vacant(self) -> bool:
        """Whether the account came with an imported campaign, and no one has claimed it yet."""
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
    # The language of text that the site stores in the campaign, such as the starter catalogue.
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
        """`restored_at` in milliseconds, or 0. Cursors and open pages carry it, so that they notice a restore."""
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
    # The end of the latest declared leave. Afterwards, time towards reminders and dormancy counts from it.
    away_until = models.DateTimeField(null=True)
    dormant_since = models.DateTimeField(null=True)

    # The Master who is looking, or moving, as this member; see `view_as`.
    viewed_by: "Member | None" = None

    class Meta:
        constraints = [models.UniqueConstraint(fields=["campaign", "user"], name="one_place_per_campaign")]

    @property
    def in_person(self) -> bool:
        """Whether this is the member themselves, and not a spectator or a Master who views as them."""
        return self.viewed_by is None and not self.is_spectator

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


class Scope(Term):
    READ = "read", gettext_noop("Reading only")
    PLAY = "play", gettext_noop("Playing")
    MASTER = "master", gettext_noop("Playing and mastering")
    # Such a token is part of a URL, where it leaks easily, so it can do nothing else.
    ROLL = "roll", gettext_noop("Rolling dice only (BCDice-API)")


class Token(models.Model):
    """A person's key for a program. Only its hash is kept, and revoking deletes it."""

    user = models.ForeignKey(User, models.CASCADE, related_name="+")
    name = models.CharField(max_length=NAME_CHARACTERS)
    secret_hash = models.CharField(max_length=64, unique=True)
    scope = TermField(Scope)
    # If it is None, the token works in all of the person's campaigns.
    campaign = models.ForeignKey(Campaign, models.PROTECT, null=True, related_name="+")
    created_at = models.DateTimeField(default=timezone.now)
    expires_at = models.DateTimeField(null=True)
    used_at = models.DateTimeField(null=True)

    class Meta:
        ordering = ["pk"]

    @property
    def has_expired(self) -> bool:
        return self.expires_at is not None and self.expires_at <= timezone.now()


class FeedKey(models.Model):
    """Lets one member's feed reader into a private campaign's feed. Only its hash is kept."""

    member = models.OneToOneField(Member, models.CASCADE, related_name="+")
    key_hash = models.CharField(max_length=64, unique=True)
    created_at = models.DateTimeField(default=timezone.now)


class HeldFile(models.Model):
    """An upload whose form did not get through. It is never served: its owner can only send it again."""

    user = models.ForeignKey(User, models.CASCADE, related_name="+", db_index=False)
    # The SHA-256 of its content, by which a page names it.
    digest = models.CharField(max_length=64)
    name = models.CharField(max_length=255)
    size = models.PositiveIntegerField()
    until = models.DateTimeField()
    content = models.BinaryField()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["user", "digest"], name="one_held_file_per_digest")]


class Audience(models.Model):
    """Who may see a secret: its `readers` and, if `masters` is set, every Master who is not among its `parties`."""

    campaign = models.ForeignKey(Campaign, models.PROTECT, related_name="+")
    masters = models.BooleanField()
    readers = models.ManyToManyField(Member, related_name="+")
    parties = models.ManyToManyField(Member, related_name="+")
    # The event that revealed the secret to everyone.
    revealed_by = models.ForeignKey("Event", models.PROTECT, null=True, related_name="+")
    # It admits only those who are Masters now, even among its readers and even once it is revealed.
    among_masters = models.BooleanField(default=False)

    @property
    def is_all_masters(self) -> bool:
        """Whether it admits the Masters and never anyone else. Where only Masters read, that is no secret."""
        return self.among_masters and self.masters

    @property
    def is_secret(self) -> bool:
        """Whether it keeps something from others who read the same thread."""
        return self.revealed_by_id is None and not self.is_all_masters

    @property
    def reader_names(self) -> list[str]:
        """The readers' names. They are sorted in Python, so that prefetched readers cost no query."""
        return [reader.name for reader in sorted(self.readers.all(), key=lambda reader: reader.pk)]


class Event(models.Model):
    """One line of a campaign's log. It is never deleted, and changed only to erase a deleted account's name."""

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
    # If it is None, the whole campaign sees the event.
    audience = models.ForeignKey(Audience, models.PROTECT, null=True, related_name="+")
    # What its sentence needs, as things stood then. A key that ends in `_id` or `_ids` holds the ids of rows.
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
    # If it is None, the move is owed by any Master who is not a party.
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
    """Work for Celery. The message to the broker carries only the id of this row, and is sent again if it is lost."""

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
    # The id of the request that caused it, for the logs.
    request_id = models.TextField(blank=True, default="", db_default="")

    class Meta:
        indexes = [models.Index(fields=["retry_at"], condition=models.Q(done_at=None), name="pending_jobs")]


class SeedChain(models.Model):
    """The seeds that one thread's dice have used, of which at most one is not yet revealed."""

    campaign = models.ForeignKey(Campaign, models.PROTECT, related_name="+")

    class Meta:
        db_table = "campaign_cup"


class Seed(models.Model):
    seed_chain = models.ForeignKey(SeedChain, models.PROTECT, related_name="seeds", db_column="cup_id")
    secret = models.CharField(max_length=64)
    commitment = models.CharField(max_length=64)
    # The salt of the next secret roll. Its hash is public beforehand, so the server cannot pick one to suit a face.
    next_salt = models.CharField(max_length=64)
    roll_count = models.PositiveIntegerField(default=0)
    created_at = models.DateTimeField(default=timezone.now)
    revealed_at = models.DateTimeField(null=True)

    class Meta:
        ordering = ["pk"]
        constraints = [
            models.UniqueConstraint(fields=["seed_chain"], condition=models.Q(revealed_at=None), name="one_live_seed")
        ]


class Roll(models.Model):
    """One roll of dice. All that decides it is fixed when the row is made, and a job may fill in the result later."""

    campaign = models.ForeignKey(Campaign, models.PROTECT, related_name="+")
    seed = models.ForeignKey(Seed, models.PROTECT, related_name="rolls")
    number = models.PositiveIntegerField()
    purpose = models.CharField(max_length=32)
    command = models.TextField()
    nonce = models.CharField(max_length=64)
    nonce_from_client = models.BooleanField()
    # A secret roll has an audience and a salt, so that revealing the seed does not reveal the roll.
    audience = models.ForeignKey(Audience, models.PROTECT, null=True, related_name="+")
    salt = models.CharField(max_length=64, blank=True)
    event = models.ForeignKey(Event, models.PROTECT, related_name="rolls")
    job = models.ForeignKey(Job, models.PROTECT, null=True, related_name="rolls")
    # [sides, face] for each die, in order; None until it is rolled.
    dice = models.JSONField(null=True)
    text = models.TextField(blank=True)

    class Meta:
        ordering = ["seed", "number"]
        constraints = [models.UniqueConstraint(fields=["seed", "number"], name="one_roll_per_number")]


class Picture(models.Model):
    """An image that the site itself encoded. It never changes, and is served only through `visible_to`."""

    campaign = models.ForeignKey(Campaign, models.PROTECT, related_name="+")
    # If it is None, the whole campaign sees the picture.
    audience = models.ForeignKey(Audience, models.PROTECT, null=True, related_name="+")
    event = models.ForeignKey(Event, models.PROTECT, related_name="+")
    # Its name under MEDIA_ROOT.
    file = models.CharField(max_length=100)
    width = models.PositiveIntegerField()
    height = models.PositiveIntegerField()

    def get_absolute_url(self) -> str:
        return reverse("picture", args=[self.pk])

    @property
    def is_tall(self) -> bool:
        """Whether the picture is so tall that it would look like a thin strip if a post showed all of it."""
        return self.height > max(2 * self.width, 600)
