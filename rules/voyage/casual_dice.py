"""The game's tables and its DS check as dice commands, for a chat. They belong to no voyage."""

import re
from dataclasses import dataclass, replace

from rules.dice import Dice, RollResult, roll_command
from rules.dice.command import REPEATS
from rules.dice.grammar import NotACommand
from rules.dice.notations import read_calculation
from rules.text import fold
from rules.typed import checked_amount
from rules.voyage.odds import HIGHEST_TARGET, die_succeeds, ds_die_sides, needs_die
from rules.voyage.prices import category_for
from rules.voyage.stage import shifted_place
from rules.voyage.terms import place_label, time_label

_SUM = r"[-+*/()0-9]{1,100}"
_COMMAND = re.compile(
    rf"""(?: (?P<all_secret> S)? (?:REPEAT|REP|X) (?P<times> [0-9]{{1,3}}) \s+ )?
         (?P<secret> S)?
         (?: (?P<table> TMT | PRT | PLT (?P<shift> [-+][0-9]{{1,2}})? )
           | DS (?P<submitted> {_SUM}) \s* (?P<sign> >=?) \s* (?P<target> {_SUM}) )
         (?: \s | $ )
    """,
    re.VERBOSE,
)


@dataclass(frozen=True, slots=True)
class Fumble(RollResult):
    """A DS die that showed 1."""


def roll_voyage_command(text: str, dice: Dice) -> RollResult | None:
    """Roll `PLT`, `TMT`, `PRT` or `DS`. Any other text goes to `roll_command`."""
    match = _COMMAND.match(fold(text).upper().strip())
    if not match or not 1 <= (times := int(match["times"] or 1)) <= REPEATS:
        return roll_command(text, dice)
    try:
        results = [_table(match, dice) if match["table"] else _check(match, dice) for _time in range(times)]
    except NotACommand:
        return None
    numbered = RollResult("\n\n".join(f"#{number}\n{each.text}" for number, each in enumerate(results, 1)))
    return replace(numbered if match["times"] else results[0], secret=bool(match["secret"] or match["all_secret"]))


def _table(match: re.Match[str], dice: Dice) -> RollResult:
    if match["table"] == "PRT":
        face = dice.roll(9)
        return RollResult(f"価格変動表({face}) ＞ {category_for(face).label}")
    total = dice.roll(6) + dice.roll(6)
    if match["table"] == "TMT":
        return RollResult(f"時刻表({total}) ＞ {time_label(total)}")
    row = shifted_place(total, int(match["shift"] or 0))
    working = f"{total}{match['shift']}→{row}" if match["shift"] else row
    return RollResult(f"場所表({working}) ＞ {place_label(row)}")


def _check(match: re.Match[str], dice: Dice) -> RollResult:
    submitted, target = (read_calculation(f"C{match[name]}").total for name in ("submitted", "target"))
    checked_amount(target, least=1, most=HIGHEST_TARGET)
    asked = f"(DS{submitted}{match['sign']}{target})"
    if not needs_die(submitted, target):
        return RollResult(f"{asked} ＞ {submitted} ＞ 自動成功", success=True)
    sides = ds_die_sides(target)
    face = dice.roll(sides)
    working = f"{asked} ＞ {submitted}+{face}[1D{sides}] ＞ {submitted + face}"
    if face == 1:
        return Fumble(f"{working} ＞ 自動失敗", failure=True)
    success = die_succeeds(submitted, target, face, must_exceed=match["sign"] == ">")
    return RollResult(f"{working} ＞ {'成功' if success else '失敗'}", success=success, failure=not success)
