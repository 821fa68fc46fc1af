"""The value that one cell's text stands for."""

import re
import unicodedata
from collections.abc import Mapping

from fleet.catalog_files.checks import number_too_large
from fleet.catalog_files.columns import CATEGORIES, CHECKS, KINDS, japanese_word, word_key
from fleet.catalog_files.quoting import ERROR_VALUE, unprotect
from rules import Refusal
from rules.i18n import Term
from rules.i18n import gettext as _
from rules.limits import LARGEST_NUMBER
from rules.text import fold, fold_name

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


def read_cell(field: str, cell: str) -> object:
    """The field's value, or None where the cell only says that there is nothing."""
    if ERROR_VALUE.fullmatch(cell):
        raise spreadsheet_error(cell)
    text = unprotect(cell)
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
    """3.0E+01 shows every digit of 30. 1.2E+03 is left as it is, since the spreadsheet may have rounded 1234."""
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
