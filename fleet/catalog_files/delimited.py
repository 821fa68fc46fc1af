"""The cells of a CSV or TSV file, or of text that was pasted."""

import csv
import io
import re
from collections.abc import Iterable, Iterator
from contextlib import suppress
from itertools import islice

from fleet.catalog_files.columns import NUMBERS
from fleet.catalog_files.table import (
    HEADER_CHARACTERS,
    HEADER_SEARCH_ROWS,
    MOST_FILLED_ROWS,
    Cell,
    Row,
    Table,
    filled_rows,
    find_header,
    no_header,
)
from fleet.catalog_files.wiki import read_wiki_table
from rules import Refusal
from rules.i18n import gettext as _

_DELIMITERS = ",\t;，、|"
_SPLIT_NUMBER = re.compile(r"\D?(?!0)\d{1,3},\d{3}(?:円|資産|[gGＧ])?")
_DOS_END_OF_FILE = "\x1a"


def read_text(text: str) -> Table:
    text = text.removesuffix(_DOS_END_OF_FILE)
    delimiter = _delimiter(text)
    if delimiter in (None, "|") and (table := read_wiki_table(text)):
        return table
    if delimiter is None:
        raise no_header()
    records = _records(text, delimiter)
    rows = filled_rows(_rows(records))
    if delimiter in ",，" and (header := find_header(rows)):
        below = [row for row in rows if row.number > header.number]
        extra_cells = {row.number: len(records[row.number]) - len(records[header.number]) for row in below}
        _mark_split_numbers(below, header.headings(), extra_cells)
    return Table(rows)


def _delimiter(text: str) -> str | None:
    """The one that reveals a header. Counting them would be misled by a title, or by commas in descriptions."""

    def headings_found(delimiter: str) -> int:
        records = {}
        # A broken quote is reported later, with its row; here it must not hide the header.
        for number, line in enumerate(islice(io.StringIO(text), HEADER_SEARCH_ROWS), 1):
            with suppress(csv.Error):
                records[number] = next(
                    csv.reader([line[:HEADER_CHARACTERS]], delimiter=delimiter, skipinitialspace=True)
                )
        header = find_header(_rows(records))
        return len(header.headings()) if header else 0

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
    """The csv module takes blank space beside a cell's quotes for text, or for an error."""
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


def _rows(records: dict[int, list[str]]) -> Iterator[Row]:
    return (Row(number, _cells(record)) for number, record in records.items())


def _cells(record: Iterable[str]) -> dict[int, Cell]:
    return {column: text for column, cell in enumerate(record, 1) if (text := cell.strip())}


def _mark_split_numbers(rows: list[Row], fields: dict[int, str], extra_cells: dict[int, int]) -> None:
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


def _joined_number(row: Row, column: int) -> str:
    """This cell and the next, if together they read as one number with a comma."""
    joined = f"{row.cells.get(column, '')},{row.cells.get(column + 1, '')}"
    return joined if _SPLIT_NUMBER.fullmatch(joined) else ""
