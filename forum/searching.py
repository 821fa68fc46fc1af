"""The text that a search looks in, and the snippets that show what it found."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from html import unescape
from itertools import groupby
from typing import Any, NamedTuple

from django.db.models import Exists, OuterRef, Q, QuerySet

from rules.names import LETTER, fold_letter
from rules.text import fold_loosely

SNIPPET_CHARACTERS = 120
_LEAD_IN = 30
# These read sanitised HTML, in which every "<" begins a tag.
_RUBY_TEXT = re.compile(r"<(r[pt])>([^<]*)</\1>")
_NUMBERED_ITEM = re.compile(r'<li value="(\d+)">')
_TAG = re.compile(r"""<(?>[^<>"]|"[^"]*+")*+>""")
_TERM = re.compile(r'["“”]([^"“”]+)["“”]|(\S+)')
# What is searched of an event's data, by its key or by its last two keys. A post has its event's audience, so whoever
# finds it may read these. People's names are left out: deleting an account erases them from the event alone.
_FACTS = frozenset(
    "loot loot.name treasures items give ask sold bought promise hint success.text failure.text "  # noqa: SIM905
    "guest dead_guests chart place_name terms.title stakes entry_name item_after".split()
)
_BATCH = 500


class SnippetPiece(NamedTuple):
    text: str
    is_match: bool = False


def without_tags(html: str) -> str:
    """Return the text of sanitised HTML. There a `<` can only open a tag, so it needs no parser."""
    return unescape(_TAG.sub("", html))


def plain_text(html: str, *, with_readings: bool = False) -> str:
    """Return a rendered post as one line, with the numbers of its lists."""
    html = _NUMBERED_ITEM.sub(r" \1. ", html)
    return " ".join(without_tags(html if with_readings else _RUBY_TEXT.sub("", html)).split())


def searchable(html: str, beside: Iterable[str] = ()) -> str:
    """Return a post's search text: its words without markup, then the ruby's readings, then those `beside` it.

    Posts store this, so a change to it needs a migration.
    """
    readings = [unescape(text) for tag, text in _RUBY_TEXT.findall(html) if tag == "rt"]
    return fold_loosely("\n".join(filter(None, [plain_text(html), *readings, *beside])))


def words_beside(voice: str, event_data: Any, descriptions: Iterable[str] = ()) -> list[str]:
    """Return what a post shows besides its text: the game's facts, its images' descriptions, and who speaks."""
    texts = [*_facts_in(event_data), *descriptions, voice]
    return list(dict.fromkeys(" ".join(text.split()) for text in texts if text))


def _facts_in(value: Any, parent: str = "", key: str = "") -> Iterator[str]:
    if isinstance(value, dict):
        # Sorted, since PostgreSQL does not keep the order of keys.
        for inner_key, inner in sorted(value.items()):
            yield from _facts_in(inner, key, inner_key)
    elif isinstance(value, list):
        for inner in value:
            yield from _facts_in(inner, parent, key)
    elif isinstance(value, str) and (key in _FACTS or f"{parent}.{key}" in _FACTS):
        yield value


def terms_of(query: str) -> list[str]:
    """Return a query's words and double-quoted phrases, folded as the search text is."""
    terms = (" ".join((phrase or word).split()) for phrase, word in _TERM.findall(fold_loosely(query)))
    return list(dict.fromkeys(filter(None, terms)))


def snippet(html: str, terms: Sequence[str]) -> list[SnippetPiece]:
    """Return the text around the first match as it was typed, or the beginning of the text if nothing matches."""
    for with_readings in (False, True):
        letters = LETTER.findall(plain_text(html, with_readings=with_readings))
        if matched := _matched(letters, terms):
            return _cut(letters, matched)
    return _cut(LETTER.findall(plain_text(html)), set())


def _matched(letters: Sequence[str], terms: Sequence[str]) -> set[int]:
    folded = [fold_letter(letter) for letter in letters]
    text, origins = "".join(folded), [place for place, letter in enumerate(folded) for _character in letter]
    spans = (match.span() for term in terms for match in re.finditer(re.escape(term), text))
    return {place for start, end in spans for place in origins[start:end]}


def _cut(letters: Sequence[str], matched: set[int]) -> list[SnippetPiece]:
    start = max(min(min(matched, default=0) - _LEAD_IN, len(letters) - SNIPPET_CHARACTERS), 0)
    end = min(start + SNIPPET_CHARACTERS, len(letters))
    runs = groupby(range(start, end), matched.__contains__)
    pieces = [SnippetPiece("".join(letters[place] for place in places), is_match) for is_match, places in runs]
    return [SnippetPiece("…")] * (start > 0) + pieces + [SnippetPiece("…")] * (end < len(letters))


def index_posts(posts: QuerySet[Any], attachments: QuerySet[Any]) -> None:
    """Bring `folded` up to date with each post's text, its event, and the images that it shows."""
    done = 0
    columns = ("pk", "html", "voice", "event__data", "folded")
    while batch := list(posts.filter(pk__gt=done).order_by("pk").values_list(*columns)[:_BATCH]):
        shown = attachments.filter(post__in=[row[0] for row in batch], post__removal="", detached_by=None)
        descriptions = defaultdict(list)
        for post_id, description in shown.order_by("pk").values_list("post", "alt"):
            descriptions[post_id].append(description)
        changed = []
        for pk, html, voice, data, before in batch:
            folded = searchable(html, words_beside(voice, data, descriptions[pk]))
            if folded != before:
                changed.append(posts.model(pk=pk, folded=folded))
        posts.bulk_update(changed, ["folded"])
        done = batch[-1][0]


def joined_secrets(folded_parts: Iterable[str]) -> str | None:
    return "\n".join(folded_parts) or None


def index_secrets(posts: QuerySet[Any], secrets: QuerySet[Any]) -> None:
    """Bring `folded_secrets` up to date with each post's secret parts."""
    done = 0
    with_secrets = posts.filter(Q(folded_secrets__isnull=False) | Exists(secrets.filter(post=OuterRef("pk"))))
    while batch := dict(with_secrets.filter(pk__gt=done).order_by("pk").values_list("pk", "folded_secrets")[:_BATCH]):
        parts = defaultdict(list)
        for post_id, folded in secrets.filter(post__in=list(batch)).order_by("pk").values_list("post", "folded"):
            parts[post_id].append(folded)
        texts = {pk: joined_secrets(parts[pk]) for pk in batch}
        changed = [posts.model(pk=pk, folded_secrets=text) for pk, text in texts.items() if text != batch[pk]]
        posts.bulk_update(changed, ["folded_secrets"])
        done = max(batch)
