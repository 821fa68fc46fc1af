"""From a file's bytes to its items, or to every error in it."""

from typing import Any

from fleet.catalog_files.cells import excerpt, read_cell
from fleet.catalog_files.checks import check_spec
from fleet.catalog_files.delimited import read_delimited
from fleet.catalog_files.layout import check_layout, item_rows
from fleet.catalog_files.problems import Problems
from fleet.catalog_files.table import Row, Table, find_header, no_header, too_many_rows
from rules import Refusal
from rules.i18n import gettext as _
from rules.limits import CATALOG_BYTES, CATALOG_ROWS
from rules.text import fold_name
from rules.voyage.items import ItemSpec
from rules.voyage.terms import Kind

_ZIP = (b"PK\x03\x04", b"PK\x05\x06")
_COMPOUND_FILE = b"\xd0\xcf\x11\xe0"


def read_catalog(data: bytes) -> list[ItemSpec]:
    """The items of a CSV, TSV or xlsx file, in order.

    Any error raises one `Refusal`, whose `problems` have the details `row` and `column`. Either is None where the
    fault lies with the whole file or the whole row.
    """
    problems = Problems()
    specs = []
    try:
        table = _table(data)
        header, items = _header_and_items(table)
    except Refusal as reason:
        problems.add(reason, reason.details.get("row"))
    else:
        problems.use_header(header)
        check_layout(table, header, items, problems)
        specs = _specs(items, header.headings(), problems)
    problems.raise_if_any()
    return specs


def _table(data: bytes) -> Table:
    if len(data) > CATALOG_BYTES:
        message = _("A catalogue file can be at most %(limit)s MB.")
        raise Refusal("file_too_large", message, limit=CATALOG_BYTES // 2**20)
    if not data.strip():
        raise Refusal("empty_file", _("The catalogue file is empty."))
    if data.startswith(_COMPOUND_FILE):
        message = _("This is an old .xls workbook, or one with a password. Save it as xlsx or CSV, with no password.")
        raise Refusal("old_workbook", message)
    if not data.startswith(_ZIP):
        return read_delimited(data)
    from fleet.catalog_files.workbook import read_workbook  # Late: openpyxl takes 5 MB.

    return read_workbook(data)


def _header_and_items(table: Table) -> tuple[Row, list[Row]]:
    header = find_header(table.rows)
    if header is None:
        raise no_header()
    items = item_rows(table, header)
    if len(items) > CATALOG_ROWS:
        raise too_many_rows()
    return header, items


def _specs(items: list[Row], fields: dict[int, str], problems: Problems) -> list[ItemSpec]:
    specs = []
    first_rows: dict[str, int] = {}
    # A missing column is reported once, at the header, and not again on every row.
    absent = {"name", "kind"} - set(fields.values())
    for row in items:
        spec = _spec(row, fields, absent, problems)
        key = fold_name(spec.name)
        if key and first_rows.setdefault(key, row.number) != row.number:
            message = _("“%(name)s” is already on row %(first)s. Width, case and spaces do not tell names apart.")
            repeated = Refusal("name_repeated", message, name=excerpt(spec.name), first=first_rows[key])
            problems.add(repeated, row.number, "name")
        specs.append(spec)
    return specs


def _spec(row: Row, fields: dict[int, str], absent: set[str], problems: Problems) -> ItemSpec:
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
    values = {"name": "", "kind": Kind.CHART, "price": 0, **values}
    values.setdefault("purchasable", values["kind"] is not Kind.TREASURE)
    spec = ItemSpec(**values)
    for problem in check_spec(spec):
        if (at_fault := str(problem.details["column"])) not in reported:
            problems.add(problem, row.number, at_fault)
    return spec
