from django.db import models
from django.utils import timezone

from campaign.models.log import Audience, Event, Job
from campaign.models.people import Campaign


class Cup(models.Model):
    """The dice of one thread: a line of seeds, of which at most one is live."""

    campaign = models.ForeignKey(Campaign, models.PROTECT, related_name="+")


class Seed(models.Model):
    cup = models.ForeignKey(Cup, models.PROTECT, related_name="seeds")
    secret = models.CharField(max_length=64)
    commitment = models.CharField(max_length=64)
    # For the next secret roll. Its hash is public beforehand, so the server cannot pick a salt to suit a face.
    next_salt = models.CharField(max_length=64)
    roll_count = models.PositiveIntegerField(default=0)
    created_at = models.DateTimeField(default=timezone.now)
    revealed_at = models.DateTimeField(null=True)

    class Meta:
        ordering = ["pk"]
        constraints = [
            models.UniqueConstraint(fields=["cup"], condition=models.Q(revealed_at=None), name="one_live_seed")
        ]


class Roll(models.Model):
    """Everything that decides a roll is fixed when the row is made; the job adds only what follows from it."""

    campaign = models.ForeignKey(Campaign, models.PROTECT, related_name="+")
    seed = models.ForeignKey(Seed, models.PROTECT, related_name="rolls")
    number = models.PositiveIntegerField()
    purpose = models.CharField(max_length=32)
    command = models.TextField()
    nonce = models.CharField(max_length=64)
    nonce_from_client = models.BooleanField()
    # A secret roll has both, so that revealing the seed does not reveal it.
    audience = models.ForeignKey(Audience, models.PROTECT, null=True, related_name="+")
    salt = models.CharField(max_length=64, blank=True)
    event = models.ForeignKey(Event, models.PROTECT, related_name="rolls")
    job = models.ForeignKey(Job, models.PROTECT, null=True, related_name="rolls")
    # [sides, face] for each die, in order; None until it is rolled.
    dice = models.JSONField(null=True)
    text = models.TextField(blank=True)

    class Meta:
        ordering = ["seed", "number"]
        constraints = [models.UniqueConstraint(fields=["seed", "number"], name="one_roll_per_number")]
