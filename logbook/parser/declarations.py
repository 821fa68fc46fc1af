"""Turns a post's brackets into declarations."""

import re
from collections.abc import Iterator, Sequence

from logbook.parser.brackets import NAME, Lines, Span, lines_inside, outermost_brackets, without_names
from logbook.parser.context import Context
from logbook.parser.entry import Declaration
from logbook.parser.kinds import prefixed_kind, suggested_kind
from logbook.parser.labels import heading_length, is_bare_noun, is_clearly_sentence, is_record
from logbook.parser.markup import HIDDEN
from logbook.parser.moves import may_be_move, mentioned_move, read_move
from logbook.parser.notes import Notes
from logbook.parser.repost import EarlierLog
from rules.limits import POST_ACTIONS
from rules.text import fold
from rules.voyage.terms import ActionKind

_SPEECH_FOLLOWS = re.compile(r'[^\S\n]{0,4}[:：]?[^\S\n]{0,4}[「『｢“"]')
_SUM_FOLLOWS = re.compile(r"[^\S\n]{0,4}[:：=＝は][^\S\n]{0,4}[【\d]")
_SPEAKER_LIKE_A_VERB = re.compile(".{0,6}(?:見張り|斥候|護衛)|[ぁ-んー]{1,6}")
_SECTION = re.compile("編成表?|部隊編成|結果報告|修正データ|リザルト|formation|report")
_NOT_PLAIN = {ActionKind.RETREAT: "retreat_not_plain", ActionKind.PICK: "pick_not_plain"}
# Judging a retreat or a pick is most of the parser's work. Past this many in one post, the rest go to the Master.
_MOST_JUDGED = 2 * POST_ACTIONS


def read_declarations(typed: str, spoken: str, earlier: Sequence[str], notes: Notes) -> Iterator[Declaration]:
    """`spoken` is `typed` with its markup and its formation covered."""
    reader, log = _Reader(typed, spoken, notes), EarlierLog(earlier)
    for bracket in outermost_brackets(spoken, reader.lines, notes):
        if not fold(typed[bracket.start + 1 : bracket.end - 1]).strip("【】 \t\n"):
            notes.add("empty_bracket", reader.lines.number(bracket.start))
            continue
        lines = list(lines_inside(spoken, bracket))
        found = [each for line in lines if (each := reader.read(bracket, line, listed=len(lines) > 1))]
        new = log.new_in(found, notes) if len(lines) > 1 else found
        for declaration in new:
            if code := reader.doubts.get(declaration):
                notes.add(code, declaration.line, declaration.text)
        yield from new


class _Reader:
    def __init__(self, typed: str, spoken: str, notes: Notes) -> None:
        self.lines = Lines(spoken)
        # Kept apart from the notes until it is known that the line is not from a reposted log.
        self.doubts: dict[Declaration, str] = {}
        self._typed, self._spoken, self._notes = typed, spoken, notes
        self._context = Context(spoken, self.lines)
        self._judged = 0

    def read(self, bracket: Span, line: Span, *, listed: bool) -> Declaration | None:
        start = line.start + heading_length(self._spoken[line.start : line.end])
        folded = fold(self._spoken[start : line.end]).strip()
        if not folded or is_record(folded) or _SECTION.fullmatch(folded):
            return None
        text, number = self._typed[start : line.end].strip(), self.lines.number(start)
        said = without_names(folded)
        if kind := prefixed_kind(said):
            return Declaration(kind, text, number)
        move = None
        if self._judged < _MOST_JUDGED and may_be_move(said):
            self._judged += 1
            move = read_move(said)
        if move and self._context.allows(bracket, line):
            return Declaration(move.kind, text, number, move.target)
        if said == NAME:
            said = folded.strip("【】")
        kind = ActionKind.FREE if move else suggested_kind(said.replace(HIDDEN, " ").strip())
        meant = move.kind if move else mentioned_move(said)
        if not listed and not move and self._is_label(said, kind, bracket.end):
            return None
        if not listed and not meant and kind is ActionKind.FREE and is_bare_noun(said):
            self._notes.add("label", number, text)
            return None
        declaration = Declaration(kind, text, number)
        if meant and (kind is ActionKind.FREE or meant is ActionKind.PICK):
            self.doubts[declaration] = _NOT_PLAIN[meant]
        return declaration

    def _is_label(self, said: str, kind: ActionKind, end: int) -> bool:
        """A speaker's name, or the name of a check at the head of its sum."""
        if said.endswith("判定") and _SUM_FOLLOWS.match(self._spoken, end):
            return True
        if not _SPEECH_FOLLOWS.match(self._spoken, end) or is_clearly_sentence(said):
            return False
        return bool(_SPEAKER_LIKE_A_VERB.fullmatch(said)) or (kind is ActionKind.FREE and is_bare_noun(said))
