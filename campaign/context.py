from collections.abc import Callable, Sequence
from typing import Any

from django.conf import settings
from django.db.models import Func, IntegerField, QuerySet, Subquery, Value
from django.http import HttpRequest
from django.utils.functional import SimpleLazyObject

from campaign.disk import was_disk_just_full
from campaign.models import Member
from campaign.selectors.desk import waiting_on_me
from campaign.selectors.inbox import inbox_rows, without_a_master
from campaign.selectors.lens import through_lens
from campaign.selectors.people import members_ever
from campaign.views.acting import lens_key, places_of

# Each gives the unread news of one person's memberships that the inbox's badge counts. Later apps add theirs.
BADGED_NEWS: list[Callable[[Sequence[Member]], QuerySet[Any, Any]]] = []


def site(request: HttpRequest) -> dict[str, Any]:
    """What the frame of every page needs."""
    return {
        "frame": SimpleLazyObject(lambda: _badges(request)),
        "lenses": SimpleLazyObject(lambda: _lenses_of(request)),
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


def _lenses_of(request: HttpRequest) -> list[Member]:
    """Everyone whom the person is viewing as, in any campaign."""
    chosen = {master: request.session.get(lens_key(master.campaign_id)) for master in places_of(request)}
    return [
        through_lens(master, player)
        for master, player_id in chosen.items()
        if player_id and master.is_master
        for player in members_ever(master).filter(pk=player_id).select_related("campaign")
    ]
