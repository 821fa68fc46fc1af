"""Check formulas that a Master defines."""

from collections.abc import Iterable

from rules.i18n import gettext as _
from rules.refusal import Refusal
from rules.typed import checked_name
from rules.voyage.checks import Formula
from rules.voyage.terms import Stat

# The ruling screen lists them all, so there cannot be many.
MOST_FORMULAS = 30


def own_formula(name: str, stats: Iterable[Stat], *, combat_only: bool, one_unit: bool) -> Formula:
    chosen = set(stats)
    summed = tuple(stat for stat in Stat if stat in chosen)
    if not summed:
        raise Refusal("empty_formula", _("Choose at least one value to add up."))
    if one_unit and Stat.POWER not in summed:
        raise Refusal("one_unit_needs_power", _("Only a formula with power in it can count one unit's power."))
    return Formula(summed, name=checked_name(name), combat_only=combat_only, one_unit=one_unit)
