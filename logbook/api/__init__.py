"""Importing a module declares its operations."""

from logbook.api import (
    damage,
    entries,
    handover,
    homecoming,
    offers,
    overruling,
    rulings,
    saved_offers,
    scenes,
    sheets,
    stage,
    voyages,
)

__all__ = [
    "damage",
    "entries",
    "handover",
    "homecoming",
    "offers",
    "overruling",
    "rulings",
    "saved_offers",
    "scenes",
    "sheets",
    "stage",
    "voyages",
]
