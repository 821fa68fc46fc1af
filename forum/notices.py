"""Who is notified of a post, and what of it a notice quotes."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence

from django.db.models import Exists, OuterRef, Prefetch, Q, QuerySet

from campaign.kinds import NoticeReason
from campaign.models import Audience, Event, Member
from forum import markup
from forum.composing import people_of
from forum.editing import EDITED, history_of
from forum.models import Post, ReadMark, RevisionSecret, Thread
from forum.reading import ShownRoll, html_of, posts, posts_of, secrets, with_extras
from forum.searching import without_tags
from forum.threads import ANNOUNCED
from notify.kinds import ALREADY_READ, Concern, Excerpt, QuotedRoll, interest, quoter

_ROLL_END_CHARACTERS = 80
# In sanitised HTML: a link's address, its label, and a letter if one comes straight after it.
_LINK = re.compile(r'<a href="(https?://[^"]*)"(?:[^">]|"[^"]*")*>(.*?)</a>(?=(?:</?\w+>)*(\w?))', re.DOTALL)


@interest
def new_posts(member: Member, news: Sequence[Event]) -> Iterator[Concern]:
    found = list(posts_of(member, news))
    # `with_extras` is not used, since this runs for every member and needs no dice or pictures.
    parts: dict[int, list[str]] = defaultdict(list)
    with_parts = [post for post in found if post.typed]
    for post_id, text in secrets(member).filter(post__in=with_parts).values_list("post", "text"):
        parts[post_id].append(text)
    joined, addressed = _threads_joined(member, found), _addressed_to(member, found)
    people = people_of(member.campaign_id)
    for post in found:
        # Only the texts that this member may read count, so a mention in a secret part reaches no one else.
        texts = [text for text in (post.body, *parts[post.pk]) if "@" in text or "＠" in text]
        if any(member.pk in markup.render(text, people=people).mentioned for text in texts):
            yield Concern(post.event, NoticeReason.MENTION)
        if post.pk in addressed and post.author_id != member.pk:
            yield Concern(post.event, NoticeReason.SECRET)
        if post.event.kind == ANNOUNCED.name:
            yield Concern(post.event, NoticeReason.ANNOUNCEMENT)
        if post.thread_id in joined:
            yield Concern(post.event, NoticeReason.POST)


@interest
def edited_posts(member: Member, news: Sequence[Event]) -> Iterator[Concern]:
    """Notify a member of the edit that first mentions them, or that first holds a secret for them."""
    people, edited = people_of(member.campaign_id), _edited(news)
    for post in posts(member).filter(pk__in=edited.values()):
        mentions = (
            version.event.pk
            for version in history_of(member, post)
            if member.pk in markup.render(version.text, people=people).mentioned
        )
        addressed = RevisionSecret.objects.filter(revision__post=post, audience__readers=member)
        firsts = {
            NoticeReason.MENTION: next(mentions, None),
            NoticeReason.SECRET: addressed.values_list("revision__event", flat=True).first(),
        }
        for reason, first in firsts.items():
            yield from (Concern(event, reason) for event in news if event.pk == first != post.event_id)


@interest
def revealed_secrets(member: Member, news: Sequence[Event]) -> Iterator[Concern]:
    if not Audience.objects.filter(revealed_by__in=news).exists():
        return
    opened = Audience.objects.filter(revealed_by__in=news).exclude(readers=member)
    parts = secrets(member).filter(audience__in=opened).values("post")
    found = list(posts(member).filter(Q(audience__in=opened) | Q(pk__in=parts)).select_related("event"))
    joined = _threads_joined(member, found)
    yield from (Concern(post.event, NoticeReason.REVEALED) for post in found if post.thread_id in joined)


def _addressed_to(member: Member, found: Sequence[Post]) -> set[int]:
    """Return the ids of the posts that name the member as a reader, of the whole or of a part."""
    secret = [post.pk for post in found if post.audience_id or post.typed]
    whole = posts(member).filter(pk__in=secret, audience__readers=member).values_list("pk", flat=True)
    return {*whole, *secrets(member).filter(post__in=secret, audience__readers=member).values_list("post", flat=True)}


def _already_read(member: Member, news: Sequence[Event]) -> QuerySet[Post, int]:
    marks = ReadMark.objects.filter(member=member, thread=OuterRef("thread"), number__gte=OuterRef("number"))
    return Post.objects.filter(Exists(marks), event__in=news).values_list("event", flat=True)


ALREADY_READ.append(_already_read)


@quoter
def quote_posts(members: Sequence[Member], events: Sequence[Event]) -> dict[int, Excerpt | None]:
    shown = Post.objects.none()
    for member in members:
        shown |= posts(member)
    edited = _edited(events)
    quoted = shown.filter(Q(event__in=[event.pk for event in events]) | Q(pk__in=edited.values()))
    # Many posts share a few threads and authors, so a join would read each of those many times.
    found = list(quoted.prefetch_related("thread", Prefetch("author", Member.objects.select_related("user"))))
    for member in members:
        with_extras(member, [post for post in found if post.campaign_id == member.campaign_id])
    excerpts = {post.pk: None if post.removal else _excerpt(post) for post in found}
    about = edited | {post.event_id: post.pk for post in found}
    return {event_id: excerpts.get(post_id) for event_id, post_id in about.items()}


def _edited(events: Sequence[Event]) -> dict[int, int]:
    """Map the id of each edit among these events to the id of its post."""
    return {event.pk: event.data["post_id"] for event in events if event.kind == EDITED.name}


def _excerpt(post: Post) -> Excerpt:
    author = post.voice or (post.author.name if post.author else "")
    rolls = [_quoted(shown) for shown in post.extras.rolls] if post.extras else []
    place = f"thread:{post.thread_id}"
    return Excerpt(place, post.thread.title, post.get_absolute_url(), author, _plain(html_of(post)), rolls)


def _quoted(shown: ShownRoll) -> QuotedRoll:
    text = " ".join((shown.roll.text or shown.roll.command).split())
    if len(text) > 2 * _ROLL_END_CHARACTERS:
        text = f"{text[:_ROLL_END_CHARACTERS]}…{text[-_ROLL_END_CHARACTERS:]}"
    return QuotedRoll(shown.roll.command, text, shown.success, shown.failure)


def _plain(html: str) -> str:
    """Return HTML as text. A link keeps its address, and a bare address gets a space if a word follows it."""

    def written_out(link: re.Match[str]) -> str:
        address, label, runs_on = link.groups()
        return f"{label}{' ' * bool(runs_on)}" if label == address else f"{label} ({address})"

    return without_tags(_LINK.sub(written_out, html))


def _threads_joined(member: Member, found: Sequence[Post]) -> set[int]:
    own = Post.objects.filter(author=member, thread=OuterRef("pk"))
    joined = Thread.objects.filter(Exists(own), pk__in={post.thread_id for post in found})
    return set(joined.values_list("pk", flat=True))
