"""A whole post, from text to entry."""

import re
from collections.abc import Sequence

from logbook.parser.entry import Declaration, Entry
from rules.text import fold
from rules.voyage.terms import ActionKind

_BRACKET = re.compile("【([^【】]+)】")
_PICK = re.compile(r"(?:達成値|pick )(\d{1,9})(?:を選択)?")
_WORDS = {
    "探索": ActionKind.SEARCH, "解析": ActionKind.RESEARCH, "開発": ActionKind.DEVELOP, "偵察": ActionKind.SCOUT,
    "攻撃": ActionKind.ATTACK, "防御": ActionKind.DEFEND, "交渉": ActionKind.NEGOTIATE, "使用": ActionKind.USE,
    "売却": ActionKind.SELL, "購入": ActionKind.BUY,
}  # fmt: skip


def parse(text: str, *, earlier: Sequence[str] = ()) -> Entry:
    actions = []
    for number, line in enumerate(text.split("\n"), 1):
        for said in _BRACKET.findall(line):
            if pick := _PICK.fullmatch(fold(said)):
                actions.append(Declaration(ActionKind.PICK, said, number, int(pick[1])))
            elif fold(said) in ("撤退", "撤退する", "retreat"):
                actions.append(Declaration(ActionKind.RETREAT, said, number))
            else:
                kind = next((kind for word, kind in _WORDS.items() if word in said), ActionKind.FREE)
                actions.append(Declaration(kind, said, number))
    return Entry(actions=tuple(actions))
