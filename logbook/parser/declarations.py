"""Turns a post's brackets into declarations. A bracket is one unless it is plainly something else."""

import re
from bisect import bisect_right
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property

from logbook.parser.doubt import (
    EARLIER_PHRASE,
    LONGEST_PLAIN,
    OTHER_PARTY,
    OWN_CREW,
    SENTENCE_END,
    is_doubtful,
    is_plain_ending,
    is_plain_preamble,
    is_small_talk,
    qualifies_next,
    sentences_in,
)
from logbook.parser.entry import Declaration, NoteCollector
from logbook.parser.kinds import prefixed_kind, suggested_kind
from logbook.parser.moves import RetreatOrPick, mentioned_move, read_move
from logbook.parser.words import (
    HIDDEN,
    LIST_MARKER,
    STAT,
    heading_length,
    is_action_noun,
    is_bare_noun,
    is_clearly_sentence,
    is_heading,
    is_person,
    is_stats_or_dice,
)
from rules.limits import BRACKET_DEPTH
from rules.text import fold, fold_name
from rules.voyage.terms import ActionKind

# Stands for a bracket inside a bracket. It is a noun, so the grammar around it still reads.
_INNER_BRACKET = "某"

_MARK = re.compile("[【】]")
_MARK_OR_LINE_END = re.compile("[【】\n]")
_INNERMOST = re.compile("【([^【】]*+)】")

_CLOSERS = {"」": "「", "』": "『", "”": "“", "）": "(", ")": "(", "｣": "｢"}
_QUOTATION_MARK = re.compile(r'[「」『』“”（）()｢｣"＂｀\n]')
_FINISHED = re.compile(rf'【[^【】]*+】|「[^「」]*+」|『[^『』]*+』|“[^“”]*+”|"[^"]*+"|\([^()]*+\)|{HIDDEN}++')
# What stands between the parentheses of a face such as (-人-): signs at both ends, and no word or number.
_FACE = re.compile(r"(?!.*(?:[^\W_]{2}|[0-9?]))\W.+\W")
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

_SPEECH_FOLLOWS = re.compile(r'[^\S\n]{0,4}[:：]?[^\S\n]{0,4}(?P<below>\n[^\S\n]{0,4})?[「『｢“"]')
_SUM_FOLLOWS = re.compile(rf"[^\S\n]{{0,4}}(?:[:：=＝は][^\S\n]{{0,4}})?(?:\d|【?(?:{STAT}|\d))")
_SUM_BEFORE = re.compile(rf"(?:{STAT}|出目|ダイス|合計|提出値?|結果|[+=→]|d[0-9]{{1,3}})[】\s:はが]{{0,4}}$")
# Answers that look like figures, list markers or headings.
_BARE_ANSWER = re.compile(
    r"\(?[0-9]{1,9}\)?|[0-9](?:[、・][0-9])+|その[0-9一二三四五]|[d○◯×✕⭕❌→←↑↓👍]|はい|いいえ|うん"
)
# In 【幽霊船の航海日誌】を調べます and 【燃料2】を払う, the bracket is what the deed is done to.
_DEED_FOLLOWS = re.compile("を(?:調べ|読|集め|収集|消費|払|支払)")
_PHRASE = re.compile("[をにへで].|[!。]$")
_OTHER_BRACKETS = re.compile(
    r"[［\[〖〔〘〚⟦｛]([^\[\]［］〖〗〔〕〘〙〚〛⟦⟧｛｝【】\n]{1,100})[］\]〗〕〙〛⟧｝](?![(（])"
    r"|(?<![^\sぁ-ん、。！])[《〈≪＜]([^《》〈〉≪≫＜＞\n]{1,100})[》〉≫＞]"
)
_NOT_PLAIN = {ActionKind.RETREAT: "retreat_not_plain", ActionKind.PICK: "pick_not_plain"}


@dataclass(frozen=True, slots=True)
class _Span:
    start: int
    end: int


class _LineIndex:
    """Finds the line of an offset in a text."""

    def __init__(self, text: str) -> None:
        self._starts = [0, *(line_end.end() for line_end in re.finditer("\n", text))]

    def number(self, offset: int) -> int:
        return bisect_right(self._starts, offset)

    def start(self, offset: int) -> int:
        return self._starts[self.number(offset) - 1]


def _outermost_brackets(text: str, lines: _LineIndex, notes: NoteCollector) -> list[_Span]:
    """Find each bracket that is inside no other, with its marks. The brackets after an unclosed 【 still count."""
    opened: list[int] = []
    closed: list[tuple[_Span, int]] = []
    for mark in _MARK.finditer(text):
        if mark[0] == "【":
            opened.append(mark.start())
        elif opened:
            start, depth = opened.pop(), 1
            while closed and closed[-1][0].start > start:
                depth = max(depth, closed.pop()[1] + 1)
            closed.append((_Span(start, mark.end()), depth))
        else:
            notes.add("unopened_bracket", lines.number(mark.start()))
    for start in opened:
        notes.add("unclosed_bracket", lines.number(start))
    for span, depth in closed:
        if depth > BRACKET_DEPTH:
            notes.add("too_deep", lines.number(span.start), limit=BRACKET_DEPTH)
    return [span for span, depth in closed if depth <= BRACKET_DEPTH]


def _lines_inside(text: str, bracket: _Span) -> Iterator[_Span]:
    start, depth = bracket.start + 1, 0
    for mark in _MARK_OR_LINE_END.finditer(text, start, bracket.end - 1):
        depth += (mark[0] == "【") - (mark[0] == "】")
        if mark[0] == "\n" and not depth:
            yield _Span(start, mark.start())
            start = mark.end()
    yield _Span(start, bracket.end - 1)


def _without_inner_brackets(text: str) -> str:
    """Replace each inner bracket but a number with a noun, so that no word of a name is read as a verb."""
    for _ in range(BRACKET_DEPTH):
        if "【" not in text:
            break
        text = _INNERMOST.sub(lambda name: name[1] if name[1].isdecimal() else _INNER_BRACKET, text)
    return text


class _EarlierLog:
    """The voyage's declarations so far. Some players post them all again with lines added, and only those are new."""

    def __init__(self, texts: Sequence[str]) -> None:
        self._texts = texts

    def copied_into(self, bracket: Sequence[str], line: int, notes: NoteCollector) -> tuple[int, bool]:
        """How many of a bracket's first lines are the earlier log, and whether all the rest are certainly new."""
        if not self._texts:
            return 0, True
        keys = [_key(text) for text in bracket]
        # A pick made by button stands in the voyage's log but not in the player's own copy.
        for log in (self._keys, self._keys_without_picks):
            if log and keys[: len(log)] == log:
                notes.add("reposted_log", line)
                return len(log), log is self._keys
        if not self._known.isdisjoint(keys):
            notes.add("possible_repost", line)
        return 0, False

    def has_made(self, move: RetreatOrPick) -> bool:
        return any(made and (made.kind, made.target) == (move.kind, move.target) for made in self._moves)

    @cached_property
    def _keys(self) -> list[str]:
        return [_key(text) for text in self._texts]

    @cached_property
    def _known(self) -> set[str]:
        return set(self._keys)

    @cached_property
    def _moves(self) -> list[RetreatOrPick | None]:
        return [read_move(_without_inner_brackets(fold(text)).strip()) for text in self._texts]

    @cached_property
    def _keys_without_picks(self) -> list[str]:
        return [key for key, move in zip(self._keys, self._moves, strict=True) if not (move and move.target)]


def _key(text: str) -> str:
    return fold_name(text).rstrip("。.!")


class _SurroundingProse:
    """Judges whether the prose around a bracket lets a retreat or a pick take effect. 危なければ【撤退】 does not."""

    def __init__(self, text: str, lines: _LineIndex) -> None:
        self._text = text
        self._lines = lines

    def allows(self, move: RetreatOrPick, bracket: _Span, line: _Span) -> bool:
        """Whether the move takes effect. `line` is the declaration, which may be one of several in its bracket."""
        if any(self._lines.number(offset) in self._conditional_lines for offset in (bracket.start, line.start)):
            return False
        if self._quoted[bracket.start] or not self._has_plain_preamble(bracket.start):
            return False
        if move.is_ambiguous and not self._stands_alone(line):
            return False
        afterwords = [self._after(line.end, bracket.end - 1), self._after(bracket.end, len(self._text))]
        return all(is_plain_ending(each, is_retreat=move.kind is ActionKind.RETREAT) for each in afterwords)

    def _stands_alone(self, line: _Span) -> bool:
        """Whether the rest of the post is only speech and small talk."""
        rest = f"{self._text[: line.start]}\n{self._text[line.end :]}".replace(HIDDEN, "")
        return len(rest) <= LONGEST_PLAIN and all(map(is_small_talk, sentences_in(fold(rest))))

    def _after(self, start: int, limit: int) -> str:
        first, *rest = self._text[start : min(limit, start + LONGEST_PLAIN)].replace(HIDDEN, " ").split("\n")
        return fold("\n".join([first, *[line for line in rest if line.strip()][:_LINES_BELOW]]))

    def _has_plain_preamble(self, offset: int) -> bool:
        line_start = self._lines.start(offset)
        start = max(line_start, offset - LONGEST_PLAIN)
        before = self._text[start:offset]
        before = fold(before[heading_length(before) :]).replace("’", "'")
        if start > line_start and not SENTENCE_END.search(before):
            return False
        above = fold(self._text[max(line_start - LONGEST_PLAIN, 0) : line_start].rstrip().rpartition("\n")[2]).strip()
        if start == line_start and (_UNFINISHED.search(above) or (is_doubtful(above) and _NO_VERB.search(above))):
            before = above + before
        for _ in range(2):
            before = _FINISHED.sub(_stand_in, before)
        *earlier, sentence = SENTENCE_END.split(before)
        if qualifies_next(earlier[-1]) if earlier else start > line_start:
            return False
        speaker = _SPEAKER.match(sentence := sentence.lstrip())
        if speaker and not (OTHER_PARTY.search(speaker[0]) or is_doubtful(speaker[0]) or qualifies_next(speaker[0])):
            sentence = sentence[speaker.end() :]
        return is_plain_preamble(sentence)

    @cached_property
    def _conditional_lines(self) -> set[int]:
        """Lines under a condition that an earlier line left open, down to the end of its list."""
        governed, governing = set(), False
        for number, line in enumerate(self._text.split("\n"), 1):
            if governing:
                governed.add(number)
            words = fold(line[-LONGEST_PLAIN:]).replace(HIDDEN, "").strip()
            last_sentence = [part for part in SENTENCE_END.split(words) if part.strip()][-1:]
            # A line that ends in a bracket or in speech has had its consequence, unless that is all there is to it.
            closed = words.endswith(("】", "」")) and not _ONE_BRACKET.fullmatch(words)
            opens = not closed and any(qualifies_next(sentence) for sentence in last_sentence)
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
    """What stands for an earlier bracket, speech or aside while the sentence is judged.

    That is `EARLIER_PHRASE`, or a pause for a face, or a mark that no preamble accepts for one that casts doubt.
    """
    opener, words = finished[0][0], finished[0][1:-1]
    if opener == "(" and _FACE.fullmatch(words):
        return " "
    if opener == "(":
        is_plain = is_small_talk(words)
    elif opener == "【":
        # A bare noun before a retreat may be whose it is, or when it happens: 【被弾】【撤退】.
        is_plain = not is_bare_noun(words) or (is_person(words) and not OTHER_PARTY.search(words))
    else:
        is_plain = True
    return EARLIER_PHRASE if is_plain and not qualifies_next(words) else HIDDEN + "|"


@dataclass(frozen=True, slots=True)
class _DeclaredLine:
    """One line of a bracket that declares something."""

    bracket: _Span
    span: _Span
    text: str
    # Folded, with `_INNER_BRACKET` in place of inner brackets.
    said: str
    line: int
    # Its bracket may be a copy of the earlier log.
    may_be_old: bool = False


def read_declarations(typed: str, spoken: str, earlier: Sequence[str], notes: NoteCollector) -> list[Declaration]:
    """Read every declaration of a post, in order. `spoken` is `typed` with its markup and its formation covered."""
    reader, log = _BracketReader(typed, spoken, notes), _EarlierLog(earlier)
    found: list[_DeclaredLine] = []
    for bracket in _outermost_brackets(spoken, reader.lines, notes):
        found += reader.read(bracket, log)
    reader.note_other_brackets()
    if not found:
        return []
    # A retreat or a pick takes effect with no Master, so it counts only if nothing else is declared after it.
    *others, last = found
    is_final = not notes.has("unclosed_bracket", "other_brackets", "label", after_line=last.line)
    declarations = [reader.for_the_master(each) for each in others]
    return [*declarations, (is_final and reader.as_move(last, log)) or reader.for_the_master(last)]


class _BracketReader:
    def __init__(self, typed: str, spoken: str, notes: NoteCollector) -> None:
        self.lines = _LineIndex(spoken)
        self._typed, self._spoken, self._notes = typed, spoken, notes

    def read(self, bracket: _Span, log: _EarlierLog) -> list[_DeclaredLine]:
        if not fold(self._typed[bracket.start + 1 : bracket.end - 1]).strip("【】 \t\n"):
            self._notes.add("empty_bracket", self.lines.number(bracket.start))
            return []
        spans = list(_lines_inside(self._spoken, bracket))
        found = [each for span in spans if (each := self._read_line(bracket, span, is_alone=len(spans) == 1))]
        if len(spans) == 1:
            return [each for each in found if not self._is_speaker_or_check(each)]
        if not found:
            return []
        copied, is_exact = log.copied_into([each.text for each in found], found[0].line, self._notes)
        return [replace(each, may_be_old=not is_exact) for each in found[copied:]]

    def _read_line(self, bracket: _Span, span: _Span, *, is_alone: bool) -> _DeclaredLine | None:
        whole = self._spoken[span.start : span.end]
        is_object = is_alone and bool(_DEED_FOLLOWS.match(self._spoken, bracket.end))
        is_answer = is_alone and bool(_BARE_ANSWER.fullmatch(fold(whole).strip()))
        start = span.start + (0 if is_object or is_answer else heading_length(whole))
        folded = fold(self._spoken[start : span.end]).strip()
        if is_answer or folded.strip("()").isdecimal():
            # An answer to the Master, unless it ends a sum.
            if _SUM_BEFORE.search(fold(self._spoken[max(bracket.start - 12, 0) : bracket.start]).rpartition("\n")[2]):
                return None
        elif not is_object and (not folded or is_stats_or_dice(folded) or is_heading(folded)):
            return None
        said = _without_inner_brackets(folded)
        return _DeclaredLine(bracket, span, self._typed[start : span.end].strip(), said, self.lines.number(start))

    def _is_speaker_or_check(self, found: _DeclaredLine) -> bool:
        """Whether a bracket is a speaker before speech, or the name of a check at the head of its sum."""
        said, end = found.said, found.bracket.end
        if said.endswith("判定") and _SUM_FOLLOWS.match(self._spoken, end):
            return True
        speech = _SPEECH_FOLLOWS.match(self._spoken, end)
        if not speech or is_clearly_sentence(said) or mentioned_move(said) or _BARE_ANSWER.fullmatch(said):
            return False
        if is_person(said):
            return True
        if speech["below"] or _PHRASE.search(said) or is_action_noun(said) or _kind_of(found) is not ActionKind.FREE:
            return False
        # 【汐見】「行くぞ」 and 【散歩】「行くぞ」 look alike, so the writer is told which it was taken for.
        self._notes.add("label", found.line, found.text)
        return True

    def as_move(self, found: _DeclaredLine, log: _EarlierLog) -> Declaration | None:
        """The retreat or pick that the post's last declaration plainly makes."""
        move = None if prefixed_kind(found.said) else read_move(found.said)
        if not move or not _SurroundingProse(self._spoken, self.lines).allows(move, found.bracket, found.span):
            return None
        if found.may_be_old and log.has_made(move):
            self._notes.add("repeated_move", found.line, found.text)
            return Declaration(ActionKind.FREE, found.text, found.line)
        return Declaration(move.kind, found.text, found.line, move.target)

    def for_the_master(self, found: _DeclaredLine) -> Declaration:
        """The line as an ordinary action, with a note if it may have been meant as a retreat or a pick."""
        kind, meant = _kind_of(found), mentioned_move(found.said)
        if meant is ActionKind.PICK and not prefixed_kind(found.said):
            kind = ActionKind.FREE
        if meant and kind is ActionKind.FREE:
            self._notes.add(_NOT_PLAIN[meant], found.line, found.text)
        return Declaration(kind, found.text, found.line)

    def note_other_brackets(self) -> None:
        """Point out what looks like a declaration, but stands in other brackets."""
        for match in _OTHER_BRACKETS.finditer(self._spoken):
            words = match[1] or match[2]
            said = fold(words).strip()
            neighbours = self._spoken[match.start() - 1 : match.start()] + self._spoken[match.end() : match.end() + 1]
            fills_its_line = not neighbours.strip("\n") and not (is_stats_or_dice(said) or is_heading(said))
            declares = is_clearly_sentence(said) or mentioned_move(said) or suggested_kind(said) is not ActionKind.FREE
            if (
                declares
                or self._spoken.startswith(("します", "する"), match.end())
                or (fills_its_line and not said.startswith(("/", "secret", "秘密")))
            ):
                self._notes.add("other_brackets", self.lines.number(match.start()), words)


def _kind_of(found: _DeclaredLine) -> ActionKind:
    said = fold(found.text).strip("【】") if found.said == _INNER_BRACKET else found.said
    return prefixed_kind(said) or suggested_kind(said.replace(HIDDEN, " ").strip())
