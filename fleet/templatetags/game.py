"""Labels for the terms and values that events store."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from django import template

from fleet.models import Item
from fleet.selectors.formations import loads_of
from fleet.selectors.rulings import is_ruling
from fleet.selectors.sheet_changes import stored_sheets
from fleet.selectors.stops import recorded_stops
from rules.i18n import Term
from rules.stored import restore
from rules.voyage import declarations, flow, places, terms
from rules.voyage.checks import FORMULAS, Formula
from rules.voyage.formation import Slot, room_for
from rules.wording import with_load

register = template.Library()
register.filter("is_ruling", is_ruling)
register.filter("recorded_stops", recorded_stops)
register.filter("stored_sheets", stored_sheets)
register.filter("loads", loads_of)
register.filter("with_load", with_load)
register.filter("place", places.place_label)
register.filter("time_of_day", places.time_label)

_TERMS: dict[str, type[Term]] = {
    "action": terms.ActionKind,
    "category": terms.Category,
    "ending": flow.Ending,
    "fate": declarations.Fate,
    "game_over": flow.GameOver,
    "kind": terms.Kind,
    "main_action": terms.MainAction,
    "stat": terms.Stat,
}


@register.filter
def term(value: str, vocabulary: str) -> Term:
    return _TERMS[vocabulary](value)


@register.filter
def label(value: str, vocabulary: str) -> str:
    return term(value, vocabulary).label


@register.filter
def short(value: str, vocabulary: str) -> str:
    return term(value, vocabulary).short


@register.filter
def check_name(stored: dict[str, Any]) -> str:
    return restore(Formula, stored).label


@register.filter
def by_kind(things: Iterable[Any]) -> list[tuple[terms.Kind, list[Any]]]:
    """Things that have a `kind`, grouped in the book's order."""
    things = list(things)
    groups = [(kind, [thing for thing in things if thing.kind is kind]) for kind in terms.Kind]
    return [(kind, group) for kind, group in groups if group]


@register.filter
def checks_using(stat: str) -> list[terms.Check]:
    return [check for check, formula in FORMULAS.items() if stat in formula.stats]


@register.filter
def described(item: Item, loads: Mapping[int, list[str]] | None) -> str:
    """The item's label and what it carries. `loads` is `fleet|loads`."""
    return with_load(item.label, loads.get(item.pk, ()) if loads else ())


@register.filter
def room_in(unit: Slot, slots: Sequence[Slot]) -> list[tuple[terms.Kind, int, int]]:
    """For equipment and for riders: how many the unit carries, and how many it could."""
    carried = [slot.spec.kind for slot in slots if slot.parent_id == unit.item_id]
    rooms = [(kind, room_for(kind, unit.spec)) for kind in (terms.Kind.EQUIPMENT, terms.Kind.INDIVIDUAL)]
    return [(kind, carried.count(kind), room) for kind, room in rooms if room]
