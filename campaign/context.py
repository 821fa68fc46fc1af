from typing import Any

from django.conf import settings
from django.http import HttpRequest
from django.utils.functional import SimpleLazyObject

from campaign.selectors.people import memberships
from campaign.selectors.waiting import waiting_on


def site(request: HttpRequest) -> dict[str, Any]:
    """What the frame of every page needs."""

    def frame() -> dict[str, Any]:
        members = list(memberships(request.user)) if request.user.is_authenticated else []
        owed: list[int | None] = list(waiting_on(members).values_list("owed_by", flat=True))
        return {
            "is_master": any(member.is_master for member in members),
            "owed": len(owed),
            "to_rule_on": owed.count(None),
        }

    return {"frame": SimpleLazyObject(frame), "demo": settings.DEMO, "viewer": getattr(request, "viewer", None)}
