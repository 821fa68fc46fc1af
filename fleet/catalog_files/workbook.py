"""The cells of an xlsx file.

openpyxl reads the values, in read-only mode: its normal mode builds an object for every cell of a merged range, however
large. Read-only mode does not show merged ranges, or whether a formula has a result, so those come from the file's XML.
"""

import io
import posixpath
import re
import shutil
import zipfile
from collections.abc import Container, Iterator
from contextlib import closing
from datetime import date, time, timedelta
from itertools import islice
from typing import Any
from xml.etree.ElementTree import Element

from defusedxml import ElementTree
from openpyxl import Workbook, load_workbook
from openpyxl.utils.cell import coordinate_to_tuple
from openpyxl.utils.escape import unescape
from openpyxl.worksheet.cell_range import CellRange

from fleet.catalog_files.cells import (
    HEADER_SEARCH_ROWS,
    CatalogRow,
    CatalogTable,
    Cell,
    MergedRange,
    excerpt,
    filled_rows,
    find_header,
    no_header,
    spreadsheet_error,
)
from rules import Refusal
from rules.i18n import gettext as _
from rules.limits import CATALOG_UNPACKED_BYTES

_SPREADSHEET_DIGITS = 15
# A full catalogue has 180,000 cells, filled or not, of up to three elements each.
_MOST_CELLS_AND_ROWS = 400_000
_MOST_ELEMENTS = 1_000_000
# openpyxl fills in the rows and cells that a file leaves out, up to the last that it has.
_MOST_POSITIONS = 2_000_000
_CELL_OR_ROW = re.compile(rb"<(?:\w{1,20}:)?(?:c|row)[\s/>]")
_MAIN = "{http://schemas.openxmlformats.org/spreadsheetml/2006/main}"
_RELATIONSHIP_ID = "{http://schemas.openxmlformats.org/officeDocument/2006/relationships}id"


def read_workbook(data: bytes) -> CatalogTable:
    """The one sheet that has a catalogue's header. A hidden sheet counts only if no visible one has."""
    try:
        file = _unpacked(data)
        package = _Package(file)
        with closing(load_workbook(file, read_only=True, data_only=True, keep_links=False)) as book:
            reader = _ValueReader()
            sheet = _catalogue_sheet(book, reader)
            merges, without_result = package.merges_and_uncalculated_cells(sheet.title)
            return CatalogTable(filled_rows(reader.rows(sheet, without_result=without_result)), merges)
    except Refusal:
        raise
    except Exception as error:  # What zipfile and openpyxl raise for a malformed file is of no fixed type.
        message = _("This file is damaged, or is not an xlsx workbook. Save it again as xlsx or CSV.")
        raise Refusal("damaged_workbook", message) from error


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
        raise _too_many_cells()


def _too_many_cells() -> Refusal:
    message = _("This workbook has too many cells, counting the empty ones. Copy the items to a new one.")
    return Refusal("too_many_cells", message)


def _too_large_unpacked() -> Refusal:
    message = _("This workbook unpacks to more than %(limit)s MB. Copy the items to a new one.")
    return Refusal("unpacked_too_large", message, limit=CATALOG_UNPACKED_BYTES // 2**20)


class _ValueReader:
    """Turns openpyxl's cells into text, within limits that hold over all the sheets of a workbook."""

    def __init__(self) -> None:
        self._positions_left = _MOST_POSITIONS
        # One shared string can fill any number of cells, so the unpacked size alone does not bound the text.
        self._characters_left = CATALOG_UNPACKED_BYTES

    def rows(
        self, sheet: Any, *, last: int | None = None, without_result: Container[tuple[int, int]] = ()
    ) -> Iterator[CatalogRow]:
        # The size that a sheet declares may be wrong.
        sheet.reset_dimensions()
        for number, cells in enumerate(sheet.iter_rows(max_row=last), 1):
            self._positions_left -= 1 + len(cells)
            if self._positions_left < 0:
                raise _too_many_cells()
            if not cells:
                continue
            contents: dict[int, Cell] = {}
            for column, cell in enumerate(cells, 1):
                if (number, column) in without_result:
                    contents[column] = _formula_without_result()
                elif cell.value is not None and (content := self._content(cell)):
                    contents[column] = content
            yield CatalogRow(number, contents)

    def _content(self, cell: Any) -> Cell:
        value = cell.value
        if cell.data_type == "e":
            return spreadsheet_error(str(value))
        if isinstance(value, date | time | timedelta):
            message = _("The spreadsheet has made this cell a date or a time. Change its format and type it again.")
            return Refusal("date_cell", message)
        if isinstance(value, bool):
            return str(value).upper()
        if isinstance(value, float):
            # As the spreadsheet shows it: 0.07 * 100 is saved as 7.000000000000001.
            return f"{value:.{_SPREADSHEET_DIGITS}g}"
        self._characters_left -= len(str(value))
        if self._characters_left < 0:
            raise _too_large_unpacked()
        return re.sub("\r\n?", "\n", unescape(str(value))).strip()


def _formula_without_result() -> Refusal:
    message = _("The cell is a formula with no saved result. Open the file in a spreadsheet and save it again.")
    return Refusal("formula_without_value", message)


def _catalogue_sheet(book: Workbook, reader: _ValueReader) -> Any:
    for visible in (True, False):
        sheets = [sheet for sheet in book.worksheets if (sheet.sheet_state == "visible") == visible]
        found = [sheet for sheet in sheets if find_header(reader.rows(sheet, last=HEADER_SEARCH_ROWS))]
        if len(found) > 1:
            message = _("Several sheets look like a catalogue: %(sheets)s. Put the items on one, and hide the others.")
            raise Refusal("several_sheets", message, sheets=", ".join(excerpt(sheet.title) for sheet in found[:10]))
        if found:
            return found[0]
    raise no_header()


class _Package:
    """The XML parts of a workbook, as ECMA-376 lays them out."""

    def __init__(self, file: io.BytesIO) -> None:
        self._archive = zipfile.ZipFile(file)
        [path] = (path for link, path in self._links("") if link.attrib["Type"].endswith("/officeDocument"))
        book = ElementTree.fromstring(self._archive.read(path))
        paths = {link.get("Id"): target for link, target in self._links(path)}
        sheets = [sheet for sheet in book.iter(f"{_MAIN}sheet") if sheet.get(_RELATIONSHIP_ID)]
        self._sheet_paths = {sheet.get("name"): paths[sheet.get(_RELATIONSHIP_ID)] for sheet in sheets}
        if len(set(self._sheet_paths.values())) < len(sheets):
            raise zipfile.BadZipFile("sheets that share a name, or a part that would be parsed once for each")
        # Programs that cannot calculate save 0 for each formula, and ask the spreadsheet to calculate on opening.
        self._zero_is_no_result = any(
            settings.get("fullCalcOnLoad") in ("1", "true") for settings in book.iter(f"{_MAIN}calcPr")
        )

    def _links(self, part: str) -> Iterator[tuple[Element, str]]:
        """Each relationship of a part, with the path that it leads to."""
        folder, name = posixpath.split(part)
        for link in ElementTree.fromstring(self._archive.read(posixpath.join(folder, "_rels", f"{name}.rels"))):
            yield link, posixpath.normpath(posixpath.join(folder, link.attrib["Target"])).lstrip("/")

    def merges_and_uncalculated_cells(self, title: str) -> tuple[list[MergedRange], set[tuple[int, int]]]:
        """A sheet's merged ranges, and the row and column of each formula that has no saved result."""
        merges, uncalculated, row = [], set(), 0
        with self._archive.open(self._sheet_paths[title]) as source:
            for _event, element in ElementTree.iterparse(source):
                if element.tag == f"{_MAIN}mergeCell":
                    merges.append(MergedRange(*CellRange(element.attrib["ref"]).bounds))
                elif element.tag == f"{_MAIN}row":
                    # A row or a cell that does not give its place follows the one before.
                    row, column = int(element.get("r", row + 1)), 0
                    for cell in element:
                        column = coordinate_to_tuple(cell.attrib["r"])[1] if "r" in cell.attrib else column + 1
                        if cell.find(f"{_MAIN}f") is not None and not self._has_result(cell):
                            uncalculated.add((row, column))
                    element.clear()
        return merges, uncalculated

    def _has_result(self, formula_cell: Element) -> bool:
        saved = formula_cell.findtext(f"{_MAIN}v")
        if formula_cell.get("t") == "str":
            # Empty text is a result too.
            return saved is not None
        is_zero = saved == "0" and formula_cell.get("t") != "s"
        return bool(saved) and not (is_zero and self._zero_is_no_result)
