"""Whole numbers in folded text, in digits or in kanji."""

import re

from rules.limits import LARGEST_NUMBER

NUMBER = r"(?:[0-9]{1,3}(?>,[0-9]{3})++(?![0-9])|[0-9]++|[〇零一二三四五六七八九十百千万]++)"

_DIGITS = str.maketrans("〇零一二三四五六七八九", "00123456789", ",")
_BY_PLACE = re.compile(r"(?:([1-9]?)(千))?(?:([1-9]?)(百))?(?:([1-9]?)(十))?([1-9]?)")
_LONGEST = 20


def read_number(text: str) -> int | None:
    """The value of something that matched `NUMBER`; None if it is malformed or past the limit."""
    if len(text) > _LONGEST:
        return None
    digits = text.translate(_DIGITS)
    if digits.isdecimal():
        return int(digits) if int(digits) <= LARGEST_NUMBER else None
    myriads, has_myriads, rest = digits.rpartition("万")
    high, low = _below_a_myriad(myriads or "1") if has_myriads else 0, _below_a_myriad(rest)
    return None if high is None or low is None else high * 10_000 + low


def _below_a_myriad(digits: str) -> int | None:
    if not (match := _BY_PLACE.fullmatch(digits)):
        return None
    places = ((1, 1000), (3, 100), (5, 10))
    return sum(int(match[group] or 1) * value for group, value in places if match[group + 1]) + int(match[7] or 0)
