from dataclasses import fields
from enum import StrEnum

from django.db import models
from django.db.models import Q

from campaign.models import Campaign, TermField
from fleet.models.fleets import Fleet
from rules.limits import NAME_CHARACTERS
from rules.voyage.items import ItemSpec
from rules.voyage.terms import Category, Check, Kind
from rules.wording import numbered

_SPEC_FIELDS = [field.name for field in fields(ItemSpec)]


class SpecColumns(models.Model):
    """An `ItemSpec`, field for field."""

    campaign = models.ForeignKey(Campaign, models.PROTECT, related_name="+")
    name = models.CharField(max_length=NAME_CHARACTERS)
    kind = TermField(Kind)
    price = models.PositiveIntegerField()
    purchasable = models.BooleanField(default=True)
    crew = models.PositiveIntegerField(default=0)
    slots = models.PositiveIntegerField(default=0)
    power = models.IntegerField(default=0)
    arms = models.IntegerField(default=0)
    culture = models.IntegerField(default=0)
    wit = models.IntegerField(default=0)
    craft = models.IntegerField(default=0)
    intel = models.IntegerField(default=0)
    category = TermField[Category | None](Category, null=True)
    description = models.TextField(blank=True)
    only_for = TermField[Check | None](Check, null=True)
    chart_shift = models.IntegerField(default=0)
    chart_place = models.PositiveSmallIntegerField(null=True)
    reusable = models.BooleanField(default=False)

    class Meta:
        abstract = True
        ordering = ["pk"]

    @property
    def spec(self) -> ItemSpec:
        return ItemSpec(**{name: getattr(self, name) for name in _SPEC_FIELDS})


class CatalogEntry(SpecColumns):
    """Items copy their entry when they are made, so changing it rewrites nothing."""


class Whereabouts(StrEnum):
    FLEET = "fleet"
    BAZAAR = "bazaar"
    GONE = "gone"


class Origin(StrEnum):
    ISSUED = "issued"
    BOUGHT = "bought"
    FOUND = "found"


class Item(SpecColumns):
    """One thing. Where it is and its condition change only through the ledger."""

    fleet = models.ForeignKey(Fleet, models.PROTECT, null=True, related_name="items")
    whereabouts = TermField(Whereabouts, default=Whereabouts.GONE)
    disabled = models.BooleanField(default=False)
    times_received = models.PositiveIntegerField(default=0)
    # Tells it from its namesakes in the fleet, and stays when they go. 0 if it has had none there.
    number = models.PositiveIntegerField(default=0)
    origin = TermField(Origin)
    # For a find: the row of the place table, and the name that a Master gave the place.
    found_row = models.PositiveSmallIntegerField(null=True)
    found_place = models.TextField(blank=True)

    class Meta(SpecColumns.Meta):
        constraints = [
            models.CheckConstraint(
                condition=Q(whereabouts="fleet", fleet__isnull=False) | ~Q(whereabouts="fleet") & Q(fleet__isnull=True),
                name="item_in_one_place",
            )
        ]

    @property
    def label(self) -> str:
        """Its name, with its number if it has one: 砲艇 2."""
        return numbered(self.name, self.number)

    @property
    def is_first_hand(self) -> bool:
        return self.origin is Origin.FOUND and self.times_received == 1
