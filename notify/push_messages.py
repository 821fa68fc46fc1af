"""What a push says. A locked screen shows it to anyone, so it quotes only what a spectator may read."""

from collections import defaultdict
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass

from django.urls import reverse
from django.utils.translation import gettext as _

from campaign.inbox import advise, inbox_rows
from campaign.kinds import NoticeReason
from campaign.members import spectator_of
from campaign.models import Event, Member, Waiting
from campaign.visibility import events
from notify import inbox
from notify.kinds import Excerpt
from notify.models import Notice
from notify.web_push import Push, shortened

# If more places than this have news at once, as after quiet hours, one push sums them up.
MOST_AT_ONCE = 4
MOST_NOTICES = 500
QUOTE_CHARACTERS = 160
# The quote with its author and its rolls. It leaves room in the body for the count of what else happened.
LINE_CHARACTERS = 240


@dataclass(frozen=True)
class Covering:
    """A push, and the ids of the notices that it tells of."""

    push: Push
    notice_ids: frozenset[int]


def trial_push() -> Push:
    return Push("Fleet Voyage", _("This is a test. Notices reach this device."), reverse("notifications"), "test", True)


def pushes_for(members: Sequence[Member], new_ids: Collection[int], muted: Collection[str]) -> list[Covering]:
    """Compose a push for each place where one of the new notices still has something to say. Moves come last, on top.

    A push replaces the one before it from the same place, so it also counts that place's earlier unseen notices.
    """
    unseen = inbox.notices(members).filter(seen_at=None, pk__lte=max(new_ids)).exclude(reason__in=muted)
    told = list(unseen.order_by("-pk")[:MOST_NOTICES])[::-1]
    found = [
        each for each in (*_news(members, told), *_moves(members, told)) if not each.notice_ids.isdisjoint(new_ids)
    ]
    return found if len(found) <= MOST_AT_ONCE else [_summary(found)]


def _summary(found: Sequence[Covering]) -> Covering:
    moves = sum(each.push.is_urgent for each in found)
    body = _("Moves that wait for you: %(moves)s. Places with news: %(places)s.")
    body %= {"moves": moves, "places": len(found) - moves}
    push = Push(_("Inbox"), body, reverse("inbox"), "inbox", is_urgent=moves > 0)
    return Covering(push, frozenset().union(*(each.notice_ids for each in found)))


def _moves(members: Sequence[Member], told: Sequence[Notice]) -> Iterator[Covering]:
    owed = inbox_rows(members).filter(pk__in=[notice.waiting_id for notice in told if notice.waiting_id])
    topics: dict[str, list[Waiting]] = defaultdict(list)
    for row in advise(members, owed):
        topics[f"move:{row.campaign_id}:{row.topic}"].append(row)
    for topic, rows in topics.items():
        row, about = rows[0], [notice for notice in told if notice.waiting_id in {each.pk for each in rows}]
        # Everyone sees a waiting row's title. Its summary may quote what only some may read.
        lines = [f"{row.label}{_(': ')}{row.title}", row.advice.text if row.advice else "", _more(len(rows) - 1)]
        path = reverse("inbox") if row.advice else f"{row.get_absolute_url()}#latest"
        push = Push(f"{about[-1].reason.label} · {row.campaign.name}", _joined(lines), path, topic, is_urgent=True)
        yield Covering(push, frozenset(notice.pk for notice in about))


def _news(members: Sequence[Member], told: Sequence[Notice]) -> Iterator[Covering]:
    for member in members:
        own = [each for each in told if each.member_id == member.pk and each.event and not hasattr(each.event, "void")]
        if own:
            yield from _news_of_campaign(member, own)


def _news_of_campaign(member: Member, told: Sequence[Notice]) -> Iterator[Covering]:
    campaign, anyone = member.campaign, spectator_of(member.campaign)
    open_events = events(anyone).in_bulk([notice.event_id for notice in told])
    # The reader's own excerpts give only the place and the link. All words come from the spectator's.
    linked = inbox.excerpts([member], told)
    quoted = inbox.excerpts([anyone], [notice for notice in told if notice.event_id in open_events])
    nowhere = Excerpt("", campaign.name, reverse("inbox"))
    places: dict[str, list[tuple[Notice, str]]] = defaultdict(list)
    for notice in told:
        if excerpt := linked.get(notice.event_id or 0, nowhere):
            places[excerpt.place].append((notice, excerpt.url))
    for place, about in places.items():
        chief = min((notice for notice, _url in about), key=lambda notice: (notice.reason.rank, -notice.pk))
        event = open_events.get(chief.event_id)
        excerpt = (quoted.get(event.pk) if event else None) or nowhere
        is_quoted = chief.reason is not NoticeReason.SECRET
        words = _words(event, excerpt) if event and is_quoted else _("Open it to read it.")
        title, body = f"{chief.reason.label} · {excerpt.title}", _joined([words, _more(len(about) - 1)])
        push = Push(title, body, about[0][1], f"news:{campaign.pk}:{place}")
        yield Covering(push, frozenset(notice.pk for notice, _url in about))


def _words(event: Event, excerpt: Excerpt) -> str:
    text = " ".join(excerpt.with_results(QUOTE_CHARACTERS).split())
    line = f"{excerpt.author}{_(': ')}{text}" if excerpt.author and text else text or event.sentence
    return shortened(line, LINE_CHARACTERS)


def _more(count: int) -> str:
    return _("(and %(more)s more)") % {"more": count} if count else ""


def _joined(lines: Sequence[str]) -> str:
    return "\n".join(filter(None, lines))
