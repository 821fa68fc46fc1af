"""Playing cards, counters and gauges, for the games' boards."""

from collections.abc import Iterable

from django import template
from django.utils.html import format_html, format_html_join
from django.utils.safestring import SafeString
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from rules.cards import Card
from tables.progress import news_with_sentences

register = template.Library()
register.filter("with_sentences", news_with_sentences)

_NAMES = {
    "♠": gettext_noop("%(rank)s of spades"),
    "♥": gettext_noop("%(rank)s of hearts"),
    "♦": gettext_noop("%(rank)s of diamonds"),
    "♣": gettext_noop("%(rank)s of clubs"),
}
# Without it, a phone draws a suit as an emoji.
_AS_TEXT = "\ufe0e"
_TRACK_CELLS, _CELLS_BEHIND = 8, 3

_MOST_BACKS = 12


@register.simple_tag
def card(name: str | None, size: str = "") -> SafeString:
    """Draw a card: `{% card "♠K" %}`, or `{% card "♠K" "small" %}`. With no name it lies face down."""
    drawn = '<span class="playing-card {} {}" role="img" aria-label="{}" translate="no">{}</span>'
    if not name:
        return format_html(drawn, "back", size, _("A face-down card"), "")
    suit, rank = Card(name).suit, Card(name).rank
    if suit is None:
        return format_html(drawn, "joker", size, _("Joker"), format_html("<b>{}</b><i>★</i>", name))
    face = format_html("<b>{}</b><i>{}</i>", rank, suit + _AS_TEXT)
    return format_html(drawn, "red" if suit in "♥♦" else "black", size, _(_NAMES[suit]) % {"rank": rank}, face)


@register.simple_tag
def cards(names: Iterable[str | None] | None, size: str = "") -> SafeString:
    drawn = format_html_join("", "{}", ([card(name, size)] for name in names or ()))
    return format_html('<span class="playing-cards">{}</span>', drawn)


@register.simple_tag
def card_backs(count: int, size: str = "small") -> SafeString:
    """Draw someone else's hand, or a pile, as a fan of card backs with their number."""
    backs = format_html_join("", '<span class="playing-card back {}"></span>', [[size]] * min(count, _MOST_BACKS))
    label = _("Face-down cards: %(count)s") % {"count": count}
    return format_html('<span class="card-backs" role="img" aria-label="{}">{}<b>{}</b></span>', label, backs, count)


@register.simple_tag
def pips(value: int, most: int, tone: str = "") -> SafeString:
    """Draw a row of `most` counters, of which `value` are filled."""
    counters = format_html_join("", '<i class="{}"></i>', (["on" * (each < value)] for each in range(most)))
    return format_html('<span class="pips {}" role="img" aria-label="{}/{}">{}</span>', tone, value, most, counters)


@register.simple_tag
def level_bar(value: int, most: int) -> SafeString:
    """Draw a bar. Screen readers skip it, because it only repeats a number that is written beside it."""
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
    """Convert one die of a view to the form that the `dice` tag takes."""
    return [(die["sides"], die["face"])]
