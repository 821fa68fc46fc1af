"""The template's two header lines: the main action and the headcount."""

import re
from dataclasses import dataclass

from logbook.parser.numbers import NUMBER, read_number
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


@dataclass(frozen=True, slots=True)
class Header:
    is_main_action: bool
    value: str
    end: int


def match_header(typed: str, narrow: str, start: int) -> Header | None:
    """`narrow` is the line in one width and case, at its typed length. An empty value may be on the next line."""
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
    """One action, first; a gloss may follow, as in 探索：北の島へ."""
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
