"""From a file's bytes to its items, or to every error in it."""

from typing import Any

from fleet.catalog_files.cells import excerpt, read_cell
from fleet.catalog_files.checks import check_spec
from fleet.catalog_files.delimited import read_text
from fleet.catalog_files.layout import check_layout, item_rows, skipped_headings
from fleet.catalog_files.problems import Problems
from fleet.catalog_files.table import Row, Table, find_header, no_header, too_many_rows
from fleet.catalog_files.workbook import read_workbook
from rules import Refusal
from rules.i18n import gettext as _
from rules.limits import CATALOG_BYTES, CATALOG_ROWS
from rules.text import decode, fold_name, plain_line_ends
from rules.voyage.catalog_changes import CatalogFile
from rules.voyage.items import ItemSpec, is_on_sale
from rules.voyage.terms import Kind

_ZIP = (b"PK\x03\x04", b"PK\x05\x06")
_COMPOUND_FILE = b"\xd0\xcf\x11\xe0"


def read_catalog(data: bytes | str) -> list[ItemSpec]:
    """Only the items of `read_catalog_file`."""
    return read_catalog_file(data).specs


def read_catalog_file(data: bytes | str) -> CatalogFile:
    """The items of a file or of pasted text, in order, with the columns that were read and those that were skipped.

    Any error raises one `Refusal`, whose `problems` have the details `row` and `column`. Either is None where the
    fault lies with the whole file or the whole row.
    """
    problems = Problems()
    file = CatalogFile([])
    try:
        table = _table(data)
        header, items = _header_and_items(table)
    except Refusal as reason:
        problems.add(reason, reason.details.get("row"))
    else:
        problems.use_header(header)
        check_layout(table, header, items, problems)
        fields = header.headings()
        columns = list(dict.fromkeys(fields.values()))
        file = CatalogFile(_specs(items, fields, problems), columns, skipped_headings(header, items))
    problems.raise_if_any()
    return file


def _table(data: bytes | str) -> Table:
    if len(data.encode(errors="replace") if isinstance(data, str) else data) > CATALOG_BYTES:
        message = _("A catalogue file can be at most %(limit)s MB.")
        raise Refusal("file_too_large", message, limit=CATALOG_BYTES // 2**20)
    if not data.strip():
        raise Refusal("empty_file", _("The catalogue file is empty."))
    if isinstance(data, str):
        return read_text(plain_line_ends(data))
    if data.startswith(_COMPOUND_FILE):
        message = _("This is an old .xls workbook, or one with a password. Save it as xlsx or CSV, with no password.")
        raise Refusal("old_workbook", message)
    if not data.startswith(_ZIP):
        return read_text(decode(data))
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
    absent = {"name", "kind", "price"} - set(fields.values())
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
