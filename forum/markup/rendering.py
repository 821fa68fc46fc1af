"""Markdown as people on a Japanese board write it."""

import re
import unicodedata
from collections.abc import Iterator
from dataclasses import dataclass

import nh3
from markdown_it import MarkdownIt
from markdown_it.parser_inline import ParserInline
from markdown_it.rules_block import StateBlock, table
from markdown_it.rules_core import StateCore
from markdown_it.rules_inline.state_inline import Scanned, StateInline
from markdown_it.token import Token
from markdown_it.utils import EnvType

from forum.markup import inline
from forum.markup.commands import is_command

# Keeps Markdown from reading the start of a line: an indent of full-width spaces, or an anchor.
_SHIELD = "\ufdd0"
_FENCE = re.compile(r" {0,3}(`{3,}|~{3,})")
_QUOTE = re.compile(r"\s*+[>＞≫»]")
_SAFE_LINK = re.compile(r"https?://|mailto:|/(?![/\\]|%5C)|#", re.IGNORECASE)
_TAGS = set(
    "p br hr strong em s code pre blockquote ul ol li h3 h4 h5 h6 table thead tbody tr th td "  # noqa: SIM905
    "a b span mark ruby rt rp".split()
)
_cleaner = nh3.Cleaner(
    tags=_TAGS,
    attributes={"a": {"href", "title"}, "ol": {"start"}},
    allowed_classes={"a": {"anchor"}, "b": {"mention"}, "span": {"command"}, "mark": {"bracket"}},
    link_rel="nofollow noopener noreferrer",
)


@dataclass(frozen=True)
class Rendered:
    html: str
    # The dice commands that are not quoted or in code: each with its brackets, and without.
    commands: list[tuple[str, str]]
    mentioned: set[int]


def render(text: str, *, thread_id: int | None = None, people: inline.People = dict) -> Rendered:
    """Any text is rendered; none of it becomes markup but by this syntax. `people` is called only for an `@`."""
    context = inline.Context(thread_id, people, is_command)
    lines = list(_lines(text.replace(_SHIELD, "")))
    # Short rows are padded to the header's width, so a wide header over many lines would grow quadratically.
    has_room = max(line.count("|") for line in lines) * (len(lines) + text.count("\r")) <= 2 * len(text)
    html = _markdown.render("\n".join(lines), {"context": context, "tables": has_room}) if text else ""
    return Rendered(_cleaner.clean(html.replace(_SHIELD, "")).strip(), context.commands, context.mentioned)


def _lines(text: str) -> Iterator[str]:
    """A quotation is the lines that are marked as one, as it is for the parser of declarations."""
    fence, after_quotation = "", False
    for line in text.replace("\r\n", "\n").split("\n"):
        mark = match[1] if (match := _FENCE.match(line)) else ""
        quote = None if fence or inline.ANCHOR.match(line.lstrip()) else _QUOTE.match(line)
        if after_quotation and not quote:
            yield ""
        after_quotation = bool(quote)
        if fence or mark:
            fence = ("" if mark.startswith(fence) else fence) if fence else mark
            yield line
        elif quote:
            rest = line[quote.end() :]
            yield "> " + _SHIELD * bool(inline.ANCHOR.match(rest.lstrip())) + rest.removeprefix(" ")
        else:
            yield _SHIELD * (bool(line.strip()) and line.lstrip(" ").startswith(("\u3000", ">"))) + line


def _is_wide(character: str) -> bool:
    return unicodedata.east_asian_width(character) in "WFH" or character in f"…‥―{_SHIELD}"


class _JapaneseState(StateInline):
    def scanDelims(self, start: int, canSplitWord: bool) -> Scanned:
        """CommonMark wants a space beside punctuation, which Japanese never has: `**「宣言」**です`."""
        scanned = super().scanDelims(start, canSplitWord)
        end = start + scanned.length
        before = self.src[start - 1] if start else " "
        after = self.src[end] if end < self.posMax else " "
        # `(*´ω｀*)` and `m(_ _)m` are faces, so only doubled marks get this help.
        if scanned.length < 2 or not canSplitWord or not (_is_wide(before) or _is_wide(after)):
            return scanned
        return Scanned(not after.isspace(), not before.isspace(), scanned.length)


class _JapaneseInline(ParserInline):
    def parse(self, src: str, md: MarkdownIt, env: EnvType, tokens: list[Token]) -> list[Token]:
        state = _JapaneseState(src, md, env, tokens)
        self.tokenize(state)
        for rule in self.ruler2.getRules(""):
            rule(state)
        return state.tokens


def _read_inline(state: StateCore) -> None:
    """In place of Markdown's own step, to tell the additions when they stand in a quotation."""
    depth = 0
    for token in state.tokens:
        depth += token.nesting * (token.tag == "blockquote")
        if token.type.startswith("heading"):
            # The page has its own first two levels.
            token.tag = f"h{min(int(token.tag[1]) + 2, 6)}"
        elif token.type == "inline":
            state.env["context"].in_quotation, state.env["context"].open_brackets = depth > 0, 0
            token.children = state.md.inline.parse(token.content, state.md, state.env, [])


def _table(state: StateBlock, start: int, end: int, silent: bool) -> bool:
    return bool(state.env["tables"]) and table(state, start, end, silent)


class _Markdown(MarkdownIt):
    def __init__(self) -> None:
        super().__init__("zero", {"breaks": True})
        self.inline = _JapaneseInline()
        # Indented code, underlined headings and link references would swallow ordinary prose. Pictures are uploaded.
        self.disable(["html_inline", "image", "linkify", "entity"])
        self.enable(["blockquote", "fence", "heading", "hr", "list", "table"])
        self.block.ruler.at("table", _table, {"alt": ["paragraph", "reference"]})
        self.core.ruler.at("inline", _read_inline)
        self.inline.ruler.at("text", inline.text)
        self.inline.ruler.after("text", "additions", inline.additions)

    def validateLink(self, url: str) -> bool:
        return bool(_SAFE_LINK.match(url.strip()))


_markdown = _Markdown()
