"""Which columns of a table are fields, and which of its rows are items."""

import re
from collections.abc import Iterator

from fleet.catalog_files.cells import excerpt, says_no
from fleet.catalog_files.columns import JAPANESE_HEADINGS, KINDS, REQUIRED, word_key
from fleet.catalog_files.problems import Problems
from fleet.catalog_files.quoting import DITTO
from fleet.catalog_files.table import Cell, Row, Table, merged_cells
from rules import Refusal
from rules.i18n import gettext as _
from rules.text import fold_name

_REMARK = re.compile(r"[#＃※■□◆◇▼▽]|//|【[^【】]*】$")


def item_rows(table: Table, header: Row) -> list[Row]:
    """Each ditto mark is replaced by what it stands for."""
    fields = header.headings()
    skipped = (header.cells.keys() - fields.keys()) | _unheaded_numbering(table, header)
    items: list[Row] = []
    for row in table.rows:
        if row.number > header.number and not _is_filler(row, fields, skipped):
            above = items[-1] if items else None
            cells = {
                column: _undittoed(cell, column, above)
                for column, cell in row.cells.items()
                if column in header.cells or column not in skipped
            }
            items.append(Row(row.number, {column: cell for column, cell in cells.items() if cell}))
    return items


def skipped_headings(header: Row, items: list[Row]) -> list[str]:
    """Of the columns that hold something, and are no field."""
    filled = {column for row in items for column in row.cells} - header.headings().keys()
    return [excerpt(str(heading)) for column, heading in header.cells.items() if column in filled]


def _unheaded_numbering(table: Table, header: Row) -> set[int]:
    """The first column, if it has no heading and only numbers the rows."""
    cells = (row.cells[1] for row in table.rows if row.number > header.number and 1 in row.cells)
    return {1} if 1 not in header.cells and all(str(cell).isdecimal() for cell in cells) else set()


def _undittoed(cell: Cell, column: int, above: Row | None) -> Cell:
    if not isinstance(cell, str) or not DITTO.fullmatch(cell):
        return cell
    if above is None:
        return Refusal("nothing_above", _("This says “the same as above”, but it is the first item."))
    return above.cells.get(column, "")


def check_layout(table: Table, header: Row, items: list[Row], problems: Problems) -> None:
    for reason, column in _column_problems(header, items):
        problems.add(reason, header.number, column)
    fields = header.headings()
    _check_unheaded_cells(header, items, problems)
    _check_merges(table, fields, items, problems)
    for row in table.rows:
        if row.number < header.number and _looks_like_an_item(row, fields):
            message = _("This item is above the header. Move the header to the top.")
            problems.add(Refusal("item_above_header", message), row.number, "name")


def _is_filler(row: Row, fields: dict[int, str], skipped: set[int]) -> bool:
    """A remark on a row of its own, the header again, or nothing but unticked boxes and skipped columns."""
    texts = {column: cell for column, cell in row.cells.items() if not isinstance(cell, str) or fold_name(cell)}
    first = next(iter(texts.values()), "")
    if len(texts) == 1 and isinstance(first, str) and _REMARK.match(first):
        return True
    unticked = (
        fields.get(column) in ("purchasable", "reusable") and isinstance(cell, str) and says_no(cell)
        for column, cell in texts.items()
        if column not in skipped
    )
    return all(unticked) or (len(texts) >= len(fields) and row.headings() == fields)


def _looks_like_an_item(row: Row, fields: dict[int, str]) -> bool:
    cells = {fields[column]: cell for column, cell in row.cells.items() if column in fields and isinstance(cell, str)}
    return "name" in cells and word_key(cells.get("kind", "")) in KINDS and len(cells) > 2


def _column_problems(header: Row, items: list[Row]) -> Iterator[tuple[Refusal, int | str]]:
    fields = header.headings()
    for field in REQUIRED:
        if field not in fields.values():
            message = _("The header needs a column named %(japanese)s or %(english)s.")
            yield Refusal("column_missing", message, japanese=JAPANESE_HEADINGS[field], english=field), field
    filled = {column for row in items for column in row.cells}
    seen = set()
    for column in sorted(fields.keys() & filled):
        if fields[column] in seen:
            yield Refusal("column_repeated", _("An earlier column means the same. Keep only one of them.")), column
        seen.add(fields[column])


def _check_unheaded_cells(header: Row, items: list[Row], problems: Problems) -> None:
    for row in items:
        if column := next((column for column in row.cells if column not in header.cells), None):
            message = _("This cell has no heading above it. In a CSV file, text with a comma must be in quotes.")
            problems.add(Refusal("cell_without_heading", message), row.number, column)


def _check_merges(table: Table, fields: dict[int, str], items: list[Row], problems: Problems) -> None:
    """Only its first cell holds a merged range's value, so the others would silently read as empty."""
    rows = {row.number: row for row in items}
    # A header can repeat a field only in error, so this keeps the loop short without missing a merge that matters.
    columns = {field: column for column, field in fields.items()}.values()
    for merge in table.merges:
        if merge.top not in rows or merge.left not in rows[merge.top].cells:
            continue
        joins_items = merge.bottom > merge.top and merge.left in fields
        if joins_items or any(merge.left < column <= merge.right for column in columns):
            problems.add(merged_cells(), merge.top, merge.left)
