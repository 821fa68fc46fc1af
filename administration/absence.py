"""Leave and the dormant mark, and the page for them and for pauses. None of them makes or forbids a move."""

from dataclasses import dataclass
from datetime import date, datetime, time, timedelta
from typing import Annotated
from zoneinfo import ZoneInfo

from django.contrib import messages
from django.db.models import Q
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy, gettext_noop

from administration.campaigns import RESUMED, pause_campaign, resume_campaign, with_note
from campaign.kinds import EventData, EventKind, NoticeReason, Undo
from campaign.members import is_absent, members
from campaign.models import Campaign, Event, Member
from campaign.waiting import owed_by
from campaign.writing import Turn, locked
from rules import Refusal
from rules.typed import checked_text
from rules.voyage.house import LONGEST_LEAVE_DAYS, is_dormant_after, running_time
from web.asks import Day, Text
from web.moves import DeclaredMove, MoveForm, move
from web.pages import page, submit, viewer_in

LEAVE_DECLARED = EventKind(
    "member.leave_declared",
    with_note(gettext_noop("%(member)s is on leave until %(last_day)s.")),
    undo=Undo.NOT_NEEDED,
    tells=NoticeReason.ABSENCE,
)
CAME_BACK = EventKind(
    "member.came_back", gettext_noop("%(member)s is back."), undo=Undo.NOT_NEEDED, tells=NoticeReason.ABSENCE
)


def _tells_of_dormancy(member: Member, data: EventData) -> NoticeReason | None:
    if member.pk == data["member_id"]:
        return NoticeReason.REMINDER
    return NoticeReason.ABSENCE if member.is_master else None


DORMANT = EventKind(
    "member.dormant",
    gettext_noop("%(member)s has been silent for long, and is marked dormant."),
    undo=Undo.NOT_NEEDED,
    tells=_tells_of_dormancy,
)


@dataclass(frozen=True)
class Clock:
    """A campaign's time, which stands still during its pauses."""

    campaign: Campaign
    now: datetime
    pauses: list[tuple[datetime, datetime]]

    def waited(self, member: Member, since: datetime) -> timedelta:
        """Return the time since `since`, less pauses and the time before the member joined or came back from leave."""
        start = max(since, member.joined_at, member.away_until or since)
        return running_time(start, self.now, self.pauses)

    def finds_dormant(self, member: Member) -> bool:
        """Whether the member has owed a move, and done nothing else, for as long as the house rules allow."""
        # Leave out moves that passed to them from someone who is away, since those have not waited for them as long.
        own = (Q(claimed_by=None) | Q(claimed_by=member)) & (Q(owed_by=None) | Q(owed_by=member))
        house, oldest = self.campaign.house_rules, owed_by([member]).filter(own).order_by("since").first()
        if is_absent(member) or oldest is None or not is_dormant_after(self.waited(member, oldest.since), house):
            return False
        latest = Event.objects.filter(Q(actor=member, stand_in=None) | Q(stand_in=member)).order_by("number").last()
        return latest is None or is_dormant_after(self.waited(member, latest.created_at), house)


def clock_of(campaign: Campaign) -> Clock:
    now = timezone.now()
    resumptions = campaign.events.filter(kind=RESUMED.name)
    pauses = [(datetime.fromisoformat(event.data["paused_at"]), event.created_at) for event in resumptions]
    return Clock(campaign, now, [*pauses, (campaign.paused_at or now, now)])


@move(
    "campaigns/{campaign_id}/absence",
    method="PUT",
    body="Absence",
    example={"last_day": "2027-01-31", "note": "帰省します。"},
)
def declare_leave(
    turn: Turn,
    last_day: Annotated[date, Day(gettext_lazy("Your last day away"), doc="In your own time zone.")],
    *,
    note: Annotated[str, Text(gettext_lazy("A word to the others (optional)"), rows=2)] = "",
) -> Event:
    """Say that you are away until a day"""
    member = turn.actor
    zone = ZoneInfo(member.user.time_zone)
    if not 0 <= (last_day - timezone.localdate(timezone=zone)).days <= LONGEST_LEAVE_DAYS:
        message = _("A leave ends between today and %(limit)s days from now.")
        raise Refusal("bad_leave", message, limit=LONGEST_LEAVE_DAYS)
    member.away_until = datetime.combine(last_day, time.max, zone)
    member.save(update_fields=["away_until"])
    return turn.record(
        LEAVE_DECLARED, member=member.name, member_id=member.pk, last_day=last_day.isoformat(), note=checked_text(note)
    )


@move("campaigns/{campaign_id}/absence", method="DELETE")
def come_back(turn: Turn) -> Event:
    """End your leave, or your dormant mark"""
    member = turn.actor
    if not is_absent(member):
        raise Refusal("not_absent", _("You are not marked as away."))
    member.away_until = timezone.now()
    member.save(update_fields=["away_until"])
    return turn.record(CAME_BACK, member=member.name, member_id=member.pk)


def mark_dormant(member: Member) -> None:
    """Mark a member dormant, unless a second check under the lock finds that they have moved after all."""
    with locked(member.campaign_id) as turn:
        member = turn.campaign.members.get(pk=member.pk)
        if clock_of(turn.campaign).finds_dormant(member):
            member.dormant_since = timezone.now()
            member.save(update_fields=["dormant_since"])
            turn.record(DORMANT, member=member.name, member_id=member.pk)


def absence(request: HttpRequest, campaign_id: int) -> HttpResponse:
    viewer, asked = viewer_in(request, campaign_id), request.POST.get("do", "")
    moves: dict[str, DeclaredMove[...]] = {
        "leave": declare_leave,
        "pause": pause_campaign,
        "back": come_back,
        "resume": resume_campaign,
    }
    shown = {
        name: MoveForm(request.POST if name == asked else None, viewer, makes=each) for name, each in moves.items()
    }
    sent = shown.get(asked)
    if sent is not None and (event := submit(request, sent)):
        messages.success(request, event.sentence)
        return redirect("absence", campaign_id)
    context = {
        "forms": shown,
        "is_absent": is_absent(viewer),
        "absent": [member for member in members(viewer) if is_absent(member)],
        "house": viewer.campaign.house_rules,
    }
    return page(request, "absence/page.html", context, sent)
