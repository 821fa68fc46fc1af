"""A whole post, from text to entry."""

from collections.abc import Sequence
from dataclasses import replace

from logbook.parser.declarations import read_declarations
from logbook.parser.entry import Entry
from logbook.parser.markup import hide_markup, tidy
from logbook.parser.notes import Notes
from logbook.parser.template import read_template


def parse(text: str, *, earlier: Sequence[str] = (), expects_formation: bool = False) -> Entry:
    """Read any text, in time linear in its length. What is skipped or doubtful becomes a note, never an error.

    `earlier` is the text of each declaration of the voyage so far, in order, by which a reposted log is known.
    With `expects_formation`, １【あけぼの】 is a unit even where nothing else looks like the template.
    """
    notes = Notes()
    typed = tidy(text)
    entry, spoken = read_template(hide_markup(typed, notes), notes, expects_formation=expects_formation)
    actions = tuple(read_declarations(typed, spoken, earlier, notes))
    return replace(entry, actions=actions, notes=notes.by_line())
