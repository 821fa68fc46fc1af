from django.db import models
from django.urls import reverse
from django.utils import timezone

from campaign.models import Audience, Campaign, Cup, Event, Member
from forum.kinds import THREADS


class Thread(models.Model):
    campaign = models.ForeignKey(Campaign, models.PROTECT, related_name="+")
    kind = models.CharField(max_length=32)
    title = models.TextField()
    cup = models.OneToOneField(Cup, models.PROTECT, related_name="+")
    post_count = models.PositiveIntegerField(default=0)
    created_at = models.DateTimeField(default=timezone.now)

    def get_absolute_url(self) -> str:
        return THREADS[self.kind].url(self)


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
    # As typed, and as rendered from that.
    body = models.TextField(blank=True)
    html = models.TextField(blank=True)
    audience = models.ForeignKey(Audience, models.PROTECT, null=True, related_name="+")
    created_at = models.DateTimeField(default=timezone.now)

    class Meta:
        ordering = ["number"]
        constraints = [models.UniqueConstraint(fields=["thread", "number"], name="one_post_per_number")]

    def get_absolute_url(self) -> str:
        return reverse("post", args=[self.pk])
