"""The cells of a table in Markdown or in PukiWiki's notation, without their markup."""

import html
import io
import re
from collections.abc import Callable, Iterable, Iterator
from itertools import islice

from fleet.catalog_files.cells import is_nothing
from fleet.catalog_files.table import (
    HEADER_CHARACTERS,
    HEADER_SEARCH_ROWS,
    Cell,
    Row,
    Table,
    filled_rows,
    find_header,
    merged_cells,
)
from rules.prose import code_spans, struck_spans, without_faces

_MOST_NESTED = 4
_RULE = re.compile(r"[|｜:\s]*+-[-|｜:\s]*+")
_MAY_BE_MARKUP = re.compile(r"[<\[~*_`&(%']")
_BAR = re.compile(r"(?<!\\)\|")
_ENTITY = re.compile(r"&(?:#\d{1,7}|#x[0-9a-fA-F]{1,6}|[a-zA-Z]{2,10});")
# The backslash of \(^o^)/ is a hand, but those of \(note\) are escapes.
_ESCAPED = re.compile(r"\\(?!\((?!.{0,200}\\\)))([!-/:-@\[-`{-~])")
# After its last bar, a row may say that it is a header or a footer. With `c`, it is only the columns' format.
_ROW_TYPE = re.compile(r"(?<=\|)[hHfF]$")
_CELL_STYLE = re.compile(r"^(?:(?:LEFT|CENTER|RIGHT|TOP|MIDDLE|BOTTOM|BOLD|(?:BGCOLOR|COLOR|SIZE)\([^()]*\)):)+", re.I)

Markup = list[tuple[re.Pattern[str], str]]


def _markup(*rules: tuple[str, str]) -> Markup:
    return [(re.compile(pattern), replacement) for pattern, replacement in rules]


# Every repeat is bounded, so that a cell of nothing but opening marks takes linear time. What is struck out is dropped.
_MARKDOWN = _markup(
    (r"(?i)<br ?/?>", "\n"),
    # After a number or a unit it is a power, and elsewhere the mark of a footnote.
    (r"(?:(?<=\d)|(?<=(?<![A-Za-z])m)|(?<=(?<![A-Za-z])[ck]m))<sup>(\d{1,3})</sup>", r"^\1"),
    (r"(?i)<sup>[\d\[\]()*※†注]{1,10}</sup>|\[\^[^\W_][\w-]{0,30}\]", ""),
    (r"(?i)<(s|del|strike)>[^<>]{0,500}</\1>", ""),
    (r"(?i)</?(?:a|b|i|u|em|strong|small|span|font|sup|sub|code|img)(?: [^<>]{0,200})?>", ""),
    (r"\[\[(?![Ss]?\d{0,3}[Dd]\d)(?:[^\[\]|]{1,200}\|)?([^\[\]|]{1,200})\]\]", r"\1"),
    (r"!\[[^\[\]]{0,200}\]\([^()]{0,500}\)", ""),
    (r"\[([^\[\]]{1,200})\]\((?>[^()]|\([^()]{0,100}\)){0,500}+\)", r"\1"),
    (r"(?<![\\0-9A-Za-z*])(\*{2,3})([^*\s](?:[^*]{0,500}[^*\s\\])?)\1(?![0-9A-Za-z])", r"\2"),
    # Not 縦*横*高さ or *:.｡.:*.
    (r"(?<![^\W_ぁ-ゖ])(?<![\\*])\*([\w「『](?:[^*]{0,500}[^*\s\\])?)\*(?![^\W_ぁ-ゖ])", r"\1"),
    (r"(?<![\\\w])(_{1,2})([\w「『](?<!_)(?:[^_]{0,500}[^_\s\\])?)\1(?!\w)", r"\2"),
)
_PUKIWIKI = _markup(
    (r"&br(?:\(\))?;|&br\(\)|~~", "\n"),
    (r"[&#](?:ref|image|aname|attachref)\([^()]{0,500}\);?", ""),
    (r"&new(?:\([^()]{0,200}\))?(?:\{[^{}]{0,200}\};?|;)", ""),
    (r"(?:BGCOLOR|COLOR|SIZE)\([^()]{0,200}\)\{([^{}]{0,2000})\}", r"\1"),
    (r"&[a-z_]{1,20}(?:\([^()]{0,200}\))?\{([^{}]{0,2000})\};?", r"\1"),
    (r"\[\[([^\[\]>]{1,200}?)(?:>[^\[\]]{0,500}|:https?://[^\[\]]{0,500})?\]\]", r"\1"),
    (r"\(\([^()]{1,500}\)\)", ""),
    (r"%%%([^%]{1,500})%%%", r"\1"),
    (r"%%[^%]{1,500}%%", ""),
    (r"('{2,3})([^']{1,500})\1", r"\2"),
)


def read_wiki_table(text: str) -> Table | None:
    """None unless the text has a catalogue's header above a Markdown rule, or between bars."""
    top = [
        line[:HEADER_CHARACTERS].strip().lstrip("\ufeff") for line in islice(io.StringIO(text), HEADER_SEARCH_ROWS + 1)
    ]
    header = find_header(_rows(top, _plain_markdown))
    if header and any(_RULE.fullmatch(line) for line in top[header.number : header.number + 1]):
        return Table(filled_rows(_rows(io.StringIO(text), _plain_markdown)))
    header = find_header(_rows(top, _plain_pukiwiki))
    if header and top[header.number - 1].startswith(("|", "｜")):
        return Table(filled_rows(map(_without_spans, _rows(io.StringIO(text), _plain_pukiwiki))))
    return None


def _rows(lines: Iterable[str], plain: Callable[[str], str]) -> Iterator[Row]:
    """Lines with no bar are the page around the table."""
    for number, whole in enumerate(lines, 1):
        line = whole.strip().lstrip("\ufeff")
        if "|" not in line:
            line = line.replace("｜", "|") if line.startswith("｜") else ""
        if not line or line.startswith("//") or _RULE.fullmatch(line):
            continue
        if plain is _plain_pukiwiki:
            if line.endswith(("|c", "|C")):
                continue
            line = _ROW_TYPE.sub("", line)
        cells = enumerate(_BAR.split(line.removeprefix("|")), 1)
        yield Row(number, {column: text for column, cell in cells if cell and (text := plain(cell.strip()))})


def _plain_markdown(cell: str) -> str:
    if _MAY_BE_MARKUP.search(cell):
        cell = _replaced(cell, struck_spans(cell), lambda _struck: "")
        cell = _replaced(cell, code_spans(cell), lambda code: code.strip("`"))
        covered = without_faces(cell)
        in_faces = (mark.span() for mark in re.finditer(r"(?<!\\)[*_]", cell) if covered[mark.start()] == " ")
        cell = _without(_MARKDOWN, _replaced(cell, in_faces, lambda mark: f"\\{mark}"))
    return _without_entities(_ESCAPED.sub(r"\1", cell))


def _replaced(text: str, spans: Iterable[tuple[int, int]], replace: Callable[[str], str]) -> str:
    parts, done = [], 0
    for start, end in spans:
        parts += [text[done:start], replace(text[start:end])]
        done = end
    return "".join(parts) + text[done:]


def _plain_pukiwiki(cell: str) -> str:
    """A lone `~`, or `^` on Seesaa Wiki, joins a cell to the one above. Before text, `~` and `!` make it a heading."""
    if cell in ("~", "^"):
        return "〃"
    bare = _CELL_STYLE.sub("", _CELL_STYLE.sub("", cell).removeprefix("~").removeprefix("!"))
    return _without_entities(_without(_PUKIWIKI, bare))


def _without(markup: Markup, text: str) -> str:
    for _depth in range(_MOST_NESTED if _MAY_BE_MARKUP.search(text) else 0):
        before = text
        for pattern, replacement in markup:
            text = pattern.sub(replacement, text)
        if text == before:
            break
    return text


def _without_entities(text: str) -> str:
    return _ENTITY.sub(lambda entity: html.unescape(entity[0]), text).strip()


def _without_spans(row: Row) -> Row:
    """`>` joins a cell to the one on its right. A row that is all one cell is a heading within the table."""
    spans = [column for column, cell in row.cells.items() if cell == ">"]
    if len(spans) == len(row.cells) - 1 > 0 and spans[0] == 1:
        return Row(row.number, {})
    cells: dict[int, Cell] = dict(row.cells)
    for column in reversed(spans):
        joined = cells.get(column + 1, "")
        if joined == "":
            del cells[column]
        else:
            cells[column] = joined if isinstance(joined, str) and is_nothing(joined) else merged_cells()
    return Row(row.number, cells)
