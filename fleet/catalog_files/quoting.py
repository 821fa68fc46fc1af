"""The leading apostrophe that keeps a spreadsheet from taking text for a formula, a number or a date.

It also keeps the reader from taking text for a ditto mark.
"""

import re

from rules.text import fold

ERROR_VALUE = re.compile(r"#(?:null!|div/0!|value!|ref!|name\?|num!|n/a|spill!|calc!|error!|スピル!)", re.IGNORECASE)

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


def protect(text: str) -> str:
    return f"'{text}" if _would_be_converted(text) else text


def unprotect(text: str) -> str:
    """Undoes `protect` and nothing else, so a name such as 'Tis Morning keeps its apostrophe."""
    return text[1:] if text.startswith("'") and _would_be_converted(text) else text


def _would_be_converted(text: str) -> bool:
    # Looking past apostrophes gives text that already starts with one a second, which makes the pair reversible.
    bare = fold(text.lstrip("'"))
    if DITTO.fullmatch(text.lstrip("'")):
        return True
    return bare in ("true", "false") or bool(
        _FORMULA.match(bare) or ERROR_VALUE.fullmatch(bare) or _NUMBER_OR_DATE.fullmatch(bare)
    )
