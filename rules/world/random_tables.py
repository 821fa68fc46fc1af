"""Random tables, whose rows hold text and effects."""

import re
from contextlib import suppress
from dataclasses import dataclass, replace

from rules import Refusal
from rules.i18n import gettext as _
from rules.typed import checked_text
from rules.voyage.damage import read_amount
from rules.world.effect_lines import Written, looks_like_an_effect, read_outcome, without_cost, write_outcome
from rules.world.effects import Effect, checked_effects
from rules.world.item_lines import Catalog
from rules.world.lines import escaped, plain, quoting, rest_after, unescaped

MOST_ROWS = 100
# How many tables one outcome may roll on, with those that their rows lead to.
MOST_ROLLS = 10
_DICE = re.compile(r"([0-9]+)D([0-9]+)")
# `3 `, `3.`, `(3)` or `3-5`. A number that runs into a word, as in 3隻の船, is prose.
_NUMBERED = re.compile(
    r"\s*+\(?([0-9]{1,4})(?:\s*+[-~〜]\s*+([0-9]{1,4}))?(?![0-9])(\s*+(?:[:、)|;]|[.,](?![.0-9]))\s*|\s+|$)?"
)


@dataclass(frozen=True)
class TableRow:
    # The totals of the dice that lead to it.
    lowest: int
    highest: int
    text: str = ""
    effects: tuple[Effect, ...] = ()


@dataclass(frozen=True)
class RandomTable:
    rows: tuple[TableRow, ...]
    # If it is empty, one die with a face for each number of the rows.
    dice: str = ""

    @property
    def command(self) -> str:
        return self.dice or f"1D{self.rows[-1].highest}"

    def row_for(self, total: int) -> TableRow:
        return next(row for row in self.rows if row.lowest <= total <= row.highest)


def checked_table(table: RandomTable) -> RandomTable:
    """Refuse a table unless each total of its dice leads to exactly one row."""
    if not 1 <= len(table.rows) <= MOST_ROWS:
        raise _wrong_size()
    rows = tuple(
        replace(row, text=checked_text(row.text), effects=checked_effects(row.effects))
        for row in sorted(table.rows, key=lambda row: row.lowest)
    )
    dice = None
    with suppress(Refusal):
        dice = _DICE.fullmatch(read_amount(table.dice or f"1D{max(rows[-1].highest, 1)}"))
    if dice is None:
        raise Refusal("bad_table", _("A table takes plain dice, such as 1D6 or 2D6."))
    due, last = int(dice[1]), int(dice[1]) * int(dice[2])
    for row in rows:
        if row.lowest != due or not row.lowest <= row.highest <= last:
            raise _not_covered(dice[0], min(due, row.lowest) if row.highest <= last else row.highest)
        due = row.highest + 1
    if due <= last:
        raise _not_covered(dice[0], due)
    return RandomTable(rows, dice[0] if table.dice else "")


def _wrong_size() -> Refusal:
    return Refusal("bad_table", _("A table has from 1 to %(limit)s rows."), limit=MOST_ROWS)


def _not_covered(dice: str, total: int) -> Refusal:
    message = _("Each total of %(dice)s needs exactly one row. Check the number %(total)s.")
    return Refusal("bad_table", message, dice=dice, total=total)


def _start_of_row(line: str) -> tuple[int, int, str] | None:
    """Return the numbers with which a line begins, as in `3 `, `(3)` or `3-5`, and the rest. 3隻の船 is prose."""
    start = _NUMBERED.match(plain(line))
    if start is None or (start[2], start[3]) == (None, None):
        return None
    return int(start[1]), int(start[2] or start[1]), rest_after(start, line)


def read_rows(typed: str, catalog: Catalog) -> tuple[TableRow, ...]:
    """Read rows that each begin with a number or a range. If none has one, each line of prose is a row."""
    lines = [line if plain(line).strip() else "" for line in checked_text(typed).splitlines()]
    is_numbered = any(map(_start_of_row, lines))
    blocks: list[tuple[int, int, list[str]]] = []
    for line in lines:
        if start := _start_of_row(line):
            blocks.append((start[0], start[1], [start[2]]))
        elif blocks and (is_numbered or not line or looks_like_an_effect(line)):
            blocks[-1][2].append(unescaped(line, _start_of_row))
        elif line and is_numbered:
            with quoting(line):
                raise Refusal("bad_table", _("Other rows begin with a number. Give this line one too, or remove it."))
        elif line:
            blocks.append((len(blocks) + 1, len(blocks) + 1, [unescaped(line, _start_of_row)]))
        if len(blocks) > MOST_ROWS:
            raise _wrong_size()
    rows = []
    for lowest, highest, block in blocks:
        written = without_cost(read_outcome("\n".join(block), catalog))
        rows.append(TableRow(lowest, highest, written.text, written.effects))
    return tuple(rows)


def write_rows(table: RandomTable, catalog: Catalog) -> str:
    """Return the text that `read_rows` turns back into the table's rows."""
    return "\n".join(_write_row(row, catalog) for row in table.rows)


def _write_row(row: TableRow, catalog: Catalog) -> str:
    numbers = str(row.lowest) if row.lowest == row.highest else f"{row.lowest}-{row.highest}"
    lines = write_outcome(Written(row.text, row.effects), catalog).splitlines()
    if lines and _start_of_row(f"{numbers} {lines[0]}") == (row.lowest, row.highest, lines[0]):
        numbers = f"{numbers} {lines.pop(0)}"
    return "\n".join([numbers, *(escaped(line, _start_of_row) for line in lines)])
