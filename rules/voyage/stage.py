"""Where and when a voyage plays."""

from dataclasses import dataclass

from rules.i18n import gettext as _
from rules.refusal import Refusal
from rules.voyage.house import HouseRules
from rules.voyage.items import ItemSpec
from rules.voyage.terms import PLACES, TIMES, Kind, MainAction

STAGE_DICE = "2D6"
MASTERS_CHOICE = 0
CHOOSABLE_ROWS = range(2, 13)


@dataclass(frozen=True)
class StagePlan:
    """The rows of the place and time tables that were chosen. A row that is None is left to the dice."""

    place: int | None = None
    time: int | None = None
    shift: int = 0


def require_deal(main_action: MainAction, text: str) -> None:
    if main_action is MainAction.TRADE and not text.strip():
        raise Refusal("deal_needed", _("In a trade, the player states the deal. Write what you propose."))


def require_chart(item: ItemSpec) -> None:
    if item.kind is not Kind.CHART:
        raise Refusal("not_a_chart", _("%(item)s is not a chart."), item=item.name)


def choosable_rows(house: HouseRules) -> range:
    """Return the rows that a player may choose. They are the same for places and for times."""
    return CHOOSABLE_ROWS if house.choose_stage else range(0)


def plan_stage(place: int | None, time: int | None, chart: ItemSpec | None, house: HouseRules) -> StagePlan:
    chosen = [row for row in (place, time) if row is not None]
    if chosen and not house.choose_stage:
        raise Refusal("stage_must_be_rolled", _("In this campaign the place and time are always rolled."))
    if any(row not in CHOOSABLE_ROWS for row in chosen):
        raise Refusal("no_such_row", _("A player chooses among rows 2 to 12."))
    if chart is None:
        return StagePlan(place, time)
    require_chart(chart)
    if place is not None:
        raise Refusal(
            "chart_with_choice", _("A chart decides the place. Leave the place to the dice, or use no chart.")
        )
    return StagePlan(chart.chart_place, time, chart.chart_shift)


def require_free_to_return(plan: StagePlan, house: HouseRules) -> None:
    """Refuse to sail back to a known place, unless that can be the player's choice of place."""
    if not house.choose_stage:
        raise Refusal("stage_must_be_rolled", _("In this campaign the place and time are always rolled."))
    if plan.place is not None or plan.shift:
        raise Refusal("two_places", _("To sail back to a place, choose no row and use no chart."))


def shifted_place(total: int, shift: int) -> int:
    return min(max(total + shift, min(PLACES)), max(PLACES))


def check_masters_stage(place: int, time: int, place_name: str) -> None:
    if place not in PLACES or time not in TIMES:
        raise Refusal("no_such_row", _("Places are rows 0 to 13, and times rows 2 to 12."))
    if place == MASTERS_CHOICE and not place_name:
        raise Refusal("place_needs_name", _("Choose a place from the table, or give this one a name."))
