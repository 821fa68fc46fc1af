"""Work out, after the fact, who is to be told what. Doing it twice tells no one twice."""

from collections.abc import Collection, Iterable, Sequence
from datetime import timedelta

from django.db.models import Exists, OuterRef, QuerySet
from django.utils import timezone

from campaign.models import Campaign, Event, Member, Waiting
from campaign.selectors.absence import present_members
from campaign.selectors.inbox import inbox_rows
from campaign.selectors.visibility import events
from notify.kinds import ALREADY_READ, INTERESTS, Concern, Follower, Reason
from notify.models import Mail, Notice

KEPT_FOR = timedelta(days=60)


def note_news(campaign: Campaign, news: Sequence[Event]) -> None:
    oldest = timezone.now() - KEPT_FOR
    for member in present_members(campaign):
        others = [e for e in news if _doer_id(e) != member.pk and e.created_at >= max(oldest, member.joined_at)]
        shown = list(events(member).filter(pk__in=[event.pk for event in others]))
        concerns = [concern for interest in INTERESTS for concern in interest(member, shown)] if shown else []
        Notice.objects.bulk_create(
            [Notice(member=member, event=each.event, reason=each.reason) for each in _weightiest(concerns)],
            ignore_conflicts=True,
        )
        for already_read in ALREADY_READ if concerns else ():
            if read := list(already_read(member, shown)):
                mark_events_seen(member, read)
        note_moves(member)


def _untold_moves(member: Member) -> QuerySet[Waiting]:
    told = Notice.objects.filter(member=member, waiting=OuterRef("pk"))
    return inbox_rows([member]).filter(~Exists(told)).select_related(None)


NOTICES = Follower("notices", note_news)


def note_moves(member: Member) -> None:
    """A move that follows from the member's own, such as a formation after opening a voyage, is no news to them."""
    notices = []
    for row in _untold_moves(member):
        earlier = Event.objects.filter(campaign=row.campaign_id, created_at__lte=row.since).select_related("cause")
        latest = earlier.order_by("number").last()
        seen_at = row.since if latest and _doer_id(latest) == member.pk else None
        notices.append(Notice(member=member, waiting=row, reason=Reason.YOUR_MOVE, seen_at=seen_at))
    Notice.objects.bulk_create(notices, ignore_conflicts=True)


def mark_seen(notice_ids: Collection[int]) -> None:
    Notice.objects.filter(pk__in=notice_ids, seen_at=None).update(seen_at=timezone.now())


def mark_events_seen(member: Member, event_ids: Iterable[int]) -> None:
    """What was read in its own place is no longer news, in the inbox or by mail."""
    # Most posts that a poll brings are news to nobody, and asking costs less than an update that finds nothing.
    if not isinstance(event_ids, list) or _unseen(member, event_ids).exists():
        _unseen(member, event_ids).update(seen_at=timezone.now())


def _unseen(member: Member, event_ids: Iterable[int]) -> QuerySet[Notice]:
    return Notice.objects.filter(member=member, event__in=event_ids, seen_at=None)


def forget_the_old() -> None:
    oldest = timezone.now() - KEPT_FOR
    Notice.objects.filter(waiting=None, created_at__lt=oldest).delete()
    Notice.objects.filter(event=None).exclude(waiting__in=Waiting.objects.values("pk")).delete()
    Mail.objects.filter(done_at__lt=oldest, notices=None).delete()


def _doer_id(event: Event) -> int | None:
    """A die that a job rolled is the doing of whoever asked for it, and a move made for someone is the stand-in's."""
    deed = event.cause if event.actor_id is None and event.cause else event
    return deed.stand_in_id or deed.actor_id


def _weightiest(concerns: list[Concern]) -> list[Concern]:
    by_event = {each.event.pk: each for each in sorted(concerns, key=lambda each: -each.reason.rank)}
    return [by_event[event_id] for event_id in sorted(by_event)]
