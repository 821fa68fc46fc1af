from datetime import timedelta
from typing import Any

from django import template
from django.utils import timezone
from django.utils.translation import gettext as _

from overview.navigation import navigation_at
from rules.dice.fair import Tally
from web.templatetags.pages import largest_unit

register = template.Library()

# In the units of the chart's viewBox: its width, the line that the bars stand on, and their greatest height.
WIDTH, FLOOR, TALLEST = 300, 112, 96


@register.inclusion_tag("parts/campaign_nav.html", takes_context=True)
def campaign_nav(context: template.RequestContext) -> dict[str, Any]:
    request = context.get("request")
    return navigation_at(request, context.get("viewer"), context.get("fleet")) if request else {}


@register.filter
def span(length: timedelta) -> str:
    now = timezone.now()
    return _("under a minute") if length < timedelta(minutes=1) else largest_unit(now - length, now)


@register.filter
def columns(tally: Tally) -> list[dict[str, float | str]]:
    scale = TALLEST / max(max(bar.count, bar.expected + bar.spread) for bar in tally.bars)
    width = WIDTH / len(tally.bars)
    drawn: list[dict[str, float | str]] = []
    for index, bar in enumerate(tally.bars):
        high, low = bar.expected + bar.spread, max(bar.expected - bar.spread, 0)
        lengths = {
            "left": index * width,
            "middle": (index + 0.5) * width,
            "width": width,
            "bar_left": (index + 0.25) * width,
            "bar_width": width / 2,
            "top": FLOOR - bar.count * scale,
            "height": bar.count * scale,
            "expected": FLOOR - bar.expected * scale,
            "high": FLOOR - high * scale,
            "band": (high - low) * scale,
        }
        drawn.append({"label": bar.label, "count": bar.count, **{name: round(n, 1) for name, n in lengths.items()}})
    return drawn
