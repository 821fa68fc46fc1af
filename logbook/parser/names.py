"""An item as the template writes it: a name, perhaps followed by its stats and a count."""

import re
import unicodedata
from functools import lru_cache

from logbook.parser.labels import STAT
from logbook.parser.numbers import NUMBER, read_number
from rules.limits import LARGEST_NUMBER

_COUNTER = "(?:隻|艘|台|機|両|輌|個|門|基|本|枚|つ|丁|挺|体)"
_TIMES = rf"(?:[×✕✖*]|(?<![a-z])x)\s?(?P<count>-?{NUMBER}(?:\.[0-9]++)?)(?:{_COUNTER}|名|人)?"
_COUNT = re.compile(rf"\s*+\(?(?:{_TIMES}|(?P<counted>{NUMBER})(?:{_COUNTER}|(?P<people>名|人)))\)?")
_COUNT_LAST = re.compile(rf"\(?(?:{_TIMES}|(?<=[\s(])(?P<counted>{NUMBER})(?:{_COUNTER}|(?P<people>名|人)))\)?$")
_FIGURE = (
    rf"(?:(?:{STAT}|[戦武文機技情装燃]|装備枠|必要人数|必要|人数|価格|crew|slots?) ?:?[+\-−▲]?[0-9]|[0-9]{{1,9}}[人名])"
)
_STATS = re.compile(rf"(?<![a-z]):|:(?![a-z])|:(?={_FIGURE})|[\s(\[/、,](?={_FIGURE})")
_KIND_FIRST = re.compile(rf"(?:旗艦|宝|海図|世界品|flagship)\s?:\s?(?!{_FIGURE})(?=\S)")
_PLACEHOLDER = re.compile(
    r"を記入|ここに.{0,12}(?:記入|入力)|(?:でき|出来)ます|(?:を入力|してください)$|^(?:enter|write|put) .{1,40} here$"
    r"|^[\W_]*+$"
)
_NOTHING = re.compile("なし|無し|特になし|none")
_LONGEST_READ = 200


def narrowed(text: str) -> str:
    """One width and case like `fold`, but at the same length, so that a match can be cut out of the typed text."""
    return "".join(map(_narrowed, text))


@lru_cache(maxsize=4096)
def _narrowed(character: str) -> str:
    narrow = unicodedata.normalize("NFKC", character).lower()
    return narrow if len(narrow) == 1 and unicodedata.category(character) != "No" else character


def has_stats(typed: str) -> bool:
    return bool(re.search(rf"[:\s(]{_FIGURE}", narrowed(typed[:_LONGEST_READ])))


def is_placeholder(typed: str) -> bool:
    return bool(_PLACEHOLDER.search(narrowed(typed[:_LONGEST_READ])))


def is_nothing(typed: str) -> bool:
    return bool(_NOTHING.fullmatch(narrowed(typed).strip()))


def split_name(typed: str, *, counts_people: bool) -> tuple[str, int | None]:
    """The name as typed, and the count written with it: 1 if there is none, None if it is unusable."""
    typed = typed.strip()
    narrow = narrowed(typed[:_LONGEST_READ])
    count: int | None = 1
    start = kind.end() if (kind := _KIND_FIRST.match(narrow)) else 0
    stats = _STATS.search(narrow, start + 1)
    end = stats.start() if stats else len(typed)
    for limit in (len(narrow), end):
        match = _COUNT_LAST.search(narrow, start + 1, limit)
        if match and (not match["people"] or (counts_people and match.start() <= end + 1)):
            count, end = _value(match), min(end, match.start())
    return typed[start:end].strip(), count


def match_count(narrow: str, start: int, *, counts_people: bool) -> tuple[int | None, int] | None:
    """A count after a bracket, and where it ends. After a unit, ４人 is its crew and no count."""
    match = _COUNT.match(narrow, start)
    return (_value(match), match.end()) if match and (counts_people or not match["people"]) else None


def _value(match: re.Match[str]) -> int | None:
    digits = match["count"] or match["counted"]
    if not re.fullmatch(NUMBER, digits):
        return None
    number = read_number(digits)
    return LARGEST_NUMBER if number is None and digits.replace(",", "").isdecimal() else number or None
