"""Reads a catalogue file into its items, or into a list of its errors by row and column."""

import re
from collections.abc import Iterator
from typing import Any

from openpyxl.utils import get_column_letter

from fleet.catalog_files.cells import (
    DITTO,
    CatalogRow,
    CatalogTable,
    Cell,
    excerpt,
    find_header,
    merged_cells_refusal,
    no_header,
    read_cell,
    says_no,
    too_many_rows,
)
from fleet.catalog_files.columns import JAPANESE_HEADINGS, KINDS, REQUIRED, word_key
from fleet.catalog_files.text_tables import read_text_table
from fleet.catalog_files.workbook import read_workbook
from rules import Refusal
from rules.i18n import gettext as _
from rules.limits import CATALOG_BYTES, CATALOG_ROWS
from rules.text import decode, fold_name, plain_line_ends
from rules.voyage.item_checks import check_spec
from rules.voyage.items import CatalogFile, ItemSpec, is_on_sale
from rules.voyage.terms import Kind

_ZIP = (b"PK\x03\x04", b"PK\x05\x06")
_COMPOUND_FILE = b"\xd0\xcf\x11\xe0"

_MOST_PROBLEMS = 100
_LAST_LETTERED_COLUMN = 18_278

_REMARK = re.compile(r"[#＃※■□◆◇▼▽]|//|【[^【】]*】$")


class _ProblemList:
    """Collects a file's errors, each with its row and column."""

    def __init__(self) -> None:
        self._found: list[Refusal] = []
        self._header = CatalogRow(0, {})
        self._fields: dict[int, str] = {}
        self._columns: dict[str, int] = {}

    def use_header(self, header: CatalogRow) -> None:
        self._header = header
        self._fields = header.fields_by_column()
        self._columns = {field: column for column, field in reversed(self._fields.items())}

    def add(self, reason: Refusal, row: object = None, column: int | str | None = None) -> None:
        """Record an error. `column` is a position or a field, and is reported by its English name if it has one."""
        details = reason.details | {"row": row, "column": None, "reason": reason.message}
        if row is None:
            message = "%(reason)s"
        elif column is None:
            message = _("Row %(row)s: %(reason)s")
        else:
            message = _("Row %(row)s, column %(heading)s: %(reason)s")
            details |= self._describe(column)
        if len(self._found) == _MOST_PROBLEMS:
            message = _("Nothing was imported. The file has many errors, and these are the first %(count)s.")
            raise Refusal("bad_catalog", message, problems=self._in_order(), count=_MOST_PROBLEMS)
        self._found.append(Refusal(reason.code, message, problems=(), **details))

    def raise_if_any(self) -> None:
        if self._found:
            message = _("Nothing was imported. Errors in the file: %(count)s.")
            raise Refusal("bad_catalog", message, problems=self._in_order(), count=len(self._found))

    def _in_order(self) -> list[Refusal]:
        return sorted(self._found, key=lambda problem: row if isinstance(row := problem.details["row"], int) else 0)

    def _describe(self, column: int | str) -> dict[str, object]:
        position = self._columns.get(column) if isinstance(column, str) else column
        if position is None:
            return {"column": column, "heading": column}
        letter = get_column_letter(position) if 0 < position <= _LAST_LETTERED_COLUMN else str(position)
        cell = self._header.cells.get(position)
        if not isinstance(cell, str):
            return {"column": letter, "heading": letter}
        field = self._fields.get(position)
        return {"column": field or excerpt(cell), "heading": f"{letter} ({excerpt(cell)})"}


def read_catalog(data: bytes | str) -> list[ItemSpec]:
    """Only the items of `read_catalog_file`."""
    return read_catalog_file(data).specs


def read_catalog_file(data: bytes | str) -> CatalogFile:
    """The items of a file or of pasted text, in order, with the columns that were read and those that were skipped.

    Any error raises one `Refusal`, whose `problems` have the details `row` and `column`. Either is None where the
    fault lies with the whole file or the whole row.
    """
    problems = _ProblemList()
    file = CatalogFile([])
    try:
        table = _read_table(data)
        header, items = _header_and_items(table)
    except Refusal as reason:
        problems.add(reason, reason.details.get("row"))
    else:
        problems.use_header(header)
        _check_layout(table, header, items, problems)
        fields = header.fields_by_column()
        columns = list(dict.fromkeys(fields.values()))
        file = CatalogFile(_read_items(items, fields, problems), columns, _skipped_headings(header, items))
    problems.raise_if_any()
    return file


def _read_table(data: bytes | str) -> CatalogTable:
    if len(data.encode(errors="replace") if isinstance(data, str) else data) > CATALOG_BYTES:
        message = _("A catalogue file can be at most %(limit)s MB.")
        raise Refusal("file_too_large", message, limit=CATALOG_BYTES // 2**20)
    if not data.strip():
        raise Refusal("empty_file", _("The catalogue file is empty."))
    if isinstance(data, str):
        return read_text_table(plain_line_ends(data))
    if data.startswith(_COMPOUND_FILE):
        message = _("This is an old .xls workbook, or one with a password. Save it as xlsx or CSV, with no password.")
        raise Refusal("old_workbook", message)
    if not data.startswith(_ZIP):
        return read_text_table(decode(data))
    return read_workbook(data)


def _header_and_items(table: CatalogTable) -> tuple[CatalogRow, list[CatalogRow]]:
    header = find_header(table.rows)
    if header is None:
        raise no_header()
    items = _item_rows(table, header)
    if len(items) > CATALOG_ROWS:
        raise too_many_rows()
    return header, items


def _read_items(items: list[CatalogRow], fields: dict[int, str], problems: _ProblemList) -> list[ItemSpec]:
    specs = []
    first_rows: dict[str, int] = {}
    # A missing column is reported once, at the header, and not again on every row.
    absent = set(REQUIRED) - set(fields.values())
    for row in items:
        spec = _read_item(row, fields, absent, problems)
        key = fold_name(spec.name)
        if key and first_rows.setdefault(key, row.number) != row.number:
            message = _("“%(name)s” is already on row %(first)s. Width, case and spaces do not tell names apart.")
            repeated = Refusal("name_repeated", message, name=excerpt(spec.name), first=first_rows[key])
            problems.add(repeated, row.number, "name")
        specs.append(spec)
    return specs


def _read_item(row: CatalogRow, fields: dict[int, str], absent: set[str], problems: _ProblemList) -> ItemSpec:
    """The row's item. What cannot be read is reported and filled in, so that the rest can still be checked."""
    values: dict[str, Any] = {}
    reported = set(absent)
    for column, cell in row.cells.items():
        if (field := fields.get(column)) is None:
            continue
        try:
            if isinstance(cell, Refusal):
                raise cell
            if (value := read_cell(field, cell)) is not None:
                values[field] = value
        except Refusal as reason:
            problems.add(reason, row.number, column)
            reported.add(field)
    if "kind" not in values and "kind" not in reported:
        problems.add(Refusal("kind_missing", _("The item has no kind.")), row.number, "kind")
    # A chart may have every field, so standing in for an unknown kind it causes no further errors.
    values = {"name": "", "kind": Kind.CHART, **values}
    try:
        values["purchasable"] = is_on_sale(values["kind"], values.get("price"), values.get("purchasable"))
    except Refusal as reason:
        if "price" not in reported:
            problems.add(reason, row.number, "price")
    values.setdefault("price", 0)
    spec = ItemSpec(**values)
    for problem in check_spec(spec):
        if (at_fault := str(problem.details["column"])) not in reported:
            problems.add(problem, row.number, at_fault)
    return spec


def _item_rows(table: CatalogTable, header: CatalogRow) -> list[CatalogRow]:
    """The rows below the header that are items, with each ditto mark replaced by what it stands for."""
    fields = header.fields_by_column()
    skipped = (header.cells.keys() - fields.keys()) | _row_number_column(table, header)
    items: list[CatalogRow] = []
    for row in table.rows:
        if row.number > header.number and not _holds_no_item(row, fields, skipped):
            above = items[-1] if items else None
            cells = {
                column: _resolve_ditto(cell, column, above)
                for column, cell in row.cells.items()
                if column in header.cells or column not in skipped
            }
            items.append(CatalogRow(row.number, {column: cell for column, cell in cells.items() if cell}))
    return items


def _skipped_headings(header: CatalogRow, items: list[CatalogRow]) -> list[str]:
    """The headings of the filled columns that are not read."""
    filled = {column for row in items for column in row.cells} - header.fields_by_column().keys()
    return [excerpt(str(heading)) for column, heading in header.cells.items() if column in filled]


def _row_number_column(table: CatalogTable, header: CatalogRow) -> set[int]:
    """The first column, if it has no heading and only numbers the rows."""
    cells = (row.cells[1] for row in table.rows if row.number > header.number and 1 in row.cells)
    return {1} if 1 not in header.cells and all(str(cell).isdecimal() for cell in cells) else set()


def _resolve_ditto(cell: Cell, column: int, above: CatalogRow | None) -> Cell:
    if not isinstance(cell, str) or not DITTO.fullmatch(cell):
        return cell
    if above is None:
        return Refusal("nothing_above", _("This says “the same as above”, but it is the first item."))
    return above.cells.get(column, "")


def _check_layout(table: CatalogTable, header: CatalogRow, items: list[CatalogRow], problems: _ProblemList) -> None:
    for reason, column in _column_problems(header, items):
        problems.add(reason, header.number, column)
    fields = header.fields_by_column()
    _check_unheaded_cells(header, items, problems)
    _check_merges(table, fields, items, problems)
    for row in table.rows:
        if row.number < header.number and _looks_like_an_item(row, fields):
            message = _("This item is above the header. Move the header to the top.")
            problems.add(Refusal("item_above_header", message), row.number, "name")


def _holds_no_item(row: CatalogRow, fields: dict[int, str], skipped: set[int]) -> bool:
    """Whether a row is a lone remark, the header again, or nothing but unticked boxes and skipped columns."""
    texts = {column: cell for column, cell in row.cells.items() if not isinstance(cell, str) or fold_name(cell)}
    first = next(iter(texts.values()), "")
    if len(texts) == 1 and isinstance(first, str) and _REMARK.match(first):
        return True
    unticked = (
        fields.get(column) in ("purchasable", "reusable") and isinstance(cell, str) and says_no(cell)
        for column, cell in texts.items()
        if column not in skipped
    )
    return all(unticked) or (len(texts) >= len(fields) and row.fields_by_column() == fields)


def _looks_like_an_item(row: CatalogRow, fields: dict[int, str]) -> bool:
    cells = {fields[column]: cell for column, cell in row.cells.items() if column in fields and isinstance(cell, str)}
    return "name" in cells and word_key(cells.get("kind", "")) in KINDS and len(cells) > 2


def _column_problems(header: CatalogRow, items: list[CatalogRow]) -> Iterator[tuple[Refusal, int | str]]:
    fields = header.fields_by_column()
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


def _check_unheaded_cells(header: CatalogRow, items: list[CatalogRow], problems: _ProblemList) -> None:
    for row in items:
        if column := next((column for column in row.cells if column not in header.cells), None):
            message = _("This cell has no heading above it. In a CSV file, text with a comma must be in quotes.")
            problems.add(Refusal("cell_without_heading", message), row.number, column)


def _check_merges(table: CatalogTable, fields: dict[int, str], items: list[CatalogRow], problems: _ProblemList) -> None:
    """Report values merged across items or fields. Only the first cell holds one, so the rest would read as empty."""
    rows = {row.number: row for row in items}
    # A header can repeat a field only in error, so this keeps the loop short without missing a merge that matters.
    columns = {field: column for column, field in fields.items()}.values()
    for merge in table.merges:
        if merge.top not in rows or merge.left not in rows[merge.top].cells:
            continue
        joins_items = merge.bottom > merge.top and merge.left in fields
        if joins_items or any(merge.left < column <= merge.right for column in columns):
            problems.add(merged_cells_refusal(), merge.top, merge.left)
