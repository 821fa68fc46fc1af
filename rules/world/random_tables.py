"""Random tables, whose rows hold text and effects."""

import re
from dataclasses import dataclass, replace

from rules import Refusal
from rules.i18n import gettext as _
from rules.text import fold
from rules.typed import checked_text
from rules.voyage.damage import read_amount
from rules.world.effect_lines import Written, read_outcome, without_cost, write_outcome
from rules.world.effects import Effect, checked_effects
from rules.world.item_lines import Catalog

MOST_ROWS = 100
# How many tables one outcome may roll on, with those that their rows lead to.
MOST_ROLLS = 10
_DICE = re.compile(r"([0-9]+)D([0-9]+)")
_NUMBERED = re.compile(r"\s*(\d{1,4})(?:\s*[-－−~～〜]\s*(\d{1,4}))?(?:[\s.．:：、)）]+|$)(.*)")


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
        raise Refusal("bad_table", _("A table has from 1 to %(limit)s rows."), limit=MOST_ROWS)
    rows = tuple(
        replace(row, text=checked_text(row.text), effects=checked_effects(row.effects))
        for row in sorted(table.rows, key=lambda row: row.lowest)
    )
    dice = _DICE.fullmatch(read_amount(RandomTable(rows, table.dice).command))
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


def _not_covered(dice: str, total: int) -> Refusal:
    message = _("Each total of %(dice)s needs exactly one row. Check the number %(total)s.")
    return Refusal("bad_table", message, dice=dice, total=total)


def read_rows(typed: str, catalog: Catalog) -> tuple[TableRow, ...]:
    """Read rows that each begin with a number or a range. If the first has none, each line of prose is a row."""
    lines = [line for line in checked_text(typed).splitlines() if line.strip()]
    is_numbered = bool(lines and _NUMBERED.fullmatch(lines[0]))
    blocks: list[tuple[int, int, list[str]]] = []
    for line in lines:
        if is_numbered and (start := _NUMBERED.fullmatch(line)):
            blocks.append((int(start[1]), int(start[2] or start[1]), [start[3]]))
        elif blocks and (is_numbered or fold(line).lstrip()[0] in "+-"):
            blocks[-1][2].append(line)
        else:
            blocks.append((len(blocks) + 1, len(blocks) + 1, [line]))
    rows = []
    for lowest, highest, block in blocks[: MOST_ROWS + 1]:
        written = without_cost(read_outcome("\n".join(block), catalog))
        rows.append(TableRow(lowest, highest, written.text, written.effects))
    return tuple(rows)


def write_rows(table: RandomTable, catalog: Catalog) -> str:
    def numbers(row: TableRow) -> str:
        return str(row.lowest) if row.lowest == row.highest else f"{row.lowest}-{row.highest}"

    return "\n".join(f"{numbers(row)} {write_outcome(Written(row.text, row.effects), catalog)}" for row in table.rows)
