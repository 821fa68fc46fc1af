"""The API's event feed, and the events of joining, moving and restoring a campaign.

The feed lists events in the order in which the viewer came to see them, so that a cursor skips none. A secret comes
into view when it is revealed, or when the viewer becomes a Master who may read it. Its position is then at the event
which did that.

After a restore, event numbers are used again. So a position also holds the campaign's `restore_mark`, and a cursor from
before a restore goes on from the event that announces the restore.
"""

from functools import partial
from typing import Any

from django.db.models import (
    BigIntegerField,
    Case,
    Exists,
    Expression,
    ExpressionWrapper,
    F,
    OuterRef,
    Q,
    QuerySet,
    Value,
    When,
)
from django.db.models.functions import Coalesce, Greatest, Least
from django.utils.translation import gettext_noop

from administration.house_rules import HOUSE_RULES_CHANGED
from administration.members import MADE_MASTER, MADE_OWNER
from campaign.kinds import EventKind, Undo
from campaign.models import Audience, Campaign, Event, Member
from campaign.visibility import events
from web.api.fields import EventSerializer
from web.api.operations import listing, read, subject
from web.api.paging import Pager

JOINED = EventKind("member.joined", gettext_noop("A new member joined."), undo=Undo.NOT_NEEDED)
RETURNED = EventKind("member.returned", gettext_noop("%(member)s came back to the campaign."), undo=Undo.NOT_NEEDED)

EXPORTED = EventKind(
    "campaign.exported", gettext_noop("The campaign was exported, so every seed was replaced."), undo=Undo.NOT_NEEDED
)
IMPORTED = EventKind(
    "campaign.imported",
    gettext_noop("The campaign moved to this site, so every seed was replaced."),
    undo=Undo.NOT_NEEDED,
)
RESTORED = EventKind(
    "campaign.restored",
    gettext_noop("The site was restored from a backup, so every seed was replaced."),
    undo=Undo.NOT_NEEDED,
)

# A position is the event number at which an event came into view, times this, plus its own number.
_SPAN = 2**31
_NEVER = Value(_SPAN - 1)
# The restore mark, times this, is added to every position.
_MARK_FACTOR = 2**64


def with_details(found: QuerySet[Event]) -> QuerySet[Event]:
    return found.select_related("post", "void", "audience")


def feed(viewer: Member, beyond: int | None, newest_first: bool, count: int) -> list[tuple[int, Event]]:
    """Return the first `count` events past the position `beyond`, each with its own position."""
    mark = viewer.campaign.restore_mark
    if beyond is not None:
        its_mark, beyond = divmod(beyond, _MARK_FACTOR)
        beyond = min(beyond, _SPAN * _SPAN if its_mark == mark else _before_restore(viewer, its_mark))
    found = _unmarked_feed(viewer, beyond, newest_first, count)
    return [(mark * _MARK_FACTOR + position, event) for position, event in found]


def _before_restore(viewer: Member, known_mark: int) -> int:
    """Return the last position before the first restore that came after this mark."""
    restores = Event.objects.filter(campaign=viewer.campaign_id, kind=RESTORED.name, data__mark__gt=known_mark)
    number = restores.order_by("number").values_list("number", flat=True).first()
    return number * _SPAN - 1 if number else 0


def _unmarked_feed(viewer: Member, beyond: int | None, newest_first: bool, count: int) -> list[tuple[int, Event]]:
    shown = with_details(events(viewer))
    seen_at = Greatest(_in_view_at(viewer), _in_view_at(viewer.viewed_by)) if viewer.viewed_by else _in_view_at(viewer)
    # Open events, which are nearly all of them, have a query of their own so that it can follow the index.
    open_ones = shown.filter(audience=None).annotate(position=_position(F("number")))
    secret_ones = shown.exclude(audience=None).annotate(position=_position(seen_at))
    if beyond is not None:
        past = Q(position__lt=beyond) if newest_first else Q(position__gt=beyond)
        near = Q(number__lte=beyond // _SPAN) if newest_first else Q(number__gte=beyond // _SPAN)
        open_ones, secret_ones = open_ones.filter(near, past), secret_ones.filter(past)
    sign = "-" if newest_first else ""
    found: list[Any] = [*open_ones.order_by(f"{sign}number")[:count], *secret_ones.order_by(f"{sign}position")[:count]]
    return sorted(((event.position, event) for event in found), key=lambda each: each[0], reverse=newest_first)[:count]


def _position(seen_at: Expression | F) -> Expression:
    """Return an event's position as 64 bits. Django would assume 32, and PostgreSQL would then miss larger ones."""
    return ExpressionWrapper(seen_at * _SPAN + F("number"), output_field=BigIntegerField())


def _in_view_at(viewer: Member) -> Expression:
    """Return the event number at which a secret that the viewer may see first came into their view."""
    audience = Audience.objects.filter(pk=OuterRef("audience_id"))
    ways: list[Expression] = [
        Case(When(Exists(audience.filter(readers=viewer)), then=0), default=_NEVER),
        Coalesce("audience__revealed_by__number", _NEVER, output_field=BigIntegerField()),
    ]
    not_before: list[Expression] = []
    if viewer.is_master:
        promotions = [kind.name for kind in (MADE_MASTER, MADE_OWNER, RETURNED)]
        master_at = _latest_number(viewer, Q(kind__in=promotions, data__member_id=viewer.pk))
        solo_at: int | Value = _NEVER
        if viewer.campaign.house_rules.solo_play:
            solo_at = max(
                master_at, _latest_number(viewer, Q(kind=HOUSE_RULES_CHANGED.name, data__changes__has_key="solo_play"))
            )
        is_party = Exists(audience.filter(parties=viewer))
        ways.append(Case(When(audience__masters=False, then=_NEVER), When(is_party, then=solo_at), default=master_at))
        not_before.append(Case(When(audience__among_masters=True, then=master_at), default=0))
    first_way = Least(*ways, output_field=BigIntegerField())
    return Greatest("number", first_way, *not_before, output_field=BigIntegerField())


def _latest_number(viewer: Member, condition: Q) -> int:
    numbers = Event.objects.filter(condition, campaign=viewer.campaign_id).values_list("number", flat=True)
    return numbers.order_by("number").last() or 0


subject("event_id", Event, events)


@listing("campaigns/{campaign_id}/events", EventSerializer)
def list_events(viewer: Member, campaign: Campaign) -> Pager:
    """What has happened in a campaign

    Keep the last `cursor`, and send it however much later: you get every event that has come into your view since.
    So a secret that is revealed, or that you may read because you have become a Master, arrives then, with its old
    `number`. After a change of your role, an event may arrive a second time.

    `campaign.restored` says that the site was put back to a backup. Forget the events whose `number` is its own or
    higher, and read again whatever you had kept.
    """
    return partial(feed, viewer)


@read("events/{event_id}", EventSerializer)
def get_event(viewer: Member, event: Event) -> Event:
    """An event"""
    return event
