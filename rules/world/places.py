"""Places: their danger, the targets that follow from it, and which of them a roll of the place table leads to."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from typing import TypeVar

from rules import Refusal
from rules.i18n import gettext as _
from rules.typed import checked_amount
from rules.voyage.checks import Formula
from rules.voyage.house import HouseRules
from rules.voyage.odds import HIGHEST_TARGET
from rules.voyage.terms import PLACES, Stat

T = TypeVar("T")
DANGERS = range(1, 6)
DANGER_OF_ROW = {0: 3, 1: 5, 2: 4, 3: 3, 4: 2, 5: 2, 6: 1, 7: 1, 8: 1, 9: 2, 10: 3, 11: 3, 12: 4, 13: 5}
# The chart's squares, from A1 in the north-west to E6 in the south-east.
COLUMNS, LINES = "ABCDE", range(1, 7)
_SQUARE = re.compile(f"[{COLUMNS}][{LINES[0]}-{LINES[-1]}]")
# The three tiers of a suggested offer, in % of the lowest.
_TIER_PERCENT = (100, 140, 180)
# Targets 1 and 2 have a one-sided die, which always fails.
_LOWEST_FAIR_TARGET = 3


@dataclass(frozen=True)
class Place:
    # Its row of the place table.
    row: int
    danger: int
    # Its square of the chart. If it is empty, the place is drawn near the others of its row.
    spot: str = ""
    # A roll of its row may lead to it, even while it is hidden.
    by_dice: bool = True
    # The faction that holds it while no fleet does.
    faction_id: int | None = None


def checked_place(place: Place) -> Place:
    checked_amount(place.row, most=max(PLACES))
    checked_danger(place.danger)
    if place.spot and not _SQUARE.fullmatch(place.spot):
        raise Refusal("bad_spot", _("A square of the chart is from A1 to E6."))
    return place


def checked_danger(danger: int) -> int:
    if danger not in DANGERS:
        raise Refusal("bad_danger", _("Danger is a number from 1 to 5."))
    return danger


def rising_targets(lowest: int, percentages: Sequence[int]) -> list[int]:
    """Return a target for each percentage of `lowest`. Each is higher than the last, and all are legal."""
    targets: list[int] = []
    for place, percent in enumerate(percentages):
        least = targets[-1] + 1 if targets else _LOWEST_FAIR_TARGET
        most = HIGHEST_TARGET - (len(percentages) - place - 1)
        targets.append(min(max((lowest * percent + 50) // 100, least), most))
    return targets


def targets_at(danger: int, formula: Formula, house: HouseRules) -> list[int]:
    """Return the three targets of a check at this danger. They are doubled for a check that counts power."""
    lowest = house.ladder[danger - 1]
    return rising_targets(2 * lowest if Stat.POWER in formula.stats else lowest, _TIER_PERCENT)


def place_met(hidden: Sequence[T], known: Sequence[T], earlier_voyages: int) -> T | None:
    """Return the place that a row leads to, or None for one without a name.

    A hidden place is found first. After that, the row's known places and a nameless one take turns. No die is rolled
    for this, because its number of sides would tell how many places are hidden.
    """
    turns: list[T | None] = [None, *known]
    return hidden[0] if hidden else turns[earlier_voyages % len(turns)]
