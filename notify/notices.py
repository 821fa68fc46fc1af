"""Following each campaign's log to make notices, and reminding people. Running it twice tells no one twice."""

import logging
from collections.abc import Collection, Iterable, Iterator, Sequence
from datetime import timedelta

from django.db.models import Exists, F, OuterRef, Subquery
from django.db.models.functions import Coalesce
from django.utils import timezone

from administration.absence import Clock, clock_of, mark_dormant
from campaign.inbox import inbox_rows
from campaign.kinds import EVENTS, NoticeReason
from campaign.members import present_members
from campaign.models import Campaign, Event, Member, Waiting
from campaign.visibility import events
from campaign.waiting import owed_by
from notify.kinds import ALREADY_READ, FOLLOWERS, INTERESTS, Concern, Follower, interest
from notify.models import Cursor, Mail, Notice
from rules.voyage.house import reminders_due

logger = logging.getLogger(__name__)

KEPT_FOR = timedelta(days=60)
BATCH = 200


def _responsible_id(event: Event) -> int | None:
    """Return the id of the member behind an event: the stand-in, the actor, or whoever caused the job that made it."""
    origin = event.cause if event.actor_id is None and event.cause else event
    return origin.stand_in_id or origin.actor_id


def _one_per_event(concerns: list[Concern]) -> list[Concern]:
    """Keep only the most important reason for each event, in the order of the events."""
    by_event = {each.event.pk: each for each in sorted(concerns, key=lambda each: -each.reason.rank)}
    return [by_event[event_id] for event_id in sorted(by_event)]


@interest
def told_by_kind(member: Member, news: Sequence[Event]) -> Iterator[Concern]:
    """Yield the events whose kind `tells` this member."""
    for event in news:
        tells = EVENTS[event.kind].tells
        if reason := tells(member, event.data) if callable(tells) else tells:
            yield Concern(event, reason)


def note_news(campaign: Campaign, news: Sequence[Event]) -> None:
    """Make the notices of these new events, and of the moves that each member newly owes."""
    oldest = timezone.now() - KEPT_FOR
    for member in present_members(campaign):
        others = [e for e in news if _responsible_id(e) != member.pk and e.created_at >= max(oldest, member.joined_at)]
        shown = list(events(member).filter(pk__in=[event.pk for event in others]))
        concerns = [concern for interest in INTERESTS for concern in interest(member, shown)] if shown else []
        Notice.objects.bulk_create(
            [Notice(member=member, event=each.event, reason=each.reason) for each in _one_per_event(concerns)],
            ignore_conflicts=True,
        )
        for already_read in ALREADY_READ if concerns else ():
            if read := list(already_read(member, shown)):
                mark_events_seen(member, read)
        note_moves(member)


Follower("notices", note_news)


def note_moves(member: Member) -> None:
    """Make a notice of each move that the member newly owes. One that follows from their own move starts as seen."""
    told = Notice.objects.filter(member=member, waiting=OuterRef("pk"))
    notices = []
    for row in inbox_rows([member]).filter(~Exists(told)):
        earlier = Event.objects.filter(campaign=row.campaign_id, created_at__lte=row.since).select_related("cause")
        latest = earlier.order_by("number").last()
        seen_at = row.since if latest and _responsible_id(latest) == member.pk else None
        notices.append(Notice(member=member, waiting=row, reason=NoticeReason.YOUR_MOVE, seen_at=seen_at))
    Notice.objects.bulk_create(notices, ignore_conflicts=True)


def mark_seen(notice_ids: Collection[int]) -> None:
    Notice.objects.filter(pk__in=notice_ids, seen_at=None).update(seen_at=timezone.now())


def mark_events_seen(member: Member, event_ids: Iterable[int]) -> None:
    """Mark the notices of these events as seen, because the member has read them in their thread."""
    unseen = Notice.objects.filter(member=member, event__in=event_ids, seen_at=None)
    # On SQLite even an update that finds nothing would wait for the write lock.
    if unseen.exists():
        unseen.update(seen_at=timezone.now())


def forget_old_notices() -> None:
    oldest = timezone.now() - KEPT_FOR
    Notice.objects.filter(waiting=None, created_at__lt=oldest).delete()
    Notice.objects.filter(event=None).exclude(waiting__in=Waiting.objects.values("pk")).delete()
    Mail.objects.filter(done_at__lt=oldest, notices=None).delete()


def watch_the_clocks() -> None:
    """Remind people of the moves that they have owed for long, and mark the silent ones dormant."""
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
            notices.append(Notice(member=member, waiting=row, reason=NoticeReason.REMINDER, reminder=due))
    Notice.objects.bulk_create(notices, ignore_conflicts=True)


def dispatch() -> bool:
    """Hand each follower a batch of each campaign's new events, and return whether any cursor moved."""
    moved = False
    for follower in FOLLOWERS.values():
        cursor = Cursor.objects.filter(campaign=OuterRef("pk"), follower=follower.name).values("number")
        for campaign in Campaign.objects.alias(read=Coalesce(Subquery(cursor), 0)).filter(event_count__gt=F("read")):
            try:
                moved |= _advance_cursor(follower, campaign)
            except Exception:
                logger.exception("The follower %s failed on campaign %s", follower.name, campaign.pk)
    return moved


def catch_up() -> None:
    """Do in this thread all the dispatching that a worker would."""
    while dispatch():
        pass


def _advance_cursor(follower: Follower, campaign: Campaign) -> bool:
    cursor, _made = Cursor.objects.get_or_create(campaign=campaign, follower=follower.name)
    # The lock commits a campaign's events in the order of their numbers, so none can turn up behind the cursor.
    news = list(campaign.events.filter(number__gt=cursor.number).select_related("cause").order_by("number")[:BATCH])
    if not news:
        return False
    follower.handle(campaign, news)
    last = news[-1].number
    return bool(Cursor.objects.filter(pk=cursor.pk, number__lt=last).update(number=last))
