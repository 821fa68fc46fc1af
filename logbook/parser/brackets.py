"""Pairs a post's 【 and 】, and cuts each outermost bracket into its lines."""

import re
from bisect import bisect_right
from collections.abc import Iterator
from dataclasses import dataclass

from logbook.parser.notes import Notes
from rules.limits import BRACKET_DEPTH

# Stands for a bracket inside a bracket. It is a noun, so the grammar around it still reads.
NAME = "某"

_MARK = re.compile("[【】]")
_MARK_OR_LINE_END = re.compile("[【】\n]")
_INNERMOST = re.compile("【([^【】]*+)】")


@dataclass(frozen=True, slots=True)
class Span:
    start: int
    end: int


class Lines:
    """Finds the line of an offset in a text."""

    def __init__(self, text: str) -> None:
        self._starts = [0, *(line_end.end() for line_end in re.finditer("\n", text))]

    def number(self, offset: int) -> int:
        return bisect_right(self._starts, offset)

    def start(self, offset: int) -> int:
        return self._starts[self.number(offset) - 1]


def outermost_brackets(text: str, lines: Lines, notes: Notes) -> list[Span]:
    """Spans include their marks. An unclosed 【 swallows nothing: the brackets after it still count."""
    opened: list[int] = []
    closed: list[tuple[Span, int]] = []
    for mark in _MARK.finditer(text):
        if mark[0] == "【":
            opened.append(mark.start())
        elif opened:
            start, depth = opened.pop(), 1
            while closed and closed[-1][0].start > start:
                depth = max(depth, closed.pop()[1] + 1)
            closed.append((Span(start, mark.end()), depth))
        else:
            notes.add("unopened_bracket", lines.number(mark.start()))
    for start in opened:
        notes.add("unclosed_bracket", lines.number(start))
    for span, depth in closed:
        if depth > BRACKET_DEPTH:
            notes.add("too_deep", lines.number(span.start), limit=BRACKET_DEPTH)
    return [span for span, depth in closed if depth <= BRACKET_DEPTH]


def lines_inside(text: str, bracket: Span) -> Iterator[Span]:
    start, depth = bracket.start + 1, 0
    for mark in _MARK_OR_LINE_END.finditer(text, start, bracket.end - 1):
        depth += (mark[0] == "【") - (mark[0] == "】")
        if mark[0] == "\n" and not depth:
            yield Span(start, mark.start())
            start = mark.end()
    yield Span(start, bracket.end - 1)


def without_names(text: str) -> str:
    """Inner brackets become `NAME`, so that no word of a name is read as a verb. A number stays a number."""
    for _ in range(BRACKET_DEPTH):
        if "【" not in text:
            break
        text = _INNERMOST.sub(lambda name: name[1] if name[1].isdecimal() else NAME, text)
    return text
