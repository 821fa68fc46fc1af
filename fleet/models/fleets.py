from django.db import models
from django.urls import reverse

from campaign.models import Campaign, Event, Member, TermField
from forum.models import Thread
from rules.limits import NAME_CHARACTERS
from rules.voyage.founding import FlagshipClass
from rules.voyage.moves import Phase
from rules.voyage.terms import BASE_VALUES, Stat


class Fleet(models.Model):
    """Its numbers are the ledger's running totals, and only the ledger changes them."""

    campaign = models.ForeignKey(Campaign, models.PROTECT, related_name="+")
    player = models.ForeignKey(Member, models.PROTECT, related_name="+")
    name = models.CharField(max_length=NAME_CHARACTERS)
    phase = TermField(Phase, default=Phase.FOUNDING)
    # What the player asked for, with the prices of that day; approval turns it into ledger entries.
    application = models.JSONField(default=dict)
    leader = models.ForeignKey("Leader", models.PROTECT, null=True, related_name="+")
    flagship = models.ForeignKey("Item", models.PROTECT, null=True, related_name="+")
    flagship_class = TermField(FlagshipClass)
    port_thread = models.OneToOneField(Thread, models.PROTECT, related_name="+")
    voyage_thread = models.ForeignKey(Thread, models.PROTECT, null=True, related_name="+")
    # The other player, while the voyage is one side of a scene.
    opponent = models.ForeignKey(Member, models.PROTECT, null=True, related_name="faced_fleets")

    assets = models.PositiveBigIntegerField(default=0)
    people = models.PositiveBigIntegerField(default=0)
    dsp = models.PositiveBigIntegerField(default=0)
    fuel = models.PositiveBigIntegerField(default=0)
    arms = models.PositiveBigIntegerField(default=0)
    culture = models.PositiveBigIntegerField(default=0)
    wit = models.PositiveBigIntegerField(default=0)
    craft = models.PositiveBigIntegerField(default=0)
    intel = models.PositiveBigIntegerField(default=0)

    class Meta:
        ordering = ["pk"]
        constraints = [
            models.UniqueConstraint(
                fields=["player"], condition=~models.Q(phase=Phase.ENDED.value), name="one_living_fleet"
            )
        ]

    def get_absolute_url(self) -> str:
        return reverse("fleet", args=[self.pk])

    @property
    def thread(self) -> Thread:
        """Where what it does now is written."""
        return self.voyage_thread or self.port_thread

    @property
    def base_values(self) -> dict[Stat, int]:
        return {stat: getattr(self, stat) for stat in BASE_VALUES}

    @property
    def is_founded(self) -> bool:
        return self.flagship_id is not None


class Leader(models.Model):
    fleet = models.ForeignKey(Fleet, models.PROTECT, related_name="leaders")
    generation = models.PositiveIntegerField(default=1)
    name = models.CharField(max_length=NAME_CHARACTERS)
    profile = models.TextField(blank=True)
    death = models.ForeignKey(Event, models.PROTECT, null=True, related_name="+")

    class Meta:
        ordering = ["generation"]
