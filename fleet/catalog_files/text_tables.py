"""The cells of a table in text: CSV, TSV, Markdown or PukiWiki, from a file or pasted."""

import csv
import html
import io
import re
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from itertools import islice

from fleet.catalog_files.cells import (
    HEADER_CHARACTERS,
    HEADER_SEARCH_ROWS,
    MOST_FILLED_ROWS,
    CatalogRow,
    CatalogTable,
    Cell,
    filled_rows,
    find_header,
    is_nothing,
    merged_cells_refusal,
    no_header,
)
from rules import Refusal
from rules.i18n import gettext as _
from rules.prose import code_spans, struck_spans, without_faces
from rules.voyage.item_checks import NUMBERS

_DELIMITERS = ",\t;，、|"
_SPLIT_NUMBER = re.compile(r"\D?(?!0)\d{1,3},\d{3}(?:円|資産|[gGＧ])?")
_DOS_END_OF_FILE = "\x1a"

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


def read_text_table(text: str) -> CatalogTable:
    text = text.removesuffix(_DOS_END_OF_FILE)
    delimiter = _find_delimiter(text)
    if delimiter in (None, "|") and (table := _read_wiki_table(text)):
        return table
    if delimiter is None:
        raise no_header()
    records = _records(text, delimiter)
    rows = filled_rows(_delimited_rows(records))
    if delimiter in ",，" and (header := find_header(rows)):
        below = [row for row in rows if row.number > header.number]
        extra_cells = {row.number: len(records[row.number]) - len(records[header.number]) for row in below}
        _mark_split_numbers(below, header.fields_by_column(), extra_cells)
    return CatalogTable(rows)


def _find_delimiter(text: str) -> str | None:
    """The delimiter that reveals most headings. The commonest one may come from a title or from descriptions."""

    def headings_found(delimiter: str) -> int:
        records = {}
        # A broken quote is reported later, with its row; here it must not hide the header.
        for number, line in enumerate(islice(io.StringIO(text), HEADER_SEARCH_ROWS), 1):
            with suppress(csv.Error):
                records[number] = next(
                    csv.reader([line[:HEADER_CHARACTERS]], delimiter=delimiter, skipinitialspace=True)
                )
        header = find_header(_delimited_rows(records))
        return len(header.fields_by_column()) if header else 0

    found = {delimiter: headings_found(delimiter) for delimiter in _DELIMITERS if delimiter in text}
    return max(found, key=found.__getitem__) if any(found.values()) else None


def _records(text: str, delimiter: str) -> dict[int, list[str]]:
    try:
        return _split(_without_padding(text, delimiter), delimiter)
    except Refusal:
        # Google Sheets writes TSV with no quoting at all, and every line the same width.
        lines = text.rstrip("\n").split("\n")
        if delimiter != "\t" or len({line.count("\t") for line in lines}) > 1:
            raise
        return {number: line.split("\t") for number, line in enumerate(lines, 1)}


def _without_padding(text: str, delimiter: str) -> str:
    """Remove blank space beside a cell's quotes, which the csv module takes for text or for an error."""
    edge = re.escape(delimiter) + r"\n"
    padding = rf"[^\S{edge}]*+"
    return re.sub(rf'(?<![^{edge}]){padding}("(?>[^"]++|"")*+"){padding}(?![^{edge}])', r"\1", text)


def _split(text: str, delimiter: str) -> dict[int, list[str]]:
    records, number = {}, 0
    try:
        for number, record in enumerate(csv.reader(io.StringIO(text), delimiter=delimiter, strict=True), 1):
            if "".join(record).strip():
                records[number] = record
            if len(records) > MOST_FILLED_ROWS:
                break  # Enough for filled_rows to refuse the file.
    except csv.Error:
        message = _(
            'A cell that opens with " is not closed properly, or is far too long. '
            'Put the whole cell in quotes, and write "" for a quote inside it.'
        )
        raise Refusal("broken_quotes", message, row=number + 1) from None
    return records


def _delimited_rows(records: dict[int, list[str]]) -> Iterator[CatalogRow]:
    return (CatalogRow(number, _cells(record)) for number, record in records.items())


def _cells(record: Iterable[str]) -> dict[int, Cell]:
    return {column: text for column, cell in enumerate(record, 1) if (text := cell.strip())}


def _mark_split_numbers(rows: list[CatalogRow], fields: dict[int, str], extra_cells: dict[int, int]) -> None:
    """Put a refusal in each cell that may be the first half of an unquoted number such as 1,200.

    `extra_cells` is how much longer than the header each row is. In a row that is no longer, the halves are taken
    for two numbers only if the next column holds numbers.
    """
    # A spreadsheet quotes 1,200 and fills every row. Whoever leaves cells off typed the file, and may not have quoted.
    is_typed = any(extra_cells[row.number] < 0 and len(row.cells) > 1 for row in rows)
    numeric = {column for column, field in fields.items() if field in NUMBERS}
    holds_numbers = numeric | {
        column
        for row in rows
        for column, cell in row.cells.items()
        if str(cell).isdecimal() and not _joined_number(row, column - 1)
    }
    for row in rows:
        for column in list(row.cells):
            if not (joined := _joined_number(row, column)):
                continue
            is_low_price = is_typed and fields.get(column) == "price" and len(str(row.cells[column])) == 1
            is_unlikely_pair = column + 1 not in holds_numbers or (
                column + 1 in numeric and (",0" in joined or is_low_price)
            )
            if extra_cells[row.number] > 0 or (column in numeric and is_unlikely_pair):
                message = _("If %(text)s is one number, remove its comma. If it is two, save the file as TSV or xlsx.")
                row.cells[column] = Refusal("split_number", message, text=joined)


def _joined_number(row: CatalogRow, column: int) -> str:
    """This cell and the next, if together they read as one number with a comma."""
    joined = f"{row.cells.get(column, '')},{row.cells.get(column + 1, '')}"
    return joined if _SPLIT_NUMBER.fullmatch(joined) else ""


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


def _read_wiki_table(text: str) -> CatalogTable | None:
    """The table without its markup, if the text has a catalogue's header in Markdown or PukiWiki."""
    top = [
        line[:HEADER_CHARACTERS].strip().lstrip("\ufeff") for line in islice(io.StringIO(text), HEADER_SEARCH_ROWS + 1)
    ]
    header = find_header(_wiki_rows(top, _plain_markdown))
    if header and any(_RULE.fullmatch(line) for line in top[header.number : header.number + 1]):
        return CatalogTable(filled_rows(_wiki_rows(io.StringIO(text), _plain_markdown)))
    header = find_header(_wiki_rows(top, _plain_pukiwiki))
    if header and top[header.number - 1].startswith(("|", "｜")):
        return CatalogTable(filled_rows(map(_resolve_joined_cells, _wiki_rows(io.StringIO(text), _plain_pukiwiki))))
    return None


def _wiki_rows(lines: Iterable[str], plain: Callable[[str], str]) -> Iterator[CatalogRow]:
    """Split each line at its bars. Lines with no bar are the page around the table, and are skipped."""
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
        yield CatalogRow(number, {column: text for column, cell in cells if cell and (text := plain(cell.strip()))})


def _plain_markdown(cell: str) -> str:
    if _MAY_BE_MARKUP.search(cell):
        cell = _replaced(cell, struck_spans(cell), lambda _struck: "")
        cell = _replaced(cell, code_spans(cell), lambda code: code.strip("`"))
        covered = without_faces(cell)
        in_faces = (mark.span() for mark in re.finditer(r"(?<!\\)[*_]", cell) if covered[mark.start()] == " ")
        cell = _strip_markup(_MARKDOWN, _replaced(cell, in_faces, lambda mark: f"\\{mark}"))
    return _without_entities(_ESCAPED.sub(r"\1", cell))


def _replaced(text: str, spans: Iterable[tuple[int, int]], replace: Callable[[str], str]) -> str:
    parts, done = [], 0
    for start, end in spans:
        parts += [text[done:start], replace(text[start:end])]
        done = end
    return "".join(parts) + text[done:]


def _plain_pukiwiki(cell: str) -> str:
    """A PukiWiki cell's text, without its markup.

    A lone `~`, or `^` on Seesaa Wiki, joins a cell to the one above. Before text, `~` and `!` make it a heading.
    """
    if cell in ("~", "^"):
        return "〃"
    bare = _CELL_STYLE.sub("", _CELL_STYLE.sub("", cell).removeprefix("~").removeprefix("!"))
    return _without_entities(_strip_markup(_PUKIWIKI, bare))


def _strip_markup(markup: Markup, text: str) -> str:
    for _depth in range(_MOST_NESTED if _MAY_BE_MARKUP.search(text) else 0):
        before = text
        for pattern, replacement in markup:
            text = pattern.sub(replacement, text)
        if text == before:
            break
    return text


def _without_entities(text: str) -> str:
    return _ENTITY.sub(lambda entity: html.unescape(entity[0]), text).strip()


def _resolve_joined_cells(row: CatalogRow) -> CatalogRow:
    """Replace each `>`, which joins a cell to the one on its right, with nothing or with a refusal.

    A row that is all one cell is a heading within the table, and is emptied.
    """
    spans = [column for column, cell in row.cells.items() if cell == ">"]
    if len(spans) == len(row.cells) - 1 > 0 and spans[0] == 1:
        return CatalogRow(row.number, {})
    cells: dict[int, Cell] = dict(row.cells)
    for column in reversed(spans):
        joined = cells.get(column + 1, "")
        if joined == "":
            del cells[column]
        else:
            cells[column] = joined if isinstance(joined, str) and is_nothing(joined) else merged_cells_refusal()
    return CatalogRow(row.number, cells)
