"""What one person is told: their moves and their news, on the inbox page and in the API. Mail reads the same."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from datetime import datetime
from typing import Any

from django.db.models import Exists, OuterRef, Q, QuerySet, prefetch_related_objects
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from rest_framework.serializers import BooleanField, CharField, DateTimeField, IntegerField

from campaign.inbox import advise, inbox_rows
from campaign.kinds import EVENTS, NoticeReason
from campaign.members import is_absent
from campaign.models import Campaign, Event, Member, Waiting
from campaign.outages import incidental_write
from campaign.visibility import visible_to
from notify.kinds import QUOTERS, Excerpt
from notify.models import Notice, Stop, Webhook
from notify.notices import mark_seen
from notify.push_devices import push_offer
from web.api.access import Access
from web.api.fields import DONE, EventSerializer, Id, Input, NothingSerializer, Output, TermField, WaitingSerializer
from web.api.operations import act, listing
from web.page_frame import BADGED_NEWS
from web.pages import memberships_of

MOST_NOTICES = 150
# A story shows this many lines, or more if it has more secrets, mentions and rulings, up to the second limit.
LINES_PER_STORY = 3
MOST_LINES_PER_STORY = 12
BADGED_REASONS = (NoticeReason.SECRET, NoticeReason.MENTION, NoticeReason.RULING)
EXCERPT_ROLLS = 3
EXCERPT_CHARACTERS = 200


@dataclass(frozen=True, eq=False)
class StoryLine:
    """One notice of a story. Its text is made only if it is shown, which few of a long story's lines are."""

    reason: NoticeReason
    event: Event
    excerpt: Excerpt
    at: datetime

    @property
    def author(self) -> str:
        return self.excerpt.author

    @property
    def url(self) -> str:
        return self.excerpt.url

    @property
    def is_quoted(self) -> bool:
        """Whether it has someone's own words, and not only the site's sentence."""
        return bool(self.excerpt.text.strip())

    @property
    def text(self) -> str:
        excerpt = self.excerpt
        brief = replace(excerpt, text=" ".join(excerpt.text.split()), rolls=excerpt.rolls[:EXCERPT_ROLLS])
        return " ".join(brief.with_results(EXCERPT_CHARACTERS).split()) or self.event.sentence

    @property
    def fact(self) -> str:
        """The site's sentence, where it says something that the quoted words do not."""
        return self.event.sentence if self.is_quoted and not EVENTS[self.event.kind].is_only_words else ""


@dataclass(frozen=True)
class Story:
    """What happened in one place. `url` leads to where it began, and `more` counts what `lines` leaves out."""

    campaign: Campaign
    title: str
    url: str
    lines: list[StoryLine]
    more: int


def owed_moves(members: Sequence[Member]) -> QuerySet[Waiting]:
    """Return the rows of `inbox_rows`, each with `reminded` set if a reminder of it was given."""
    reminders = Notice.objects.filter(member__in=members, waiting=OuterRef("pk"), reminder__gt=0)
    return inbox_rows(members).annotate(reminded=Exists(reminders))


def _about_visible_events(members: Sequence[Member]) -> Q:
    shown = Q(pk__in=[])
    for member in members:
        shown |= Q(Exists(Event.objects.filter(visible_to(member), pk=OuterRef("event"))), member=member)
    return shown


def notices(members: Sequence[Member]) -> QuerySet[Notice]:
    """Return a person's notices of the events that they may still see, and of the moves that they still owe."""
    shown = Q(member__in=members, waiting__in=inbox_rows(members).values("pk")) | _about_visible_events(members)
    return Notice.objects.filter(shown, member__in=members).select_related("event__void")


def badged_news(members: Sequence[Member]) -> QuerySet[Notice]:
    """Return the unseen secrets, mentions and rulings. A ruling counts once, however much followed from it."""
    unseen = Notice.objects.filter(member__in=members, seen_at=None)
    visible = _about_visible_events(members)
    cause_is_counted = unseen.filter(event=OuterRef("event__cause"), reason__in=BADGED_REASONS)
    return unseen.filter(visible, ~Exists(cause_is_counted), reason__in=BADGED_REASONS, event__void=None)


BADGED_NEWS.append(badged_news)


def latest_notices(members: Sequence[Member]) -> list[Notice]:
    """Return the notices for the inbox page. Unseen ones come first, so that seen ones cannot crowd them out."""
    # Unseen and seen notices are each read from an index up to the limit. One sort would read all of them.
    latest = notices(members).order_by("-pk")
    unseen = list(latest.filter(seen_at=None)[:MOST_NOTICES])
    return unseen + list(latest.filter(seen_at__isnull=False, waiting=None)[: MOST_NOTICES - len(unseen)])


def excerpts(members: Sequence[Member], told: Iterable[Notice]) -> dict[int, Excerpt | None]:
    about = [notice.event for notice in told if notice.event]
    return {event_id: each for quote in QUOTERS if about for event_id, each in quote(members, about).items()}


def stories(members: Sequence[Member], told: Iterable[Notice], quoted: dict[int, Excerpt | None]) -> list[Story]:
    """Group the notices of events by the place where they happened, with the latest place first."""
    campaigns = {member.pk: member.campaign for member in members}
    placeless = {pk: Excerpt("", each.name, each.get_absolute_url()) for pk, each in campaigns.items()}
    places: dict[tuple[Campaign, str, str], list[StoryLine]] = defaultdict(list)
    for notice in sorted(told, key=lambda notice: notice.pk):
        if notice.event is None or hasattr(notice.event, "void"):
            continue
        event, campaign = notice.event, campaigns[notice.member_id]
        excerpt = quoted.get(event.pk, placeless[notice.member_id])
        if excerpt is None:
            continue
        at = notice.created_at if notice.reason is NoticeReason.REVEALED else event.created_at
        places[campaign, excerpt.place, excerpt.title].append(StoryLine(notice.reason, event, excerpt, at))
    latest_first = sorted(places.items(), key=lambda place: place[1][-1].at, reverse=True)
    return [_story(campaign, place, title, lines) for (campaign, place, title), lines in latest_first]


def _story(campaign: Campaign, place: str, title: str, lines: list[StoryLine]) -> Story:
    if not place:
        # There is no thread in which to read the rest.
        return Story(campaign, title, lines[0].url, lines, 0)
    room = min(max(sum(line.reason in BADGED_REASONS for line in lines), LINES_PER_STORY), MOST_LINES_PER_STORY)
    most_important = sorted(lines, key=lambda line: (-line.reason.rank, line.is_quoted))[-room:]
    return Story(
        campaign, title, lines[0].url, sorted(most_important, key=lines.index), len(lines) - len(most_important)
    )


def broken_webhooks(members: Sequence[Member]) -> QuerySet[Webhook]:
    """Return the webhooks that the site has turned off, and that their owner, or a Master, has not yet dealt with."""
    theirs = Q(member__in=members) | Q(member=None, campaign__in=[m.campaign_id for m in members if m.is_master])
    return Webhook.objects.filter(theirs, stopped__in=[why for why in Stop if why is not Stop.BY_HAND])


class NotificationSerializer(Output):
    """That an event, or a move that you owe, concerns you."""

    id = IntegerField()
    campaign_id = IntegerField(source="member.campaign_id")
    reason = TermField(NoticeReason)
    event = EventSerializer(allow_null=True)
    waiting = WaitingSerializer(allow_null=True)
    created_at = DateTimeField()
    seen_at = DateTimeField(allow_null=True)

    @classmethod
    def prepare(cls, viewer: Access, rows: Sequence[Notice]) -> Sequence[Any]:
        prefetch_related_objects(rows, "member", "waiting", "event__post", "event__audience")
        return rows


class NotificationFilterSerializer(Input):
    seen = BooleanField(required=False)


class NotificationMarkSerializer(Input):
    up_to_id = Id(required=False, help_text="The latest notification that you have seen. Later ones stay new.")


class InboxRowSerializer(WaitingSerializer):
    """A move that you owe or, for a Master, one that no one who is here can make."""

    advice = CharField(source="advice.text", default="", help_text="What you can do, if the move is held up.")

    @classmethod
    def prepare(cls, viewer: Access, rows: Sequence[Waiting]) -> Sequence[Any]:
        return advise(viewer.everywhere, rows)


@listing("inbox", InboxRowSerializer)
def list_inbox(access: Access) -> QuerySet[Waiting]:
    """The moves that you owe, as a player or as a Master, in all your campaigns

    A Master also finds the moves that are held up for want of a Master or of their player. Those have `advice`.
    """
    return inbox_rows(access.everywhere)


@listing("notifications", NotificationSerializer, NotificationFilterSerializer)
def list_notifications(access: Access, seen: bool | None = None) -> QuerySet[Notice]:
    """What concerns you, in all your campaigns

    A notification comes a few seconds after its cause, and is kept for 60 days. To miss nothing, read the events.
    """
    return notices(access.everywhere).filter(Q() if seen is None else Q(seen_at__isnull=not seen))


@act("notifications/seen", NotificationMarkSerializer, returns=NothingSerializer, example={"up_to_id": 42})
def mark_notifications_seen(access: Access, up_to_id: int | None = None) -> object:
    """Mark your notifications as seen

    Reading them through the API marks nothing by itself.
    """
    unseen = notices(access.everywhere).filter(Q(pk__lte=up_to_id) if up_to_id else Q(), seen_at=None)
    mark_seen(list(unseen.values_list("pk", flat=True)))
    return DONE


def inbox_page(request: HttpRequest) -> HttpResponse:
    members = memberships_of(request)
    told = latest_notices(members)
    quoted = excerpts(members, told)
    new = [notice for notice in told if notice.seen_at is None]
    context = {
        "members": members,
        "absences": [member for member in members if is_absent(member)],
        "broken_webhooks": broken_webhooks(members),
        "push": push_offer(request),
        "owed": advise(members, owed_moves(members)),
        "new": stories(members, new, quoted),
        "has_more": len(new) == MOST_NOTICES,
        "earlier": stories(members, [notice for notice in told if notice.seen_at], quoted),
    }
    response = render(request, "notify/inbox.html", context)
    with incidental_write():
        mark_seen([notice.pk for notice in new])
    return response
