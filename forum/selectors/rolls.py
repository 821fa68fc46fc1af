"""A thread's rolls, a page at a time, and whether its seed may be rotated."""

import json
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import timedelta
from functools import lru_cache
from typing import Any

from django.db.models import QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _

from campaign.models import Member, Roll, Seed
from campaign.selectors.dice import roll_record, rolls
from forum.models import Thread
from forum.selectors.posts import posts
from rules import Refusal
from rules.dice.fair import commitment_to
from rules.roll_log import follows_from

ANYONE_ROTATES_AFTER = timedelta(weeks=1)


@dataclass(frozen=True)
class ShownSeed:
    commitment: str
    # None until it is revealed.
    secret: str | None


@dataclass(frozen=True)
class LoggedRoll:
    seed: ShownSeed
    number: int
    # None for a roll that is secret from the viewer.
    record: dict[str, Any] | None = None
    post_number: int | None = None
    # None while it cannot be checked.
    matches: bool | None = None
    # Not everyone may see it yet.
    is_secret: bool = True


def shown_seed(seed: Seed) -> ShownSeed:
    return ShownSeed(seed.commitment, seed.secret if seed.revealed_at else None)


def latest_seed(thread: Thread) -> Seed:
    return Seed.objects.filter(cup=thread.cup_id).latest("pk")


def roll_ids(thread: Thread) -> QuerySet[Roll, int]:
    """Newest first. Secret rolls are among them: that one exists is public."""
    return Roll.objects.filter(seed__cup=thread.cup_id).order_by("-seed_id", "-number").values_list("pk", flat=True)


def logged_rolls(viewer: Member, ids: Sequence[int]) -> list[LoggedRoll]:
    found = Roll.objects.select_related("seed", "audience").in_bulk(ids)
    shown = dict(rolls(viewer).filter(pk__in=ids).values_list("pk", "event"))
    post_numbers = dict(posts(viewer).filter(event__in=shown.values()).values_list("event", "number"))

    def logged(roll: Roll) -> LoggedRoll:
        seed = shown_seed(roll.seed)
        if roll.pk not in shown:
            return LoggedRoll(seed, roll.number)
        record, matches = roll_record(roll), None
        if seed.secret:
            matches = commitment_to(seed.secret) == seed.commitment and _checks_out(seed.secret, json.dumps(record))
        is_secret = roll.audience is not None and roll.audience.revealed_by_id is None
        return LoggedRoll(seed, roll.number, record, post_numbers.get(roll.event_id), matches, is_secret)

    return [logged(found[pk]) for pk in ids]


@lru_cache(maxsize=256)
def _checks_out(secret: str, record: str) -> bool:
    """Checking a roll means rolling it again, so it is done once for all its readers. A changed row is a new key."""
    return follows_from(secret, json.loads(record))


def rotation_refusal(member: Member, thread: Thread, seed: Seed) -> Refusal | None:
    if not thread.traits.open_ended:
        return Refusal("seed_not_rotated", _("This thread's seed is revealed when it closes."))
    if not seed.roll_count:
        return Refusal("seed_unused", _("This seed has rolled nothing yet, so there is nothing to check."))
    due = seed.created_at + ANYONE_ROTATES_AFTER
    if not member.is_master and timezone.now() < due:
        message = _("A Master can reveal this seed now, and any member from %(time)s.")
        return Refusal("seed_too_young", message, time=f"{timezone.localtime(due):%Y/%m/%d %H:%M}")
    return None
