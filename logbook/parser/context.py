"""Whether the prose around a bracket lets a retreat or a pick stand: 危なければ【撤退】 does not."""

import re
from functools import cached_property

from logbook.parser.afterwords import SENTENCE_END, leaves_standing
from logbook.parser.brackets import Lines, Span
from logbook.parser.clauses import LONGEST, OTHER_PARTY, OWN_CREW, SAID, hangs, is_doubtful, is_lead
from logbook.parser.labels import LIST_MARKER, heading_length, is_bare_noun
from logbook.parser.markup import HIDDEN
from rules.text import fold

_CLOSERS = {"」": "「", "』": "『", "”": "“", "）": "(", ")": "(", "｣": "｢"}
_QUOTATION_MARK = re.compile(r'[「」『』“”（）()｢｣"＂｀\n]')
_FINISHED = re.compile(rf'【[^【】]*+】|「[^「」]*+」|『[^『』]*+』|“[^“”]*+”|"[^"]*+"|\([^()]*+\)|{HIDDEN}++')
_LIST_ITEM = re.compile(rf"\s*+(?:$|【|{LIST_MARKER})|\s")
_ONE_BRACKET = re.compile(r"\W*?【[^【】]*(?<![るすう])】")
_SPEAKER = re.compile(r"[^\s:、。§]{1,12}(?::|(?=§))")
_NOT_A_SPEAKER = re.compile(
    "例|案|候補|予定|誤|参考|引用|メモ|質問|禁止|前|次|ng|master|gm|マスター|[はがもをにか]$"
    "|失敗|成功|ファンブル|出目|被弾|全滅|敗北|プラン|保険|希望|優先|テスト|練習|下書"
)
# Before a colon, any other word may as well be a condition: 時化：【撤退】.
_RANK = re.compile(
    rf"{OWN_CREW}|.*(?:[船艦副隊団]長|提督|司令官?|統率者|航海士|頭領|お頭)|p[lc]|captain|admiral|commander|leader"
)
_LINES_BELOW = 3


class Context:
    """The spoken text of one post. Each question reads a bounded stretch of it."""

    def __init__(self, text: str, lines: Lines) -> None:
        self._text = text
        self._lines = lines

    def allows(self, bracket: Span, line: Span) -> bool:
        """`line` is the declaration, which may be one of several in its bracket."""
        for offset in (bracket.start, line.start):
            if self._lines.number(offset) in self._governed_lines:
                return False
        if self._quoted[bracket.start] or not self._leads_plainly(bracket.start):
            return False
        below = self._after(line.end, bracket.end - 1)
        return leaves_standing(below) and leaves_standing(self._after(bracket.end, len(self._text)))

    def _after(self, start: int, limit: int) -> str:
        first, *rest = self._text[start : min(limit, start + LONGEST)].replace(HIDDEN, " ").split("\n")
        return fold("\n".join([first, *[line for line in rest if line.strip()][:_LINES_BELOW]]))

    def _leads_plainly(self, offset: int) -> bool:
        line_start = self._lines.start(offset)
        start = max(line_start, offset - LONGEST)
        before = self._text[start:offset]
        before = fold(before[heading_length(before) :]).replace("’", "'")
        if start > line_start and not SENTENCE_END.search(before):
            return False
        for _ in range(2):
            before = _FINISHED.sub(_stand_in, before)
        *earlier, sentence = SENTENCE_END.split(before)
        if hangs(earlier[-1]) if earlier else start > line_start:
            return False
        speaker = _SPEAKER.match(sentence := sentence.lstrip())
        if speaker and _introduces_own_words(speaker[0]):
            sentence = sentence[speaker.end() :]
        return is_lead(sentence)

    @cached_property
    def _governed_lines(self) -> set[int]:
        """Lines under a condition that an earlier line left open, down to the end of its list."""
        governed, governing = set(), False
        for number, line in enumerate(self._text.split("\n"), 1):
            if governing:
                governed.add(number)
            words = fold(line[-LONGEST:]).replace(HIDDEN, "").strip()
            last_sentence = [part for part in SENTENCE_END.split(words) if part.strip()][-1:]
            # A line that ends in a bracket or in speech has had its consequence, unless that is all there is to it.
            closed = words.endswith(("】", "」")) and not _ONE_BRACKET.fullmatch(words)
            opens = not closed and any(hangs(sentence) for sentence in last_sentence)
            governing = opens or (governing and bool(_LIST_ITEM.match(line) or not words))
        return governed

    @cached_property
    def _quoted(self) -> list[bool]:
        """For each offset, whether it is inside speech or parentheses. A mark that is never closed holds nothing."""
        changes = [0] * (len(self._text) + 1)
        opened: dict[str, list[int]] = {}
        for match in _QUOTATION_MARK.finditer(self._text):
            mark = match[0].replace("（", "(")
            opener = _CLOSERS.get(mark, mark)
            if mark == "\n":
                opened = {speech: opened[speech] for speech in "「『“" if speech in opened}
            elif opened.get(opener) and (mark in _CLOSERS or mark in '"＂｀'):
                changes[opened[opener].pop()] += 1
                changes[match.start()] -= 1
            elif mark not in _CLOSERS:
                opened.setdefault(mark, []).append(match.start())
        depth = 0
        return [bool(depth := depth + change) for change in changes]


def _stand_in(finished: re.Match[str]) -> str:
    """`SAID` for a finished bracket, speech or aside; a mark that no grammar accepts if it casts doubt."""
    opener, words = finished[0][0], finished[0][1:-1]
    doubtful = (
        hangs(words)
        or (opener == "(" and (is_doubtful(words) or _NOT_A_SPEAKER.fullmatch(words) or words == "仮"))
        or (opener == "【" and is_bare_noun(words) and not _is_own_speaker(words) and not words.endswith("撃"))
    )
    return HIDDEN + "|" if doubtful else SAID


def _introduces_own_words(speaker: str) -> bool:
    name = speaker.removesuffix(":")
    return _is_own_speaker(name) and (name == speaker or bool(_RANK.fullmatch(name)))


def _is_own_speaker(name: str) -> bool:
    return not (OTHER_PARTY.search(name) or _NOT_A_SPEAKER.search(name) or is_doubtful(name) or hangs(name))
