"""The tables of the atlas, of marks and of the NPC fleets that have been met."""

from dataclasses import replace
from functools import cached_property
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
from rules.world.expeditions import Expedition, Step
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
    # The Master whose preparation it is. If it is None, it is every Master's, unless it came in a pack.
    keeper = models.ForeignKey(Member, models.PROTECT, null=True, related_name="+")
    shared_with = models.ManyToManyField(Member, related_name="+")
    # It is shared with each Master who opens the pack.
    pack = models.ForeignKey("InstalledPack", models.PROTECT, null=True, related_name="entries")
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

    def details_at(self, event_number: int) -> Any:
        """Return its details as they were when the campaign's event of this number happened."""
        former = self.former_details.filter(until__gte=event_number).first()
        return former.details if former else self.details

    @property
    def names(self) -> list[str]:
        return [self.name, *self.former_names.splitlines()]

    @property
    def is_edited_elsewhere(self) -> bool:
        return bool(self.guest_id or self.thread_id)


class FormerDetails(models.Model):
    """An entry's details before an edit or a pack's update, for the expeditions that were under way then."""

    campaign = models.ForeignKey(Campaign, models.PROTECT, related_name="+")
    entry = models.ForeignKey(AtlasEntry, models.CASCADE, related_name="former_details")
    kind = TermField(EntryKind)
    stored_details = models.JSONField()
    # The number of the last event at which they held.
    until = models.PositiveBigIntegerField()

    class Meta:
        ordering = ["pk"]

    @property
    def details(self) -> Any:
        return restore(SHAPE_OF[self.kind], self.stored_details)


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


class InstalledPack(models.Model):
    """A pack in a campaign. Installing another of the same name updates it."""

    campaign = models.ForeignKey(Campaign, models.PROTECT, related_name="+")
    name = models.TextField()
    description = models.TextField(blank=True)
    # The names of the catalogue's entries that came with it.
    item_names = models.JSONField(default=list)
    # The Masters who have opened its atlas and its encounters.
    opened_by = models.ManyToManyField(Member, related_name="+")

    class Meta:
        ordering = ["pk"]


class PackUpload(models.Model):
    """The file whose preview a Master is reading."""

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="+")
    master = models.OneToOneField(Member, models.CASCADE, related_name="+")
    data = models.BinaryField()


class Script(models.Model):
    """One version of an expedition. It is never changed, so a voyage keeps the version that it began with."""

    campaign = models.ForeignKey(Campaign, models.PROTECT, related_name="+")
    stored_outline = models.JSONField()

    class Meta:
        ordering = ["pk"]

    @cached_property
    def outline(self) -> Expedition:
        """The expedition without its steps."""
        return restore(Expedition, self.stored_outline)

    def step(self, key: str) -> Step:
        return self.steps.get(key=key).step

    def whole(self) -> Expedition:
        return replace(self.outline, steps={row.key: row.step for row in self.steps.all()})


class ScriptStep(models.Model):
    campaign = models.ForeignKey(Campaign, models.PROTECT, related_name="+")
    script = models.ForeignKey(Script, models.PROTECT, related_name="steps", db_index=False)
    key = models.TextField()
    stored_step = models.JSONField()

    class Meta:
        ordering = ["pk"]
        constraints = [models.UniqueConstraint(fields=["script", "key"], name="one_step_per_key")]

    @property
    def step(self) -> Step:
        return restore(Step, self.stored_step)


class PreparedExpedition(models.Model):
    """An expedition or an encounter in a campaign. Only Masters who have opened it read its steps."""

    campaign = models.ForeignKey(Campaign, models.PROTECT, related_name="+")
    pack = models.ForeignKey(InstalledPack, models.PROTECT, null=True, related_name="expeditions")
    # The Master who wrote or installed it, and in whose name it is told.
    keeper = models.ForeignKey(Member, models.PROTECT, related_name="+")
    opened_by = models.ManyToManyField(Member, related_name="+")
    # Its latest version.
    script = models.ForeignKey(Script, models.PROTECT, related_name="+")
    is_encounter = models.BooleanField(default=False)
    is_offered = models.BooleanField(default=True)
    # It is not offered because an update of its pack left it out. The next update that has it offers it again.
    is_dropped = models.BooleanField(default=False)

    # Set by `world.expeditions.expeditions`.
    is_opened: bool

    class Meta:
        ordering = ["pk"]

    def get_absolute_url(self) -> str:
        return reverse("expedition", args=[self.pk])

    @property
    def outline(self) -> Expedition:
        return self.script.outline


class ExpeditionDraft(models.Model):
    """The next version of an expedition, which all who have opened it share. No fleet plays it."""

    campaign = models.ForeignKey(Campaign, models.PROTECT, related_name="+")
    expedition = models.OneToOneField(PreparedExpedition, models.CASCADE, related_name="draft")
    # The version that it began from. It is None if the expedition has never been published.
    based_on = models.ForeignKey(Script, models.PROTECT, null=True, related_name="+")
    stored_outline = models.JSONField()
    # Pairs of a key and a step, since PostgreSQL would not keep the order of an object's keys.
    stored_steps = models.JSONField()

    class Meta:
        ordering = ["pk"]

    def whole(self) -> Expedition:
        steps = {key: restore(Step, step) for key, step in self.stored_steps}
        return replace(restore(Expedition, self.stored_outline), steps=steps)


class Playtest(models.Model):
    """A Master's latest playtest of an expedition. It is theirs alone and no part of the game."""

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="+")
    expedition = models.ForeignKey(PreparedExpedition, models.CASCADE, related_name="+", db_index=False)
    master = models.ForeignKey(Member, models.CASCADE, related_name="+")
    fleet = models.ForeignKey(Fleet, models.CASCADE, related_name="+")
    # The expedition, its entries, the fleet and the house rules, as they were when it began.
    stored_setting = models.JSONField()
    runs = models.PositiveIntegerField()
    done = models.PositiveIntegerField(default=0)
    stored_results = models.JSONField(default=list)
    has_failed = models.BooleanField(default=False)
    progressed_at = models.DateTimeField()

    class Meta:
        ordering = ["pk"]
        constraints = [models.UniqueConstraint(fields=["expedition", "master"], name="one_playtest_per_master")]

    @property
    def is_running(self) -> bool:
        return self.done < self.runs and not self.has_failed
