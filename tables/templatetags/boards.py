"""Counters and gauges for the games' boards."""

from django import template
from django.utils.html import format_html, format_html_join
from django.utils.safestring import SafeString

register = template.Library()

_TRACK_CELLS, _CELLS_BEHIND = 8, 3


@register.simple_tag
def pips(value: int, most: int, tone: str = "") -> SafeString:
    """A row of `most` counters, of which `value` are filled."""
    counters = format_html_join("", '<i class="{}"></i>', (["on" * (each < value)] for each in range(most)))
    return format_html('<span class="pips {}" role="img" aria-label="{}/{}">{}</span>', tone, value, most, counters)


@register.simple_tag
def level_bar(value: int, most: int) -> SafeString:
    """It only repeats a number that is written beside it."""
    return format_html(
        '<svg class="level-bar{}" viewBox="0 0 {} 1" preserveAspectRatio="none" aria-hidden="true">'
        '<rect width="{}" height="1"/></svg>',
        " low" * (value * 3 <= most),
        most,
        min(max(value, 0), most),
    )


@register.filter
def slots_left(taken: list[object], most: int) -> range:
    return range(most - len(taken))


@register.filter
def cells_around(position: int) -> range:
    first = max(position - _CELLS_BEHIND, 0)
    return range(first, first + _TRACK_CELLS)


@register.filter
def pictured(die: dict[str, int]) -> list[tuple[int, int]]:
    """One die of a view, as the `dice` tag takes it."""
    return [(die["sides"], die["face"])]
