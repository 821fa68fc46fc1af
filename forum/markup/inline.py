"""One line of a post as HTML: code, dice, links, ruby, anchors, mentions, emphasis and 【brackets】.

Each is an `InlinePiece`, which stands in for a stretch of the line. Everything between the pieces is only escaped.
"""

import re
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, field
from functools import cached_property
from typing import NamedTuple

from django.urls import reverse
from django.utils.html import escape, format_html

from forum.markup.commands import is_command
from forum.markup.secrets import needs_escape
from rules.limits import BRACKET_DEPTH
from rules.names import Names
from rules.prose import code_spans, link_at, struck_spans, without_faces
from rules.text import fold

DICE = re.compile(r"[\[［]{2}((?>[^\[\]［］\n]|[\[［][^\[\]［］\n]{0,500}+[\]］]){1,1000}+)[\]］]{2}")
ANCHOR = re.compile(r"(?:[>＞]{2}|[≫»])(\d{1,9})(?!\d)")
SECRET_ROLL = "[[S]]"

# With the compatibility block (﨑), the planes beyond 65,535 (𠮷), and the selectors that choose a variant's shape.
_KANJI = "[一-鿿㐀-䶿\uf900-\ufaff\U00020000-\U000323af々〆〇〻ヶ][\ufe00-\ufe0f\U000e0100-\U000e01ef]?"
_RUBY = re.compile(r"[|｜]([^|｜《》\n]{1,50}+)《([^《》\n]{1,50}+)》")
_BARE_RUBY = re.compile(r"《([ぁ-ゖァ-ヺー・]{1,50}+)》")
_KANJI_BEFORE = re.compile(rf"(?:{_KANJI}){{1,20}}$")
_LINK = re.compile(
    r"\[([^\[\]]{1,300}+)\]\(((?i:https?://|mailto:|/(?![/\\]|%5C)|#(?=\w))(?>[^\s()]|\([^\s()]*+\)){0,2000}+)\)"
)
_ESCAPED_DICE = re.compile(r"\\[\[［]{2}")
_STARTS = re.compile(r"[\[［>＞≫»@＠|｜《\\]|https?://")

# Stands for each character of a piece while emphasis is looked for around it.
_TAKEN = "\ufffc"
_LETTER = f"[A-Za-zÀ-ɏぁ-ゖァ-ヺ一-鿿{_TAKEN}]"
# Not 2**3 or ****. After a letter, it holds one word and ends there: HP**10**, but not x**2+y**2.
_BOLD = re.compile(
    r"(?:(?<![*A-Za-z0-9０-９\\])|(?<=[A-Za-z])(?=\*{2,3}+[\w「『【+-][^\s*]*+\*++(?![A-Za-z0-9０-９(])))"
    r"(\*{2,3}+)(?![\s*])((?>[^*]|\*(?!\*)){1,2000}+)(?<!\s)\1(?!\*)"
)
# Not 10*2, 砲艇*2, 武力*文化 or *.txt: it opens at the start of a word, and closes at the end of one.
_SLANTED = re.compile(
    rf"(?<![^\s(（「『【、。！？{_TAKEN}ぁ-ゖ])\*(?=[「『【]?{_LETTER})(?![がはをの])([^*]{{1,300}}+)(?<!\s)\*"
    r"(?![*A-Za-z0-9０-９ァ-ヺ一-鿿])"
)
_BRACKET = re.compile("[【】]")
_SPACING = re.compile(r"^[ \t]+|[ \t]{2,}|\t")
_LONGEST_NAME = 200
_EMAIL = re.compile("[0-9A-Za-z][@＠][!-~]")
_MID_WORD = re.compile("[0-9A-Za-z]{2}")

# Gives the id of the member whom each name mentions, or None where several have that name.
People = Callable[[], Mapping[str, int | None]]


class InlinePiece(NamedTuple):
    start: int
    end: int
    html: str


@dataclass
class LineContext:
    """What rendering needs to know, and what it finds."""

    thread_id: int | None = None
    people: People = dict
    # The dice commands found, each with its brackets and without.
    commands: list[tuple[str, str]] = field(default_factory=list)
    mentioned: set[int] = field(default_factory=set)
    in_quotation: bool = False
    open_brackets: int = 0

    @cached_property
    def names(self) -> Names[int | None]:
        return Names(self.people().items())


def render_line(line: str, context: LineContext) -> str:
    pieces: list[InlinePiece] = []
    done = 0
    for start, end in code_spans(line):
        ticks = len(line[start:end]) - len(line[start:end].lstrip("`"))
        pieces += _pieces_in(line, done, start, context)
        pieces.append(
            InlinePiece(start, (done := end), format_html("<code>{}</code>", line[start + ticks : end - ticks]))
        )
    pieces += _pieces_in(line, done, len(line), context)
    rest = _joined(line, [InlinePiece(start, end, _TAKEN * (end - start)) for start, end, _html in pieces], str)
    pieces += [*_emphasis(rest), *_brackets(rest, context)]
    return _joined(line, sorted(pieces), _as_typed)


def _joined(line: str, pieces: list[InlinePiece], between: Callable[[str], str]) -> str:
    parts, done = [], 0
    for piece in pieces:
        parts += [between(line[done : piece.start]), piece.html]
        done = piece.end
    return "".join(parts) + between(line[done:])


def _as_typed(text: str) -> str:
    """Escape text, and keep its runs of spaces, which text art needs and a browser would close up."""
    return _SPACING.sub(lambda gap: gap[0] if gap[0] == " " else f'<span class="spaced">{gap[0]}</span>', escape(text))


def _pieces_in(line: str, start: int, end: int, context: LineContext) -> Iterator[InlinePiece]:
    done = at = start
    while found := _STARTS.search(line, at, end):
        at = found.start()
        piece = _READERS[line[at]](_Place(line, at, done, end), context)
        if piece:
            yield piece
            done = piece.end
        at = piece.end if piece else at + 1


class _Place(NamedTuple):
    """Where a piece may begin, in the stretch of a line that no other piece has taken."""

    line: str
    at: int
    start: int
    end: int

    def match(self, pattern: re.Pattern[str]) -> re.Match[str] | None:
        return pattern.match(self.line, self.at, self.end)


def _dice_or_link(place: _Place, context: LineContext) -> InlinePiece | None:
    dice = None if context.in_quotation else place.match(DICE)
    if dice and (dice[0] == SECRET_ROLL or is_command(dice[1])):
        if dice[0] != SECRET_ROLL:
            context.commands.append((dice[0], dice[1].strip()))
        return InlinePiece(*dice.span(), format_html('<span class="command">{}</span>', dice[1]))
    link = place.match(_LINK)
    return InlinePiece(*link.span(), format_html('<a href="{}">{}</a>', link[2], link[1])) if link else None


def _escaped_bracket(place: _Place, _context: LineContext) -> InlinePiece | None:
    """Read a backslash before what would be a marker or a roll. Any other backslash is ordinary text."""
    if place.match(_ESCAPED_DICE) or needs_escape(place.line, place.at + 1):
        return InlinePiece(place.at, place.at + 2, escape(place.line[place.at + 1]))
    return None


def _anchor(place: _Place, context: LineContext) -> InlinePiece | None:
    match = place.match(ANCHOR)
    if match is None or context.thread_id is None:
        return None
    url = reverse("anchor", args=[context.thread_id, int(match[1])])
    return InlinePiece(*match.span(), format_html('<a class="anchor" href="{}">{}</a>', url, match[0]))


def _mention(place: _Place, context: LineContext) -> InlinePiece | None:
    in_an_address = place.at > place.start and _EMAIL.match(place.line, place.at - 1)
    if context.in_quotation or in_an_address:
        return None
    # Japanese puts no space after a name, so the longest one that fits is meant.
    rest = place.line[place.at + 1 : min(place.at + _LONGEST_NAME, place.end)]
    for typed in context.names.at_start_of(rest):
        if _MID_WORD.fullmatch(fold(typed)[-1:] + rest[len(typed) : len(typed) + 1]):
            continue
        if (member_id := context.names.only(typed)) is None:
            return None
        context.mentioned.add(member_id)
        return InlinePiece(place.at, place.at + 1 + len(typed), format_html('<b class="mention">@{}</b>', typed))
    return None


def _ruby_html(base: str, reading: str) -> str:
    return format_html("<ruby>{}<rp>（</rp><rt>{}</rt><rp>）</rp></ruby>", base, reading)


def _ruby(place: _Place, _context: LineContext) -> InlinePiece | None:
    match = place.match(_RUBY)
    return InlinePiece(*match.span(), _ruby_html(match[1], match[2])) if match else None


def _bare_ruby(place: _Place, _context: LineContext) -> InlinePiece | None:
    """Read kana in 《》 after a run of kanji as its ruby, with no bar before the kanji."""
    match = place.match(_BARE_RUBY)
    base = match and _KANJI_BEFORE.search(place.line, max(place.start, place.at - 40), place.at)
    return InlinePiece(base.start(), match.end(), _ruby_html(base[0], match[1])) if match and base else None


def _url(place: _Place, _context: LineContext) -> InlinePiece | None:
    url = link_at(place.line, place.at, place.end)
    return InlinePiece(place.at, place.at + len(url), format_html('<a href="{0}">{0}</a>', url)) if url else None


def _emphasis(line: str) -> Iterator[InlinePiece]:
    for start, end in struck_spans(line):
        yield from (InlinePiece(start, start + 2, "<s>"), InlinePiece(end - 2, end, "</s>"))
    if "*" not in line:
        return
    line, marks = without_faces(line), []
    for bold in _BOLD.finditer(line):
        if re.search(rf"\w|{_TAKEN}", bold[2]):
            opens, closes = ("<strong>", "</strong>") if bold[1] == "**" else ("<em><strong>", "</strong></em>")
            marks += [InlinePiece(*bold.span(1), opens), InlinePiece(bold.end(2), bold.end(), closes)]
    yield from marks
    line = _joined(line, [InlinePiece(start, end, " " * (end - start)) for start, end, _html in marks], str)
    for slanted in _SLANTED.finditer(line):
        yield from (
            InlinePiece(slanted.start(), slanted.start(1), "<em>"),
            InlinePiece(slanted.end(1), slanted.end(), "</em>"),
        )


def _brackets(line: str, context: LineContext) -> Iterator[InlinePiece]:
    """Mark the text in 【】. The sanitiser closes a bracket that the writer left open."""
    for mark in () if context.in_quotation else _BRACKET.finditer(line):
        opens = mark[0] == "【"
        if context.open_brackets != (BRACKET_DEPTH if opens else 0):
            context.open_brackets += 1 if opens else -1
            yield InlinePiece(*mark.span(), '<mark class="bracket">【' if opens else "】</mark>")


_READERS: dict[str, Callable[[_Place, LineContext], InlinePiece | None]] = {
    character: read
    for characters, read in {
        "[［": _dice_or_link,
        "\\": _escaped_bracket,
        ">＞≫»": _anchor,
        "@＠": _mention,
        "|｜": _ruby,
        "《": _bare_ruby,
        "h": _url,
    }.items()
    for character in characters
}
