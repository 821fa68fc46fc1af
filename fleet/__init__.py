"""The catalogue, fleets, items, the ledger and formations."""

from campaign import moved  # noqa: F401 - it keeps old import paths working
