"""A file's cells by row and column, whichever format they came from."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import NamedTuple

from fleet.catalog_files.columns import REQUIRED, field_named, field_stood_in_for
from rules import Refusal
from rules.i18n import gettext as _
from rules.limits import CATALOG_ROWS

HEADER_SEARCH_ROWS = 100
HEADER_CHARACTERS = 2_000
# The items, with room for titles and remarks between them.
MOST_FILLED_ROWS = 2 * CATALOG_ROWS
# Well above the number of fields, so that a few unknown columns can be skipped.
_MOST_FILLED_CELLS = 30 * CATALOG_ROWS

# A cell that has no trustworthy text, such as a formula that was never calculated, holds the reason instead.
Cell = str | Refusal


class Row(NamedTuple):
    """Rows and columns count from 1, as a spreadsheet shows them. Empty cells are left out."""

    number: int
    cells: dict[int, Cell]

    def headings(self) -> dict[int, str]:
        """The field that each cell names, for those that name one."""
        texts = {column: cell for column, cell in self.cells.items() if isinstance(cell, str)}
        named = {column: name for column, text in texts.items() if (name := field_named(text))}
        for column, text in texts.items():
            if (name := field_stood_in_for(text)) and name not in named.values():
                named[column] = name
        return named


class Merge(NamedTuple):
    left: int
    top: int
    right: int
    bottom: int


@dataclass(frozen=True)
class Table:
    rows: list[Row]
    merges: list[Merge] = field(default_factory=list)


def find_header(rows: Iterable[Row]) -> Row | None:
    """The first row with every required heading; failing that, the nearest miss, so that the error can name it."""
    nearest, most = None, 1
    for row in rows:
        if row.number > HEADER_SEARCH_ROWS:
            break
        fields = set(row.headings().values())
        if fields.issuperset(REQUIRED):
            return row
        if len(fields) > most:
            nearest, most = row, len(fields)
    return nearest


def filled_rows(rows: Iterable[Row]) -> list[Row]:
    """Stops early on a file that is far too large; the items are counted exactly once the header is known."""
    filled, cells = [], 0
    for row in rows:
        if row.cells:
            filled.append(row)
        if len(filled) > MOST_FILLED_ROWS:
            raise too_many_rows()
        if (cells := cells + len(row.cells)) > _MOST_FILLED_CELLS:
            message = _("A catalogue file can have at most %(limit)s filled cells.")
            raise Refusal("too_many_cells", message, limit=f"{_MOST_FILLED_CELLS:,}")
    return filled


def merged_cells() -> Refusal:
    return Refusal("merged_cells", _("This cell is merged with others. Unmerge them, and fill in each one."))


def too_many_rows() -> Refusal:
    return Refusal("too_many_rows", _("A catalogue file can have at most %(limit)s rows."), limit=f"{CATALOG_ROWS:,}")


def no_header() -> Refusal:
    message = _(
        "No header was found in the first %(rows)s rows. One row must name the columns, "
        "among them name (名称), kind (種別) and price (価格)."
    )
    return Refusal("no_header", message, rows=HEADER_SEARCH_ROWS)
