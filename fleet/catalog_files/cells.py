"""A file's cells by row and column, whichever format they came from, and the value that each stands for."""

import re
import unicodedata
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from typing import NamedTuple

from fleet.catalog_files.columns import (
    CATEGORIES,
    CHECKS,
    KINDS,
    REQUIRED,
    field_named,
    field_stood_in_for,
    japanese_word,
    word_key,
)
from rules import Refusal
from rules.i18n import Term
from rules.i18n import gettext as _
from rules.limits import CATALOG_ROWS, LARGEST_NUMBER
from rules.text import fold, fold_name
from rules.voyage.item_checks import number_too_large

HEADER_SEARCH_ROWS = 100
HEADER_CHARACTERS = 2_000
# The items, with room for titles and remarks between them.
MOST_FILLED_ROWS = 2 * CATALOG_ROWS
# Well above the number of fields, so that a few unknown columns can be skipped.
_MOST_FILLED_CELLS = 30 * CATALOG_ROWS

# A cell that has no trustworthy text, such as a formula that was never calculated, holds the reason instead.
Cell = str | Refusal

_TERMS: dict[str, Mapping[str, Term]] = {"kind": KINDS, "category": CATEGORIES, "only_for": CHECKS}
_DASHES = "-ー―—─"
_NOTHING = {"なし", "無し", "無", "none", "n/a"}
_NO_PRICE = {*"×✕✖", "非売品", "非売", "販売なし", "購入不可", "notforsale", "notsold"}
_YES = {*"○◯〇◎●⭕✓✔☑✅", "o", "yes", "y", "true", "1", "はい", "可", "可能", "あり", "有", "有り"}
_NO = {*"×✕✖✗✘☓❌☐", "no", "n", "false", "0", "いいえ", "不可", "否", "なし", "無", "無し"}

_MINUS = f"{_DASHES}▲△"
# Three zeros after a point are left out: 1.000 is a thousand in much of the world.
_NUMBER = re.compile(
    rf"(?P<sign>[{_MINUS}+]|±(?=0$))? ?"
    r"(?P<digits>[0-9]+|[1-9][0-9]{0,2}(?:,[0-9]{3})+|[1-9][0-9]{0,2}(?: [0-9]{3})+)"
    r"(?:\.(?!000$)0+)?"
)
_SCIENTIFIC = re.compile(r"([1-9])\.([0-9]+)e\+0?([0-9])")
# Shift_JIS stores the yen sign as a backslash.
_UNITS = {"price": re.compile(r"^[¥\\$]|(?:円|資産|g)$"), "crew": re.compile("[人名]$"), "slots": re.compile("^装|枠$")}

_ERROR_VALUE = re.compile(r"#(?:null!|div/0!|value!|ref!|name\?|num!|n/a|spill!|calc!|error!|スピル!)", re.IGNORECASE)

DITTO = re.compile(r"[〃″”々仝↑]|同上|上に同じ|ditto", re.IGNORECASE)

_FORMULA = re.compile(r"\s*[-=+@]")
_MONTH = (
    "january|february|march|april|may|june|july|august|september|october|november|december"
    "|jan|feb|mar|apr|jun|jul|aug|sept?|oct|nov|dec"
)
_MARKS = r"[-+/:.,%()¥\\$\s年月日時分秒]"
_NUMBER_OR_DATE = re.compile(
    rf"(?=\D*+\d)(?:明治|大正|昭和|平成|令和|[mtshr](?=\d+[-/.]))?(?>\d|{_MARKS}|{_MONTH}|e(?=[-+\d]))++(?:[ap]m)?"
)


class CatalogRow(NamedTuple):
    """One row of a file, with its filled cells by column. Rows and columns count from 1, as in a spreadsheet."""

    number: int
    cells: dict[int, Cell]

    def fields_by_column(self) -> dict[int, str]:
        """The field of an item that each cell names, if this row is read as a header."""
        texts = {column: cell for column, cell in self.cells.items() if isinstance(cell, str)}
        named = {column: name for column, text in texts.items() if (name := field_named(text))}
        for column, text in texts.items():
            if (name := field_stood_in_for(text)) and name not in named.values():
                named[column] = name
        return named


class MergedRange(NamedTuple):
    left: int
    top: int
    right: int
    bottom: int


@dataclass(frozen=True)
class CatalogTable:
    rows: list[CatalogRow]
    merges: list[MergedRange] = field(default_factory=list)


def find_header(rows: Iterable[CatalogRow]) -> CatalogRow | None:
    """The first row with every required heading; failing that, the nearest miss, so that the error can name it."""
    nearest, most = None, 1
    for row in rows:
        if row.number > HEADER_SEARCH_ROWS:
            break
        fields = set(row.fields_by_column().values())
        if fields.issuperset(REQUIRED):
            return row
        if len(fields) > most:
            nearest, most = row, len(fields)
    return nearest


def filled_rows(rows: Iterable[CatalogRow]) -> list[CatalogRow]:
    """The rows that have a cell. A file that is far too large is refused here, before it is read to its end."""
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


def merged_cells_refusal() -> Refusal:
    return Refusal("merged_cells", _("This cell is merged with others. Unmerge them, and fill in each one."))


def too_many_rows() -> Refusal:
    return Refusal("too_many_rows", _("A catalogue file can have at most %(limit)s rows."), limit=f"{CATALOG_ROWS:,}")


def no_header() -> Refusal:
    message = _(
        "No header was found in the first %(rows)s rows. One row must name the columns, "
        "among them name (名称), kind (種別) and price (価格)."
    )
    return Refusal("no_header", message, rows=HEADER_SEARCH_ROWS)


def read_cell(field: str, cell: str) -> object:
    """The field's value, or None where the cell only says that there is nothing."""
    if _ERROR_VALUE.fullmatch(cell):
        raise spreadsheet_error(cell)
    text = remove_apostrophe(cell)
    if field in ("name", "description"):
        return text
    if field == "purchasable":
        return _yes_or_no(text)
    if is_nothing(text) or (field == "price" and fold_name(text).strip("()") in _NO_PRICE):
        return None
    if field == "reusable":
        return _yes_or_no(text)
    return _term(text, _TERMS[field]) if field in _TERMS else _number(text, field)


def is_nothing(cell: str) -> bool:
    word = fold_name(cell)
    return word in _NOTHING or (word != "" and word.strip(_DASHES) == "")


def says_no(cell: str) -> bool:
    return fold_name(cell) in _NO


def spreadsheet_error(text: str) -> Refusal:
    message = _("The cell holds the spreadsheet error %(text)s. Type the value in again.")
    return Refusal("spreadsheet_error", message, text=excerpt(text))


def excerpt(text: str) -> str:
    """Enough of a cell to recognise it in a message, on one line and with nothing that could steer a terminal."""
    shown = "".join(character if character.isprintable() else " " for character in text[:40])
    return f"{shown}…" if len(text) > 40 else shown


def _yes_or_no(text: str) -> bool:
    # The letter x is neither: it ticks a box in English, and stands in for × in Japanese.
    word = fold_name(text)
    if word not in _YES and word not in _NO:
        message = _("“%(text)s” is not clearly yes or no. Write ○ or yes, or × or no.")
        raise Refusal("not_yes_or_no", message, text=excerpt(text))
    return word in _YES


def _term(text: str, spellings: Mapping[str, Term]) -> Term:
    if term := spellings.get(word_key(text)):
        return term
    choices = ", ".join(f"{japanese_word(term)} ({term})" for term in dict.fromkeys(spellings.values()))
    message = _("“%(text)s” is not one of these: %(choices)s.")
    raise Refusal("unknown_word", message, text=excerpt(text), choices=choices)


def _without_exponent(text: str) -> str:
    """Write 3.0E+01 as 30. 1.2E+03 is left as it is, since the spreadsheet may have rounded 1234 to it."""
    match = _SCIENTIFIC.fullmatch(text)
    if not match or (places := int(match[3])) > len(match[2]):
        return text
    return f"{match[1]}{match[2][:places]}.{match[2][places:]}".rstrip(".")


def _number(text: str, field: str) -> int:
    bare = _UNITS[field].sub("", fold(text)) if field in _UNITS else fold(text)
    match = _NUMBER.fullmatch(_without_exponent(bare.strip()))
    # Folding would turn 10² into 102.
    if not match or any(unicodedata.category(character) == "No" for character in text):
        message = _("“%(text)s” is not clearly a whole number. Write it like 1200 or -1.")
        raise Refusal("not_a_whole_number", message, text=excerpt(text))
    digits = re.sub("[, ]", "", match["digits"]).lstrip("0") or "0"
    if len(digits) > len(str(LARGEST_NUMBER)):
        raise number_too_large()
    return -int(digits) if match["sign"] and match["sign"] in _MINUS else int(digits)


def add_apostrophe(text: str) -> str:
    """Put an apostrophe before text that would be taken for a formula, a number, a date or a ditto mark."""
    return f"'{text}" if _would_be_converted(text) else text


def remove_apostrophe(text: str) -> str:
    """Undo `add_apostrophe` and nothing else, so a name such as 'Tis Morning keeps its apostrophe."""
    return text[1:] if text.startswith("'") and _would_be_converted(text) else text


def _would_be_converted(text: str) -> bool:
    # Looking past apostrophes gives text that already starts with one a second, which makes the pair reversible.
    bare = fold(text.lstrip("'"))
    if DITTO.fullmatch(text.lstrip("'")):
        return True
    return bare in ("true", "false") or bool(
        _FORMULA.match(bare) or _ERROR_VALUE.fullmatch(bare) or _NUMBER_OR_DATE.fullmatch(bare)
    )
