from django.db import models
from django.urls import reverse

from campaign.models.log import Audience, Event
from campaign.models.people import Campaign


class Picture(models.Model):
    """An image that the site itself encoded. It never changes, and is served only through `visible_to`."""

    campaign = models.ForeignKey(Campaign, models.PROTECT, related_name="+")
    # None is the whole campaign.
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
        """Whether it would be a sliver if a post showed all of it."""
        return self.height > max(2 * self.width, 600)
