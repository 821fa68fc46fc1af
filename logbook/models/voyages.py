from django.db import models
from django.urls import reverse

from campaign.models import Campaign, Event, Member, TermField
from fleet.models import Fleet, Formation
from forum.models import Thread
from rules.stored import restore
from rules.voyage.checks import is_combat
from rules.voyage.flow import Ending
from rules.voyage.house import HouseRules
from rules.voyage.moves import Phase
from rules.voyage.places import place_label, time_label
from rules.voyage.terms import MainAction


class Voyage(models.Model):
    campaign = models.ForeignKey(Campaign, models.PROTECT, related_name="+")
    fleet = models.ForeignKey(Fleet, models.PROTECT, related_name="voyages")
    # The fleet's first, second, third voyage.
    number = models.PositiveIntegerField()
    thread = models.ForeignKey(Thread, models.PROTECT, related_name="voyages")
    scene = models.ForeignKey("Scene", models.PROTECT, null=True, related_name="voyages")
    # Whatever the voyage asks of the Masters is claimed for this one. None leaves it to any of them.
    master = models.ForeignKey(Member, models.PROTECT, null=True, related_name="+")
    title = models.TextField(blank=True)
    main_action = TermField(MainAction)
    # The house rules that it began with.
    settings = models.JSONField()
    phase = TermField(Phase, default=Phase.STAGE)
    # Rises with every move, so that a stale page can be told from a fresh one.
    version = models.PositiveIntegerField(default=0)

    # Rows of the stage tables; None until chosen or rolled.
    place = models.PositiveSmallIntegerField(null=True)
    time = models.PositiveSmallIntegerField(null=True)
    place_name = models.TextField(blank=True)
    chart_shift = models.IntegerField(default=0)
    formation = models.OneToOneField(Formation, models.PROTECT, null=True, related_name="+")

    # A Master declared an engagement, or put a target on any retreat.
    engaged = models.BooleanField(default=False)
    retreat_contested = models.BooleanField(default=False)
    # The retreat that is under way, and whether nothing but unfinished business holds it back.
    retreat = models.ForeignKey("Action", models.PROTECT, null=True, related_name="+")
    retreat_cleared = models.BooleanField(default=False)
    ruling_count = models.PositiveIntegerField(default=0)
    ending = TermField[Ending | None](Ending, null=True)

    opened = models.ForeignKey(Event, models.PROTECT, null=True, related_name="+")
    closed = models.ForeignKey(Event, models.PROTECT, null=True, related_name="+")

    written_with = ("fleet__player", "fleet__leader", "fleet__voyage_thread", "formation")

    class Meta:
        ordering = ["pk"]
        constraints = [
            models.UniqueConstraint(fields=["fleet", "number"], name="one_voyage_per_number"),
            models.UniqueConstraint(
                fields=["fleet"], condition=~models.Q(phase=Phase.CLOSED.value), name="one_open_voyage"
            ),
        ]

    def get_absolute_url(self) -> str:
        return reverse("voyage", args=[self.pk])

    @property
    def house_rules(self) -> HouseRules:
        return restore(HouseRules, self.settings)

    @property
    def in_combat(self) -> bool:
        return is_combat(self.main_action, engaged=self.engaged)

    @property
    def topic(self) -> str:
        return f"voyage:{self.pk}"

    @property
    def place_label(self) -> str:
        return self.place_name or ("" if self.place is None else place_label(self.place))

    @property
    def time_label(self) -> str:
        return "" if self.time is None else time_label(self.time)
