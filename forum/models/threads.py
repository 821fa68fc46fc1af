from django.db import models
from django.utils import timezone

from campaign.models import Campaign, Cup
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
