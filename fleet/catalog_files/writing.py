"""From items to a file that Japanese Excel opens correctly, and that reads back as the same items."""

import codecs
import csv
import io
import re
from collections.abc import Iterable
from typing import Literal

from openpyxl import Workbook
from openpyxl.styles import Font
from openpyxl.utils import get_column_letter

from fleet.catalog_files.cells import DITTO, add_apostrophe
from fleet.catalog_files.columns import JAPANESE_HEADINGS, japanese_word
from rules.i18n import Term
from rules.voyage.items import ItemSpec

Record = list[str | int | None]

_COLUMN_WIDTHS = {"name": 28, "category": 16, "description": 80}
# What XML cannot hold is written _xHHHH_, and so is the underscore of text that happens to look like that.
_NEEDS_XLSX_ESCAPE = re.compile("[\x00-\x08\x0b-\x1f\ufffe\uffff]|_(?=x[0-9A-Fa-f]{4}_)")


def write_catalog(specs: Iterable[ItemSpec], format: Literal["csv", "tsv", "xlsx"], language: str) -> bytes:
    """Headings and terms are Japanese for `ja` or `ja-JP`, otherwise English. Names are never translated."""
    japanese = language.lower().startswith("ja")
    records: list[Record] = [[*(JAPANESE_HEADINGS.values() if japanese else JAPANESE_HEADINGS)]]
    records += ([_cell(field, getattr(spec, field), japanese) for field in JAPANESE_HEADINGS] for spec in specs)
    # Without a BOM, Japanese Excel reads text as Shift_JIS. UTF-16 with tabs is its own "Unicode text".
    match format:
        case "csv":
            return _delimited(records, ",").encode("utf-8-sig")
        case "tsv":
            return codecs.BOM_UTF16_LE + _delimited(records, "\t").encode("utf-16-le")
        case "xlsx":
            return _workbook(records, "カタログ" if japanese else "Catalogue")
    raise ValueError(f"format must be csv, tsv or xlsx, not {format!r}")


def _cell(field: str, value: str | int | None, japanese: bool) -> str | int | None:
    if not value and field not in ("price", "purchasable", "chart_place"):
        return None
    if isinstance(value, bool):
        yes, no = ("○", "×") if japanese else ("yes", "no")
        return yes if value else no
    if isinstance(value, Term):
        return japanese_word(value) if japanese else value.value
    return value


def _delimited(records: list[Record], delimiter: str) -> str:
    file = io.StringIO()
    rows = ([add_apostrophe(cell) if isinstance(cell, str) else cell for cell in record] for record in records)
    csv.writer(file, delimiter=delimiter).writerows(rows)
    return file.getvalue()


def _workbook(records: list[Record], title: str) -> bytes:
    book = Workbook()
    sheet = book.worksheets[0]
    sheet.title = title
    sheet.freeze_panes = "B2"
    for number, record in enumerate(records, 1):
        for column, value in enumerate(record, 1):
            if isinstance(value, int):
                sheet.cell(number, column, value)
            elif value is not None:
                cell = sheet.cell(number, column, _xlsx_text(value))
                # openpyxl takes text that begins with = for a formula, and so would Excel once the cell is edited.
                cell.data_type = "s"
                cell.number_format = "@"
    for column, field in enumerate(JAPANESE_HEADINGS, 1):
        sheet.cell(1, column).font = Font(bold=True)
        sheet.column_dimensions[get_column_letter(column)].width = _COLUMN_WIDTHS.get(field, 12)
    file = io.BytesIO()
    book.save(file)
    return file.getvalue()


def _xlsx_text(text: str) -> str:
    # A typed cell needs no apostrophe, except on text that the reader would unquote, or take for an error or a ditto.
    text = add_apostrophe(text) if text.startswith(("'", "#")) or DITTO.fullmatch(text) else text
    return _NEEDS_XLSX_ESCAPE.sub(lambda found: f"_x{ord(found[0]):04X}_", text)
