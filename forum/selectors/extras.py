"""What a post holds beyond its open text, as far as one viewer may see it."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field

from django.db.models import Exists, OuterRef, QuerySet

from campaign.models import Audience, Member, Roll
from campaign.selectors.dice import rolls
from campaign.selectors.visibility import visible_to
from forum import markup
from forum.markup.inline import People
from forum.models import Attachment, Post, RevisionSecret, Secret
from forum.selectors.composing import people_of
from rules.dice import verdict_in

POST_ROLL = "post"
MOST_DICE_DRAWN = 30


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
    # Empty when the viewer reads the open text alone.
    passages: list[ShownPassage] = field(default_factory=list)
    rolls: list[ShownRoll] = field(default_factory=list)
    attachments: list[Attachment] = field(default_factory=list)
    # An edit changed a secret part that the viewer reads.
    edited: bool = False


def secrets(viewer: Member) -> QuerySet[Secret]:
    return Secret.objects.filter(
        visible_to(viewer), Exists(Post.objects.filter(visible_to(viewer), pk=OuterRef("post")))
    )


def with_extras(viewer: Member, posts: Sequence[Post]) -> list[Post]:
    """Set each post's `extras`. A post that skips this shows its open text, so forgetting it leaks nothing."""
    special = {post.event_id: post for post in posts if post.has_extras}
    if not special:
        return list(posts)
    parts: dict[int, list[Secret]] = defaultdict(list)
    if with_more := [post for post in special.values() if post.typed]:
        for secret in secrets(viewer).filter(post__in=with_more).prefetch_related("audience__readers__user"):
            parts[secret.post_id].append(secret)
    people = people_of(viewer.campaign_id)
    extras = {event_id: Extras(_passages(people, post, parts[post.pk])) for event_id, post in special.items()}
    for roll in rolls(viewer).filter(event__in=list(special), purpose=POST_ROLL).select_related("audience"):
        extras[roll.event_id].rolls.append(ShownRoll(roll))
    by_post = {post.pk: extras[event_id] for event_id, post in special.items()}
    standing = [post for post in special.values() if not post.removal]
    for attachment in Attachment.objects.filter(post__in=standing, detached_by=None).select_related("picture"):
        by_post[attachment.post_id].attachments.append(attachment)
    for post_id in _secretly_edited(viewer, [post for post in standing if post.revision > 1 and not post.edited_at]):
        by_post[post_id].edited = True
    for post in special.values():
        post.extras = by_post[post.pk]
    return list(posts)


def text_of(post: Post) -> str:
    """All of the text that the viewer of `with_extras` may read."""
    passages = post.extras.passages if post.extras else []
    return "\n".join(passage.text.strip("\n") for passage in passages) if passages else post.body


def runs_of(body: str, parts: Sequence[Secret | RevisionSecret]) -> list[tuple[str, Audience | None]]:
    """The open text, with these secret parts back in their places."""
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
    """Those in which the viewer's secret parts are not the same in every revision."""
    if not posts:
        return []
    wordings: dict[int, dict[int, list[str]]] = {post.pk: {n + 1: [] for n in range(post.revision)} for post in posts}
    parts = RevisionSecret.objects.filter(visible_to(viewer), revision__post__in=posts)
    for post_id, number, text in parts.values_list("revision__post", "revision__number", "text"):
        wordings[post_id].setdefault(number, []).append(text)
    return [post_id for post_id, texts in wordings.items() if any(each != texts[1] for each in texts.values())]
