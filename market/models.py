"""The tables of market visits, the World Bazaar's lots, and trades."""

from django.db import models
from django.urls import reverse
from django.utils import timezone

from campaign.models import Campaign, Event, TermField
from fleet.models import Fleet, Item
from rules.stored import restore
from rules.text import fold_loosely
from rules.voyage.house import HouseRules
from rules.voyage.terms import Category
from rules.voyage.trades import TradeState


class MarketVisit(models.Model):
    """The market phase of one voyage, under that voyage's settings."""

    campaign = models.ForeignKey(Campaign, models.PROTECT, related_name="+")
    fleet = models.ForeignKey(Fleet, models.PROTECT, related_name="+")
    settings = models.JSONField()
    bazaar_open = models.BooleanField()
    # The roll of the price die, and what it named.
    price_die = models.ForeignKey(Event, models.PROTECT, null=True, related_name="+")
    in_demand = TermField[Category | None](Category, null=True)
    is_open = models.BooleanField(default=True)
    opened_at = models.DateTimeField(default=timezone.now)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["fleet"], condition=models.Q(is_open=True), name="one_open_visit")
        ]
        indexes = [models.Index(fields=["campaign", "id"], name="visits_in_order")]

    @property
    def house_rules(self) -> HouseRules:
        return restore(HouseRules, self.settings)


class Lot(models.Model):
    """An item on sale in the World Bazaar. An item that is sold there again gets a new lot."""

    campaign = models.ForeignKey(Campaign, models.PROTECT, related_name="+")
    item = models.ForeignKey(Item, models.PROTECT, related_name="+")
    seller = models.ForeignKey(Fleet, models.PROTECT, related_name="+")
    listed = models.ForeignKey(Event, models.PROTECT, related_name="+")
    # Copied from the item, to sort and search without reading every item.
    price = models.PositiveIntegerField()
    search_text = models.TextField(blank=True)
    # The purchase or the void that took it off sale.
    taken = models.ForeignKey(Event, models.PROTECT, null=True, related_name="+")

    class Meta:
        constraints = [models.UniqueConstraint(fields=["item"], condition=models.Q(taken=None), name="one_open_lot")]
        indexes = [
            models.Index(fields=["campaign", "id"], condition=models.Q(taken=None), name="open_lots"),
            models.Index(fields=["campaign", "price", "id"], condition=models.Q(taken=None), name="open_lots_by_price"),
        ]


def search_text_of(item: Item) -> str:
    return fold_loosely(f"{item.name}\n{item.description}\n{item.found_place}")


class Trade(models.Model):
    campaign = models.ForeignKey(Campaign, models.PROTECT, related_name="+")
    proposer = models.ForeignKey(Fleet, models.PROTECT, related_name="+")
    partner = models.ForeignKey(Fleet, models.PROTECT, related_name="+")
    state = TermField(TradeState, default=TradeState.OFFERED)
    # The version of the latest terms.
    version = models.PositiveIntegerField(default=1)
    # What ended it: an answer, a Master's ruling or a game over.
    settled_by = models.ForeignKey(Event, models.PROTECT, null=True, related_name="+")

    class Meta:
        constraints = [
            models.CheckConstraint(condition=~models.Q(proposer=models.F("partner")), name="trade_of_two_fleets")
        ]

    def get_absolute_url(self) -> str:
        return reverse("trade", args=[self.pk])

    @property
    def fleets(self) -> tuple[Fleet, Fleet]:
        return self.proposer, self.partner

    @property
    def title(self) -> str:
        return f"{self.proposer.name} ⇄ {self.partner.name}"

    @property
    def topic(self) -> str:
        return f"trade:{self.pk}"

    def other_than(self, fleet: Fleet) -> Fleet:
        return self.partner if fleet.pk == self.proposer_id else self.proposer


class TradeTerms(models.Model):
    """One offer in a trade, as its author sees it. A counter-offer is a new row."""

    campaign = models.ForeignKey(Campaign, models.PROTECT, related_name="+")
    trade = models.ForeignKey(Trade, models.PROTECT, related_name="terms", db_index=False)
    version = models.PositiveIntegerField()
    author = models.ForeignKey(Fleet, models.PROTECT, related_name="+")
    give = models.ManyToManyField(Item, related_name="+")
    give_assets = models.PositiveIntegerField()
    ask = models.ManyToManyField(Item, related_name="+")
    ask_assets = models.PositiveIntegerField()
    offered = models.ForeignKey(Event, models.PROTECT, related_name="+")
    accepted = models.ForeignKey(Event, models.PROTECT, null=True, related_name="+")

    class Meta:
        constraints = [models.UniqueConstraint(fields=["trade", "version"], name="one_terms_per_version")]
