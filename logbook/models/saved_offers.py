from django.db import models

from campaign.models import Campaign, Member
from rules.limits import NAME_CHARACTERS
from rules.stored import restore
from rules.voyage.saved_offers import Pattern


class SavedOffer(models.Model):
    """An offer that a Master keeps for another day. Like a draft, it is theirs alone and no part of the game."""

    campaign = models.ForeignKey(Campaign, models.PROTECT, related_name="+")
    master = models.ForeignKey(Member, models.PROTECT, related_name="+", db_index=False)
    name = models.CharField(max_length=NAME_CHARACTERS)
    stored_pattern = models.JSONField()

    class Meta:
        ordering = ["pk"]
        constraints = [models.UniqueConstraint(fields=["master", "name"], name="one_saved_offer_per_name")]

    @property
    def pattern(self) -> Pattern:
        return restore(Pattern, self.stored_pattern)
