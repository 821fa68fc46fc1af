from django.db import models

from campaign.models import Campaign, Event
from rules.stored import restore
from rules.voyage.checks import Formula


class SavedFormula(models.Model):
    """A Master's own check. An offer copies its formula, so changing or removing this changes no offer."""

    campaign = models.ForeignKey(Campaign, models.PROTECT, related_name="+")
    stored_formula = models.JSONField()
    saved_by = models.ForeignKey(Event, models.PROTECT, related_name="+")

    class Meta:
        ordering = ["pk"]

    @property
    def formula(self) -> Formula:
        return restore(Formula, self.stored_formula)

    @property
    def key(self) -> str:
        return f"own_{self.saved_by_id}"
