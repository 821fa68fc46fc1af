from typing import Any

from django.conf import settings
from django.db.models import Count, Q
from django.http import HttpRequest
from django.utils.functional import SimpleLazyObject

from campaign.selectors.absence import owed_by
from campaign.selectors.desk import waiting_on_me
from campaign.selectors.people import memberships


def site(request: HttpRequest) -> dict[str, Any]:
    """What the frame of every page needs."""

    def frame() -> dict[str, Any]:
        members = list(memberships(request.user)) if request.user.is_authenticated else []
        on_desk = Q(pk__in=waiting_on_me(members).values("pk"))
        counts = owed_by(members).aggregate(owed=Count("pk"), to_rule_on=Count("pk", filter=on_desk))
        return {
            "is_master": any(member.is_master for member in members),
            **counts,
        }

    return {"frame": SimpleLazyObject(frame), "demo": settings.DEMO, "viewer": getattr(request, "viewer", None)}
