from django.db import models

from campaign.models import Audience, Campaign, Event
from forum.models.posts import Post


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
    """A secret part of a revision. It is no `Secret`, so that nothing that reads those finds withdrawn words."""

    campaign = models.ForeignKey(Campaign, models.PROTECT, related_name="+")
    revision = models.ForeignKey(Revision, models.PROTECT, related_name="+")
    audience = models.ForeignKey(Audience, models.PROTECT, related_name="+")
    offset = models.PositiveIntegerField()
    text = models.TextField()

    class Meta:
        ordering = ["pk"]
