"""Some players post their whole log again with lines added. What was declared before must not happen twice."""

from collections.abc import Sequence
from dataclasses import replace
from functools import cached_property

from logbook.parser.brackets import without_names
from logbook.parser.entry import Declaration
from logbook.parser.moves import Move, read_move
from logbook.parser.notes import Notes
from rules.text import fold, fold_name
from rules.voyage.terms import ActionKind


class EarlierLog:
    def __init__(self, texts: Sequence[str]) -> None:
        self._texts = texts

    def new_in(self, bracket: list[Declaration], notes: Notes) -> list[Declaration]:
        """The declarations of a bracket of several lines that are to count."""
        if not self._texts or not bracket:
            return bracket
        keys, line = [_key(declaration.text) for declaration in bracket], bracket[0].line
        if keys[: len(self._keys)] == self._keys:
            notes.add("reposted_log", line)
            return bracket[len(self._keys) :]
        # A pick made by button stands in the voyage's log but not in the player's own copy.
        typed = self._keys_without_picks
        if typed and keys[: len(typed)] == typed:
            notes.add("reposted_log", line)
            return [self._disarmed(declaration, notes) for declaration in bracket[len(typed) :]]
        last_old = max((index for index, key in enumerate(keys) if key in self._known), default=-1)
        if last_old >= 0:
            notes.add("possible_repost", line)
        return [self._disarmed(each, notes, among_old=index <= last_old) for index, each in enumerate(bracket)]

    def _disarmed(self, declaration: Declaration, notes: Notes, *, among_old: bool = False) -> Declaration:
        if declaration.kind not in (ActionKind.PICK, ActionKind.RETREAT):
            return declaration
        if not among_old and Move(declaration.kind, declaration.target) not in self._known_moves:
            return declaration
        notes.add("repeated_move", declaration.line, declaration.text)
        return replace(declaration, kind=ActionKind.FREE, target=None)

    @cached_property
    def _keys(self) -> list[str]:
        return [_key(text) for text in self._texts]

    @cached_property
    def _known(self) -> set[str]:
        return set(self._keys)

    @cached_property
    def _moves(self) -> list[Move | None]:
        return [read_move(without_names(fold(text)).strip()) for text in self._texts]

    @cached_property
    def _known_moves(self) -> set[Move | None]:
        return set(self._moves)

    @cached_property
    def _keys_without_picks(self) -> list[str]:
        return [key for key, move in zip(self._keys, self._moves, strict=True) if not (move and move.target)]


def _key(text: str) -> str:
    return fold_name(text).rstrip("。.!")
