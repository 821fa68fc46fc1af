"""Turns a post's brackets into declarations. A bracket is one unless it is plainly something else."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace

from logbook.parser.brackets import NAME, Lines, Span, lines_inside, outermost_brackets, without_names
from logbook.parser.context import Context
from logbook.parser.entry import Declaration
from logbook.parser.kinds import prefixed_kind, suggested_kind
from logbook.parser.labels import STAT, heading_length, is_clearly_sentence, is_deed, is_heading, is_person, is_record
from logbook.parser.markup import HIDDEN
from logbook.parser.moves import mentioned_move, read_move
from logbook.parser.notes import Notes
from logbook.parser.repost import EarlierLog
from rules.text import fold
from rules.voyage.terms import ActionKind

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
class _Found:
    """One line of a bracket that declares something."""

    bracket: Span
    span: Span
    text: str
    # Folded, with `NAME` in place of inner brackets.
    said: str
    line: int
    # Its bracket may be a copy of the earlier log.
    may_be_old: bool = False


def read_declarations(typed: str, spoken: str, earlier: Sequence[str], notes: Notes) -> list[Declaration]:
    """`spoken` is `typed` with its markup and its formation covered."""
    reader, log = _Reader(typed, spoken, notes), EarlierLog(earlier)
    found: list[_Found] = []
    for bracket in outermost_brackets(spoken, reader.lines, notes):
        found += reader.read(bracket, log)
    reader.note_other_brackets()
    if not found:
        return []
    # A retreat or a pick takes effect with no Master, so it counts only if nothing else is declared after it.
    *others, last = found
    is_final = not notes.has("unclosed_bracket", "other_brackets", "label", after_line=last.line)
    declarations = [reader.for_the_master(each) for each in others]
    return [*declarations, (is_final and reader.as_move(last, log)) or reader.for_the_master(last)]


class _Reader:
    def __init__(self, typed: str, spoken: str, notes: Notes) -> None:
        self.lines = Lines(spoken)
        self._typed, self._spoken, self._notes = typed, spoken, notes

    def read(self, bracket: Span, log: EarlierLog) -> list[_Found]:
        if not fold(self._typed[bracket.start + 1 : bracket.end - 1]).strip("【】 \t\n"):
            self._notes.add("empty_bracket", self.lines.number(bracket.start))
            return []
        spans = list(lines_inside(self._spoken, bracket))
        found = [each for span in spans if (each := self._read_line(bracket, span, is_alone=len(spans) == 1))]
        if len(spans) == 1:
            return [each for each in found if not self._is_label(each)]
        if not found:
            return []
        copied, is_exact = log.copied_into([each.text for each in found], found[0].line, self._notes)
        return [replace(each, may_be_old=not is_exact) for each in found[copied:]]

    def _read_line(self, bracket: Span, span: Span, *, is_alone: bool) -> _Found | None:
        whole = self._spoken[span.start : span.end]
        is_object = is_alone and bool(_DEED_FOLLOWS.match(self._spoken, bracket.end))
        is_answer = is_alone and bool(_BARE_ANSWER.fullmatch(fold(whole).strip()))
        start = span.start + (0 if is_object or is_answer else heading_length(whole))
        folded = fold(self._spoken[start : span.end]).strip()
        if is_answer or folded.strip("()").isdecimal():
            # An answer to the Master, unless it ends a sum.
            if _SUM_BEFORE.search(fold(self._spoken[max(bracket.start - 12, 0) : bracket.start]).rpartition("\n")[2]):
                return None
        elif not is_object and (not folded or is_record(folded) or is_heading(folded)):
            return None
        said = without_names(folded)
        return _Found(bracket, span, self._typed[start : span.end].strip(), said, self.lines.number(start))

    def _is_label(self, found: _Found) -> bool:
        """A speaker before speech, or the name of a check at the head of its sum."""
        said, end = found.said, found.bracket.end
        if said.endswith("判定") and _SUM_FOLLOWS.match(self._spoken, end):
            return True
        speech = _SPEECH_FOLLOWS.match(self._spoken, end)
        if not speech or is_clearly_sentence(said) or mentioned_move(said) or _BARE_ANSWER.fullmatch(said):
            return False
        if is_person(said):
            return True
        if speech["below"] or _PHRASE.search(said) or is_deed(said) or _kind_of(found) is not ActionKind.FREE:
            return False
        # 【汐見】「行くぞ」 and 【散歩】「行くぞ」 look alike, so the writer is told which it was taken for.
        self._notes.add("label", found.line, found.text)
        return True

    def as_move(self, found: _Found, log: EarlierLog) -> Declaration | None:
        """The retreat or pick that the post's last declaration plainly makes."""
        move = None if prefixed_kind(found.said) else read_move(found.said)
        if not move or not Context(self._spoken, self.lines).allows(move, found.bracket, found.span):
            return None
        if found.may_be_old and log.has_made(move):
            self._notes.add("repeated_move", found.line, found.text)
            return Declaration(ActionKind.FREE, found.text, found.line)
        return Declaration(move.kind, found.text, found.line, move.target)

    def for_the_master(self, found: _Found) -> Declaration:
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
            fills_its_line = not neighbours.strip("\n") and not (is_record(said) or is_heading(said))
            declares = is_clearly_sentence(said) or mentioned_move(said) or suggested_kind(said) is not ActionKind.FREE
            if (
                declares
                or self._spoken.startswith(("します", "する"), match.end())
                or (fills_its_line and not said.startswith(("/", "secret", "秘密")))
            ):
                self._notes.add("other_brackets", self.lines.number(match.start()), words)


def _kind_of(found: _Found) -> ActionKind:
    said = fold(found.text).strip("【】") if found.said == NAME else found.said
    return prefixed_kind(said) or suggested_kind(said.replace(HIDDEN, " ").strip())
