"""Search within a campaign. It reads only what the viewer may, so a count says nothing of anyone else's secrets."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date, datetime, time

from django.db.models import Q, QuerySet
from django.utils import timezone
from django.utils.html import escape
from django.utils.translation import gettext as _

from campaign.models import Member
from forum.kinds import BOARD_KINDS
from forum.models import Post, Thread
from forum.reading import html_of, posts, secrets, threads, with_extras
from forum.searching import SnippetPiece, snippet, terms_of, words_beside
from forum.unread import board
from rules import Refusal
from rules.text import require_storable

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


def search(
    viewer: Member,
    query: str,
    *,
    author: Member | None = None,
    thread: Thread | None = None,
    since: date | None = None,
    until: date | None = None,
) -> QuerySet[Post]:
    """Return the posts that hold every word, newest first.

    With no words, return all that have text. The days `since` and `until` are both included, in the reader's time zone.
    """
    terms, readable = checked_terms(query), secrets(viewer).order_by()
    found = posts(viewer).filter(Q() if terms else ~Q(body="") | Q(pk__in=readable.values("post")))
    for term in terms:
        found = found.filter(Q(folded__contains=term) | Q(pk__in=readable.filter(folded__contains=term).values("post")))
    limits = {
        "author": author,
        "thread": thread,
        "created_at__gte": since and _moment(since, time.min),
        "created_at__lte": until and _moment(until, time.max),
    }
    found = found.filter(**{name: value for name, value in limits.items() if value})
    return found.select_related(*_SHOWN_WITH).order_by("-pk")


def listed_posts(viewer: Member, ids: Sequence[int]) -> list[Post]:
    """Return the posts of one page of a search. Their ids are found first, so that the text is scanned only once."""
    return list(posts(viewer).filter(pk__in=ids).select_related(*_SHOWN_WITH).order_by("-pk"))


def likely_threads(viewer: Member, most: int) -> QuerySet[Thread]:
    """Return the threads that the search form offers: those of the board, pinned ones, and the `most` newest."""
    newest = threads(viewer).order_by("-pk").values("pk")[:most]
    return board(viewer).filter(Q(kind__in=BOARD_KINDS) | Q(pk__in=newest) | Q(pinned_by__isnull=False))


def threads_titled(viewer: Member, query: str) -> QuerySet[Thread]:
    terms = checked_terms(query)
    return board(viewer).filter(*(Q(folded_title__contains=term) for term in terms)) if terms else board(viewer).none()


def hits(viewer: Member, found: Sequence[Post], query: str) -> list[Hit]:
    terms = terms_of(query)
    return [_hit(post, terms) for post in with_extras(viewer, found)]


def _hit(post: Post, terms: Sequence[str]) -> Hit:
    passages = post.extras.passages if post.extras else []
    audiences = [post.audience, *(passage.audience for passage in passages)]
    descriptions = [attachment.alt for attachment in post.extras.attachments] if post.extras else []
    beside = " · ".join(words_beside(post.voice, post.event.data, descriptions))
    snippets = [
        snippet(html_of(post), terms),
        *(snippet(escape(text), terms) for text in (post.event.sentence, beside)),
    ]
    pieces = next((each for each in snippets if any(piece.is_match for piece in each)), snippets[0])
    return Hit(post, pieces, any(audience and audience.is_secret for audience in audiences))


def _moment(day: date, at: time) -> datetime:
    return datetime.combine(min(max(day, _DAYS[0]), _DAYS[1]), at, timezone.get_current_timezone())
