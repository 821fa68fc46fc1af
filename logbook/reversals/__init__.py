"""How the events of a voyage are undone when a ruling is voided."""

from logbook.reversals import endings, play, reshaping, stage

__all__ = ["endings", "play", "reshaping", "stage"]
