"""Tags and filters that every template has."""

from collections.abc import Sequence
from datetime import datetime, timedelta
from fractions import Fraction
from functools import cache
from typing import Any

from django import forms, template
from django.middleware.csrf import get_token
from django.utils import timezone
from django.utils.html import format_html, format_html_join
from django.utils.safestring import SafeString
from django.utils.translation import gettext as _

from campaign.inbox import advise, without_a_master
from campaign.kinds import WAITS
from campaign.models import User
from campaign.writing import new_key
from rules.i18n import counted
from rules.voyage.odds import percent_of
from web.held_files import HELD, hold_upload
from web.legends import LEGENDS
from web.pages import memberships_of
from web.unsent_forms import unsent_in, writer_of

register = template.Library()
register.filter("counted", counted)

_CORNERS, _DIAGONAL = [(12, 12), (28, 28), (12, 28), (28, 12)], [(12, 28), (28, 12)]
_PIPS = {
    1: [(20, 20)],
    2: _DIAGONAL,
    3: [*_DIAGONAL, (20, 20)],
    4: _CORNERS,
    5: [*_CORNERS, (20, 20)],
    6: [*_CORNERS, (12, 20), (28, 20)],
}


@register.simple_tag(takes_context=True)
def write_fields(context: template.RequestContext) -> SafeString:
    """Draw the hidden fields of every write: the CSRF token, an idempotency key, the dice's nonce and the writer."""
    fields = [("csrfmiddlewaretoken", get_token(context.request)), ("key", new_key()), ("nonce", "")]
    if context.request.user.is_authenticated:
        fields.append(("writer", writer_of(context.request.user)))
    return format_html_join("", '<input type="hidden" name="{}" value="{}">', fields)


@register.simple_tag(takes_context=True)
def held_upload(context: template.RequestContext, field: forms.BoundField) -> dict[str, str] | None:
    """Hold the valid file that was sent in this field, and return the checkbox with which the page sends it again."""
    user = context.request.user
    if not field.form.is_bound or not field.data or field.errors or not isinstance(user, User):
        return None
    digest = hold_upload(user, field.data)
    return {"name": HELD + field.html_name, "value": digest, "file": field.data.name}


@register.simple_tag(takes_context=True)
def unsent_texts(context: template.RequestContext) -> list[str]:
    """Return what was typed in the form that this sign-in interrupted."""
    unsent = unsent_in(context.request)
    return unsent.texts if unsent else []


@register.inclusion_tag("parts/no_master.html", takes_context=True)
def no_master_notice(context: template.RequestContext) -> dict[str, Any]:
    """On the desk and the pages of moves, show what waits because no Master may rule on it, and what to do."""
    match, viewer = context.request.resolver_match, context.get("viewer")
    if match is None or match.url_name not in {"desk", *(kind.route for kind in WAITS.values())}:
        return {}
    members = [viewer] if viewer else memberships_of(context.request)
    rows = list(without_a_master(members))
    if match.url_name != "desk":
        # Show only the rows that concern this page or its fleet.
        fleet = context.get("fleet") or getattr(context.get("voyage"), "fleet", None)
        rows = [
            row
            for row in rows
            if row.get_absolute_url().partition("#")[0] == context.request.path
            or (fleet and fleet.pk in (row.fleet_id, row.other_fleet_id))
        ]
    oldest = {row.campaign_id: row for row in reversed(advise(members, rows))}
    return {"rows": list(oldest.values())}


@register.filter
def waited(since: datetime) -> str:
    if timezone.now() - since < timedelta(minutes=1):
        return _("just now")
    return _("waiting %(age)s") % {"age": largest_unit(since, timezone.now())}


def largest_unit(start: datetime, end: datetime) -> str:
    """Say how long it is from `start` to `end` in one unit: "4 days", where `timesince` says "4 days, 6 hours"."""
    said = _time_since().render(template.Context({"start": start, "end": end}))
    return said.partition(_(", "))[0]


@cache
def _time_since() -> template.Template:
    return template.Template("{{ start|timesince:end }}")


@register.simple_tag
def dice(rolled: Sequence[Sequence[int]]) -> SafeString:
    """Draw each [sides, face] as a picture: pips on a six-sided die, and a number on any other."""
    return format_html('<span class="dice">{}</span>', format_html_join("", "{}", ([_die(*die)] for die in rolled)))


def _die(sides: int, face: int) -> SafeString:
    if sides == 6:
        pips = [(x, y, 6 if face == 1 else 3.3) for x, y in _PIPS[face]]
        shape = format_html(
            '<rect x="2" y="2" width="36" height="36" rx="7"/>{}',
            format_html_join("", '<circle cx="{}" cy="{}" r="{}"/>', pips),
        )
    else:
        size = {1: 19, 2: 17, 3: 13}.get(len(str(face)), 10)
        shape = format_html(
            '<path d="M20 1.5 36.5 11v18L20 38.5 3.5 29V11z"/><text x="20" y="20" font-size="{}">{}</text>',
            size,
            face,
        )
    label = _("D%(sides)s showing %(face)s") % {"sides": sides, "face": face}
    return format_html(
        '<svg class="die{}" viewBox="0 0 40 40" role="img" aria-label="{}">{}</svg>', " one" * (face == 1), label, shape
    )


@register.inclusion_tag("parts/odds.html")
def odds(chance: Fraction | Sequence[int]) -> dict[str, Any]:
    chance = _fraction(chance)
    return {"chance": chance, "percent": percent_of(chance)}


def _fraction(chance: Fraction | Sequence[int]) -> Fraction:
    return chance if isinstance(chance, Fraction) else Fraction(*chance)


@register.simple_tag
def die_needed(sides: int | None, chance: Fraction | Sequence[int]) -> str:
    """Say which die a target takes, and the lowest face that succeeds."""
    if not sides:
        return _("No die")
    die, winning_faces = _("%(sides)s-sided die") % {"sides": sides}, int(_fraction(chance) * sides)
    faces = _("%(bound)s or more") % {"bound": sides + 1 - winning_faces} if winning_faces else _("cannot reach")
    return format_html("{} <b>{}</b>", die, faces)


@register.simple_tag
def price(amount: int) -> SafeString:
    """Draw a price with its coin. A screen reader hears a word in place of the coin."""
    return format_html('<span class="unseen">{} </span><span class="price">{}</span>', _("Price"), amount)


@register.inclusion_tag("parts/legend.html")
def legend(topic: str) -> dict[str, Any]:
    """Draw one of `LEGENDS`, folded. A side game may have none."""
    return {"legend": LEGENDS.get(topic)}
