"""The commands that come to one number: `2D6+1>=7`, `D66` and `C(1+2)`."""

import re
from dataclasses import dataclass

from rules.dice.bounds import Cup, check_term, typed_number
from rules.dice.comparison import Comparison
from rules.dice.expression import TENS_AND_UNITS, DiceTerm, Expression, Parenthesised
from rules.dice.reader import NotACommand, Reader
from rules.dice.result import RollResult, listed

_SIMPLE_SUM = re.compile(r"([1-9][0-9]{0,8})[Dd]([1-9][0-9]{0,8})(?:([-+])([1-9][0-9]*))?")


def plain_die(sides: int) -> str:
    """The command whose `total` is the face of one die. `1D66` will not do: it is read as tens and units."""
    return f"1B{sides}" if sides == TENS_AND_UNITS else f"1D{sides}"


def roll_simple_sum(text: str, cup: Cup) -> RollResult | None:
    """A shortcut for `2D6` and `2D6+3`, which are most rolls: the same result as `read_sum`, without a tree."""
    match = _SIMPLE_SUM.fullmatch(text)
    if not match:
        return None
    count_text, sides_text, sign, bonus = match.groups("")
    count, sides = int(count_text), int(sides_text)
    if sides == TENS_AND_UNITS:
        return None
    check_term(count, sides)
    modifier = typed_number(bonus) if sign else 0
    faces = cup.roll(count, sides)
    rolled = sum(faces)
    total = rolled - modifier if sign == "-" else rolled + modifier
    working = f" ＞ {rolled}[{listed(faces)}]{sign}{bonus}" if sign or count > 1 else ""
    return RollResult(f"({count_text}D{sides_text}{sign}{bonus}){working} ＞ {total}", total=total)


@dataclass(slots=True)
class Sum:
    expression: Expression
    notation: str
    comparison: Comparison | None
    least_dice: int

    def roll(self, cup: Cup) -> RollResult:
        total, working = self.expression.roll(cup)
        if isinstance(self.expression, DiceTerm) and self.expression.count == 1:
            text = f"({self.notation}) ＞ {total}"
        else:
            text = f"({self.notation}) ＞ {working} ＞ {total}"
        if self.comparison is None:
            return RollResult(text, total=total)
        success = self.comparison.holds(total)
        return RollResult(
            f"{text} ＞ {'成功' if success else '失敗'}", success=success, failure=not success, total=total
        )


def read_sum(word: str) -> Sum:
    reader = Reader(word)
    expression = reader.sum()
    notation, comparison = expression.notation, None
    if sign := reader.sign():
        if reader.accept("?"):
            notation += f"{sign}?"
        else:
            comparison = Comparison(sign, reader.fixed_sum())
            notation += str(comparison)
    reader.finish()
    return Sum(expression, notation, comparison, reader.least_dice)


@dataclass(slots=True)
class TensAndUnits:
    """`A` or `S` puts the lower die first, `D` the higher; `N` or nothing leaves them as they fell."""

    order: str
    least_dice = 2

    def roll(self, cup: Cup) -> RollResult:
        faces = cup.roll(2, 6)
        if self.order in ("A", "S", "D"):
            faces.sort(reverse=self.order == "D")
        total = 10 * faces[0] + faces[1]
        return RollResult(f"(D66{self.order}) ＞ {total}", total=total)


@dataclass(slots=True)
class Calculation:
    notation: str
    total: int
    least_dice = 0

    def roll(self, cup: Cup) -> RollResult:
        return RollResult(f"c{self.notation} ＞ {self.total}", total=self.total)


def read_calculation(word: str) -> Calculation:
    reader = Reader(word, calculator=True)
    reader.expect("C")
    expression = reader.sum()
    reader.finish()
    if expression.value is None:
        raise NotACommand
    shown = expression if isinstance(expression, Parenthesised) else Parenthesised(expression)
    return Calculation(shown.notation, expression.value)
