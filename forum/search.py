"""Search within a campaign. It reads only what the viewer may, so a count says nothing of anyone else's secrets."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from datetime import date, datetime, time

from django.db.models import Exists, Q, QuerySet
from django.utils import timezone
from django.utils.html import escape
from django.utils.translation import gettext as _

from campaign.models import Member
from forum.kinds import BOARD_KINDS
from forum.models import Post, Thread
from forum.reading import html_of, posts, secrets_of_outer_post, threads, with_extras
from forum.search_index import SearchIndex
from forum.searching import SnippetPiece, snippet, terms_of, words_beside
from forum.unread import board
from rules import Refusal
from rules.text import require_storable

POST_INDEX = SearchIndex("forum_post", ("folded", "folded_secrets"))
TITLE_INDEX = SearchIndex("forum_thread", ("folded_title",))
QUERY_CHARACTERS = 200
QUERY_TERMS = 10
# Nearer the ends of the calendar, a change of zone overflows.
_DAYS = date(1970, 1, 1), date(9998, 12, 31)
_SHOWN_WITH = ("thread", "author__user", "audience", "event__void")


@dataclass(frozen=True)
class Hit:
    post: Post
    pieces: list[SnippetPiece]
    is_secret: bool


def checked_terms(query: str) -> list[str]:
    require_storable(query)
    if len(query) > QUERY_CHARACTERS or len(terms := terms_of(query)) > QUERY_TERMS:
        message = _("A search is at most %(terms)s words and %(characters)s characters.")
        raise Refusal("search_too_long", message, terms=QUERY_TERMS, characters=QUERY_CHARACTERS)
    return terms


@dataclass(frozen=True)
class Matches:
    """The posts that a search finds. Read them through `first_ids`: `rows` alone would scan the campaign."""

    campaign_id: int
    terms: Sequence[str]
    rows: QuerySet[Post]

    def filter(self, condition: Q) -> "Matches":
        return replace(self, rows=self.rows.filter(condition))

    def first_ids(self, count: int, beyond: int | None = None, newest_first: bool = True) -> list[int]:
        return POST_INDEX.first_ids(self.rows, self.campaign_id, self.terms, count, beyond, newest_first)


def posts_holding(viewer: Member, terms: Sequence[str]) -> Matches:
    """Return the posts that hold each term in their open text, or in a secret part that the viewer reads.

    With no terms, return all that have text.
    """
    readable = secrets_of_outer_post(viewer)
    holding = [Q(folded__contains=term) | Exists(readable.filter(folded__contains=term)) for term in terms]
    return Matches(viewer.campaign_id, terms, posts(viewer).filter(*holding or [~Q(body="") | Exists(readable)]))


def search(
    viewer: Member,
    query: str,
    *,
    author: Member | None = None,
    thread: Thread | None = None,
    since: date | None = None,
    until: date | None = None,
) -> Matches:
    """Return the posts that hold every word.

    With no words, return all that have text. The days `since` and `until` are both included, in the reader's time zone.
    """
    limits = {
        "author": author,
        "thread": thread,
        "created_at__gte": since and _moment(since, time.min),
        "created_at__lte": until and _moment(until, time.max),
    }
    found = posts_holding(viewer, checked_terms(query))
    return found.filter(Q(**{name: value for name, value in limits.items() if value}))


def listed_posts(viewer: Member, ids: Sequence[int], newest_first: bool = True) -> list[Post]:
    """Return the posts of one page of a search."""
    shown = posts(viewer).filter(pk__in=ids).select_related(*_SHOWN_WITH)
    return list(shown.order_by("-pk" if newest_first else "pk"))


def likely_threads(viewer: Member, most: int) -> QuerySet[Thread]:
    """Return the threads that the search form offers: those of the board, pinned ones, and the `most` newest."""
    newest = threads(viewer).order_by("-pk").values("pk")[:most]
    is_likely = Q(kind__in=BOARD_KINDS) | Q(pk__in=newest) | Q(pinned_by__isnull=False)
    # They are chosen in a subquery, or SQLite would first look for the last post of every thread.
    return board(viewer).filter(pk__in=Thread.objects.filter(is_likely, campaign=viewer.campaign_id))


def threads_titled(viewer: Member, query: str) -> QuerySet[Thread]:
    terms = checked_terms(query)
    if not terms or (likely := TITLE_INDEX.worth_reading(viewer.campaign_id, terms)) is None:
        return Thread.objects.none()
    return board(viewer).filter(likely, *(Q(folded_title__contains=term) for term in terms))


def hits(viewer: Member, found: Sequence[Post], query: str) -> list[Hit]:
    terms = terms_of(query)
    return [_hit(post, terms) for post in with_extras(viewer, found)]


def _hit(post: Post, terms: Sequence[str]) -> Hit:
    passages = post.extras.passages if post.extras else []
    audiences = [post.audience, *(passage.audience for passage in passages)]
    descriptions = [attachment.alt for attachment in post.extras.attachments] if post.extras else []
    beside = " · ".join(words_beside(post.voice, post.event.data, descriptions))
    pieces = snippet(html_of(post), terms)
    if not _has_match(pieces):
        others = (snippet(escape(text), terms) for text in (post.event.sentence, beside))
        pieces = next(filter(_has_match, others), pieces)
    return Hit(post, pieces, any(audience and audience.is_secret for audience in audiences))


def _has_match(pieces: Sequence[SnippetPiece]) -> bool:
    return any(piece.is_match for piece in pieces)


def _moment(day: date, at: time) -> datetime:
    return datetime.combine(min(max(day, _DAYS[0]), _DAYS[1]), at, timezone.get_current_timezone())
