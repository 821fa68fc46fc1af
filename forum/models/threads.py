from typing import Any

from django.db import models
from django.utils import timezone

from campaign.models import Campaign, Cup, Event, Member
from forum.kinds import THREADS, ThreadKind
from rules.text import fold_loosely


class Thread(models.Model):
    campaign = models.ForeignKey(Campaign, models.PROTECT, related_name="+")
    kind = models.CharField(max_length=32)
    title = models.TextField()
    folded_title = models.TextField(default="")
    cup = models.OneToOneField(Cup, models.PROTECT, related_name="+")
    # Secret posts count too, so this is never shown.
    post_count = models.PositiveIntegerField(default=0)
    # None where the game opened it.
    started_by = models.ForeignKey(Member, models.PROTECT, null=True, related_name="+")
    pinned_by = models.ForeignKey(Event, models.PROTECT, null=True, related_name="+")
    locked_by = models.ForeignKey(Event, models.PROTECT, null=True, related_name="+")
    created_at = models.DateTimeField(default=timezone.now)

    def save(self, *args: Any, **kwargs: Any) -> None:
        self.folded_title = fold_loosely(self.title)
        super().save(*args, **kwargs)

    def get_absolute_url(self) -> str:
        return self.traits.url(self)

    @property
    def traits(self) -> ThreadKind:
        return THREADS[self.kind]
