from django.db import models

from campaign.models import Campaign, Event
from fleet.models.fleets import Fleet, Leader
from fleet.models.items import Item
from rules.limits import NAME_CHARACTERS


class Succession(models.Model):
    """The latest proposal that followed one leader's death."""

    campaign = models.ForeignKey(Campaign, models.PROTECT, related_name="+")
    fleet = models.ForeignKey(Fleet, models.PROTECT, related_name="successions")
    death = models.OneToOneField(Event, models.PROTECT, related_name="+")
    name = models.CharField(max_length=NAME_CHARACTERS)
    profile = models.TextField(blank=True)
    points = models.JSONField(default=dict)
    repair = models.ManyToManyField(Item, related_name="+")
    give_up = models.ManyToManyField(Item, related_name="+")
    proposed = models.ForeignKey(Event, models.PROTECT, related_name="+")
    returned = models.ForeignKey(Event, models.PROTECT, null=True, related_name="+")
    approved = models.ForeignKey(Event, models.PROTECT, null=True, related_name="+")
    successor = models.OneToOneField(Leader, models.PROTECT, null=True, related_name="accession")

    class Meta:
        ordering = ["pk"]


class FleetEnding(models.Model):
    """What put a fleet out of play: the loss of its flagship, or its disbanding."""

    campaign = models.ForeignKey(Campaign, models.PROTECT, related_name="+")
    fleet = models.OneToOneField(Fleet, models.PROTECT, related_name="ending")
    event = models.ForeignKey(Event, models.PROTECT, related_name="+")
