"""Template filters for the game's terms, items, formations and flags."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, cast

from django import template

from campaign.models import Picture
from fleet.corrections import recorded_stops
from fleet.fleets import flags_in
from fleet.formations import loads_of
from fleet.models import Fleet, Item
from fleet.rulings import is_ruling
from fleet.sheet_changes import stored_sheets
from rules.i18n import Term, with_load
from rules.stored import restore
from rules.voyage import declarations, flow, terms
from rules.voyage.checks import FORMULAS, Formula
from rules.voyage.formation import Slot, room_for
from rules.voyage.succession import Estate, Settlement, names_of, value_of
from rules.voyage.terms import Stat
from rules.world.battles import Condition

register = template.Library()
register.filter("is_ruling", is_ruling)
register.filter("recorded_stops", recorded_stops)
register.filter("stored_sheets", stored_sheets)
register.filter("loads", loads_of)
register.filter("with_load", with_load)
register.filter("names_of", names_of)
register.filter("value_of", value_of)
register.filter("place", terms.place_label)
register.filter("time_of_day", terms.time_label)

_TERMS: dict[str, type[Term]] = {
    "action": terms.ActionKind,
    "category": terms.Category,
    "condition": Condition,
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
    """Group things by their `kind`, in the book's order."""
    things = list(things)
    groups = [(kind, [thing for thing in things if thing.kind is kind]) for kind in terms.Kind]
    return [(kind, group) for kind, group in groups if group]


@register.filter
def checks_using(stat: str) -> list[terms.Check]:
    return [check for check, formula in FORMULAS.items() if stat in formula.stats]


@register.filter
def described(item: Item, loads: Mapping[int, list[str]] | None) -> str:
    """Return the item's label and what it carries. `loads` is `fleet|loads`."""
    return with_load(item.label, loads.get(item.pk, ()) if loads else ())


@register.filter
def nested(slots: Sequence[Slot | dict[str, Any]]) -> list[tuple[Any, list[tuple[Any, list[Any]]]]]:
    """Pair each unit with what is on it, and each of those with its own equipment. Slots may be an event's data."""
    carried: dict[int | None, list[tuple[Any, int]]] = defaultdict(list)
    for slot in slots:
        values = slot if isinstance(slot, dict) else vars(slot)
        carried[values.get("parent_id")].append((slot, values["item_id"]))
    return [
        (unit, [(part, [gear for gear, _id in carried[part_id]]) for part, part_id in carried[unit_id]])
        for unit, unit_id in carried[None]
    ]


@register.filter
def room_in(unit: Slot, parts: Sequence[tuple[Slot, list[Slot]]]) -> list[tuple[terms.Kind, int, int]]:
    """Return how much equipment and how many riders the unit carries, and how many it could. See `nested`."""
    carried = [part.spec.kind for part, _gear in parts]
    rooms = [(kind, room_for(kind, unit.spec)) for kind in (terms.Kind.EQUIPMENT, terms.Kind.INDIVIDUAL)]
    return [(kind, carried.count(kind), room) for kind, room in rooms if room]


@register.filter
def changes_to(estate: Estate, settlement: Settlement) -> list[tuple[Stat, int, int]]:
    """Return each base value, before and after a succession."""
    return [(stat, before, settlement.base_values[stat]) for stat, before in estate.base_values.items()]


_RED, _BLUE, _NAVY, _GREEN, _GOLD, _WHITE = "#b93a26", "#1f6a94", "#1b3049", "#2c6e4b", "#e9bb45", "#fbf6e9"
# As in heraldry, a light colour always lies on a dark one or the reverse.
_COLOURS = (
    (_NAVY, _GOLD),
    (_WHITE, _RED),
    (_BLUE, _WHITE),
    (_GOLD, _GREEN),
    (_RED, _GOLD),
    (_WHITE, _NAVY),
    (_GREEN, _WHITE),
    (_GOLD, _BLUE),
    (_RED, _WHITE),
)
# The designs, as SVG paths on a field of 60 by 40.
_CHARGES = (
    "M0 0h7l23 15.5L53 0h7v4.5L37 20l23 15.5V40h-7L30 24.5 7 40H0v-4.5L23 20 0 4.5z",
    "M30 4l3 11 7-5-5 7 11 3-11 3 5 7-7-5-3 11-3-11-7 5 5-7-11-3 11-3-5-7 7 5z",
    "M0 13q7.5-7 15 0t15 0 15 0 15 0v6q-7.5 7-15 0t-15 0-15 0-15 0z"
    "M0 25q7.5-7 15 0t15 0 15 0 15 0v6q-7.5 7-15 0t-15 0-15 0-15 0z",
    "M16 0h9v15.5h35v9H25V40h-9V24.5H0v-9h16z",
    "M30 2l27 18-27 18L3 20zM30 13a7 7 0 0 0 0 14 7 7 0 0 0 0-14z",
    "M0 0h30v20H0zM30 20h30v20H30z",
    "M0 0h13l26 20-26 20H0l26-20zM24 0h7l26 20-26 20h-7l26-20z",
    "M34 7a13.5 13.5 0 1 0 0 26 14.5 14.5 0 0 1 0-26zM39 14l2 4 4 2-4 2-2 4-2-4-4-2 4-2z",
    "M0 0h60v40H0zM8 7v26h44V7zM20 14h20v12H20z",
    "M0 40V30L45 0h15v10L15 40z",
    "M0 0l20 5L0 10l20 5L0 20l20 5L0 30l20 5L0 40h60V0zM41 12a8 8 0 0 0 0 16 8 8 0 0 0 0-16z",
)


@dataclass(frozen=True)
class SignalFlag:
    field: str
    ink: str
    charge: str


@register.filter
def signal_flag(fleet_id: int) -> SignalFlag:
    """Return the flag of a fleet that has uploaded none. There are 9 pairs of colours and 11 designs, so 99 differ."""
    return SignalFlag(*_COLOURS[(fleet_id - 1) % len(_COLOURS)], _CHARGES[fleet_id % len(_CHARGES)])


@register.simple_tag(takes_context=True)
def uploaded_flag(context: template.Context, fleet: Fleet) -> Picture | None:
    """Return the fleet's uploaded flag. A campaign's flags are read with one query for the whole page."""
    flags = cast(dict[int, dict[int, Picture]], context.get("flags_by_campaign", {}))
    if fleet.campaign_id not in flags:
        flags[fleet.campaign_id] = flags_in(fleet.campaign_id)
    return flags[fleet.campaign_id].get(fleet.pk)
