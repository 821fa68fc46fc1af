"""Reads the values in the formation template: the main action, the headcount, and an item's name and count."""

import re
import unicodedata
from dataclasses import dataclass
from functools import lru_cache

from logbook.parser.words import NUMBER, STAT, read_number
from rules.limits import LARGEST_NUMBER
from rules.text import fold
from rules.voyage.terms import MainAction

_MAIN_ACTIONS = {
    MainAction.EXPLORE: "探索|たんさく|explor(?:e|ation|ing)",
    MainAction.COMBAT: "戦闘|せんとう|combat|battle",
    MainAction.AUDIENCE: "会見|かいけん|audience",
    MainAction.TRADE: "取り?引き?|とりひき|trad(?:e|ing)",
    MainAction.DAILY: "日常|にちじょう|daily(?: life)?",
}
_MAIN_ACTION = re.compile("|".join(f"(?P<{action}>{words})" for action, words in _MAIN_ACTIONS.items()))
_HEADCOUNT = re.compile(
    rf"(?:[^=]{{1,60}}= ?|合?計|総勢|全)? ?(?P<number>{NUMBER}) ?(?:名|人|people|persons?|men|crew)?(?:です|で"
    rf"|とします)?"
    r" ?(?:[(※:。].*|\.)?"
)
# A folded ①: a list marker if a number follows, otherwise the number itself.
_CIRCLED = re.compile(rf"^\(([0-9]{{1,2}})\) ?(?=({NUMBER})?)")
_ROMAN = {ord("Ⅰ") + place: str(place + 1) for place in range(12)}
_NOBODY = re.compile("なし|無し|ゼロ|none|nobody")

_KEY = r"(?:(?P<main>主要行動|主行動|main ?action)|派遣人数|派遣人員|派遣数|head ?count)"
_GAP = r"[\s*]{0,20}+"
ARROW = "(?:[-=]?>|[→⇒⇨➡➔➜▶▷])\ufe0f?"
_ARROW = f"(?:{ARROW}|[:=;≫―—-](?![0-9])|[:=;])"
_NEXT_KEY = "(?!派遣人|主要行動|head ?count|main ?action)"
_BARE = rf"(?P<value>(?>{_NEXT_KEY}(?!(?<=\S)\s\(?[0-9①-⑳]{{1,2}}[.)]?【)[^【】])*+)"
_BRACKETED = r"【(?P<value>[^【】]*+)】"
_DECORATION = r"[\s、,/|・•●○■□◆◇▼▽★☆*#①-⑳-]*+(?:\(?[0-9][.)]\s?)?"
_FORMS = [
    re.compile(form)
    for form in (
        rf"{_DECORATION}【{_GAP}{_KEY}{_GAP}(?:{_ARROW}|は|(?<=\s)"
        rf"|(?=[0-9])){_GAP}(?P<open>【)?(?P<value>[^【】]++)(?(open)】)】",
        rf"{_DECORATION}【?{_KEY}】?{_GAP}(?:{_ARROW}|[…は]|\.{{2,3}})?{_GAP}{_BRACKETED}",
        rf"[^【】「」]{{1,20}}?{_KEY}{_GAP}[:はを]{_GAP}{_BRACKETED}",
        rf"{_DECORATION}【?{_KEY}】?{_GAP}(?P<colon>{_ARROW})?[は…]?{_GAP}{_BARE}",
    )
]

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


@dataclass(frozen=True, slots=True)
class Header:
    is_main_action: bool
    value: str
    end: int


def match_header(typed: str, narrow: str, start: int) -> Header | None:
    """The header at `start`, if any. `narrow` is `fold_same_length(typed)`. An empty value may be on the next line."""
    for form in _FORMS:
        if match := form.match(narrow, start):
            value = typed[match.start("value") : match.end("value")].strip().strip("、,/／|｜*　 ")
            header = Header(bool(match["main"]), value, match.end())
            is_prose = form is _FORMS[-1] and not match["colon"] and value and read_value(header) is None
            return None if is_prose else header
    return None


def names_a_header(narrow: str) -> bool:
    return bool(re.search(_KEY, narrow))


def read_value(header: Header) -> MainAction | int | None:
    value = fold(header.value.translate(_ROMAN)).strip(' 「」『』[]〖〗〔〕《》〈〉≪≫<>{}"')
    value = value[1:].removesuffix(")") if header.is_main_action and value.startswith("(") else value
    return _main_action(value) if header.is_main_action else _headcount(value)


def _main_action(value: str) -> MainAction | None:
    """The main action with which a value begins. A remark may follow it, as in 探索：北の島へ."""
    head = re.split("[:(※。]", value, maxsplit=1)[0].strip()
    match = _MAIN_ACTION.match(head)
    if not match or not re.fullmatch(
        r"(?:です|で|にします|とします|を選択|でお願いします|で[い行]きます)?\W*+", head[match.end() :]
    ):
        return None
    return MainAction(match.lastgroup or "")


def _headcount(value: str) -> int | None:
    if _NOBODY.fullmatch(value):
        return 0
    match = _HEADCOUNT.fullmatch(_CIRCLED.sub(lambda circled: "" if circled[2] else circled[1], value))
    return read_number(match["number"]) if match else None


def fold_same_length(text: str) -> str:
    """One width and case like `fold`, but at the same length, so that a match can be cut out of the typed text."""
    return "".join(map(_fold_character, text))


@lru_cache(maxsize=4096)
def _fold_character(character: str) -> str:
    narrow = unicodedata.normalize("NFKC", character).lower()
    return narrow if len(narrow) == 1 and unicodedata.category(character) != "No" else character


def has_stats(typed: str) -> bool:
    return bool(re.search(rf"[:\s(]{_FIGURE}", fold_same_length(typed[:_LONGEST_READ])))


def is_placeholder(typed: str) -> bool:
    return bool(_PLACEHOLDER.search(fold_same_length(typed[:_LONGEST_READ])))


def is_nothing(typed: str) -> bool:
    return bool(_NOTHING.fullmatch(fold_same_length(typed).strip()))


def split_name(typed: str, *, counts_people: bool) -> tuple[str, int | None]:
    """The name as typed, and the count written with it: 1 if there is none, None if it is unusable."""
    typed = typed.strip()
    narrow = fold_same_length(typed[:_LONGEST_READ])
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
