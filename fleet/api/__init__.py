"""Importing a module declares its operations."""

from fleet.api import catalog, corrections, fleets, formations, formulas, founding, guests, ledgers, succession

__all__ = ["catalog", "corrections", "fleets", "formations", "formulas", "founding", "guests", "ledgers", "succession"]
