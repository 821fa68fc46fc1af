"""The tables of fleets, leaders, items, the catalogue, the ledger, formations, guests and successions."""

from dataclasses import asdict, fields
from enum import StrEnum
from typing import Any

from django.db import models
from django.db.models import Q
from django.urls import reverse
from django.utils.translation import gettext_noop

from campaign.models import Campaign, Event, Member, Picture, TermField
from fleet.catalog_index import search_columns
from forum.models import Thread
from rules.i18n import Term, numbered
from rules.limits import NAME_CHARACTERS
from rules.stored import restore
from rules.voyage.checks import Formula
from rules.voyage.formation import SavedSlot
from rules.voyage.founding import FlagshipClass
from rules.voyage.items import ALL_COLUMNS, CatalogFile, ItemSpec
from rules.voyage.moves import Phase
from rules.voyage.terms import BASE_VALUES, Category, Check, Kind, Stat

SPEC_FIELDS = [field.name for field in fields(ItemSpec)]


class SpecColumns(models.Model):
    """A column for each field of an `ItemSpec`."""

    campaign = models.ForeignKey(Campaign, models.PROTECT, related_name="+")
    name = models.CharField(max_length=NAME_CHARACTERS)
    kind = TermField(Kind)
    price = models.PositiveIntegerField()
    purchasable = models.BooleanField(default=True)
    crew = models.PositiveIntegerField(default=0)
    slots = models.PositiveIntegerField(default=0)
    power = models.IntegerField(default=0)
    arms = models.IntegerField(default=0)
    culture = models.IntegerField(default=0)
    wit = models.IntegerField(default=0)
    craft = models.IntegerField(default=0)
    intel = models.IntegerField(default=0)
    category = TermField[Category | None](Category, null=True)
    description = models.TextField(blank=True)
    only_for = TermField[Check | None](Check, null=True)
    chart_shift = models.IntegerField(default=0)
    chart_place = models.PositiveSmallIntegerField(null=True)
    reusable = models.BooleanField(default=False)

    class Meta:
        abstract = True
        ordering = ["pk"]

    @property
    def spec(self) -> ItemSpec:
        return ItemSpec(**{name: getattr(self, name) for name in SPEC_FIELDS})


class CatalogEntry(SpecColumns):
    """A pattern for items. An item copies it when it is made, so changing an entry changes no item."""

    # What a search looks in. Write an entry with `columns_for`, which keeps them in step.
    folded_name = models.TextField(default="")
    search_text = models.TextField(default="")

    @staticmethod
    def columns_for(spec: ItemSpec) -> dict[str, Any]:
        return asdict(spec) | search_columns(spec)

    def index(self) -> None:
        for name, text in search_columns(self.spec).items():
            setattr(self, name, text)


class Whereabouts(StrEnum):
    FLEET = "fleet"
    BAZAAR = "bazaar"
    GONE = "gone"


class Origin(StrEnum):
    ISSUED = "issued"
    BOUGHT = "bought"
    FOUND = "found"


class Fleet(models.Model):
    """A player's fleet. Its numbers are the ledger's running totals, and only the ledger changes them."""

    campaign = models.ForeignKey(Campaign, models.PROTECT, related_name="+")
    player = models.ForeignKey(Member, models.PROTECT, related_name="+")
    name = models.CharField(max_length=NAME_CHARACTERS)
    phase = TermField(Phase, default=Phase.FOUNDING)
    # What the player asked for, with the prices of that day; approval turns it into ledger entries.
    application = models.JSONField(default=dict)
    leader = models.ForeignKey("Leader", models.PROTECT, null=True, related_name="+")
    flagship = models.ForeignKey("Item", models.PROTECT, null=True, related_name="+")
    flagship_class = TermField(FlagshipClass)
    port_thread = models.OneToOneField(Thread, models.PROTECT, related_name="+")
    voyage_thread = models.ForeignKey(Thread, models.PROTECT, null=True, related_name="+")
    # The other player, while the voyage is one side of a scene.
    opponent = models.ForeignKey(Member, models.PROTECT, null=True, related_name="faced_fleets")
    # Under "member_ids", the players of the call that it is sailing in.
    stored_company = models.JSONField(default=dict)

    assets = models.PositiveBigIntegerField(default=0)
    people = models.PositiveBigIntegerField(default=0)
    dsp = models.PositiveBigIntegerField(default=0)
    fuel = models.PositiveBigIntegerField(default=0)
    arms = models.PositiveBigIntegerField(default=0)
    culture = models.PositiveBigIntegerField(default=0)
    wit = models.PositiveBigIntegerField(default=0)
    craft = models.PositiveBigIntegerField(default=0)
    intel = models.PositiveBigIntegerField(default=0)

    class Meta:
        ordering = ["pk"]
        constraints = [
            models.UniqueConstraint(
                fields=["player"], condition=~models.Q(phase=Phase.ENDED.value), name="one_living_fleet"
            )
        ]

    def get_absolute_url(self) -> str:
        return reverse("fleet", args=[self.pk])

    @property
    def thread(self) -> Thread:
        """The thread in which the fleet's events are posted now."""
        return self.voyage_thread or self.port_thread

    @property
    def company_ids(self) -> list[int]:
        return list(self.stored_company.get("member_ids", ()))

    @property
    def parties(self) -> list[Member]:
        """Its player, and the players whose fleets share its stage in a scene or a call."""
        others = Member.objects.filter(pk__in=self.company_ids).exclude(pk=self.player_id)
        return [member for member in (self.player, self.opponent, *others) if member]

    @property
    def base_values(self) -> dict[Stat, int]:
        return {stat: getattr(self, stat) for stat in BASE_VALUES}

    @property
    def is_founded(self) -> bool:
        return self.flagship_id is not None


class Item(SpecColumns):
    """One ship, individual or other thing. Only the ledger moves it or changes its condition."""

    fleet = models.ForeignKey(Fleet, models.PROTECT, null=True, related_name="items")
    whereabouts = TermField(Whereabouts, default=Whereabouts.GONE)
    disabled = models.BooleanField(default=False)
    times_received = models.PositiveIntegerField(default=0)
    # Tells it from the fleet's other items of the same name, and stays when they go. It is 0 if there were none.
    number = models.PositiveIntegerField(default=0)
    origin = TermField(Origin)
    # For a find: the row of the place table, and the name that a Master gave the place.
    found_row = models.PositiveSmallIntegerField(null=True)
    found_place = models.TextField(blank=True)

    class Meta(SpecColumns.Meta):
        constraints = [
            models.CheckConstraint(
                condition=Q(whereabouts="fleet", fleet__isnull=False) | ~Q(whereabouts="fleet") & Q(fleet__isnull=True),
                name="item_in_one_place",
            )
        ]

    @property
    def label(self) -> str:
        """Its name, with its number if it has one: 砲艇 2."""
        return numbered(self.name, self.number)

    @property
    def is_first_hand(self) -> bool:
        return self.origin is Origin.FOUND and self.times_received == 1


class ItemChange(models.Model):
    """A change to a held item's figures. It is never changed or deleted: a void makes another."""

    campaign = models.ForeignKey(Campaign, models.PROTECT, related_name="+")
    item = models.ForeignKey(Item, models.PROTECT, related_name="changes")
    event = models.ForeignKey(Event, models.PROTECT, related_name="+")
    stored_before = models.JSONField()
    stored_after = models.JSONField()

    class Meta:
        ordering = ["pk"]

    @property
    def before(self) -> ItemSpec:
        return restore(ItemSpec, self.stored_before)

    @property
    def after(self) -> ItemSpec:
        return restore(ItemSpec, self.stored_after)


class TrueForm(models.Model):
    """What an unidentified find really is. It has its own table, so that no query of `Item` can show it."""

    campaign = models.ForeignKey(Campaign, models.PROTECT, related_name="+")
    item = models.OneToOneField(Item, models.PROTECT, related_name="+")
    stored_spec = models.JSONField()
    # The Master who gave the find. It is None if an expedition did.
    master = models.ForeignKey(Member, models.PROTECT, null=True, related_name="+")
    revealed = models.ForeignKey(Event, models.PROTECT, null=True, related_name="+")

    @property
    def spec(self) -> ItemSpec:
        return restore(ItemSpec, self.stored_spec)


class Leader(models.Model):
    fleet = models.ForeignKey(Fleet, models.PROTECT, related_name="leaders")
    generation = models.PositiveIntegerField(default=1)
    name = models.CharField(max_length=NAME_CHARACTERS)
    profile = models.TextField(blank=True)
    death = models.ForeignKey(Event, models.PROTECT, null=True, related_name="+")

    class Meta:
        ordering = ["generation"]


class Formation(models.Model):
    """What one voyage took along. Nothing is added to it later, and only damage and spent charts change it."""

    campaign = models.ForeignKey(Campaign, models.PROTECT, related_name="+")
    fleet = models.ForeignKey(Fleet, models.PROTECT, related_name="formations")
    # The number of people with whom it set out.
    headcount = models.PositiveBigIntegerField()


class FormationSlot(models.Model):
    formation = models.ForeignKey(Formation, models.PROTECT, related_name="slots", db_index=False)
    item = models.ForeignKey(Item, models.PROTECT, related_name="+")
    # The unit or rider that it is on.
    parent_item = models.ForeignKey(Item, models.PROTECT, null=True, related_name="+")
    crew = models.PositiveIntegerField(default=0)
    disabled = models.BooleanField(default=False)
    # Whether it is an individual who has died, or something that was used up or handed over.
    lost = models.BooleanField(default=False)
    # The figures with which the item sailed, if it has been refitted or identified since.
    stored_spec = models.JSONField(null=True)

    class Meta:
        ordering = ["pk"]
        constraints = [models.UniqueConstraint(fields=["formation", "item"], name="one_slot_per_item")]

    @property
    def spec(self) -> ItemSpec:
        return restore(ItemSpec, self.stored_spec) if self.stored_spec else self.item.spec


class SavedFormation(models.Model):
    """A formation that a player keeps under a name. No one else sees it."""

    campaign = models.ForeignKey(Campaign, models.PROTECT, related_name="+")
    fleet = models.ForeignKey(Fleet, models.PROTECT, related_name="+")
    name = models.CharField(max_length=NAME_CHARACTERS)
    stored_lineup = models.JSONField()

    class Meta:
        ordering = ["name"]
        constraints = [models.UniqueConstraint(fields=["fleet", "name"], name="one_formation_per_name")]

    @property
    def lineup(self) -> list[SavedSlot]:
        return [restore(SavedSlot, each) for each in self.stored_lineup]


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


class Guest(models.Model):
    """An NPC. Everything here is public; what its Master keeps private is in `GuestNotes`."""

    campaign = models.ForeignKey(Campaign, models.PROTECT, related_name="+")
    name = models.CharField(max_length=NAME_CHARACTERS)
    profile = models.TextField(blank=True)
    master = models.ForeignKey(Member, models.PROTECT, related_name="+")
    introduced = models.ForeignKey(Event, models.PROTECT, null=True, related_name="+")
    # None while the guest has no host. A dead guest keeps its last stay.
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
        """Whether its host has had a succession, and its Master has yet to say whether it stays."""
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
    """Private notes on a guest. Only its Master reads them, so they pass on when the guest is handed over."""

    campaign = models.ForeignKey(Campaign, models.PROTECT, related_name="+")
    guest = models.OneToOneField(Guest, models.PROTECT, related_name="+")
    text = models.TextField(blank=True)
    version = models.PositiveIntegerField(default=0)


class Account(Term):
    ASSETS = "assets", gettext_noop("Assets (資産)")
    PEOPLE = "people", gettext_noop("People (人員)")
    DSP = "dsp", gettext_noop("Unspent DSP")
    FUEL = "fuel", gettext_noop("Fuel (燃料)")
    ARMS = "arms", gettext_noop("Arms (武力)")
    CULTURE = "culture", gettext_noop("Culture (文化)")
    WIT = "wit", gettext_noop("Wit (機転)")
    CRAFT = "craft", gettext_noop("Craft (技術)")
    INTEL = "intel", gettext_noop("Intel (情報)")
    # +1 as an item comes to the fleet, and -1 as it leaves.
    ITEM = "item", gettext_noop("Items")
    # -1 as a unit is disabled, and +1 as it is repaired.
    CONDITION = "condition", gettext_noop("Condition")


# The accounts that are a column of the fleet.
BALANCES = tuple(account for account in Account if account not in (Account.ITEM, Account.CONDITION))


class LedgerEntry(models.Model):
    """One change to a fleet. It is never changed or deleted: a correction is a new entry."""

    campaign = models.ForeignKey(Campaign, models.PROTECT, related_name="+")
    fleet = models.ForeignKey(Fleet, models.PROTECT, related_name="ledger", db_index=False)
    event = models.ForeignKey(Event, models.PROTECT, related_name="ledger")
    account = TermField(Account)
    amount = models.BigIntegerField()
    # The account's balance after it.
    balance = models.PositiveBigIntegerField(null=True)
    # On assets, it is the item whose price a void took back while another fleet kept the item itself.
    item = models.ForeignKey(Item, models.PROTECT, null=True, related_name="history")
    # For an item that moves: where it is afterwards. And what was paid for it, or for its repair.
    # Where a void could take back only part of a sum, `price` is all that was due.
    whereabouts = TermField[Whereabouts | None](Whereabouts, null=True)
    price = models.PositiveBigIntegerField(null=True)
    # The entry that this one takes back, in a void.
    reverses = models.ForeignKey("self", models.PROTECT, null=True, related_name="reversals")

    class Meta:
        ordering = ["pk"]
        indexes = [
            models.Index(fields=["fleet", "account", "id"], name="ledger_of_account"),
            models.Index(fields=["fleet", "id"], name="ledger_of_fleet"),
        ]


class Flag(models.Model):
    fleet = models.OneToOneField(Fleet, models.PROTECT, related_name="+")
    picture = models.OneToOneField(Picture, models.CASCADE, related_name="+")


class Portrait(models.Model):
    """A leader's picture. It is kept after the leader's death."""

    leader = models.OneToOneField(Leader, models.PROTECT, related_name="portrait")
    picture = models.OneToOneField(Picture, models.CASCADE, related_name="+")


class Succession(models.Model):
    """The latest proposal that followed one leader's death."""

    campaign = models.ForeignKey(Campaign, models.PROTECT, related_name="+")
    fleet = models.ForeignKey(Fleet, models.PROTECT, related_name="successions")
    death = models.OneToOneField(Event, models.PROTECT, related_name="+")
    name = models.CharField(max_length=NAME_CHARACTERS)
    profile = models.TextField(blank=True)
    points = models.JSONField(default=dict)
    repair = models.ManyToManyField(Item, related_name="+")
    give_up = models.ManyToManyField(Item, related_name="+")
    proposed = models.ForeignKey(Event, models.PROTECT, related_name="+")
    returned = models.ForeignKey(Event, models.PROTECT, null=True, related_name="+")
    approved = models.ForeignKey(Event, models.PROTECT, null=True, related_name="+")
    successor = models.OneToOneField(Leader, models.PROTECT, null=True, related_name="accession")

    class Meta:
        ordering = ["pk"]


class FleetEnding(models.Model):
    """What put a fleet out of play: the loss of its flagship, or its disbanding."""

    campaign = models.ForeignKey(Campaign, models.PROTECT, related_name="+")
    fleet = models.OneToOneField(Fleet, models.PROTECT, related_name="ending")
    event = models.ForeignKey(Event, models.PROTECT, related_name="+")


class CatalogUpload(models.Model):
    """The items of the last file that a Master sent, kept from preview to confirmation. It is not game state."""

    member = models.ForeignKey(Member, models.CASCADE, related_name="+")
    file_name = models.TextField()
    stored_specs = models.JSONField()
    columns = models.JSONField(default=list)
    skipped_columns = models.JSONField(default=list)

    @property
    def file(self) -> CatalogFile:
        specs = [restore(ItemSpec, stored) for stored in self.stored_specs]
        return CatalogFile(specs, self.columns or ALL_COLUMNS, self.skipped_columns)
