"""Reads a whole post: covers what it only quotes, then finds its formation and its declarations."""

import re
from collections.abc import Sequence
from dataclasses import replace
from itertools import chain

from logbook.parser.declarations import read_declarations
from logbook.parser.entry import Entry, NoteCollector
from logbook.parser.template import read_template
from logbook.parser.words import HIDDEN
from rules.prose import code_spans, fenced_blocks, quote_mark_end, struck_spans

_LINE_END = re.compile("\r\n?|[\u2028\u2029\x85]")
# Joiners and variation selectors stay, because emoji need them.
_ZERO_WIDTH = re.compile("[\u00ad\u200b\u200e\u200f\u2060\ufeff]")
_ANCHORS = re.compile(r"(?>\s*+(?:[>＞]{2}|[≫»])\d++(?>[-,，－]\d++)*+)++")
_BULLET = re.compile(r"\s*+[-*+]\s++")
_DICE_COMMAND = re.compile(r"[\[［]{2}[^\[\]［］\n]*+[\]］]{2}")


def parse(text: str, *, earlier: Sequence[str] = (), expects_formation: bool = False) -> Entry:
    """Read any text, in time linear in its length. What is skipped or doubtful becomes a note, never an error.

    `earlier` is the text of each declaration of the voyage so far, in order, by which a reposted log is known.
    With `expects_formation`, １【あけぼの】 is a unit even where nothing else looks like the template.
    """
    notes = NoteCollector()
    typed = _plain_text(text)
    entry, spoken = read_template(_hide_markup(typed, notes), notes, expects_formation=expects_formation)
    actions = tuple(read_declarations(typed, spoken, earlier, notes))
    return replace(entry, actions=actions, notes=notes.by_line())


def without_formation(text: str) -> str:
    """Return the story in a post: its text without the lines of the formation's template."""
    _entry, rest = read_template(_plain_text(text), NoteCollector(), expects_formation=False)
    return "\n".join(line.strip(" ") for line in rest.split("\n") if line.strip())


def _plain_text(text: str) -> str:
    return _ZERO_WIDTH.sub("", _LINE_END.sub("\n", text))


def _hide_markup(text: str, notes: NoteCollector) -> str:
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
