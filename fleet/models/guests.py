from django.db import models
from django.urls import reverse

from campaign.models import Campaign, Event, Member
from fleet.models.fleets import Fleet
from rules.limits import NAME_CHARACTERS


class Guest(models.Model):
    """An NPC. Everything here is public; what its Master keeps private is in `GuestNotes`."""

    campaign = models.ForeignKey(Campaign, models.PROTECT, related_name="+")
    name = models.CharField(max_length=NAME_CHARACTERS)
    profile = models.TextField(blank=True)
    master = models.ForeignKey(Member, models.PROTECT, related_name="+")
    introduced = models.ForeignKey(Event, models.PROTECT, null=True, related_name="+")
    # None while it is free. The dead keep their last one.
    stay = models.OneToOneField("GuestStay", models.PROTECT, null=True, related_name="+")
    death = models.ForeignKey(Event, models.PROTECT, null=True, related_name="+")

    class Meta:
        ordering = ["pk"]

    def get_absolute_url(self) -> str:
        return reverse("guest", args=[self.pk])

    @property
    def host(self) -> Fleet | None:
        return self.stay.fleet if self.stay else None

    @property
    def fate_is_open(self) -> bool:
        """Its host has had a succession, and its Master has yet to say whether it stays."""
        return bool(self.stay and self.stay.questioned_id and not self.stay.confirmed_id and not self.death_id)


class GuestStay(models.Model):
    """One guest's time with one fleet."""

    campaign = models.ForeignKey(Campaign, models.PROTECT, related_name="+")
    guest = models.ForeignKey(Guest, models.PROTECT, related_name="stays")
    fleet = models.ForeignKey(Fleet, models.PROTECT, related_name="guest_stays")
    arrived = models.ForeignKey(Event, models.PROTECT, related_name="+")
    left = models.ForeignKey(Event, models.PROTECT, null=True, related_name="+")
    # The latest succession, and the decision to stay on after it.
    questioned = models.ForeignKey(Event, models.PROTECT, null=True, related_name="+")
    confirmed = models.ForeignKey(Event, models.PROTECT, null=True, related_name="+")

    class Meta:
        ordering = ["pk"]
        constraints = [
            models.UniqueConstraint(fields=["guest"], condition=models.Q(left=None), name="one_host_at_a_time")
        ]


class GuestNotes(models.Model):
    """Read by the guest's Master alone, and so they go wherever the guest is handed."""

    campaign = models.ForeignKey(Campaign, models.PROTECT, related_name="+")
    guest = models.OneToOneField(Guest, models.PROTECT, related_name="+")
    text = models.TextField(blank=True)
    version = models.PositiveIntegerField(default=0)
