"""Laying out posts on a page: which of them share a card, which are quiet lines, and whose face each has."""

from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import groupby, pairwise

from campaign.kinds import EVENTS, Drawn
from campaign.models import Event, Member
from campaign.visibility import events
from forum.models import Post

# A member's id, and the name under which they speak.
Speaker = tuple[int | None, str]
# Each gives the address of a picture for the speakers that it knows, or "" if it knows that one has none.
# A later one is asked only about the rest.
FACES: list[Callable[[Member, Collection[Speaker]], Mapping[Speaker, str]]] = []
# How many colours `story.css` has for a face without a picture.
_FACE_COLOURS = 6


@dataclass(frozen=True)
class PlacedPost:
    post: Post
    # The id of the event whose card it belongs in, which may be its own.
    root_id: int
    picture: str
    is_answered: bool

    @cached_property
    def is_line(self) -> bool:
        """Whether it is bookkeeping, with no words of anyone's."""
        kind = EVENTS[self.post.event.kind]
        # A check that the rules both offered and answered is told by its result.
        is_formality = self.is_answered and self.post.event.actor_id is None
        is_quiet = not kind.card or kind.drawn in (Drawn.QUIET, Drawn.ANSWER) or is_formality
        return not self.has_words and (is_quiet or kind.is_bookkeeping(self.post.event.data))

    @property
    def has_words(self) -> bool:
        return bool(self.post.body or self.post.removal or self.post.extras)

    @cached_property
    def is_signed(self) -> bool:
        """Whether it has a face and a name."""
        return self.is_credited and not self.is_line

    @cached_property
    def is_credited(self) -> bool:
        """Whether its author is named at all. A Master signs a card once, however many posts it grows to."""
        follows = self.post.as_master and self.root_id != self.post.event_id
        return self.post.author_id is not None and not follows and not (self.is_line and self.is_answered)

    @property
    def is_void(self) -> bool:
        return hasattr(self.post.event, "void")

    @cached_property
    def name(self) -> str:
        return self.post.voice or (self.post.author.name if self.post.author else "")

    @property
    def colour(self) -> int:
        return sum(map(ord, self.name)) % _FACE_COLOURS


@dataclass(frozen=True)
class Card:
    root_id: int
    posts: list[PlacedPost]


def cards_of(viewer: Member, posts: Sequence[Post]) -> list[Card]:
    """Group posts into cards. Words keep their order, so a card that other talk interrupts goes on below that talk."""
    roots, faces, answered = _roots_of(viewer, posts), _faces_of(viewer, posts), _answered_among(viewer, posts)
    for post, following in pairwise(posts):
        # The words with which a player picked belong between the offer and the pick.
        if _is_answer(following.event) and post.voice and post.author_id == following.author_id:
            roots[post.event_id] = roots[following.event_id]
    placed = [
        PlacedPost(post, roots[post.event_id], faces.get((post.author_id, post.voice), ""), post.event_id in answered)
        for post in posts
    ]
    placed = _with_offers_beside_answers(placed)
    return [Card(root_id, list(group)) for root_id, group in groupby(placed, lambda each: each.root_id)]


def _with_offers_beside_answers(placed: list[PlacedPost]) -> list[PlacedPost]:
    """Move each answered offer that has no words down to what came of it, past any other offers."""
    followers = [each for each in placed if each.root_id != each.post.event_id and not each.post.is_secret]
    first = {each.root_id: each.post.number for each in reversed(followers)}
    movable = {each.root_id for each in placed if each.is_answered and not each.has_words} & first.keys()
    return sorted(placed, key=lambda each: max(each.post.number, first[each.root_id] if each.root_id in movable else 0))


def answered_by(posts: Sequence[Post]) -> list[int]:
    """Return the ids of the events that these posts answer."""
    return [post.event.cause_id for post in posts if _is_answer(post.event) and post.event.cause_id]


def _is_answer(event: Event) -> bool:
    return EVENTS[event.kind].drawn is Drawn.ANSWER


def _gathers(event: Event) -> bool:
    return EVENTS[event.kind].drawn is Drawn.GATHERS


def _answered_among(viewer: Member, posts: Sequence[Post]) -> set[int | None]:
    asking = [post.event_id for post in posts if _gathers(post.event)]
    if not asking:
        return set()
    answers = [kind.name for kind in EVENTS.values() if kind.drawn is Drawn.ANSWER]
    return set(events(viewer).filter(cause__in=asking, kind__in=answers).values_list("cause", flat=True))


def _roots_of(viewer: Member, posts: Sequence[Post]) -> dict[int, int]:
    """Map the id of each post's event to that of its nearest cause that gathers, or else to itself."""
    known = {post.event_id: post.event for post in posts}
    found = list(known.values())
    # A cause may be on an earlier page, or have no post. Each turn of the loop goes one cause further back.
    while missing := {each.cause_id for each in found if each.cause_id and not _gathers(each)} - known.keys():
        found = list(events(viewer).filter(pk__in=missing))
        known |= {each.pk: each for each in found}

    def root_of(event: Event) -> int:
        cause: Event | None = event
        while cause and not _gathers(cause):
            cause = known.get(cause.cause_id or 0)
        return (cause or event).pk

    return {post.event_id: root_of(post.event) for post in posts}


def _faces_of(viewer: Member, posts: Sequence[Post]) -> dict[Speaker, str]:
    speakers = {(post.author_id, post.voice) for post in posts if post.voice}
    faces: dict[Speaker, str] = {}
    for find in FACES:
        if unknown := speakers - faces.keys():
            faces |= find(viewer, unknown)
    return faces
