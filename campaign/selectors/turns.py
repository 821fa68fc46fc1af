"""Whose move it is, for the panel under a thread."""

from collections.abc import Sequence
from typing import Any

from django.db.models import QuerySet

from campaign.models import Member, Waiting
from campaign.selectors.people import everyone_in
from campaign.selectors.waiting import owed_now, waiting_rows


def turns_in(viewer: Member, topics: Sequence[str]) -> list[Any]:
    """These topics' waiting rows, by who owes them. Each has `is_mine`."""
    rows, people = list(_rows(viewer, topics)), everyone_in(viewer)
    for row in rows:
        for role in ("owed_by", "claimed_by"):
            if member := people.get(getattr(row, f"{role}_id")):
                setattr(row, role, member)
    return rows


def _rows(viewer: Member, topics: Sequence[str]) -> QuerySet[Waiting]:
    rows = waiting_rows().select_related(None).filter(campaign=viewer.campaign_id, topic__in=topics)
    return rows.annotate(is_mine=owed_now([viewer])).order_by("owed_by", "since")
