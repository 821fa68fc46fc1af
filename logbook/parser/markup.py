"""Covers the parts of a post that the writer shows rather than says: quotations, code and struck text."""

import re
from itertools import chain

from logbook.parser.notes import Notes
from rules.prose import code_spans, fenced_blocks, quote_mark_end, struck_spans

HIDDEN = "\ufffc"

_LINE_END = re.compile("\r\n?|[\u2028\u2029\x85]")
# Joiners and variation selectors stay, because emoji need them.
_ZERO_WIDTH = re.compile("[\u00ad\u200b\u200e\u200f\u2060\ufeff]")
_ANCHORS = re.compile(r"(?>\s*+(?:[>＞]{2}|[≫»])\d++(?>[-,，－]\d++)*+)++")
_BULLET = re.compile(r"\s*+[-*+]\s++")
_DICE_COMMAND = re.compile(r"[\[［]{2}[^\[\]［］\n]*+[\]］]{2}")


def tidy(text: str) -> str:
    return _ZERO_WIDTH.sub("", _LINE_END.sub("\n", text))


def hide_markup(text: str, notes: Notes) -> str:
    """The text at the same length, with `HIDDEN` over what is only shown, and spaces over anchors and dice."""
    typed = text.split("\n")
    fenced = {index for first, last in fenced_blocks(typed) for index in range(first, last + 1)}
    spoken = [HIDDEN * len(line) if index in fenced else _hide_in(line) for index, line in enumerate(typed)]
    for number, (whole, left) in enumerate(zip(typed, spoken, strict=True), 1):
        if whole.count("【") != left.count("【"):
            notes.add("quoted_bracket", number)
            break
    return _DICE_COMMAND.sub(lambda command: " " * len(command[0]), "\n".join(spoken))


def _hide_in(line: str) -> str:
    lead = _ANCHORS.match(line) or _BULLET.match(line)
    if quote_mark_end(line[lead.end() if lead else 0 :]):
        return HIDDEN * len(line)
    left = list(line)
    if lead and lead.re is _ANCHORS:
        left[: lead.end()] = " " * lead.end()
    for start, end in chain(code_spans(line), struck_spans(line)):
        left[start:end] = HIDDEN * (end - start)
    return "".join(left)
