"""The tables of voyages, actions, offers, damage, battles and scenes."""

from collections.abc import Iterable
from dataclasses import asdict
from enum import StrEnum

from django.db import models
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext_noop

from campaign.models import Campaign, Event, Member, TermField
from fleet.models import Fleet, Formation, Item
from forum.models import Post, Thread
from rules.i18n import Term
from rules.limits import NAME_CHARACTERS
from rules.stored import restore
from rules.voyage.checks import Formula, is_combat
from rules.voyage.flow import Ending, SceneTerms
from rules.voyage.formation import Placement
from rules.voyage.house import HouseRules
from rules.voyage.moves import Phase, Role
from rules.voyage.offers import OfferTemplate, Tier
from rules.voyage.terms import ActionKind, MainAction, place_label, time_label
from rules.world.battles import Orders
from rules.world.places import DANGER_OF_ROW
from world.models import AtlasEntry, MetFleet, PreparedExpedition, Script


class Voyage(models.Model):
    campaign = models.ForeignKey(Campaign, models.PROTECT, related_name="+")
    fleet = models.ForeignKey(Fleet, models.PROTECT, related_name="voyages")
    # Its place among the fleet's voyages, from 1.
    number = models.PositiveIntegerField()
    thread = models.ForeignKey(Thread, models.PROTECT, related_name="voyages")
    scene = models.ForeignKey("Scene", models.PROTECT, null=True, related_name="voyages")
    call = models.ForeignKey("Call", models.PROTECT, null=True, related_name="voyages")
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
    # The place in the atlas, if it has one. `place_name` is the name that it had then.
    location = models.ForeignKey(AtlasEntry, models.PROTECT, null=True, related_name="+")
    chart_shift = models.IntegerField(default=0)
    formation = models.OneToOneField(Formation, models.PROTECT, null=True, related_name="+")

    # Whether a Master has declared an engagement, and whether a retreat needs a ruling.
    engaged = models.BooleanField(default=False)
    retreat_contested = models.BooleanField(default=False)
    # The battle that has not ended. If play has, the fleet has left it.
    battle = models.ForeignKey("Battle", models.PROTECT, null=True, related_name="+")
    # These are set if it plays itself: the Master in whose name it is told, its steps, and their expedition. A voyage
    # that sails free has no expedition, and gets its steps as it sets sail.
    narrator = models.ForeignKey(Member, models.PROTECT, null=True, related_name="+")
    script = models.ForeignKey(Script, models.PROTECT, null=True, related_name="+")
    expedition = models.ForeignKey(PreparedExpedition, models.PROTECT, null=True, related_name="+")
    # The retreat that is under way. It is cleared if it needs no ruling, or if a ruling has allowed it.
    retreat = models.ForeignKey("Action", models.PROTECT, null=True, related_name="+")
    retreat_cleared = models.BooleanField(default=False)
    ruling_count = models.PositiveIntegerField(default=0)
    ending = TermField[Ending | None](Ending, null=True)

    opened = models.ForeignKey(Event, models.PROTECT, null=True, related_name="+")
    closed = models.ForeignKey(Event, models.PROTECT, null=True, related_name="+")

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
        return is_combat(self.main_action, engaged=self.engaged or self.battle_id is not None)

    @property
    def is_retreat_contested(self) -> bool:
        return self.retreat_contested or self.battle_id is not None

    @property
    def danger(self) -> int:
        return int(self.location.details.danger) if self.location else DANGER_OF_ROW[self.place or 0]

    @property
    def scripted_at(self) -> int:
        """The number of the event at which it got its steps. They use the atlas as it was then."""
        event = self.opened if self.expedition_id else self.waypoints.earliest("pk").event
        assert event is not None
        return event.number

    @property
    def topic(self) -> str:
        return f"voyage:{self.pk}"

    @property
    def place_label(self) -> str:
        return self.place_name or ("" if self.place is None else place_label(self.place))

    @property
    def time_label(self) -> str:
        return "" if self.time is None else time_label(self.time)

    def arrive_at(self, place: AtlasEntry) -> None:
        self.location, self.place, self.place_name = place, place.details.row, place.name


class Battle(models.Model):
    """A voyage's meeting with an NPC fleet."""

    campaign = models.ForeignKey(Campaign, models.PROTECT, related_name="+")
    voyage = models.ForeignKey(Voyage, models.PROTECT, related_name="battles")
    met = models.ForeignKey(MetFleet, models.PROTECT, related_name="+")
    # The Master in whose name the foe acts.
    master = models.ForeignKey(Member, models.PROTECT, related_name="+")
    # The rules answer the fleet's attacks, scouting and retreat.
    automatic = models.BooleanField(default=False)
    # For the foe's next turn.
    stored_orders = models.JSONField(default=dict)
    began = models.ForeignKey(Event, models.PROTECT, null=True, related_name="+")
    ended = models.ForeignKey(Event, models.PROTECT, null=True, related_name="+")

    class Meta:
        ordering = ["pk"]

    @property
    def orders(self) -> Orders:
        return restore(Orders, self.stored_orders)

    @orders.setter
    def orders(self, orders: Orders) -> None:
        self.stored_orders = asdict(orders)


class Waypoint(models.Model):
    """A voyage came to a step of its script, or took a choice there. The last one that is not void is where it is."""

    campaign = models.ForeignKey(Campaign, models.PROTECT, related_name="+")
    voyage = models.ForeignKey(Voyage, models.PROTECT, related_name="waypoints")
    event = models.ForeignKey(Event, models.PROTECT, related_name="+")
    step = models.TextField()
    # The choice that was taken, and the offer of its check.
    label = models.TextField(blank=True)
    offer = models.ForeignKey("Offer", models.PROTECT, null=True, related_name="+")

    class Meta:
        ordering = ["pk"]


class VoyageNotes(models.Model):
    """A Master's private notes. Only the voyage's Master reads them, and they pass on when it is handed over."""

    campaign = models.ForeignKey(Campaign, models.PROTECT, related_name="+")
    voyage = models.OneToOneField(Voyage, models.PROTECT, related_name="+")
    text = models.TextField(blank=True)
    version = models.PositiveIntegerField(default=0)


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
    """One declaration of a logbook entry."""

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


class BaseOffer(models.Model):
    """The targets that a Master offers on one check. Its tiers hold secret outcomes, so pages use `ShownOffer`."""

    campaign = models.ForeignKey(Campaign, models.PROTECT, related_name="+")
    event = models.OneToOneField(Event, models.PROTECT, related_name="+")
    stored_formula = models.JSONField()
    stored_tiers = models.JSONField()
    compulsory = models.BooleanField(default=False)
    state = TermField(OfferState, default=OfferState.OPEN)
    # The event that closed it, which is usually the pick.
    settled_by = models.ForeignKey(Event, models.PROTECT, null=True, related_name="+")
    # These are set when the player picks a target.
    target = models.PositiveIntegerField(null=True)
    submitted = models.BigIntegerField(null=True)
    face = models.PositiveIntegerField(null=True)

    class Meta:
        abstract = True
        ordering = ["pk"]

    @property
    def master(self) -> Member:
        """The Master who made it, or in whose name a foe did."""
        author = self.event.post.author
        assert author is not None
        return author

    @property
    def formula(self) -> Formula:
        return restore(Formula, self.stored_formula)

    @property
    def tiers(self) -> dict[int, Tier]:
        return {tier["target"]: restore(Tier, tier) for tier in self.stored_tiers}


class Offer(BaseOffer):
    """An offer to a fleet that is under way."""

    voyage = models.ForeignKey(Voyage, models.PROTECT, related_name="offers")
    attacked = models.ForeignKey(Item, models.PROTECT, null=True, related_name="+")
    # Under "master", the units that the ruling does not count. Under "player", what the player leaves out besides.
    stored_left_out = models.JSONField(default=dict)
    rider_gear = models.BooleanField(default=False)
    # What Masters have added to the submitted value by overruling it.
    modifier = models.BigIntegerField(default=0)
    for_retreat = models.BooleanField(default=False)

    def left_out_by(self, role: Role) -> frozenset[int]:
        """Return the ids of the items that the Master or the player leaves out of the check."""
        return frozenset(self.stored_left_out.get(role, {}).get("item_ids", ()))

    def leave_out(self, role: Role, item_ids: Iterable[int]) -> None:
        self.stored_left_out = self.stored_left_out | {role: {"item_ids": sorted(item_ids)}}

    @property
    def is_scripted(self) -> bool:
        """Whether it is the check of an expedition's choice."""
        return bool(self.event.data.get("scripted"))


class PortOffer(BaseOffer):
    """An offer to a fleet in port, which has no formation to count."""

    fleet = models.ForeignKey(Fleet, models.PROTECT, related_name="port_offers")
    # The house rule that held when its die was rolled.
    must_exceed = models.BooleanField(default=False)

    def get_absolute_url(self) -> str:
        return reverse("port_offer", args=[self.pk])


class DamageState(StrEnum):
    ROLLING = "rolling"
    READY = "ready"
    REPORT_DUE = "report_due"
    # These two wait for a Master's ruling.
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
    def pattern(self) -> OfferTemplate:
        return restore(OfferTemplate, self.stored_pattern)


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
    # The event that paid out the wager.
    awarded = models.ForeignKey(Event, models.PROTECT, null=True, related_name="+")

    def get_absolute_url(self) -> str:
        return reverse("scene", args=[self.pk])

    @property
    def terms(self) -> SceneTerms:
        return restore(SceneTerms, self.stored_terms)

    @property
    def fleets(self) -> tuple[Fleet, Fleet]:
        return self.challenger, self.opponent

    @property
    def topic(self) -> str:
        return f"scene:{self.pk}"


class SealedEntry(models.Model):
    """The entry that one side of a scene has handed in. Until it is opened, only its writer can read it."""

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


class CallState(Term):
    OPEN = "open", gettext_noop("Taking sign-ups")
    STARTED = "started", gettext_noop("Has sailed")
    CALLED_OFF = "called_off", gettext_noop("Was called off")


class Call(models.Model):
    """A Master's invitation to sail together. Once it starts, each fleet has a voyage, all in one thread."""

    campaign = models.ForeignKey(Campaign, models.PROTECT, related_name="+")
    master = models.ForeignKey(Member, models.PROTECT, related_name="+")
    title = models.TextField()
    opening = models.TextField()
    main_action = TermField(MainAction)
    # Rows of the stage tables, and the place in the atlas if it has one.
    place = models.PositiveSmallIntegerField()
    time = models.PositiveSmallIntegerField()
    location = models.ForeignKey(AtlasEntry, models.PROTECT, null=True, related_name="+")
    seats = models.PositiveSmallIntegerField()
    closes_at = models.DateTimeField()
    expedition = models.ForeignKey(PreparedExpedition, models.PROTECT, null=True, related_name="+")
    gauge = models.ForeignKey(AtlasEntry, models.PROTECT, null=True, related_name="+")
    foe = models.ForeignKey(AtlasEntry, models.PROTECT, null=True, related_name="+")
    state = TermField(CallState, default=CallState.OPEN)
    # Those that have signed up. Once it has started, those that sailed.
    fleets = models.ManyToManyField(Fleet, related_name="+")

    class Meta:
        ordering = ["pk"]

    def get_absolute_url(self) -> str:
        return reverse("call", args=[self.pk])

    @property
    def topic(self) -> str:
        return f"call:{self.pk}"

    @property
    def takes_sign_ups(self) -> bool:
        return self.state is CallState.OPEN and timezone.now() <= self.closes_at

    @property
    def place_label(self) -> str:
        return self.location.name if self.location else place_label(self.place)

    @property
    def danger(self) -> int:
        return int(self.location.details.danger) if self.location else DANGER_OF_ROW[self.place]
