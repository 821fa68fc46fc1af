from django.db import models
from django.utils import timezone

from campaign.models import Campaign, Event, TermField
from fleet.models import Fleet, Item
from rules.stored import restore
from rules.voyage.house import HouseRules
from rules.voyage.terms import Category


class MarketVisit(models.Model):
    """The market phase of one voyage, under that voyage's settings."""

    campaign = models.ForeignKey(Campaign, models.PROTECT, related_name="+")
    fleet = models.ForeignKey(Fleet, models.PROTECT, related_name="+")
    settings = models.JSONField()
    bazaar_open = models.BooleanField()
    # What the price die named.
    in_demand = TermField[Category | None](Category, null=True)
    is_open = models.BooleanField(default=True)
    opened_at = models.DateTimeField(default=timezone.now)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["fleet"], condition=models.Q(is_open=True), name="one_open_visit")
        ]

    @property
    def house_rules(self) -> HouseRules:
        return restore(HouseRules, self.settings)


class Lot(models.Model):
    """One stay of a find in the World Bazaar."""

    campaign = models.ForeignKey(Campaign, models.PROTECT, related_name="+")
    item = models.ForeignKey(Item, models.PROTECT, related_name="+")
    seller = models.ForeignKey(Fleet, models.PROTECT, related_name="+")
    listed = models.ForeignKey(Event, models.PROTECT, related_name="+")
    # What took it off the shelf.
    taken = models.ForeignKey(Event, models.PROTECT, null=True, related_name="+")

    class Meta:
        constraints = [models.UniqueConstraint(fields=["item"], condition=models.Q(taken=None), name="one_open_lot")]
        indexes = [models.Index(fields=["campaign", "id"], condition=models.Q(taken=None), name="open_lots")]
