"""The cells of an xlsx file.

This drives openpyxl's own readers, because `load_workbook` either hides merged cells and uncalculated formulas
(read-only mode) or builds an object for every cell of a merged range, however large (normal mode).
"""

import io
import re
import shutil
import zipfile
from collections.abc import Iterator
from itertools import islice
from typing import IO, Any

from openpyxl.reader.excel import ExcelReader
from openpyxl.styles.stylesheet import apply_stylesheet
from openpyxl.utils.escape import unescape
from openpyxl.worksheet._reader import FORMULA_TAG, VALUE_TAG, WorkSheetParser

from fleet.catalog_files.cells import excerpt, spreadsheet_error
from fleet.catalog_files.table import Cell, Merge, Row, Table, filled_rows, find_header, no_header
from rules import Refusal
from rules.i18n import gettext as _
from rules.limits import CATALOG_UNPACKED_BYTES

_SPREADSHEET_DIGITS = 15
# A full catalogue has 180,000 cells, filled or not, of up to three elements each.
_MOST_CELLS_AND_ROWS = 400_000
_MOST_ELEMENTS = 1_000_000
_CELL_OR_ROW = re.compile(rb"<(?:\w{1,20}:)?(?:c|row)[\s/>]")


def read_workbook(data: bytes) -> Table:
    """The one sheet that has a catalogue's header. A hidden sheet counts only if no visible one has."""
    try:
        book = _Book(_unpacked(data))
        found = book.catalogues(visible=True) or book.catalogues(visible=False)
    except Refusal:
        raise
    except Exception as error:  # What zipfile and openpyxl raise for a malformed file is of no fixed type.
        message = _("This file is damaged, or is not an xlsx workbook. Save it again as xlsx or CSV.")
        raise Refusal("damaged_workbook", message) from error
    if len(found) > 1:
        message = _("Several sheets look like a catalogue: %(sheets)s. Put the items on one, and hide the others.")
        raise Refusal("several_sheets", message, sheets=", ".join(excerpt(name) for name, _table in found[:10]))
    if not found:
        raise no_header()
    return found[0][1]


def _unpacked(data: bytes) -> io.BytesIO:
    """A copy without compression. Copying in small pieces stops at each part's declared size, even a false one."""
    copy = io.BytesIO()
    with zipfile.ZipFile(io.BytesIO(data)) as source, zipfile.ZipFile(copy, "w") as target:
        if sum(part.file_size for part in source.infolist()) > CATALOG_UNPACKED_BYTES:
            raise _too_large_unpacked()
        for part in source.infolist():
            if part.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
                raise zipfile.BadZipFile("a compression method that xlsx does not use")
            with source.open(part) as packed, target.open(part.filename, "w") as plain:
                shutil.copyfileobj(packed, plain)
    _require_few_cells(copy.getvalue())
    return copy


def _require_few_cells(xml: bytes) -> None:
    """Millions of empty cells pack into a few kilobytes and take a minute to parse, so they are counted unparsed."""
    elements = xml.count(b"<") - xml.count(b"</")
    if elements > _MOST_ELEMENTS or next(islice(_CELL_OR_ROW.finditer(xml), _MOST_CELLS_AND_ROWS, None), None):
        message = _("This workbook has too many cells, counting the empty ones. Copy the items to a new one.")
        raise Refusal("too_many_cells", message)


def _too_large_unpacked() -> Refusal:
    message = _("This workbook unpacks to more than %(limit)s MB. Copy the items to a new one.")
    return Refusal("unpacked_too_large", message, limit=CATALOG_UNPACKED_BYTES // 2**20)


class _SheetParser(WorkSheetParser):
    def parse_cell(self, element: Any) -> Any:
        cell = super().parse_cell(element)
        # Empty text is a saved result too, though it reads as None like a missing one.
        saved_text = element.get("t") == "str" and element.find(VALUE_TAG) is not None
        cell["formula"] = element.find(FORMULA_TAG) is not None and not saved_text
        return cell


class _Book:
    def __init__(self, file: IO[bytes]) -> None:
        self.reader = ExcelReader(file, read_only=True, data_only=True, keep_links=False)
        self.reader.read_manifest()
        self.reader.read_strings()
        self.reader.read_workbook()
        apply_stylesheet(self.reader.archive, self.reader.wb)
        # Programs that cannot calculate save 0 for each formula, and ask the spreadsheet to calculate on opening.
        settings = self.reader.archive.read(self.reader.parser.workbook_part_name)
        self.uncalculated = bool(re.search(rb'fullCalcOnLoad="(1|true)"', settings))
        # One shared string can fill any number of cells, so the unpacked size alone does not bound the text.
        self.characters_left = CATALOG_UNPACKED_BYTES

    def catalogues(self, *, visible: bool) -> list[tuple[str, Table]]:
        sheets = {part.target: sheet for sheet, part in self.reader.parser.find_sheets()}
        return [
            (sheet.name, table)
            for path, sheet in sheets.items()
            if (sheet.state == "visible") == visible and (table := self._table(path))
        ]

    def _table(self, path: str) -> Table | None:
        with self.reader.archive.open(path) as source:
            if not find_header(self._rows(self._parser(source))):
                return None
        with self.reader.archive.open(path) as source:
            parser = self._parser(source)
            rows = filled_rows(self._rows(parser))
        merged = parser.merged_cells.mergeCell if parser.merged_cells else []
        return Table(rows, [Merge(*cells.bounds) for cells in merged])

    def _parser(self, source: IO[bytes]) -> _SheetParser:
        dates = self.reader.wb._date_formats  # type: ignore[attr-defined]
        return _SheetParser(source, self.reader.shared_strings, data_only=True, date_formats=dates)

    def _rows(self, parser: _SheetParser) -> Iterator[Row]:
        for number, cells in parser.parse():
            yield Row(number, {cell["column"]: content for cell in cells if (content := self._content(cell))})

    def _content(self, cell: dict[str, Any]) -> Cell:
        value = cell["value"]
        if cell["formula"] and (value is None or (value == 0 and self.uncalculated)):
            message = _("The cell is a formula with no saved result. Open the file in a spreadsheet and save it again.")
            return Refusal("formula_without_value", message)
        if value is None:
            return ""
        if cell["data_type"] == "e":
            return spreadsheet_error(str(value))
        if cell["data_type"] == "d":
            message = _("The spreadsheet has made this cell a date or a time. Change its format and type it again.")
            return Refusal("date_cell", message)
        if isinstance(value, bool):
            return str(value).upper()
        if isinstance(value, float):
            # As the spreadsheet shows it: 0.07 * 100 is saved as 7.000000000000001.
            return f"{value:.{_SPREADSHEET_DIGITS}g}"
        self.characters_left -= len(str(value))
        if self.characters_left < 0:
            raise _too_large_unpacked()
        return re.sub("\r\n?", "\n", unescape(str(value))).strip()
