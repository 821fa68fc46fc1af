"""Every move, in the order that a page offers them."""

from rules.contest.checks import carry_on
from rules.contest.moves import calling, overruling, playing, ruling
from rules.table.building import followed_by

RULES = [followed_by(carry_on, rule) for rule in [*playing.RULES, *ruling.RULES, *calling.RULES, *overruling.RULES]]
