"""A fleet's flag: the one its player uploaded, or a signal flag that follows from its id."""

from dataclasses import dataclass
from typing import Any

from django import template

from campaign.models import Picture
from fleet.models import Fleet
from fleet.selectors.pictures import flags_in

register = template.Library()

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
# Paths on a field of 60 by 40.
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
    """The two tables' lengths share no factor, so 99 fleets in a row all differ."""
    return SignalFlag(*_COLOURS[(fleet_id - 1) % len(_COLOURS)], _CHARGES[fleet_id % len(_CHARGES)])


@register.simple_tag(takes_context=True)
def uploaded_flag(context: template.Context, fleet: Fleet) -> Picture | None:
    """One query serves every flag of a campaign on the page."""
    whole_page: dict[Any, Any] = context.render_context.dicts[0]
    key = f"flags:{fleet.campaign_id}"
    if key not in whole_page:
        whole_page[key] = flags_in(fleet.campaign_id)
    flags: dict[int, Picture] = whole_page[key]
    return flags.get(fleet.pk)
