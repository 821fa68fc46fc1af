"""Leave, the dormant mark and pauses. None of them makes a move, or forbids one."""

from datetime import date, datetime, time
from zoneinfo import ZoneInfo

from django.utils import timezone
from django.utils.translation import gettext as _

from campaign import events
from campaign.models import Event, Member
from campaign.selectors.absence import clock_of, is_absent
from campaign.services.campaigns import require_master
from campaign.writing import Turn, locked, write
from rules import Refusal
from rules.typed import checked_text
from rules.voyage.absence import LONGEST_LEAVE_DAYS


@write
def declare_leave(turn: Turn, last_day: str, *, note: str = "") -> Event:
    """`last_day` is an ISO date, and the leave lasts to its end in the member's own zone."""
    member = turn.actor
    zone = ZoneInfo(member.user.time_zone)
    try:
        day = date.fromisoformat(last_day)
    except ValueError:
        raise Refusal("bad_date", _("Give the date as year-month-day.")) from None
    if not 0 <= (day - timezone.localdate(timezone=zone)).days <= LONGEST_LEAVE_DAYS:
        message = _("A leave ends between today and %(limit)s days from now.")
        raise Refusal("bad_leave", message, limit=LONGEST_LEAVE_DAYS)
    member.away_until = datetime.combine(day, time.max, zone)
    member.save(update_fields=["away_until"])
    return turn.record(
        events.LEAVE_DECLARED,
        member=member.name,
        member_id=member.pk,
        last_day=day.isoformat(),
        note=checked_text(note),
    )


@write
def come_back(turn: Turn) -> Event:
    """End a leave or a dormant mark, and start the member's clocks again."""
    member = turn.actor
    if not is_absent(member):
        raise Refusal("not_absent", _("You are not marked as away."))
    member.away_until = timezone.now()
    member.save(update_fields=["away_until"])
    return turn.record(events.CAME_BACK, member=member.name, member_id=member.pk)


@write
def pause_campaign(turn: Turn, *, note: str = "") -> Event:
    require_master(turn)
    if turn.campaign.paused_at:
        raise Refusal("already_paused", _("The campaign is already paused."))
    turn.campaign.paused_at, turn.campaign.pause_note = timezone.now(), checked_text(note)
    turn.campaign.save(update_fields=["paused_at", "pause_note"])
    return turn.record(events.PAUSED, note=note)


@write
def resume_campaign(turn: Turn) -> Event:
    require_master(turn)
    paused_at = turn.campaign.paused_at
    if paused_at is None:
        raise Refusal("not_paused", _("The campaign is not paused."))
    turn.campaign.paused_at, turn.campaign.pause_note = None, ""
    turn.campaign.save(update_fields=["paused_at", "pause_note"])
    return turn.record(events.RESUMED, paused_at=paused_at.isoformat())


def mark_dormant(member: Member) -> None:
    """Unless, by the time the lock is held, they have moved after all."""
    with locked(member.campaign_id) as turn:
        member = turn.campaign.members.get(pk=member.pk)
        if clock_of(turn.campaign).finds_dormant(member):
            member.dormant_since = timezone.now()
            member.save(update_fields=["dormant_since"])
            turn.record(events.DORMANT, member=member.name, member_id=member.pk)
