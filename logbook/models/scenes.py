from enum import StrEnum

from django.db import models
from django.urls import reverse

from campaign.models import Campaign, Event, Member, TermField
from fleet.models import Fleet
from rules.stored import restore
from rules.voyage.formation import Placement
from rules.voyage.scenes import Terms


class SceneState(StrEnum):
    PROPOSED = "proposed"
    DROPPED = "dropped"
    ACCEPTED = "accepted"


class Scene(models.Model):
    """Two fleets' voyages on one stage and in one thread."""

    campaign = models.ForeignKey(Campaign, models.PROTECT, related_name="+")
    challenger = models.ForeignKey(Fleet, models.PROTECT, related_name="+")
    opponent = models.ForeignKey(Fleet, models.PROTECT, related_name="+")
    stored_terms = models.JSONField()
    state = TermField(SceneState, default=SceneState.PROPOSED)
    # How many times sealed entries have been opened.
    rounds = models.PositiveIntegerField(default=0)
    # What paid out the wager.
    awarded = models.ForeignKey(Event, models.PROTECT, null=True, related_name="+")

    def get_absolute_url(self) -> str:
        return reverse("scene", args=[self.pk])

    @property
    def terms(self) -> Terms:
        return restore(Terms, self.stored_terms)

    @property
    def fleets(self) -> tuple[Fleet, Fleet]:
        return self.challenger, self.opponent

    @property
    def topic(self) -> str:
        return f"scene:{self.pk}"


class SealedEntry(models.Model):
    """What one side has handed in. Only its writer can read it, and it is in no event until it is opened."""

    voyage = models.OneToOneField("Voyage", models.PROTECT, related_name="+")
    text = models.TextField()
    stored_picked = models.JSONField(default=list)
    # Its last declaration reads as a retreat, and its writer chose to send that to the Master instead.
    to_master = models.BooleanField(default=False)
    # The Master who wrote it, for an absent player.
    stand_in = models.ForeignKey(Member, models.PROTECT, null=True, related_name="+")

    @property
    def picked(self) -> list[Placement]:
        return [restore(Placement, each) for each in self.stored_picked]
