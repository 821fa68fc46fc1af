from market.selectors.bazaar import open_lots
from market.selectors.visits import house_rules_for, open_visit, quote, repair_quotes, sale_quotes

__all__ = ["house_rules_for", "open_lots", "open_visit", "quote", "repair_quotes", "sale_quotes"]
