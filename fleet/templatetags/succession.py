from django import template

from rules.voyage.succession import Estate, Settlement, names_of, value_of
from rules.voyage.terms import Stat

register = template.Library()
register.filter("names_of", names_of)
register.filter("value_of", value_of)


@register.filter
def changes_to(estate: Estate, settlement: Settlement) -> list[tuple[Stat, int, int]]:
    """Each base value, before and after."""
    return [(stat, before, settlement.base_values[stat]) for stat, before in estate.base_values.items()]
