from collections.abc import Iterable
from enum import StrEnum

from django.db import models
from django.utils.translation import gettext_noop

from campaign.models import Campaign, Event, TermField
from fleet.models import Item
from forum.models import Post
from logbook.models.voyages import Voyage
from rules.i18n import Term
from rules.stored import restore
from rules.voyage.checks import Formula
from rules.voyage.moves import Role
from rules.voyage.offers import Tier
from rules.voyage.terms import ActionKind


class ActionState(Term):
    WAITING = "waiting", gettext_noop("Awaiting a ruling")
    RULED = "ruled", gettext_noop("Ruled on")
    REFUSED = "refused", gettext_noop("Refused")
    WITHDRAWN = "withdrawn", gettext_noop("Withdrawn")
    CANCELLED = "cancelled", gettext_noop("Cancelled")
    MERGED = "merged", gettext_noop("Merged into another action")
    # A pick or a retreat that took effect with no Master.
    DONE = "done", gettext_noop("Done")
    IGNORED = "ignored", gettext_noop("No effect")


class Action(models.Model):
    """One declaration."""

    campaign = models.ForeignKey(Campaign, models.PROTECT, related_name="+")
    voyage = models.ForeignKey(Voyage, models.PROTECT, related_name="actions")
    post = models.ForeignKey(Post, models.PROTECT, related_name="actions")
    kind = TermField(ActionKind)
    text = models.TextField()
    # Its line in the post; None when it was not typed in a bracket.
    line = models.PositiveIntegerField(null=True)
    state = TermField(ActionState, default=ActionState.WAITING)
    settled_by = models.ForeignKey(Event, models.PROTECT, null=True, related_name="+")

    class Meta:
        ordering = ["pk"]
        indexes = [models.Index(fields=["voyage", "state"], name="actions_by_state")]


class OfferState(StrEnum):
    OPEN = "open"
    ROLLING = "rolling"
    SUCCEEDED = "succeeded"
    FAILED = "failed"
    DECLINED = "declined"
    LAPSED = "lapsed"
    VOID = "void"


class Offer(models.Model):
    """Targets on one check. Its tiers hold secret outcomes, so pages get it only through a selector."""

    campaign = models.ForeignKey(Campaign, models.PROTECT, related_name="+")
    voyage = models.ForeignKey(Voyage, models.PROTECT, related_name="offers")
    event = models.OneToOneField(Event, models.PROTECT, related_name="+")
    stored_formula = models.JSONField()
    stored_tiers = models.JSONField()
    attacked = models.ForeignKey(Item, models.PROTECT, null=True, related_name="+")
    # Under "master", the units that the ruling does not count; under "player", what she leaves out besides.
    stored_left_out = models.JSONField(default=dict)
    rider_gear = models.BooleanField(default=False)
    # What Masters have added to the submitted value by overruling it.
    modifier = models.BigIntegerField(default=0)
    compulsory = models.BooleanField(default=False)
    for_retreat = models.BooleanField(default=False)
    state = TermField(OfferState, default=OfferState.OPEN)
    # The pick, or whatever else closed it.
    settled_by = models.ForeignKey(Event, models.PROTECT, null=True, related_name="+")
    # Fixed by the pick.
    target = models.PositiveIntegerField(null=True)
    submitted = models.BigIntegerField(null=True)
    face = models.PositiveIntegerField(null=True)

    written_with = ("event",)

    class Meta:
        ordering = ["pk"]

    def left_out_by(self, role: Role) -> frozenset[int]:
        """Item ids."""
        return frozenset(self.stored_left_out.get(role, {}).get("item_ids", ()))

    def leave_out(self, role: Role, item_ids: Iterable[int]) -> None:
        self.stored_left_out = self.stored_left_out | {role: {"item_ids": sorted(item_ids)}}

    @property
    def formula(self) -> Formula:
        return restore(Formula, self.stored_formula)

    @property
    def tiers(self) -> dict[int, Tier]:
        return {tier["target"]: restore(Tier, tier) for tier in self.stored_tiers}


class DamageState(StrEnum):
    ROLLING = "rolling"
    READY = "ready"
    REPORT_DUE = "report_due"
    # Questions for a Master.
    FLAGSHIP_IN_DOUBT = "flagship_in_doubt"
    NO_ONE_TO_HIT = "no_one_to_hit"
    SETTLED = "settled"


class Damage(models.Model):
    campaign = models.ForeignKey(Campaign, models.PROTECT, related_name="+")
    voyage = models.ForeignKey(Voyage, models.PROTECT, related_name="damages")
    cause = models.ForeignKey(Event, models.PROTECT, related_name="+")
    hit = models.ForeignKey(Item, models.PROTECT, null=True, related_name="+")
    amount = models.PositiveBigIntegerField(null=True)
    state = TermField(DamageState)
    # The end of play, if that came before the damage could fall.
    dropped_by = models.ForeignKey(Event, models.PROTECT, null=True, related_name="+")

    class Meta:
        ordering = ["pk"]
