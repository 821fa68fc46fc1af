"""Reading what people type: folding for matching, and decoding the files that they save."""

import codecs
import re
import unicodedata

from rules.i18n import gettext as _
from rules.refusal import Refusal

_INVISIBLE = dict.fromkeys(map(ord, "\u00ad\u200b\u200c\u200d\u200e\u200f\u2060\ufeff\ufe0e\ufe0f"))
_SIGNS = str.maketrans({"−": "-", "‐": "-", "‑": "-", "–": "-", "÷": "/", "≧": ">=", "≥": ">=", "≦": "<=", "≤": "<="})
# NFKC alone would read ①２名 as 12名.
_CIRCLED_NUMBER = re.compile("[①-⑳㉑-㉟㊱-㊿]")
# NFKC sorts a run of combining marks in quadratic time, so long runs are cut. No real text has one.
_LONG_RUN_OF_MARKS = re.compile(r"((?:[^\w\s]|[ﾞﾟ]){64})")
_UNSTORABLE = re.compile("[\x00\ud800-\udfff]")


def fold(text: str) -> str:
    """The form in which text is matched, never stored or shown: one width, one case, nothing invisible."""
    text = _CIRCLED_NUMBER.sub(r"(\g<0>)", text.translate(_INVISIBLE))
    pieces = _LONG_RUN_OF_MARKS.split(text)
    return "".join(unicodedata.normalize("NFKC", piece) for piece in pieces).translate(_SIGNS).casefold()


def fold_name(name: str) -> str:
    """Names match whatever their spacing."""
    return "".join(fold(name).split())


def require_storable(text: str) -> None:
    """PostgreSQL stores no NUL, and UTF-8 has no lone surrogates."""
    if _UNSTORABLE.search(text):
        raise Refusal("unstorable_text", _("The text holds a control character that cannot be saved."))


def decode(data: bytes) -> str:
    """Text from UTF-8 (with or without a BOM), UTF-16 with a BOM, or CP932, with its line ends made `\\n`."""
    utf16 = data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE))
    for encoding in ["utf-16"] if utf16 else ["utf-8-sig", "cp932"]:
        try:
            text = data.decode(encoding)
        except UnicodeDecodeError:
            continue
        if "\x00" not in text:
            return text.replace("\r\n", "\n").replace("\r", "\n")
    if not utf16 and b"\x00" in data:
        raise Refusal("unknown_encoding", _("This file holds NUL bytes, as plain text never does. Save it as UTF-8."))
    raise Refusal("unknown_encoding", _("This file is not text in UTF-8, UTF-16 or Shift_JIS. Save it as UTF-8."))
