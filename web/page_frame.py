"""The context processor for the frame around every page: its badges and its banners."""

from collections.abc import Callable, Sequence
from functools import cache
from typing import Any

from django.conf import settings
from django.db.models import QuerySet
from django.http import HttpRequest
from django.utils.functional import lazy

from campaign.inbox import count_moves
from campaign.members import members_ever, view_as
from campaign.models import Member
from campaign.outages import was_disk_just_full
from web.pages import memberships_to_show, viewing_as_key

# Each takes one person's memberships, and returns unread news for the inbox's badge to count. Other apps add theirs.
BADGED_NEWS: list[Callable[[Sequence[Member]], QuerySet[Any, Any]]] = []


def frame_context(request: HttpRequest) -> dict[str, Any]:
    return {
        # These two are worked out once, when a template first uses them. A fragment makes no queries for them.
        "frame": lazy(cache(lambda: _badges(memberships_to_show(request))), dict)(),
        "viewing_as": lazy(cache(lambda: _viewing_as(request)), list)(),
        "demo": settings.DEMO,
        # The tag `uploaded_flag` fills it in.
        "flags_by_campaign": {},
        "viewer": getattr(request, "viewer", None),
    }


def _badges(members: Sequence[Member]) -> dict[str, Any]:
    moves = count_moves(members)
    return {
        **moves,
        "inbox": moves["inbox"] + sum(unread(members).count() for unread in BADGED_NEWS),
        "is_master": any(member.is_master for member in members),
        "disk_full": was_disk_just_full(),
    }


def _viewing_as(request: HttpRequest) -> list[Member]:
    """Return everyone whom the person is viewing as, in any campaign."""
    members = memberships_to_show(request)
    chosen = {master: request.session.get(viewing_as_key(master.campaign_id)) for master in members}
    return [
        view_as(master, player)
        for master, player_id in chosen.items()
        if player_id and master.is_master
        for player in members_ever(master).filter(pk=player_id).select_related("campaign")
    ]
