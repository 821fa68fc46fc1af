"""Reads an answer to an offer, such as 【２番で】 or 【真ん中】. It is only proposed, and never fires by itself."""

import re
from collections.abc import Mapping

from logbook.parser.words import NUMBER, read_number
from rules.names import Names
from rules.text import fold, fold_name

_LEAD = (
    r"(?:(?:では|じゃあ?|とりあえず|やっぱり|それでは|ここは|今回は|思い切って|無難に|堅実に"
    r"|i'll|i|let's|go with|pick|choose|take|the)"
    r"[\s、,]*+)*"
)
_CLOSE = (
    r"(?:の?(?:方|ほう|やつ|もの|達成値|選択肢|目標値?|段)|\s(?:one|option|target|tier))*"
    r"(?:\([^()0-9]{1,12}\))?"
    r"(?:[でをに]?(?:よろしく|お願い|おねがい|選|えら|挑|狙|行[きくこ]|い[きくこ]|勝負|決|チャレンジ|し[まと]|する)"
    r"[^かな?]{0,8}|がいい(?:です)?|で|ですね?|だ)?"
    r"(?:,? please)?[\s!。.~〜ー♪☆w]*+"
)
_WHICH = {
    "target": rf"(?:達成値|目標値?|target)[\s:は]*+(?P<value>{NUMBER})",
    "nth": rf"(?:上から|no\.?|#|option|選択肢|その)?\s?(?:\((?P<circled>[1-9])\)(?:番目?)?"
    rf"|(?P<position>{NUMBER})(?:番目?|[つ個段]目|つめ|st|nd|rd|th))",
    "number": rf"(?:no\.?|#|option|選択肢|その)?\s?(?P<number>{NUMBER})",
    "word": "(?P<ordinal>first|second|third|fourth|fifth)|(?P<letter>[a-e])",
    "lowest": "(?:一番|いちばん|最も)?(?:低い|簡単な|易しい|安全な|確実な)|最低|最初|前者|lowest|lower|easiest|safest",
    "highest": "(?:一番|いちばん|最も)?(?:高い|難しい)|最高|最後|最大|後者|highest|higher|hardest|last",
    "top": "(?:一番|いちばん)?上|top",
    "bottom": "(?:一番|いちばん)?下|bottom",
    "middle": "真ん?中|まんなか|中間|中央|中|middle",
}
_ANSWER = re.compile(f"{_LEAD}(?:{'|'.join(f'(?P<is_{name}>{words})' for name, words in _WHICH.items())})の?{_CLOSE}")
_ORDINALS = ["first", "second", "third", "fourth", "fifth"]
_NUMERALS = str.maketrans("ⅠⅡⅢⅣⅤ❶❷❸❹❺", "①②③④⑤" * 2)
_LONGEST = 60


def answered_target(text: str, hints: Mapping[int, str]) -> int | None:
    """The target that a declaration seems to choose. `hints` holds each target's hint, in the order of the page."""
    said, targets = fold(text.translate(_NUMERALS)).strip(), list(hints)
    said = re.sub("ひとつ|ふたつ|みっつ", lambda word: f"{'ひふみ'.index(word[0][0]) + 1}つ", said)
    if len(said) > _LONGEST or "ません" in said:
        return None
    if match := _ANSWER.fullmatch(said):
        return _chosen(match, targets)
    words = fold_name(re.sub(f"{_CLOSE}$", "", said, count=1))
    return Names((fold_name(hint).rstrip("。.!"), target) for target, hint in hints.items()).only(words)


def _chosen(match: re.Match[str], targets: list[int]) -> int | None:
    number = read_number(match["value"] or match["number"] or "0")
    if match["value"] or number in targets:
        return number if number in targets else None
    if match["is_middle"]:
        return targets[len(targets) // 2] if len(targets) % 2 and len(targets) > 1 else None
    if match["is_lowest"] or match["is_top"]:
        return targets[0]
    if match["is_highest"] or match["is_bottom"]:
        return targets[-1]
    if match["is_word"]:
        position = 1 + (_ORDINALS.index(match["ordinal"]) if match["ordinal"] else "abcde".index(match["letter"]))
    else:
        position = number or read_number(match["circled"] or match["position"] or "0") or 0
    return targets[position - 1] if 1 <= position <= len(targets) else None
