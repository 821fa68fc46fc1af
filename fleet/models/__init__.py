from fleet.models import formulas, guests, pictures, succession, uploads  # noqa: F401
from fleet.models.fleets import Fleet, Leader
from fleet.models.formations import Formation, FormationSlot, SavedFormation
from fleet.models.items import CatalogEntry, Item, Origin, Whereabouts
from fleet.models.ledger import BALANCES, Account, LedgerEntry

__all__ = [
    "BALANCES",
    "Account",
    "CatalogEntry",
    "Fleet",
    "Formation",
    "FormationSlot",
    "Item",
    "Leader",
    "LedgerEntry",
    "Origin",
    "SavedFormation",
    "Whereabouts",
]
