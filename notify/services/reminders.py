"""The timer. It reminds whoever owes a move and marks the long silent; it never makes a move."""

from campaign.models import Campaign, Member, Waiting
from campaign.selectors.absence import Clock, clock_of, owed_by, present_members
from campaign.services.absence import mark_dormant
from notify.kinds import Reason
from notify.models import Notice
from notify.services.notices import note_moves
from rules.voyage.absence import reminders_due


def watch_the_clocks() -> None:
    for campaign in Campaign.objects.filter(paused_at=None, pk__in=Waiting.objects.values("campaign")):
        clock = clock_of(campaign)
        for member in present_members(campaign):
            # Some waiting rows, such as that of a failing job, come with no event.
            note_moves(member)
            _remind(member, clock)
            if clock.finds_dormant(member):
                mark_dormant(member)


def _remind(member: Member, clock: Clock) -> None:
    given = Notice.objects.filter(member=member, reminder__gt=0)
    # The clocks start again after a leave, and so do the reminders.
    if member.away_until and (stale := given.filter(created_at__lt=member.away_until)).exists():
        stale.delete()
    sent = set(given.values_list("waiting", "reminder"))
    notices = []
    for row in owed_by([member]):
        due = reminders_due(clock.waited(member, row.since), clock.campaign.house_rules)
        if due and (row.pk, due) not in sent:
            notices.append(Notice(member=member, waiting=row, reason=Reason.REMINDER, reminder=due))
    Notice.objects.bulk_create(notices, ignore_conflicts=True)
