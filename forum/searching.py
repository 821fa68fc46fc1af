"""The form in which posts are searched, and the snippets that show what was found."""

import re
from collections.abc import Sequence
from functools import lru_cache
from html import unescape
from itertools import groupby
from typing import NamedTuple

from rules.text import fold

SNIPPET_CHARACTERS = 120
_LEAD_IN = 30
# These read sanitised HTML, in which every "<" begins a tag.
_RUBY_TEXT = re.compile(r"<(r[pt])>([^<]*)</\1>")
_TAG = re.compile(r"""<(?>[^<>"]|"[^"]*+")*+>""")
_TERM = re.compile(r'["“”]([^"“”]+)["“”]|(\S+)')
# A character with the marks that fold into it: ｶﾞ is one letter.
_LETTER = re.compile(".[\u0300-\u036f\u3099\u309aﾞﾟ]{0,8}", re.DOTALL)
_fold_letter = lru_cache(maxsize=8192)(fold)


class Piece(NamedTuple):
    text: str
    is_match: bool = False


def plain_text(html: str, *, with_readings: bool = False) -> str:
    """A rendered post as one line."""
    return " ".join(unescape(_TAG.sub("", html if with_readings else _RUBY_TEXT.sub("", html))).split())


def searchable(html: str) -> str:
    """The words as they read, so that neither ruby nor emphasis splits a phrase; then the ruby's readings."""
    readings = [unescape(text) for tag, text in _RUBY_TEXT.findall(html) if tag == "rt"]
    return fold("\n".join([plain_text(html), *readings]))


def terms_of(query: str) -> list[str]:
    """Folded words, and phrases in double quotes."""
    terms = (" ".join((phrase or word).split()) for phrase, word in _TERM.findall(fold(query)))
    return list(dict.fromkeys(filter(None, terms)))


def snippet(html: str, terms: Sequence[str]) -> list[Piece]:
    """The text around the first match, as it was typed; or its beginning."""
    for with_readings in (False, True):
        letters = _LETTER.findall(plain_text(html, with_readings=with_readings))
        if matched := _matched(letters, terms):
            return _cut(letters, matched)
    return _cut(_LETTER.findall(plain_text(html)), set())


def _matched(letters: Sequence[str], terms: Sequence[str]) -> set[int]:
    folded = [_fold_letter(letter) for letter in letters]
    text, origins = "".join(folded), [place for place, letter in enumerate(folded) for _character in letter]
    spans = (match.span() for term in terms for match in re.finditer(re.escape(term), text))
    return {place for start, end in spans for place in origins[start:end]}


def _cut(letters: Sequence[str], matched: set[int]) -> list[Piece]:
    start = max(min(min(matched, default=0) - _LEAD_IN, len(letters) - SNIPPET_CHARACTERS), 0)
    end = min(start + SNIPPET_CHARACTERS, len(letters))
    runs = groupby(range(start, end), matched.__contains__)
    pieces = [Piece("".join(letters[place] for place in places), is_match) for is_match, places in runs]
    return [Piece("…")] * (start > 0) + pieces + [Piece("…")] * (end < len(letters))
