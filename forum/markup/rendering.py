"""A post as HTML. Its writers come from boards with no markup, so only unmistakable Markdown counts as Markdown.

A Markdown library would take the signs, numbers and faces of ordinary prose for markup, and drop them.
"""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import groupby

import nh3
from django.utils.html import escape

from forum.markup.inline import LineContext, People, render_line
from rules.prose import code_spans, fenced_blocks, quote_mark_end

_HEADING = re.compile(r"(#{1,6}) ++(?=[^\s#])(?=.*\w)")
# A sign before a number is a sign: "- 5点", "- ¥500".
_ITEM = re.compile(r"( {0,12}+)(?:([-*]) ++(?![\d\s*-]|[¥￥$＄€£\\.] ?\d)(?=.*\w)|([1-9][0-9]{0,8})\. ++(?=\S))")
_SIGNED = re.compile(r"\s*+[-+＋−－±]")
_PLUS = re.compile(r"\s*+[+＋±] *+[^\s+＋-]")
_TABLE_RULE = re.compile(r" *+\|?(?> *+:?-++:? *+\|)++(?> *+:?-++:?)? *+")
_TAGS = set(
    "p br strong em s code pre blockquote ul ol li h3 h4 h5 h6 table thead tbody tr th td "  # noqa: SIM905
    "a b span mark ruby rt rp".split()
)
_cleaner = nh3.Cleaner(
    tags=_TAGS,
    attributes={"a": {"href"}, "li": {"value"}},
    allowed_classes={"a": {"anchor"}, "b": {"mention"}, "span": {"command", "spaced"}, "mark": {"bracket"}},
    link_rel="nofollow noopener noreferrer",
)


@dataclass(frozen=True)
class Rendered:
    html: str
    # The dice commands that are not quoted or in code: each with its brackets, and without.
    commands: list[tuple[str, str]]
    mentioned: set[int]


def render(text: str, *, thread_id: int | None = None, people: People = dict) -> Rendered:
    """Render any text as safe HTML. `people` is called only if the text has an `@`."""
    context, lines = LineContext(thread_id, people), re.split("\r\n?|\n", text)
    blocks, done = [], 0
    for first, last in fenced_blocks(lines):
        code = "".join(f"{line}\n" for line in lines[first + 1 : last])
        blocks += [*_blocks(lines[done:first], context), f"<pre><code>{escape(code)}</code></pre>"]
        done = last + 1
    blocks += _blocks(lines[done:], context)
    return Rendered(_cleaner.clean("\n".join(blocks)).strip(), context.commands, context.mentioned)


def _blocks(lines: Sequence[str], context: LineContext) -> Iterator[str]:
    for kind, group in groupby(zip(_kinds(lines), lines, strict=True), key=lambda each: each[0]):
        run = [line for _kind, line in group]
        context.in_quotation, context.open_brackets = kind == "quotation", 0
        if kind == "quotation":
            yield _quotation(run, context)
        elif kind == "heading":
            yield from (_heading(line, context) for line in run)
        elif kind == "list":
            yield _list(run, context)
        elif kind == "table":
            yield _table(run, context)
        elif kind == "paragraph":
            yield _paragraph(run, context)


def _kinds(lines: Sequence[str]) -> list[str]:
    kinds: list[str] = []
    for is_signed, group in groupby(lines, key=lambda line: bool(_SIGNED.match(line))):
        run = list(group)
        # Among lines that begin with a plus, a hyphen is a minus.
        is_account = is_signed and any(map(_PLUS.match, run))
        kinds += ["paragraph" if is_account else _kind_of(line) for line in run]
    for index, line in enumerate(lines[1:], 1):
        # A table is a header, a rule of as many cells, and then every line with a bar.
        if kinds[index - 1] == "table" and kinds[index] == "paragraph" and "|" in line:
            kinds[index] = "table"
        elif kinds[index - 1] == "paragraph" and _TABLE_RULE.fullmatch(line) and _is_header(lines[index - 1], line):
            kinds[index - 1] = kinds[index] = "table"
    # A list needs at least two lines.
    beside = ["", *kinds, ""]
    return [
        "paragraph" if kind == "list" and "list" not in (beside[index], beside[index + 2]) else kind
        for index, kind in enumerate(kinds)
    ]


def _kind_of(line: str) -> str:
    if not line.strip():
        return "blank"
    if quote_mark_end(line):
        return "quotation"
    return "heading" if _HEADING.match(line) else "list" if _ITEM.match(line) else "paragraph"


def _paragraph(lines: Sequence[str], context: LineContext) -> str:
    return "<p>" + "<br>\n".join(render_line(line.rstrip(" "), context) for line in lines) + "</p>"


def _quotation(lines: Sequence[str], context: LineContext) -> str:
    quoted = [line[quote_mark_end(line) :].removeprefix(" ") for line in lines]
    if not any(line.strip() for line in quoted):
        return _paragraph(lines, context)
    paragraphs = [list(run) for has_words, run in groupby(quoted, key=lambda line: bool(line.strip())) if has_words]
    return "<blockquote>\n" + "\n".join(_paragraph(run, context) for run in paragraphs) + "\n</blockquote>"


def _heading(line: str, context: LineContext) -> str:
    marks, _space, title = line.partition(" ")
    # The page has its own first two levels.
    tag = f"h{min(len(marks) + 2, 6)}"
    return f"<{tag}>{render_line(title.strip(), context)}</{tag}>"


def _list(lines: Sequence[str], context: LineContext) -> str:
    """Render a list. Each numbered item keeps the number that was typed."""
    html: list[str] = []
    # The indent and the tag of each list that is open, outermost first.
    opened: list[tuple[int, str]] = []
    for item in filter(None, map(_ITEM.match, lines)):
        indent, tag = len(item[1]), "ol" if item[3] else "ul"
        while opened and (opened[-1][0] > indent or (opened[-1][0] == indent and opened[-1][1] != tag)):
            html.append(f"</li></{opened.pop()[1]}>")
        if opened and opened[-1][0] == indent:
            html.append("</li>\n")
        else:
            opened.append((indent, tag))
            html.append(f"<{tag}>")
        html += [f'<li value="{item[3]}">' if item[3] else "<li>", render_line(item.string[item.end() :], context)]
    return "".join([*html, *(f"</li></{tag}>" for _indent, tag in reversed(opened))])


def _is_header(line: str, rule: str) -> bool:
    return "|" in line and bool(re.search(r"\w", line)) and len(_cells(line)) == len(_cells(rule))


def _cells(row: str) -> list[str]:
    row = row.strip().removeprefix("|").removesuffix("|")
    in_code = {offset for start, end in code_spans(row) for offset in range(start, end)}
    bars = [bar.start() for bar in re.finditer(r"\|", row) if bar.start() not in in_code]
    return [row[start + 1 : end].strip() for start, end in zip([-1, *bars], [*bars, len(row)], strict=True)]


def _table(lines: Sequence[str], context: LineContext) -> str:
    """Render a table. A row keeps all of its cells, even beyond the header's."""

    def row(line: str, tag: str) -> str:
        return "<tr>" + "".join(f"<{tag}>{render_line(cell, context)}</{tag}>" for cell in _cells(line)) + "</tr>\n"

    head = row(lines[0], "th")
    return f"<table><thead>{head}</thead><tbody>{''.join(row(line, 'td') for line in lines[2:])}</tbody></table>"
