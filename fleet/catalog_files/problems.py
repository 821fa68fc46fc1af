"""Collecting a file's errors, each with the place where it is."""

from openpyxl.utils import get_column_letter

from fleet.catalog_files.cells import excerpt
from fleet.catalog_files.table import Row
from rules import Refusal
from rules.i18n import gettext as _

MOST_PROBLEMS = 100
_LAST_LETTERED_COLUMN = 18_278


class Problems:
    def __init__(self) -> None:
        self._found: list[Refusal] = []
        self._header = Row(0, {})
        self._fields: dict[int, str] = {}
        self._columns: dict[str, int] = {}

    def use_header(self, header: Row) -> None:
        self._header = header
        self._fields = header.headings()
        self._columns = {field: column for column, field in reversed(self._fields.items())}

    def add(self, reason: Refusal, row: object = None, column: int | str | None = None) -> None:
        """`column` is a position or a field. The detail is the field's English name where the column has one."""
        details = reason.details | {"row": row, "column": None, "reason": reason.message}
        if row is None:
            message = "%(reason)s"
        elif column is None:
            message = _("Row %(row)s: %(reason)s")
        else:
            message = _("Row %(row)s, column %(heading)s: %(reason)s")
            details |= self._describe(column)
        if len(self._found) == MOST_PROBLEMS:
            message = _("Nothing was imported. The file has many errors, and these are the first %(count)s.")
            raise Refusal("bad_catalog", message, problems=self._in_order(), count=MOST_PROBLEMS)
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
