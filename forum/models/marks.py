"""How far each member has read. This is not game state."""

from django.db import models

from campaign.models import Audience, Member
from forum.models.posts import Post
from forum.models.threads import Thread


class ReadMark(models.Model):
    """The member has read whatever they could see of a thread, up to this post."""

    member = models.ForeignKey(Member, models.CASCADE, related_name="+", db_index=False)
    thread = models.ForeignKey(Thread, models.CASCADE, related_name="+")
    number = models.PositiveIntegerField()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["member", "thread"], name="one_mark_per_thread")]


class RevealMark(models.Model):
    """The member has seen a post since this secret of it was revealed, which may be far behind their read mark."""

    member = models.ForeignKey(Member, models.CASCADE, related_name="+", db_index=False)
    post = models.ForeignKey(Post, models.CASCADE, related_name="+")
    audience = models.ForeignKey(Audience, models.CASCADE, related_name="+")

    class Meta:
        constraints = [models.UniqueConstraint(fields=["member", "post", "audience"], name="one_mark_per_reveal")]
