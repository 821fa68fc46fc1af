from django.db import models

from campaign.models import Campaign
from fleet.models.fleets import Fleet
from fleet.models.items import Item
from rules.limits import NAME_CHARACTERS
from rules.stored import restore
from rules.voyage.lineups import Kept


class Formation(models.Model):
    """What one voyage took along. Nothing is added to it, and only damage changes it."""

    campaign = models.ForeignKey(Campaign, models.PROTECT, related_name="+")
    fleet = models.ForeignKey(Fleet, models.PROTECT, related_name="formations")
    # As it set out.
    headcount = models.PositiveBigIntegerField()


class FormationSlot(models.Model):
    formation = models.ForeignKey(Formation, models.PROTECT, related_name="slots", db_index=False)
    item = models.ForeignKey(Item, models.PROTECT, related_name="+")
    # The unit or rider that it is on.
    parent_item = models.ForeignKey(Item, models.PROTECT, null=True, related_name="+")
    crew = models.PositiveIntegerField(default=0)
    disabled = models.BooleanField(default=False)
    # A dead individual, or a spent chart.
    lost = models.BooleanField(default=False)

    class Meta:
        ordering = ["pk"]
        constraints = [models.UniqueConstraint(fields=["formation", "item"], name="one_slot_per_item")]


class SavedFormation(models.Model):
    """A player's own note of a formation. No one else sees it."""

    campaign = models.ForeignKey(Campaign, models.PROTECT, related_name="+")
    fleet = models.ForeignKey(Fleet, models.PROTECT, related_name="+")
    name = models.CharField(max_length=NAME_CHARACTERS)
    stored_lineup = models.JSONField()

    class Meta:
        ordering = ["name"]
        constraints = [models.UniqueConstraint(fields=["fleet", "name"], name="one_formation_per_name")]

    @property
    def lineup(self) -> list[Kept]:
        return [restore(Kept, each) for each in self.stored_lineup]
