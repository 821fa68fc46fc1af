"""Finds the parts of a post that the writer shows rather than says: quotations, code and struck text."""

import re
from collections.abc import Iterator

from logbook.parser.notes import Notes

HIDDEN = "\ufffc"

_LINE_END = re.compile("\r\n?|[\u2028\u2029\x85]")
# Joiners and variation selectors stay, because emoji need them.
_ZERO_WIDTH = re.compile("[\u00ad\u200b\u200e\u200f\u2060\ufeff]")
_FENCE = re.compile(r"\s*+(`{3,}+(?!.*`)|~{3,}+(?!.*~))")
_ANCHORS = re.compile(r"(?>\s*+(?:[>＞]{2}|[≫»])\d++(?>[-,，－]\d++)*+)++")
_QUOTE = re.compile(r"\s*+(?:[-*+]\s++)?[>＞≫»]")
_DICE_COMMAND = re.compile(r"[\[［]{2}[^\[\]［］\n]*+[\]］]{2}")
_PARAGRAPH_END = r"(?P<end>\n[^\S\n]*+(?=\n))"
_CODE_MARK = re.compile(rf"`+|{_PARAGRAPH_END}")
_STRIKE_MARK = re.compile(rf"(?<!~)~~(?!~)|{_PARAGRAPH_END}")
_NOT_LINE_END = re.compile("[^\n]")


def tidy(text: str) -> str:
    return _ZERO_WIDTH.sub("", _LINE_END.sub("\n", text))


def hide_markup(text: str, notes: Notes) -> str:
    """The text at the same length, with `HIDDEN` over what is only shown, and spaces over anchors and dice."""
    spoken = "\n".join(_hide_lines(text.split("\n")))
    for mark in (_CODE_MARK, _STRIKE_MARK):
        spoken = _hide_spans(spoken, mark)
    for number, (typed, left) in enumerate(zip(text.split("\n"), spoken.split("\n"), strict=True), 1):
        if typed.count("【") != left.count("【"):
            notes.add("quoted_bracket", number)
            break
    return _DICE_COMMAND.sub(lambda command: " " * len(command[0]), spoken)


def _hide_lines(lines: list[str]) -> Iterator[str]:
    open_fence = ""
    for line in lines:
        fence = match[1] if (match := _FENCE.match(line)) else ""
        if open_fence or fence:
            open_fence = fence if not open_fence else "" if fence.startswith(open_fence) else open_fence
            yield HIDDEN * len(line)
            continue
        start = anchors.end() if (anchors := _ANCHORS.match(line)) else 0
        yield HIDDEN * len(line) if _QUOTE.match(line, start) else " " * start + line[start:]


def _hide_spans(text: str, mark: re.Pattern[str]) -> str:
    """As in Markdown, a mark is closed by the next one like it in its paragraph."""
    marks = list(mark.finditer(text))
    closers: dict[int, int] = {}
    nearest: dict[str, int] = {}
    for match in reversed(marks):
        if match["end"]:
            nearest.clear()
            continue
        if match[0] in nearest:
            closers[match.start()] = nearest[match[0]]
        nearest[match[0]] = match.end()
    parts, done = [], 0
    for start, end in reversed(closers.items()):
        if start >= done:
            parts += [text[done:start], _NOT_LINE_END.sub(HIDDEN, text[start:end])]
            done = end
    return "".join(parts) + text[done:]
