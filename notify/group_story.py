"""What the group's Discord channel is told: the open story, a place at a time, and then whose move it is.

It is read as a spectator at the moment of sending, so it holds only what every member may read.
"""

from collections.abc import Callable, Iterator
from dataclasses import dataclass

from django.conf import settings
from django.utils.translation import gettext as _

from campaign.kinds import EVENTS
from campaign.members import spectator_of
from campaign.models import Campaign, Event, Waiting
from campaign.waiting import waiting_rows
from notify.models import Notice, Webhook, WebhookDelivery
from notify.webhook_messages import CONTENT_UNITS, PING, TITLE_UNITS, escape_and_cut, one_line, quoted_event, units
from rules.i18n import listed

# Their sentence says nothing that their words do not.
_ONLY_WORDS = ("table.spoke", "expedition.sent")
# Owed moves that are no turn in the story. A flag may also be on a ruling that only some may read.
_NOT_TURNS = ("failing_job", "flagged_ruling")
# By kind of event: gives the story in its words, where those also hold something else, such as a formation.
STORY_IN_WORDS: dict[str, Callable[[str], str]] = {}

# In UTF-16 units. A heading, one passage and a link always fit in a message.
WORDS_UNITS = 800
LINE_UNITS = 300
NAME_UNITS = 100
MOST_PASSAGES = 20


@dataclass(frozen=True)
class Passage:
    """One event or one owed move, in Discord's markup."""

    title: str
    text: str
    # Where to read on. An owed move has its link in its text.
    path: str = ""
    # False for a move that whoever owes it knows of already. It may end a message, but is not worth one.
    is_news: bool = True
    # The topic of the owed move, or of those that follow from the event: its voyage's or its table's.
    topic: str = ""


def is_story(event: Event) -> bool:
    kind = EVENTS[event.kind]
    return kind.is_story and not (kind.is_bookkeeping(event.data) and not event.post.body)


def next_instalment(channel: Webhook, first: WebhookDelivery) -> tuple[str, list[int]]:
    """Return the message that begins with this delivery, and the ids of all the deliveries that it deals with.

    It goes on with those that wait behind it, while they are about the same place and fit. It is empty if the first has
    nothing to say any more.
    """
    if first.is_test:
        return _greeting(channel), [first.pk]
    queue = _passages(channel, first)
    _id, opening = next(queue)
    if opening is None or not opening.is_news:
        return "", []
    told, carried = [opening], [first.pk]
    for delivery_id, passage in queue:
        if passage:
            is_same_place = passage.title == opening.title or passage.topic in _topics(told)
            if not (is_same_place and _fits(channel, [*told, passage])):
                break
            told.append(passage)
        carried.append(delivery_id)
    else:
        # The story has caught up. A move that was owed before it, and still is, has no delivery of its own.
        for row in waiting_rows().filter(campaign=channel.campaign, topic__in=_topics(told) if opening.path else ()):
            move = _whose_move(channel, row)
            if move and move.text not in [each.text for each in told] and _fits(channel, [*told, move]):
                told.append(move)
    return _message(channel, told), carried


def _topics(told: list[Passage]) -> set[str]:
    return {each.topic for each in told} - {""}


def _fits(channel: Webhook, told: list[Passage]) -> bool:
    return units(_message(channel, told)) <= CONTENT_UNITS


def _greeting(channel: Webhook) -> str:
    hello = _("Ahoy! This channel follows the campaign: its story as it happens, and whose move it is.")
    promise = _("It gets only what every member may read. Secrets stay on the site.")
    link = _link(channel, _("Open the campaign"), channel.campaign.get_absolute_url())
    return f"{_heading(channel.campaign.name)}\n{hello}\n{promise}\n{link}".strip()


def _message(channel: Webhook, told: list[Passage]) -> str:
    story, moves = [each for each in told if each.path], dict.fromkeys(each.text for each in told if not each.path)
    read_on = _link(channel, _("Read on"), story[0].path) if story else ""
    lines = [_heading(told[0].title), *(each.text for each in story), read_on, *moves]
    return "\n".join(filter(None, lines))


def _passages(channel: Webhook, first: WebhookDelivery) -> Iterator[tuple[int, Passage | None]]:
    later = channel.deliveries.filter(pk__gt=first.pk, retry_at__isnull=False).exclude(type=PING).order_by("pk")
    for delivery in [first, *later[:MOST_PASSAGES]]:
        if delivery.event_id:
            yield delivery.pk, _of_event(channel.campaign, delivery.event_id)
        else:
            yield delivery.pk, _of_move(channel, delivery.notice_id or 0)


def _of_event(campaign: Campaign, event_id: int) -> Passage | None:
    reader = spectator_of(campaign)
    found = quoted_event(reader, campaign, event_id)
    if found is None:
        return None
    event, excerpt = found
    text = STORY_IN_WORDS.get(event.kind, str)(excerpt.text)
    words = "\n".join(line for line in text.splitlines() if line.strip())
    lines = [f"> {escape_and_cut(words, WORDS_UNITS)}"] if words else []
    if words and excerpt.author:
        lines.insert(0, f"**{_line(excerpt.author, NAME_UNITS)}**")
    if excerpt.rolls:
        lines.append(f"🎲 {_line(' / '.join(roll.text for roll in excerpt.rolls))}")
    if not (EVENTS[event.kind].is_only_words or event.kind in _ONLY_WORDS):
        # A check's words tell what came of the die. Other words lead up to what happened.
        lines.insert(0 if event.kind == "voyage.checked" else len(lines), f"◆ {_line(event.sentence)}")
    topics = (f"{noun}:{event.data[f'{noun}_id']}" for noun in ("voyage", "table") if event.data.get(f"{noun}_id"))
    return Passage(excerpt.title, "\n".join(lines), excerpt.url, topic=next(topics, "")) if lines else None


def _of_move(channel: Webhook, notice_id: int) -> Passage | None:
    notice = Notice.objects.filter(pk=notice_id).first()
    row = waiting_rows().filter(pk=notice.waiting_id or 0).first() if notice else None
    return _whose_move(channel, row, notice.reminder) if notice and row else None


def _whose_move(channel: Webhook, row: Waiting, reminder: int = 0) -> Passage | None:
    if row.kind in _NOT_TURNS:
        return None
    notices = Notice.objects.filter(waiting=row, reminder=reminder).select_related("member__user")
    told = list(notices.order_by("member"))
    names = _names_of_movers(row, told)
    whose = _("%(name)s's move") % {"name": listed(names)} if names else _("The Master's move")
    # Everyone sees a waiting row's label and title. Its summary may quote what only some may read.
    what = _("%(what)s (still waiting)") % {"what": row.label} if reminder else row.label
    link = _link(channel, _("Make the move"), row.get_absolute_url())
    text = f"👉 **{_line(whose)}**{_(': ')}{_line(what)} {link}".strip()
    return Passage(row.title, text, is_news=any(each.seen_at is None for each in told), topic=row.topic)


def _names_of_movers(row: Waiting, told: list[Notice]) -> list[str]:
    if row.owed_by and not row.is_for_masters:
        return [row.owed_by.name]
    if row.is_held and (holder := row.claimed_by or row.owed_by):
        return [holder.name]
    return [each.member.name for each in told if each.member.is_master and row.has_master]


def _heading(title: str) -> str:
    return f"### {_line(title, TITLE_UNITS)}"


def _line(text: str, room: int = LINE_UNITS) -> str:
    return escape_and_cut(one_line(text), room)


def _link(channel: Webhook, label: str, path: str) -> str:
    site = settings.SITE_URL or channel.site_address
    return f"[{label}](<{site}{path}>)" if site else ""
