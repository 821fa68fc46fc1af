"""Tags and filters that every template has."""

from collections.abc import Callable, Sequence
from datetime import datetime, timedelta
from fractions import Fraction
from typing import Any

from django import forms, template
from django.conf import settings
from django.db.models import Func, IntegerField, QuerySet, Subquery, Value
from django.http import HttpRequest
from django.middleware.csrf import get_token
from django.utils import timezone
from django.utils.functional import SimpleLazyObject
from django.utils.html import format_html, format_html_join
from django.utils.safestring import SafeString
from django.utils.timesince import timesince
from django.utils.translation import gettext as _

from campaign.inbox import advise, inbox_rows, waiting_on_me, without_a_master
from campaign.kinds import WAITS
from campaign.members import members_ever, view_as
from campaign.models import Member, User
from campaign.outages import was_disk_just_full
from campaign.writing import new_key
from rules.i18n import counted
from rules.voyage.odds import percent_of
from web.held_files import HELD, hold_upload
from web.pages import places_of, viewing_as_key
from web.unsent_forms import unsent_in, writer_of

# Each gives the unread news of one person's memberships that the inbox's badge counts. Later apps add theirs.
BADGED_NEWS: list[Callable[[Sequence[Member]], QuerySet[Any, Any]]] = []


def site(request: HttpRequest) -> dict[str, Any]:
    """What the frame of every page needs."""
    return {
        "frame": SimpleLazyObject(lambda: _badges(request)),
        "viewing_as": SimpleLazyObject(lambda: _viewing_as(request)),
        "demo": settings.DEMO,
        "viewer": getattr(request, "viewer", None),
    }


def _badges(request: HttpRequest) -> dict[str, Any]:
    members = places_of(request)
    owed, news, to_rule_on, no_master = _counts(members) if members else (0, 0, 0, 0)
    return {
        "is_master": any(member.is_master for member in members),
        "inbox": owed + news,
        "to_rule_on": to_rule_on,
        "no_master": no_master,
        "disk_full": was_disk_just_full(),
    }


def _counts(members: Sequence[Member]) -> tuple[int, ...]:
    """In one query: a person's moves and unread news, what is on their desk, and what waits for want of a Master."""

    def number_of(rows: QuerySet[Any, Any]) -> Subquery:
        return Subquery(rows.order_by().values(count=Func("pk", function="COUNT", output_field=IntegerField())))

    news = sum((number_of(unread(members)) for unread in BADGED_NEWS), Value(0))
    as_master: list[Any] = [Value(0), Value(0)]
    if any(member.is_master for member in members):
        as_master = [number_of(waiting_on_me(members)), number_of(without_a_master(members))]
    row = Member.objects.filter(pk=members[0].pk).values_list(number_of(inbox_rows(members)), news, *as_master)
    return tuple(row.get())


def _viewing_as(request: HttpRequest) -> list[Member]:
    """Everyone whom the person is viewing as, in any campaign."""
    chosen = {master: request.session.get(viewing_as_key(master.campaign_id)) for master in places_of(request)}
    return [
        view_as(master, player)
        for master, player_id in chosen.items()
        if player_id and master.is_master
        for player in members_ever(master).filter(pk=player_id).select_related("campaign")
    ]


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
    """What every write carries: a CSRF token, an idempotency key, room for a random value, and who writes it."""
    fields = [("csrfmiddlewaretoken", get_token(context.request)), ("key", new_key()), ("nonce", "")]
    if context.request.user.is_authenticated:
        fields.append(("writer", writer_of(context.request.user)))
    return format_html_join("", '<input type="hidden" name="{}" value="{}">', fields)


@register.simple_tag(takes_context=True)
def held_upload(context: template.RequestContext, field: forms.BoundField) -> dict[str, str] | None:
    """Hold the sound file that was sent in this field, and return the tick with which the page sends it again."""
    user = context.request.user
    if not field.form.is_bound or not field.data or field.errors or not isinstance(user, User):
        return None
    digest = hold_upload(user, field.data)
    return {"name": HELD + field.html_name, "value": digest, "file": field.data.name}


@register.simple_tag(takes_context=True)
def unsent_texts(context: template.RequestContext) -> list[str]:
    """What was typed in the form that this sign-in interrupted."""
    unsent = unsent_in(context.request)
    return unsent.texts if unsent else []


@register.inclusion_tag("parts/no_master.html", takes_context=True)
def no_master_notice(context: template.RequestContext) -> dict[str, Any]:
    """On the desk and where moves are made: what waits because no Master may rule on it, and how to cure that."""
    match, viewer = context.request.resolver_match, context.get("viewer")
    if match is None or match.url_name not in {"desk", *(kind.route for kind in WAITS.values())}:
        return {}
    members = [viewer] if viewer else places_of(context.request)
    rows = list(without_a_master(members))
    if match.url_name != "desk":
        # A ruling on another fleet is not the place for it.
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
    return _("waiting %(age)s") % {"age": timesince(since, depth=1)}


@register.simple_tag
def dice(rolled: Sequence[Sequence[int]]) -> SafeString:
    """Each [sides, face] as a picture: pips on a six-sided die, a number on any other."""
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
    chance = chance if isinstance(chance, Fraction) else Fraction(*chance)
    return {"chance": chance, "percent": percent_of(chance)}
