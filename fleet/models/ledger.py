from django.db import models
from django.utils.translation import gettext_noop

from campaign.models import Campaign, Event, TermField
from fleet.models.fleets import Fleet
from fleet.models.items import Item, Whereabouts
from rules.i18n import Term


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
    """Never changed, never deleted: a correction is a new entry."""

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
