"""The tables of threads, posts and their secret parts, revisions, read marks and drafts."""

from enum import StrEnum
from typing import Any

from django.db import models
from django.urls import reverse
from django.utils import timezone

from campaign.models import Audience, Campaign, Event, Member, Picture, SeedChain, User
from forum.kinds import THREADS, ThreadKind
from rules.text import fold_loosely


class Thread(models.Model):
    campaign = models.ForeignKey(Campaign, models.PROTECT, related_name="+")
    kind = models.CharField(max_length=32)
    title = models.TextField()
    folded_title = models.TextField(default="")
    seed_chain = models.OneToOneField(SeedChain, models.PROTECT, related_name="+", db_column="cup_id")
    # Secret posts count too, so this is never shown.
    post_count = models.PositiveIntegerField(default=0)
    # None where the game opened it.
    started_by = models.ForeignKey(Member, models.PROTECT, null=True, related_name="+")
    pinned_by = models.ForeignKey(Event, models.PROTECT, null=True, related_name="+")
    locked_by = models.ForeignKey(Event, models.PROTECT, null=True, related_name="+")
    # Set from the start in a thread for Masters only. Its events, posts, rolls and pictures have it, or a narrower one.
    audience = models.ForeignKey(Audience, models.PROTECT, null=True, related_name="+")
    created_at = models.DateTimeField(default=timezone.now)

    def save(self, *args: Any, **kwargs: Any) -> None:
        self.folded_title = fold_loosely(self.title)
        super().save(*args, **kwargs)

    def get_absolute_url(self) -> str:
        return self.traits.url(self)

    @property
    def traits(self) -> ThreadKind:
        return THREADS[self.kind]

    @property
    def for_masters(self) -> bool:
        return self.audience_id is not None


class Removal(StrEnum):
    DELETED = "deleted"
    HIDDEN = "hidden"


class Post(models.Model):
    """An event in its place in a thread, with the words that someone wrote for it, if any."""

    campaign = models.ForeignKey(Campaign, models.PROTECT, related_name="+")
    thread = models.ForeignKey(Thread, models.PROTECT, related_name="posts", db_index=False)
    number = models.PositiveIntegerField()
    event = models.OneToOneField(Event, models.PROTECT, related_name="post")
    author = models.ForeignKey(Member, models.PROTECT, null=True, related_name="+")
    # The character who speaks; blank for the author's own voice.
    voice = models.TextField(blank=True)
    as_master = models.BooleanField(default=False)
    # What all its readers see: the text without its secret parts and secret dice, and that rendered.
    body = models.TextField(blank=True)
    html = models.TextField(blank=True)
    # What a search looks in: the same text, with the event's facts and the images' descriptions.
    folded = models.TextField(blank=True)
    # The `folded` of all its secret parts, or None. It is for the search index alone, and never decides what is found.
    folded_secrets = models.TextField(null=True)  # noqa: DJ001
    # The whole text, where that is more than `body`. It is for the writer alone.
    typed = models.TextField(blank=True)
    # It has secret parts, dice or pictures. Most posts have none, and cost no query for them.
    has_extras = models.BooleanField(default=False)
    audience = models.ForeignKey(Audience, models.PROTECT, null=True, related_name="+")
    created_at = models.DateTimeField(default=timezone.now)
    revision = models.PositiveIntegerField(default=1)
    # The latest edit that all its readers can see.
    edited_at = models.DateTimeField(null=True)
    # A `Removal`, or blank. A removed post's words are only in its revisions.
    removal = models.CharField(max_length=16, blank=True)
    removed_by = models.ForeignKey(Event, models.PROTECT, null=True, related_name="+")

    # The `Extras` that one viewer may see, once `with_extras` has read them.
    extras: Any = None

    class Meta:
        ordering = ["number"]
        constraints = [models.UniqueConstraint(fields=["thread", "number"], name="one_post_per_number")]

    def get_absolute_url(self) -> str:
        return reverse("post", args=[self.pk])

    @property
    def has_words(self) -> bool:
        return bool(self.body or self.typed)

    @property
    def is_edited(self) -> bool:
        return bool(self.edited_at or (self.extras and self.extras.edited))

    @property
    def is_secret(self) -> bool:
        return self.audience is not None and self.audience.is_secret


class Attachment(models.Model):
    campaign = models.ForeignKey(Campaign, models.PROTECT, related_name="+")
    post = models.ForeignKey(Post, models.PROTECT, related_name="+")
    picture = models.OneToOneField(Picture, models.PROTECT, related_name="+")
    alt = models.TextField()
    # The edit that took it off the post.
    detached_by = models.ForeignKey(Event, models.PROTECT, null=True, related_name="+")

    class Meta:
        ordering = ["pk"]


class Secret(models.Model):
    """A part of a post that fewer people may read than the post itself."""

    campaign = models.ForeignKey(Campaign, models.PROTECT, related_name="+")
    post = models.ForeignKey(Post, models.PROTECT, related_name="+")
    audience = models.ForeignKey(Audience, models.PROTECT, related_name="+")
    # Where it stands in the post's body.
    offset = models.PositiveIntegerField()
    text = models.TextField()
    folded = models.TextField()

    class Meta:
        ordering = ["pk"]


class HeldReader(models.Model):
    """One reader of a secret in words that are posted later, such as an offer's outcomes or a sealed entry."""

    campaign = models.ForeignKey(Campaign, models.PROTECT, related_name="+")
    # The event with which the words were handed in.
    event = models.ForeignKey(Event, models.PROTECT, related_name="+")
    # The marker's names, joined by commas. It has a row for each of its readers.
    names = models.TextField()
    # None stands for the Masters.
    member = models.ForeignKey(Member, models.PROTECT, null=True, related_name="+")


class Revision(models.Model):
    """One wording of a post. Only a post that was edited or removed has any, and then it has them all."""

    campaign = models.ForeignKey(Campaign, models.PROTECT, related_name="+")
    post = models.ForeignKey(Post, models.PROTECT, related_name="+", db_index=False)
    number = models.PositiveIntegerField()
    # The edit; for the first wording, the post's own event.
    event = models.ForeignKey(Event, models.PROTECT, related_name="+")
    body = models.TextField(blank=True)
    typed = models.TextField(blank=True)

    class Meta:
        ordering = ["number"]
        constraints = [models.UniqueConstraint(fields=["post", "number"], name="one_revision_per_number")]


class RevisionSecret(models.Model):
    """A secret part of a revision. It has its own table, so that no query of `Secret` finds withdrawn words."""

    campaign = models.ForeignKey(Campaign, models.PROTECT, related_name="+")
    revision = models.ForeignKey(Revision, models.PROTECT, related_name="+")
    audience = models.ForeignKey(Audience, models.PROTECT, related_name="+")
    offset = models.PositiveIntegerField()
    text = models.TextField()

    class Meta:
        ordering = ["pk"]


class ReadMark(models.Model):
    """The member has read whatever they could see of a thread, up to this post."""

    member = models.ForeignKey(Member, models.CASCADE, related_name="+", db_index=False)
    thread = models.ForeignKey(Thread, models.CASCADE, related_name="+")
    number = models.PositiveIntegerField()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["member", "thread"], name="one_mark_per_thread")]


class RevealMark(models.Model):
    """The member has seen a post since this secret in it was revealed. The post may be before their read mark."""

    member = models.ForeignKey(Member, models.CASCADE, related_name="+", db_index=False)
    post = models.ForeignKey(Post, models.CASCADE, related_name="+")
    audience = models.ForeignKey(Audience, models.CASCADE, related_name="+")

    class Meta:
        constraints = [models.UniqueConstraint(fields=["member", "post", "audience"], name="one_mark_per_reveal")]


class Draft(models.Model):
    """A whole form, as one open page last saved it.

    A page that continues it saves a new draft, which replaces this one. It belongs to the account and not to the
    member, so a Master who views the campaign as that member cannot see it.
    """

    user = models.ForeignKey(User, models.CASCADE, related_name="+", db_index=False)
    # Chosen by the page, which counts its changes in `revision`.
    token = models.CharField(max_length=64)
    revision = models.PositiveIntegerField(default=0)
    # The address that its form is sent to, then `#` and the id of a box in it.
    place = models.CharField(max_length=255, blank=True)
    # The address and title of the page that it was written on.
    page = models.CharField(max_length=255, blank=True)
    title = models.CharField(max_length=255, blank=True)
    # {name: [values]}. None once it is replaced or posted: the row stays, so that a device's copy cannot revive it.
    fields = models.JSONField(null=True)
    # The words among its fields, to read when the form is no longer there.
    text = models.TextField(blank=True)
    # {field name: {"id", "name"}}. The files themselves stay on the device on which they were chosen.
    files = models.JSONField(default=dict)
    # Its form's idempotency key, the same on every device, so that only one of them can post it.
    key = models.CharField(max_length=64, blank=True)
    # The browser's digest of the stored text that the form edits, if it edits any.
    basis = models.CharField(max_length=64, blank=True)
    saved_at = models.DateTimeField(default=timezone.now)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["user", "token"], name="one_draft_per_token")]

    @property
    def name(self) -> str:
        """The name by which a form, or a later draft, refers to this revision."""
        return f"{self.token}.{self.revision}"
