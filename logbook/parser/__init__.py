"""Reads a player's post into a formation and declarations. Pure Python; docs/notation.md gives the notation."""

from logbook.parser.entry import Attachment, Declaration, Entry, FormationLine, Note
from logbook.parser.post import parse, without_formation

__all__ = ["Attachment", "Declaration", "Entry", "FormationLine", "Note", "parse", "without_formation"]
