"""The catalogue, fleets, items, the ledger and formations."""
