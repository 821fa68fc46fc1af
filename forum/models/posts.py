from enum import StrEnum
from typing import TYPE_CHECKING

from django.db import models
from django.urls import reverse
from django.utils import timezone

from campaign.models import Audience, Campaign, Event, Member, Picture
from forum.models.threads import Thread

if TYPE_CHECKING:
    from forum.selectors.extras import Extras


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
    # For search: the same, with its event's facts and its images' descriptions.
    folded = models.TextField(blank=True)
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

    # For one viewer; see `with_extras`.
    extras: "Extras | None" = None

    class Meta:
        ordering = ["number"]
        constraints = [models.UniqueConstraint(fields=["thread", "number"], name="one_post_per_number")]

    def get_absolute_url(self) -> str:
        return reverse("post", args=[self.pk])

    @property
    def has_words(self) -> bool:
        return bool(self.body or self.typed)

    @property
    def is_secret(self) -> bool:
        return self.audience is not None and self.audience.revealed_by_id is None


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
    """Whom a secret marker meant, in words that are posted later: an offer's outcomes, or a sealed entry."""

    campaign = models.ForeignKey(Campaign, models.PROTECT, related_name="+")
    # The event with which the words were handed in.
    event = models.ForeignKey(Event, models.PROTECT, related_name="+")
    # The marker's names, joined by commas. It has a row for each of its readers.
    names = models.TextField()
    # None is the Masters.
    member = models.ForeignKey(Member, models.PROTECT, null=True, related_name="+")
