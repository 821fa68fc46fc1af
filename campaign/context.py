from collections.abc import Sequence
from typing import Any

from django.conf import settings
from django.db.models import Func, IntegerField, QuerySet, Subquery
from django.http import HttpRequest
from django.utils.functional import SimpleLazyObject

from campaign.compiled import compiled
from campaign.models import Member, Waiting
from campaign.selectors.absence import owed_by
from campaign.selectors.desk import waiting_on_me
from campaign.views.acting import places_of


def site(request: HttpRequest) -> dict[str, Any]:
    """What the frame of every page needs."""
    frame = SimpleLazyObject(lambda: frame_of(request))
    return {"frame": frame, "demo": settings.DEMO, "viewer": getattr(request, "viewer", None)}


def frame_of(request: HttpRequest) -> dict[str, Any]:
    """The badges of the masthead, counted once for a request."""
    if "frame" not in vars(request):
        members = places_of(request)
        owed, *on_desk = _counts(members)[0] if members else [0]
        vars(request)["frame"] = {"is_master": bool(on_desk), "owed": owed, "to_rule_on": sum(on_desk)}
    return dict(vars(request)["frame"])


@compiled
def _counts(members: Sequence[Member]) -> QuerySet[Member, tuple[int, ...]]:
    """One row: the moves that a person owes and, for a Master, how many of those are on the desk."""

    def number_of(rows: QuerySet[Waiting]) -> Subquery:
        return Subquery(rows.order_by().values(count=Func("pk", function="COUNT", output_field=IntegerField())))

    owed = owed_by(members)
    counts = [number_of(owed)]
    if any(member.is_master for member in members):
        counts.append(number_of(owed.filter(pk__in=waiting_on_me(members).values("pk"))))
    return Member.objects.filter(pk=members[0].pk).values_list(*counts)
