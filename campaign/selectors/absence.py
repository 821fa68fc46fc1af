"""Who is away, and for how long a move has been owed."""

from collections.abc import Iterable
from dataclasses import dataclass
from datetime import datetime, timedelta

from django.db.models import Q, QuerySet
from django.utils import timezone

from campaign import events
from campaign.models import Campaign, Event, Member, Waiting
from campaign.selectors.waiting import owed_now, waiting_rows
from rules.voyage.absence import is_dormant_after, running_time


def is_absent(member: Member) -> bool:
    """On declared leave, marked dormant, or gone from the campaign. It makes no query."""
    return member.is_on_leave or member.dormant_since is not None or member.left_at is not None


def present_members(campaign: Campaign) -> list[Member]:
    """Everyone who can still open the campaign."""
    return list(campaign.members.filter(user__is_active=True, left_at=None).select_related("user").order_by("pk"))


def owed_by(members: Iterable[Member]) -> QuerySet[Waiting]:
    """What one person's memberships owe. A claimed row is its claimer's alone, while the claim holds."""
    return waiting_rows().filter(owed_now(members))


@dataclass(frozen=True)
class Clock:
    """A campaign's time, which stands still during its pauses."""

    campaign: Campaign
    now: datetime
    pauses: list[tuple[datetime, datetime]]

    def start(self, member: Member, since: datetime) -> datetime:
        return max(since, member.joined_at, member.away_until or since)

    def waited(self, member: Member, since: datetime) -> timedelta:
        return running_time(self.start(member, since), self.now, self.pauses)

    def finds_dormant(self, member: Member) -> bool:
        """They have owed a move for all that time, and done nothing else in the campaign either."""
        # What came to them from someone who is away has not waited for them all that time.
        own = (Q(claimed_by=None) | Q(claimed_by=member)) & (Q(owed_by=None) | Q(owed_by=member))
        house, oldest = self.campaign.house_rules, owed_by([member]).filter(own).order_by("since").first()
        if is_absent(member) or oldest is None or not is_dormant_after(self.waited(member, oldest.since), house):
            return False
        latest = Event.objects.filter(Q(actor=member, stand_in=None) | Q(stand_in=member)).order_by("number").last()
        return latest is None or is_dormant_after(self.waited(member, latest.created_at), house)


def clock_of(campaign: Campaign) -> Clock:
    now = timezone.now()
    resumptions = campaign.events.filter(kind=events.RESUMED.name)
    pauses = [(datetime.fromisoformat(event.data["paused_at"]), event.created_at) for event in resumptions]
    return Clock(campaign, now, [*pauses, (campaign.paused_at or now, now)])
