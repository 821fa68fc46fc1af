"""A table written as text, as BCDice's "original tables" are: a name, the dice, and rows such as `3:text`."""

import re

from rules import limits
from rules.dice.bounds import Cup, check_term
from rules.dice.source import Dice
from rules.dice.sums import TensAndUnits
from rules.i18n import gettext as _
from rules.refusal import Refusal
from rules.text import fold

_DICE = re.compile(r"([0-9]{1,9})D([0-9]{1,9})|D66([ADNS]?)")
_ROW = re.compile(r"(\d{1,9})[:：](.*)")


def roll_typed_table(text: str, dice: Dice) -> str:
    if len(text) > limits.POST_CHARACTERS:
        raise Refusal(
            "table_too_long", _("A table is at most %(limit)s characters long."), limit=limits.POST_CHARACTERS
        )
    lines = [line.strip() for line in text.splitlines() if line.strip()]
    if len(lines) < 3 or not (match := _DICE.fullmatch(fold(lines[1]).upper())):
        raise Refusal(
            "bad_table", _("A table has a line for its name, one for its dice, and then rows such as 1:text.")
        )
    # Of two rows with one number, the first counts.
    rows = {int(row[1]): row[2] for line in reversed(lines[2:]) if (row := _ROW.fullmatch(line))}
    if match[1]:
        count, sides = int(match[1]), int(match[2])
        check_term(count, sides)
        number = sum(Cup(dice).roll(count, sides))
    else:
        number = TensAndUnits(match[3]).roll(Cup(dice)).total or 0
    if number not in rows:
        raise Refusal("no_such_row", _("The dice showed %(number)s, and the table has no such row."), number=number)
    return f"{lines[0]}({number}) ＞ " + rows[number].replace("\\n", "\n").strip()
