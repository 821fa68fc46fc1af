"""Importing a module declares its operations."""

from market.api import market, trades

__all__ = ["market", "trades"]
