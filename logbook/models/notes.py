from django.db import models

from campaign.models import Campaign
from logbook.models.voyages import Voyage


class VoyageNotes(models.Model):
    """Read by the voyage's Master alone, and so they go wherever the voyage is handed."""

    campaign = models.ForeignKey(Campaign, models.PROTECT, related_name="+")
    voyage = models.OneToOneField(Voyage, models.PROTECT, related_name="+")
    text = models.TextField(blank=True)
    version = models.PositiveIntegerField(default=0)
