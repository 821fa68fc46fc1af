"""Print, as JSON, how many times a second `rules.dice` and d20 each parse, roll and format a command."""

import json
import random
import re
import statistics
import sys
import time
from collections.abc import Callable

import d20

from rules.dice import roll_command

_BATCH = 500
_TOTAL = re.compile(r"(\d+)`?$")


class PlainDice:
    """The generator that d20 uses."""

    def roll(self, sides: int) -> int:
        return random.randrange(sides) + 1


def main(command: str, least: int, most: int, rounds: int) -> None:
    dice, roller, lower_case = PlainDice(), d20.Roller(), command.lower()

    def ours() -> str:
        result = roll_command(command, dice)
        return result.text if result else ""

    def theirs() -> str:
        # Given text, a roller would keep the tree and parse only once.
        return str(roller.roll(d20.diceast.parser.parse(lower_case, start="expr")))

    contenders: dict[str, Callable[[], str]] = {"ours": ours, "d20": theirs}
    rates: dict[str, list[float]] = {name: [] for name in contenders}
    for _round in range(rounds):
        for name, roll in contenders.items():
            start = time.process_time()
            texts = [roll() for _time in range(_BATCH)]
            rates[name].append(_BATCH / (time.process_time() - start))
            totals = {int(total) for text in texts for total in _TOTAL.findall(text)}
            if len(totals) < (most - least) / 2 or not least <= min(totals) <= max(totals) <= most:
                sys.exit(f"{name} gave {sorted(totals)} for {command}.")
    print(json.dumps({name: statistics.median(each) for name, each in rates.items()}))


main(sys.argv[1], *map(int, sys.argv[2:]))
