"""Market visits, the price die, the World Bazaar, the shop, repairs and trades."""

from campaign import moved  # noqa: F401 - it keeps old import paths working
