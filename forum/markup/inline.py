"""Our additions to Markdown within a line: dice, anchors, mentions, ruby, bare links and 【brackets】."""

import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from functools import cached_property

from django.urls import reverse
from django.utils.html import escape, format_html
from markdown_it.rules_inline import StateInline

from rules.limits import BRACKET_DEPTH
from rules.links import link_at
from rules.names import Names
from rules.text import fold

DICE = re.compile(r"[\[［]{2}((?>[^\[\]［］\n]|[\[［][^\[\]［］\n]{0,500}+[\]］]){1,1000}+)[\]］]{2}")
ANCHOR = re.compile(r"(?:[>＞]{2}|[≫»])(\d{1,9})(?!\d)")
_KANJI = "一-鿿㐀-䶿々〆ヶ"
_RUBY = re.compile(r"[|｜]([^|｜《》\n]{1,50}+)《([^《》\n]{1,50}+)》")
_BARE_RUBY = re.compile(r"《([ぁ-ゖァ-ヺー・]{1,50}+)》")
_KANJI_BEFORE = re.compile(rf"[{_KANJI}]{{1,20}}$")
# Where any of these, or Markdown's own syntax, may begin.
_STOP = re.compile(r"[\n!&*<>\[\\\]_`~|@｜《［＞≫»＠【】]|https?://")
SECRET_ROLL = "[[S]]"
_LONGEST_NAME = 200
_MID_WORD = re.compile("[0-9A-Za-z]{2}")

# Gives the id of the member whom each name mentions, or None where several have that name.
People = Callable[[], Mapping[str, int | None]]


@dataclass
class Context:
    """What rendering needs to know, and what it finds."""

    thread_id: int | None = None
    people: People = dict
    is_command: Callable[[str], bool] = bool
    # Each as typed: with its brackets, and without.
    commands: list[tuple[str, str]] = field(default_factory=list)
    mentioned: set[int] = field(default_factory=set)
    in_quotation: bool = False
    open_brackets: int = 0

    @cached_property
    def names(self) -> Names[int | None]:
        return Names(self.people().items())


def text(state: StateInline, silent: bool) -> bool:
    stop = _STOP.search(state.src, state.pos, state.posMax)
    end = stop.start() if stop else state.posMax
    if end == state.pos:
        return False
    if not silent:
        state.pending += state.src[state.pos : end]
    state.pos = end
    return True


def additions(state: StateInline, silent: bool) -> bool:
    # Markdown looks ahead silently for the end of a link's label, where none of these matter.
    read = None if silent else _READERS.get(state.src[state.pos])
    found = read(state, state.env["context"]) if read else None
    if found:
        state.pos, state.push("html_inline", "", 0).content = found
    return bool(found)


Found = tuple[int, str] | None


def _match(pattern: re.Pattern[str], state: StateInline) -> re.Match[str] | None:
    return pattern.match(state.src, state.pos, state.posMax)


def _dice(state: StateInline, context: Context) -> Found:
    match = _match(DICE, state)
    if match is None or context.in_quotation:
        return None
    if match[0] != SECRET_ROLL:
        if not context.is_command(match[1]):
            return None
        context.commands.append((match[0], match[1].strip()))
    return match.end(), format_html('<span class="command">{}</span>', match[1])


def _anchor(state: StateInline, context: Context) -> Found:
    match = _match(ANCHOR, state)
    if match is None or context.thread_id is None or state.linkLevel:
        return None
    url = reverse("anchor", args=[context.thread_id, int(match[1])])
    return match.end(), format_html('<a class="anchor" href="{}">{}</a>', url, match[0])


def _mention(state: StateInline, context: Context) -> Found:
    before = state.src[state.pos - 1 : state.pos]
    if context.in_quotation or (before.isascii() and before.isalnum()):
        return None
    # Japanese puts no space after a name, so the longest one that fits is meant.
    rest = state.src[state.pos + 1 : min(state.pos + _LONGEST_NAME, state.posMax)]
    for typed in context.names.at_start_of(rest):
        if _MID_WORD.fullmatch(fold(typed)[-1:] + rest[len(typed) : len(typed) + 1]):
            continue
        if (member_id := context.names.only(typed)) is None:
            return None
        context.mentioned.add(member_id)
        return state.pos + 1 + len(typed), format_html('<b class="mention">@{}</b>', typed)
    return None


def _ruby_html(base: str, reading: str) -> str:
    return format_html("<ruby>{}<rp>（</rp><rt>{}</rt><rp>）</rp></ruby>", base, reading)


def _ruby(state: StateInline, _context: Context) -> Found:
    match = _match(_RUBY, state)
    return (match.end(), _ruby_html(match[1], match[2])) if match else None


def _bare_ruby(state: StateInline, _context: Context) -> Found:
    """Kana after a run of kanji needs no bar."""
    match = _match(_BARE_RUBY, state)
    base = _KANJI_BEFORE.search(state.pending[-20:])
    if match is None or base is None:
        return None
    state.pending = state.pending.removesuffix(base[0])
    return match.end(), _ruby_html(base[0], match[1])


def _url(state: StateInline, _context: Context) -> Found:
    url = link_at(state.src, state.pos, state.posMax)
    if not url or state.linkLevel:
        return None
    return state.pos + len(url), f'<a href="{escape(url)}">{escape(url)}</a>'


def _bracket(state: StateInline, context: Context) -> Found:
    """The sanitiser closes a bracket that the writer left open."""
    opens = state.src[state.pos] == "【"
    if context.in_quotation or context.open_brackets == (BRACKET_DEPTH if opens else 0):
        return None
    context.open_brackets += 1 if opens else -1
    return state.pos + 1, '<mark class="bracket">【' if opens else "】</mark>"


_READERS: dict[str, Callable[[StateInline, Context], Found]] = {
    character: read
    for characters, read in {
        "[［": _dice,
        ">＞≫»": _anchor,
        "@＠": _mention,
        "|｜": _ruby,
        "《": _bare_ruby,
        "h": _url,
        "【】": _bracket,
    }.items()
    for character in characters
}
