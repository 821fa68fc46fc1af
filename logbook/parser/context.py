"""Whether the prose around a bracket lets a retreat or a pick stand: 危なければ【撤退】 does not."""

import re
from functools import cached_property

from logbook.parser.afterwords import SENTENCE_END, is_small_talk, leaves_standing, sentences_in
from logbook.parser.brackets import Lines, Span
from logbook.parser.clauses import LONGEST, OTHER_PARTY, OWN_CREW, SAID, hangs, is_doubtful, is_lead
from logbook.parser.labels import LIST_MARKER, heading_length, is_bare_noun, is_person
from logbook.parser.markup import HIDDEN
from logbook.parser.moves import Move
from rules.text import fold
from rules.voyage.terms import ActionKind

_CLOSERS = {"」": "「", "』": "『", "”": "“", "）": "(", ")": "(", "｣": "｢"}
_QUOTATION_MARK = re.compile(r'[「」『』“”（）()｢｣"＂｀\n]')
_FINISHED = re.compile(rf'【[^【】]*+】|「[^「」]*+」|『[^『』]*+』|“[^“”]*+”|"[^"]*+"|\([^()]*+\)|{HIDDEN}++')
_LIST_ITEM = re.compile(rf"\s*+(?:$|【|{LIST_MARKER})|\s")
_ONE_BRACKET = re.compile(r"\W*?【[^【】]*(?<![るすう])】")
# Before a colon, any word but a rank may as well be a condition: 時化：【撤退】.
_SPEAKER = re.compile(
    rf"(?:{OWN_CREW}|[^\s:、。§]{{0,8}}(?:[船艦副隊団]長|提督|司令官?|統率者|航海士|頭領|お頭)|p[lc]|captain|admiral|leader):|[^\s:、。§はがもをに]{{1,12}}(?=§)"
)
# A line that ends in a particle or a comma goes on in the next.
_UNFINISHED = re.compile("(?:[、,]|[^ぁ-ん][でにはがをともの]|[^っま]で[はも]|たら|なら|[^ら]ば)$")
# So does a time or a condition with no verb after it: 明日の朝, 危険を感じたら即.
_NO_VERB = re.compile("[ァ-ヶ一-鿿]】?$")
_LINES_BELOW = 3


class Context:
    """The spoken text of one post. Each question reads a bounded stretch of it."""

    def __init__(self, text: str, lines: Lines) -> None:
        self._text = text
        self._lines = lines

    def allows(self, move: Move, bracket: Span, line: Span) -> bool:
        """`line` is the declaration, which may be one of several in its bracket."""
        if any(self._lines.number(offset) in self._governed_lines for offset in (bracket.start, line.start)):
            return False
        if self._quoted[bracket.start] or not self._leads_plainly(bracket.start):
            return False
        if move.is_ambiguous and not self._stands_alone(line):
            return False
        afterwords = [self._after(line.end, bracket.end - 1), self._after(bracket.end, len(self._text))]
        return all(leaves_standing(each, is_retreat=move.kind is ActionKind.RETREAT) for each in afterwords)

    def _stands_alone(self, line: Span) -> bool:
        """Whether the rest of the post is only speech and small talk."""
        rest = f"{self._text[: line.start]}\n{self._text[line.end :]}".replace(HIDDEN, "")
        return len(rest) <= LONGEST and all(map(is_small_talk, sentences_in(fold(rest))))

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
        above = fold(self._text[max(line_start - LONGEST, 0) : line_start].rstrip().rpartition("\n")[2]).strip()
        if start == line_start and (_UNFINISHED.search(above) or (is_doubtful(above) and _NO_VERB.search(above))):
            before = above + before
        for _ in range(2):
            before = _FINISHED.sub(_stand_in, before)
        *earlier, sentence = SENTENCE_END.split(before)
        if hangs(earlier[-1]) if earlier else start > line_start:
            return False
        speaker = _SPEAKER.match(sentence := sentence.lstrip())
        if speaker and not (OTHER_PARTY.search(speaker[0]) or is_doubtful(speaker[0]) or hangs(speaker[0])):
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
    if opener == "(":
        is_plain = is_small_talk(words)
    elif opener == "【":
        # A bare noun before a retreat may be whose it is, or when it happens: 【被弾】【撤退】.
        is_plain = not is_bare_noun(words) or (is_person(words) and not OTHER_PARTY.search(words))
    else:
        is_plain = True
    return SAID if is_plain and not hangs(words) else HIDDEN + "|"
