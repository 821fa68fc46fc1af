"""Who cares about a post, and what of it a notice quotes."""

from collections.abc import Iterator, Sequence
from html import unescape

from django.db.models import Q
from django.utils.html import strip_tags

from campaign.models import Audience, Event, Member
from forum import markup
from forum.models import Post
from forum.selectors.composing import people_of
from forum.selectors.extras import secrets, with_extras
from forum.selectors.posts import posts
from forum.thread_events import ANNOUNCED
from notify.kinds import Concern, Excerpt, Reason, interest, quoter


@interest
def new_posts(member: Member, news: Sequence[Event]) -> Iterator[Concern]:
    found = with_extras(member, list(posts(member).filter(event__in=news).select_related("event")))
    joined = _threads_joined(member, found)
    addressed = set(posts(member).filter(event__in=news, audience__readers=member).values_list("pk", flat=True))
    addressed |= set(secrets(member).filter(post__in=found, audience__readers=member).values_list("post", flat=True))
    people = people_of(member.campaign_id)
    for post in found:
        # Text by text, and only those that this member reads: a mention in a secret part reaches no one else.
        texts = [passage.text for passage in post.extras.passages] if post.extras else []
        if any(member.pk in markup.render(text, people=people).mentioned for text in _with_at(texts or [post.body])):
            yield Concern(post.event, Reason.MENTION)
        if post.pk in addressed and post.author_id != member.pk:
            yield Concern(post.event, Reason.SECRET)
        if post.event.kind == ANNOUNCED.name:
            yield Concern(post.event, Reason.ANNOUNCEMENT)
        if post.thread_id in joined:
            yield Concern(post.event, Reason.POST)


@interest
def revealed_secrets(member: Member, news: Sequence[Event]) -> Iterator[Concern]:
    opened = Audience.objects.filter(revealed_by__in=news).exclude(readers=member)
    parts = secrets(member).filter(audience__in=opened).values("post")
    found = list(posts(member).filter(Q(audience__in=opened) | Q(pk__in=parts)).select_related("event"))
    joined = _threads_joined(member, found)
    yield from (Concern(post.event, Reason.REVEALED) for post in found if post.thread_id in joined)


@quoter
def quote_posts(members: Sequence[Member], events: Sequence[Event]) -> dict[int, Excerpt | None]:
    shown = Post.objects.none()
    for member in members:
        shown |= posts(member)
    found = list(shown.filter(event__in=events).select_related("thread", "author__user"))
    for member in members:
        with_extras(member, [post for post in found if post.campaign_id == member.campaign_id])
    return {post.event_id: None if post.removal else _excerpt(post) for post in found}


def _excerpt(post: Post) -> Excerpt:
    passages = post.extras.passages if post.extras else []
    html = "\n".join(passage.html for passage in passages) or post.html
    author = post.voice or (post.author.name if post.author else "")
    place = f"thread:{post.thread_id}"
    return Excerpt(place, post.thread.title, post.get_absolute_url(), author, unescape(strip_tags(html)))


def _threads_joined(member: Member, found: Sequence[Post]) -> set[int]:
    own = Post.objects.filter(author=member, thread__in={post.thread_id for post in found})
    return set(own.order_by().values_list("thread", flat=True).distinct())


def _with_at(texts: list[str]) -> list[str]:
    return [text for text in texts if "@" in text or "＠" in text]
