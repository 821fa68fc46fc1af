"""The tables of the atlas, of marks and of the NPC fleets that have been met."""

from typing import Any

from django.db import models
from django.urls import reverse

from campaign.models import Campaign, Event, Member, Picture, TermField
from fleet.models import Fleet, Guest
from forum.models import Thread
from rules.stored import restore
from rules.text import fold_loosely
from rules.world.atlas import SHAPE_OF, EntryKind
from rules.world.battles import Foe
from rules.world.marks import MarkStep, MarkValue


class AtlasEntry(models.Model):
    """Something in the world. Read entries through `world.atlas.entries`, which leaves out those that are hidden."""

    campaign = models.ForeignKey(Campaign, models.PROTECT, related_name="+")
    kind = TermField(EntryKind)
    name = models.TextField()
    # The names that it has had since it was first seen, one to a line, so that old links keep working.
    former_names = models.TextField(blank=True)
    text = models.TextField(blank=True)
    masters_text = models.TextField(blank=True)
    stored_details = models.JSONField(default=dict)
    picture = models.OneToOneField(Picture, models.SET_NULL, null=True, related_name="+")
    # The Master whose preparation it is. If it is None, it is every Master's.
    keeper = models.ForeignKey(Member, models.PROTECT, null=True, related_name="+")
    shared_with = models.ManyToManyField(Member, related_name="+")
    # A guest or a reference page is known to all, and its name and public text are edited on its own page.
    guest = models.OneToOneField(Guest, models.PROTECT, null=True, related_name="atlas_entry")
    thread = models.OneToOneField(Thread, models.PROTECT, null=True, related_name="atlas_entry")
    # The fleet that took this place last, unless it has lost it since.
    holder = models.ForeignKey(Fleet, models.PROTECT, null=True, related_name="holdings")
    version = models.PositiveIntegerField(default=1)
    # What a search looks in.
    folded = models.TextField(default="")
    folded_masters_text = models.TextField(default="")

    # Set by `entries`: whether everyone may see it, and whether the viewer may read what the Masters prepared.
    is_public: bool
    is_kept: bool

    class Meta:
        ordering = ["pk"]

    def save(self, *args: Any, **kwargs: Any) -> None:
        self.index()
        super().save(*args, **kwargs)

    def get_absolute_url(self) -> str:
        return reverse("atlas_entry", args=[self.pk])

    def index(self) -> None:
        self.folded = fold_loosely(f"{self.name}\n{self.text}")
        self.folded_masters_text = fold_loosely(self.masters_text)

    @property
    def details(self) -> Any:
        """The dataclass that `SHAPE_OF` gives for its kind, or None."""
        return restore(SHAPE_OF[self.kind], self.stored_details) if self.kind in SHAPE_OF else None

    @property
    def names(self) -> list[str]:
        return [self.name, *self.former_names.splitlines()]

    @property
    def is_edited_elsewhere(self) -> bool:
        return bool(self.guest_id or self.thread_id)


class Appearance(models.Model):
    """An event in which an entry came into the story. While the event stands, the entry is no longer hidden."""

    campaign = models.ForeignKey(Campaign, models.PROTECT, related_name="+")
    entry = models.ForeignKey(AtlasEntry, models.PROTECT, related_name="appearances")
    event = models.ForeignKey(Event, models.PROTECT, related_name="+")
    # None where a Master simply made it known.
    fleet = models.ForeignKey(Fleet, models.PROTECT, null=True, related_name="+")
    # Otherwise only the fleet's player learns of it.
    for_all = models.BooleanField()

    class Meta:
        ordering = ["pk"]


class HeldMark(models.Model):
    """The running total of a mark's ledger, or of a project's gauge."""

    campaign = models.ForeignKey(Campaign, models.PROTECT, related_name="+")
    entry = models.ForeignKey(AtlasEntry, models.PROTECT, related_name="held")
    # None if it is the campaign's.
    fleet = models.ForeignKey(Fleet, models.PROTECT, null=True, related_name="+")
    value = models.BigIntegerField(default=0)
    voyages_left = models.PositiveIntegerField(default=0)

    class Meta:
        ordering = ["pk"]
        constraints = [models.UniqueConstraint(fields=["entry", "fleet"], name="one_value_per_mark")]

    @property
    def standing(self) -> MarkValue:
        return MarkValue(self.value, self.voyages_left)


class MarkChange(models.Model):
    """One line of a mark's ledger. It is never changed: once its event is void, it no longer counts."""

    campaign = models.ForeignKey(Campaign, models.PROTECT, related_name="+")
    held = models.ForeignKey(HeldMark, models.PROTECT, related_name="changes")
    event = models.ForeignKey(Event, models.PROTECT, related_name="+")
    amount = models.BigIntegerField(default=0)
    lasts = models.PositiveIntegerField(default=0)
    ends_voyage = models.BooleanField(default=False)

    class Meta:
        ordering = ["pk"]

    @property
    def step(self) -> MarkStep:
        return MarkStep(self.amount, self.lasts, self.ends_voyage)


class MetFleet(models.Model):
    """An NPC fleet as it has been met, with its losses. Its numbers are secret, so pages use `Foe.shown`."""

    campaign = models.ForeignKey(Campaign, models.PROTECT, related_name="+")
    entry = models.ForeignKey(AtlasEntry, models.PROTECT, related_name="meetings")
    stored_foe = models.JSONField()
    # The next fleet to meet the entry meets this one. It is never true of a template.
    is_current = models.BooleanField()

    class Meta:
        ordering = ["pk"]

    @property
    def foe(self) -> Foe:
        return restore(Foe, self.stored_foe)
