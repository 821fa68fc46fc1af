"""Finding the secret parts of a text.

Markers count everywhere, even in code and quotations. A mistyped marker is refused, so that no secret is published by
mistake.
"""

import re
from dataclasses import dataclass
from difflib import SequenceMatcher
from functools import lru_cache

from django.utils.translation import gettext as _

from rules import Refusal
from rules.text import fold

_WORDS = ("secret", "秘密")
# Words that may be meant as a marker: what other boards call a secret, and what an IME makes of the word.
_ALIKE = (*_WORDS, "private", "whisper", "hidden", "シークレット", "ひみつ", "ヒミツ", "himitsu", "himitu")
_ALIKE_AS_WHOLE_TAGS = frozenset(
    {"hide", "note", "gm", "秘", "密", "密秘", "秘蜜", "内緒", "ないしょ", "秘匿", "機密", "秘話", "㊙"}
)
_LIKENESS = 0.75

_TAG = re.compile(
    r"(?P<escaped>\\?)(?P<open>[\[［【〔<＜〈{｛(（「])(?P<inside>[^\[\]［］【】〔〕<>＜＞〈〉{}｛｝\n]{1,400}+)"
)
_SQUARE_OPEN, _SQUARE_CLOSE = "[［", "]］"
_INSIDE = re.compile(r"\s*+(?P<slash>[/\\¥]?)\s*+(?P<word>[^\s=:/)」]{1,12}+)\s*+(?P<sign>[=:]?)(?P<rest>.*)")
# A name may hold any symbol, even square brackets if they are paired.
_NAMES = re.compile(r"[^=＝:：\]］\n]{1,40}+[=＝:：]((?>[^\[\]［］\n]|[\[［][^\[\]［］\n]{0,60}+[\]］]){1,400}+)[\]］]")
_NAME_BREAK = re.compile("[,，、､]")
_BRACKETED = re.compile(r"\[[^\[\]]*+\]")
_WITHOUT_OPENING = re.compile(r"(?<![a-z])(?:secret|秘密)(?:[=:][^\[\]\n]{0,200}+)?\]|^:::\s*(?:secret|秘密)")


@dataclass(frozen=True)
class Part:
    """A stretch of a post's text.

    A secret one has its readers' names as typed, or no names if it is for the Masters.
    """

    text: str
    readers: tuple[str, ...] | None = None
    # Where it stands in the typed text, markers included.
    start: int = 0
    end: int = 0

    @property
    def is_secret(self) -> bool:
        return self.readers is not None


@dataclass(frozen=True)
class _Marker:
    start: int
    end: int
    closes: bool
    readers: tuple[str, ...]


def split_secrets(text: str) -> list[Part]:
    parts, done, opener = [], 0, None
    for marker in _markers(text):
        if marker.closes == (opener is None):
            message = _("This [/secret] has no [secret] before it.") if marker.closes else _("Secrets do not nest.")
            raise _mistake(text, marker.start, message)
        if opener:
            parts.append(Part(text[done : marker.start].strip("\n"), opener.readers, opener.start, marker.end))
        else:
            parts.append(Part(text[done : marker.start], None, done, marker.start))
        done, opener = marker.end, None if opener else marker
    if opener:
        raise _mistake(text, opener.start, _("This secret is never closed. End it with [/secret]."))
    parts.append(Part(text[done:], None, done, len(text)))
    for part in parts:
        _refuse_half_markers(text, part)
    return [part for part in parts if part.text]


def blank_secrets(text: str) -> str:
    """Return the text without its secret parts, keeping every line at its number."""
    open_parts = [part for part in split_secrets(text) if not part.is_secret]
    pieces, done = [], 0
    for part in open_parts:
        pieces += ["\n" * text.count("\n", done, part.start), part.text]
        done = part.end
    return "".join(pieces)


def split_names(names: str) -> tuple[str, ...]:
    return tuple(name.strip() for name in _NAME_BREAK.split(names))


def needs_escape(text: str, at: int) -> bool:
    """Whether the bracket at `at` would be read as a marker, or refused as a mistyped one."""
    tag = _TAG.match(text, at)
    try:
        return bool(tag and not tag["escaped"] and _marker(text, tag))
    except Refusal:
        return True


def _markers(text: str) -> list[_Marker]:
    markers, at = [], 0
    while tag := _TAG.search(text, at):
        at = tag.end("open")
        if not tag["escaped"] and (marker := _marker(text, tag)):
            markers.append(marker)
            at = marker.end
    return markers


def _marker(text: str, tag: re.Match[str]) -> _Marker | None:
    is_square = tag["open"] in _SQUARE_OPEN
    # Only a square bracket can be a marker. Of any other, the start is enough to tell a near miss.
    folded = fold(tag["inside"] if is_square else tag["inside"][:24])
    inside = _INSIDE.match(folded)
    if inside is None:
        if is_square and _is_alike(_letters(folded)):
            raise _mistake(text, tag.start(), _mistyped())
        return None
    word, rest, closes = inside["word"], inside["rest"].strip(), bool(inside["slash"])
    is_whole = is_square and text[tag.end() : tag.end() + 1] in tuple(_SQUARE_CLOSE)
    opens_for_names = is_square and word in _WORDS and inside["sign"] and not closes
    if opens_for_names and (names := _NAMES.match(text, tag.end("open"))) and names[1].strip():
        return _Marker(tag.start(), names.end(), closes, split_names(names[1]))
    if is_whole and word in _WORDS and not rest and not inside["sign"]:
        return _Marker(tag.start(), tag.end() + 1, closes, ())
    if _is_near_miss(text, tag, word, closes=closes, is_tag=not rest or bool(inside["sign"])):
        raise _mistake(text, tag.start(), _mistyped())
    return None


def _is_near_miss(text: str, tag: re.Match[str], word: str, *, closes: bool, is_tag: bool) -> bool:
    is_alike = _is_alike(word)
    if closes and (is_alike or word in _ALIKE_AS_WHOLE_TAGS):
        return True
    if tag["open"] in _SQUARE_OPEN:
        if text.startswith("](", tag.end()):
            return False
        letters = _letters(fold(tag["inside"]))
        # Any closing tag, such as [/spoiler], shows that its writer expected the text before it to be set apart.
        is_closing_tag = closes and is_tag and word.isalpha()
        is_run_together = letters.startswith(_WORDS) or _is_alike(letters)
        return is_alike or is_closing_tag or is_run_together or (word in _ALIKE_AS_WHOLE_TAGS and is_tag)
    # 【秘密の通路を探す】 declares, and 「秘密」 is speech; 【秘密】 and <secret> were meant as markers.
    return is_alike and is_tag and tag["open"] not in "(（「"


def _letters(text: str) -> str:
    return "".join(filter(str.isalnum, text))


@lru_cache(maxsize=1024)
def _is_alike(word: str) -> bool:
    return any(
        SequenceMatcher(None, word, known).ratio() >= _LIKENESS for known in _ALIKE if _is_worth_comparing(word, known)
    )


def _is_worth_comparing(word: str, known: str) -> bool:
    """Whether two words are close enough to be worth comparing. Nearly every bracket fails this cheap test."""
    return abs(len(word) - len(known)) <= 2 and len(set(word) & set(known)) * 2 >= len(set(known))


def _refuse_half_markers(text: str, part: Part) -> None:
    for number, line in enumerate(part.text.split("\n")):
        if _WITHOUT_OPENING.search(_BRACKETED.sub(" ", fold(line))):
            raise _mistake(text, part.start, _mistyped(), lines_on=number)


def _mistyped() -> str:
    return _(
        "This looks like a mistyped secret marker. Write [secret]…[/secret] or [secret=name]…[/secret]; "
        "to show the bracket as it is, put \\ before it."
    )


def _mistake(text: str, at: int, message: str, *, lines_on: int = 0) -> Refusal:
    line = text.count("\n", 0, at) + 1 + lines_on
    return Refusal("bad_secret_marker", _("Line %(line)s: %(problem)s"), line=line, problem=message)
