"""How long someone has owed a move, and when that earns a reminder or the dormant mark."""

from collections.abc import Iterable
from datetime import datetime, timedelta

from rules.voyage.house import HouseRules

LONGEST_LEAVE_DAYS = 365


def running_time(start: datetime, now: datetime, pauses: Iterable[tuple[datetime, datetime]]) -> timedelta:
    """The time since `start`, less what the campaign spent paused."""
    stopped = (max(min(ended, now) - max(began, start), timedelta()) for began, ended in pauses)
    return max(now - start - sum(stopped, timedelta()), timedelta())


def reminders_due(waited: timedelta, house: HouseRules) -> int:
    return sum(0 < days <= waited.days for days in (house.first_reminder_days, house.second_reminder_days))


def is_dormant_after(silent: timedelta, house: HouseRules) -> bool:
    return 0 < house.dormant_days <= silent.days
