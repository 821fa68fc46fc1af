from django.db import models

from campaign.models import Picture
from fleet.models.fleets import Fleet, Leader


class Flag(models.Model):
    fleet = models.OneToOneField(Fleet, models.PROTECT, related_name="+")
    picture = models.OneToOneField(Picture, models.CASCADE, related_name="+")


class Portrait(models.Model):
    """It stays with its leader, so the line of leaders keeps its faces."""

    leader = models.OneToOneField(Leader, models.PROTECT, related_name="portrait")
    picture = models.OneToOneField(Picture, models.CASCADE, related_name="+")
