"""How the events of a voyage are undone when a ruling is voided."""

from logbook.reversals import endings, play

__all__ = ["endings", "play"]
