"""Some players post their whole log again with lines added. What was declared before must not happen twice."""

from collections.abc import Sequence
from functools import cached_property

from logbook.parser.brackets import without_names
from logbook.parser.moves import Move, read_move
from logbook.parser.notes import Notes
from rules.text import fold, fold_name


class EarlierLog:
    def __init__(self, texts: Sequence[str]) -> None:
        self._texts = texts

    def copied_into(self, bracket: Sequence[str], line: int, notes: Notes) -> tuple[int, bool]:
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

    def has_made(self, move: Move) -> bool:
        return any(made and (made.kind, made.target) == (move.kind, move.target) for made in self._moves)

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
    def _keys_without_picks(self) -> list[str]:
        return [key for key, move in zip(self._keys, self._moves, strict=True) if not (move and move.target)]


def _key(text: str) -> str:
    return fold_name(text).rstrip("。.!")
