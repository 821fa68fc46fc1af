"""Market visits, the price die, the World Bazaar, the shop, repairs and trades."""
