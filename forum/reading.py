"""Reading posts as one viewer may: a page at a time, with their secret parts, dice and pictures."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field, replace

from django.db.models import Exists, OuterRef, Q, QuerySet

from campaign.dice import rolls
from campaign.models import Audience, Campaign, Event, Member, Roll
from campaign.visibility import events, visible_to
from forum import markup
from forum.composing import linker, people_of
from forum.markup.inline import People
from forum.models import Attachment, Post, RevisionSecret, Secret, Thread
from rules.dice import verdict_in

PAGE_SIZE = 25
POST_ROLL = "post"
MOST_DICE_DRAWN = 30
_REMOVALS = ["post.deleted", "post.hidden"]
_CHANGES = ["post.edited", "post.restored", "post.revealed", *_REMOVALS]


@dataclass(frozen=True)
class PostPage:
    """A page of a thread's posts. Pages are found by post number, so a late one is as fast as the first."""

    posts: list[Post]
    has_earlier: bool
    has_later: bool
    # For polling: the number that the posts follow, earlier posts that have changed, and how far the log was read.
    after: int = 0
    revised: list[Post] = field(default_factory=list)
    since: int = 0

    @property
    def first(self) -> int:
        return self.posts[0].number if self.posts else 0

    @property
    def last(self) -> int:
        return self.posts[-1].number if self.posts else self.after


def posts(viewer: Member) -> QuerySet[Post]:
    return Post.objects.filter(visible_to(viewer))


def posts_of_thread(viewer: Member, thread: Thread | OuterRef) -> QuerySet[Post]:
    return Post.objects.filter(visible_to(viewer, in_one_thread=True), thread=thread)


def posts_in(viewer: Member, thread: Thread) -> QuerySet[Post]:
    """Return a thread's posts, with the related rows that a page shows."""
    shown = posts_of_thread(viewer, thread).select_related(
        "event__void", "event__stand_in__user", "event__cause", "author__user"
    )
    return shown.prefetch_related("audience__readers__user")


def posts_of(viewer: Member, events: Sequence[Event]) -> QuerySet[Post]:
    return posts(viewer).filter(event__in=events).select_related("event")


def page_before(viewer: Member, thread: Thread, number: int | None = None) -> PostPage:
    """Return the posts just before `number`, or the latest."""
    shown = posts_in(viewer, thread)
    found = list((shown if number is None else shown.filter(number__lt=number)).order_by("-number")[: PAGE_SIZE + 1])
    has_later = number is not None and shown.filter(number__gte=number).exists()
    return PostPage(
        with_extras(viewer, found[:PAGE_SIZE][::-1]), has_earlier=len(found) > PAGE_SIZE, has_later=has_later
    )


def page_from(viewer: Member, thread: Thread, number: int) -> PostPage:
    has_earlier = posts_of_thread(viewer, thread).filter(number__lt=number).exists()
    return replace(page_after(viewer, thread, number - 1), has_earlier=has_earlier, after=0)


def page_after(viewer: Member, thread: Thread, number: int) -> PostPage:
    """Return the posts just after `number`."""
    found = list(posts_in(viewer, thread).filter(number__gt=number)[: PAGE_SIZE + 1])
    shown = with_extras(viewer, found[:PAGE_SIZE])
    return PostPage(shown, has_earlier=number > 0, has_later=len(found) > PAGE_SIZE, after=number)


def page_at(viewer: Member, thread: Thread, start: int | None, before: int | None) -> PostPage:
    """Return the page from `start`, or else the one before `before`. Past either end, return the page at that end."""
    if start is not None:
        found = page_from(viewer, thread, start)
        return found if found.posts else page_before(viewer, thread)
    found = page_before(viewer, thread, before)
    return page_from(viewer, thread, 1) if found.has_later and not found.posts else found


def post_numbered(viewer: Member, thread: Thread, number: int) -> list[Post]:
    """Return a list of the one post with this number, or an empty list if the viewer may not see it."""
    return with_extras(viewer, list(posts_in(viewer, thread).filter(number=number)))


def has_posts_after(viewer: Member, thread: Thread, number: int) -> bool:
    return thread.post_count > number and posts_of_thread(viewer, thread).filter(number__gt=number).exists()


def threads(viewer: Member) -> QuerySet[Thread]:
    return Thread.objects.filter(visible_to(viewer))


@dataclass(frozen=True)
class ShownPassage:
    text: str
    html: str
    # None for open text.
    audience: Audience | None = None


@dataclass(frozen=True)
class ShownRoll:
    roll: Roll

    @property
    def is_secret(self) -> bool:
        return self.roll.audience is not None and self.roll.audience.revealed_by_id is None

    @property
    def success(self) -> bool:
        return verdict_in(self.roll.text) is True

    @property
    def failure(self) -> bool:
        return verdict_in(self.roll.text) is False

    @property
    def drawn(self) -> list[list[int]]:
        return list(self.roll.dice) if len(self.roll.dice) <= MOST_DICE_DRAWN else []


@dataclass
class Extras:
    """The secret parts, dice and pictures of a post that one viewer may see."""

    # Empty when the viewer reads the open text alone.
    passages: list[ShownPassage] = field(default_factory=list)
    rolls: list[ShownRoll] = field(default_factory=list)
    attachments: list[Attachment] = field(default_factory=list)
    # An edit changed a secret part that the viewer reads.
    edited: bool = False

    @property
    def has_secrets(self) -> bool:
        return any(each.audience for each in self.passages) or any(each.is_secret for each in self.rolls)


def secrets(viewer: Member) -> QuerySet[Secret]:
    return Secret.objects.filter(
        visible_to(viewer), Exists(Post.objects.filter(visible_to(viewer), pk=OuterRef("post")))
    )


def secrets_of_outer_post(viewer: Member) -> QuerySet[Secret]:
    """Return the secret parts that the viewer reads of a post, as a subquery of `posts`."""
    return Secret.objects.filter(visible_to(viewer), post=OuterRef("pk"))


def with_extras(viewer: Member, posts: Sequence[Post]) -> list[Post]:
    """Set each post's `extras`, and add its links. Without this a post shows its open text, which leaks nothing."""
    special = [post for post in posts if post.has_extras]
    if special:
        _set_extras(viewer, special)
    link = linker(viewer)
    for post in posts:
        post.html = link(post.html)
    for extras in (post.extras for post in special if post.extras):
        extras.passages = [replace(passage, html=link(passage.html)) for passage in extras.passages]
    return list(posts)


def _set_extras(viewer: Member, special: Sequence[Post]) -> None:
    typed = [post for post in special if post.typed]
    parts: dict[int, list[Secret]] = defaultdict(list)
    for secret in secrets(viewer).filter(post__in=typed).prefetch_related("audience__readers__user"):
        parts[secret.post_id].append(secret)
    people = people_of(viewer.campaign_id)
    for post in special:
        post.extras = Extras(_passages(people, post, parts[post.pk]))
    by_event, by_post = {post.event_id: post.extras for post in special}, {post.pk: post.extras for post in special}
    for roll in rolls(viewer).filter(event__in=list(by_event), purpose=POST_ROLL).select_related("audience"):
        by_event[roll.event_id].rolls.append(ShownRoll(roll))
    standing = [post for post in special if not post.removal]
    for attachment in Attachment.objects.filter(post__in=standing, detached_by=None).select_related("picture"):
        by_post[attachment.post_id].attachments.append(attachment)
    for post_id in _secretly_edited(viewer, [post for post in standing if post.revision > 1 and not post.edited_at]):
        by_post[post_id].edited = True


def text_of(post: Post) -> str:
    """Return all of the text that the viewer of `with_extras` may read."""
    passages = post.extras.passages if post.extras else []
    return "\n".join(passage.text.strip("\n") for passage in passages) if passages else post.body


def html_of(post: Post) -> str:
    return "\n".join(passage.html for passage in (post.extras or Extras()).passages) or post.html


def runs_of(body: str, parts: Sequence[Secret | RevisionSecret]) -> list[tuple[str, Audience | None]]:
    """Return the open text in pieces, with these secret parts back in their places."""
    runs: list[tuple[str, Audience | None]] = []
    done = 0
    for part in parts:
        runs += [(body[done : part.offset], None), (part.text, part.audience)]
        done = part.offset
    return [*runs, (body[done:], None)]


def _passages(people: People, post: Post, parts: Sequence[Secret]) -> list[ShownPassage]:
    return [
        ShownPassage(text, markup.render(text, thread_id=post.thread_id, people=people).html, audience)
        for text, audience in (runs_of(post.body, parts) if parts else [])
        if text.strip()
    ]


def _secretly_edited(viewer: Member, posts: Sequence[Post]) -> list[int]:
    """Return the ids of the posts in which an edit changed a secret part that the viewer reads."""
    wordings: dict[int, dict[int, list[str]]] = {post.pk: {n + 1: [] for n in range(post.revision)} for post in posts}
    parts = RevisionSecret.objects.filter(visible_to(viewer), revision__post__in=posts)
    for post_id, number, text in parts.values_list("revision__post", "revision__number", "text"):
        wordings[post_id].setdefault(number, []).append(text)
    return [post_id for post_id, texts in wordings.items() if any(each != texts[1] for each in texts.values())]


def latest_event_number(viewer: Member) -> int:
    """Return the number of the viewer's latest event. The campaign's count would give away secret events."""
    return events(viewer).order_by("-number").values_list("number", flat=True).first() or 0


def changed_since(viewer: Member, thread: Thread, number: int) -> dict[int, int]:
    """Map the id of each post that has changed for the viewer since event `number` to its latest change's number."""
    later = Event.objects.filter(campaign=viewer.campaign_id, number__gt=number).order_by("number")
    changes = later.filter(visible_to(viewer) | Q(kind__in=_REMOVALS), kind__in=_CHANGES, data__thread_id=thread.pk)
    changed = {data["post_id"]: at for at, data in changes.values_list("number", "data")}
    voided = Post.objects.filter(event__void__by__in=later.filter(visible_to(viewer)), thread=thread)
    for post_id, at in voided.order_by().values_list("pk", "event__void__by__number"):
        changed[post_id] = max(at, changed.get(post_id, 0))
    shown = posts(viewer).filter(pk__in=changed).values_list("pk", flat=True)
    return {pk: changed[pk] for pk in shown}


def threads_changed_since(campaign: Campaign, number: int) -> set[int]:
    """Return the ids of the threads in which `changed_since` may find something. It is not filtered for any viewer."""
    later = Event.objects.filter(campaign=campaign, number__gt=number)
    changes = later.filter(Q(kind__in=_CHANGES) | Q(struck__isnull=False))
    return {pk for pair in changes.values_list("data__thread_id", "struck__event__post__thread") for pk in pair if pk}
