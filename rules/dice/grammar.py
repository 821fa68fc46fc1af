"""The grammar that the commands share, read by recursive descent.

sum      = product {("+" | "-") product}
product  = signed {"*" signed | "/" signed ["U" | "C" | "R" | "F"]}
signed   = {"+" | "-"} (dice | atom)
dice     = (atom "D" [atom] | "D" atom) [("KH" | "KL" | "DH" | "DL") [atom] | "MAX" | "MIN"]
atom     = number | "(" sum ")"
"""

import re
from collections.abc import Callable, Iterable
from operator import eq, ge, gt, le, lt, ne
from typing import NamedTuple

from rules import limits
from rules.dice.rolling import CountedDice, check_result, check_term, listed, typed_number
from rules.i18n import gettext as _
from rules.refusal import Refusal

_TESTS: dict[str, Callable[[int, int], bool]] = {
    "<=": le,
    ">=": ge,
    "<>": ne,
    "<": lt,
    ">": gt,
    "=": eq,
}
# A run of signs means the first of these that it holds, so `=>` and `==` are understood.
_SPELLINGS = {"<=": "<=", "=<": "<=", ">=": ">=", "=>": ">=", "<>": "<>", "!=": "<>", "=!": "<>"} | {
    s: s for s in "<>="
}

_TOKEN = re.compile(r"[0-9]+|[KD][HL]|MAX|MIN|T[YZ]|[-+*/()\[\]?@BCDFRU]|[<>=!]+")
_END = ""
_DEFAULT_SIDES = 6
_FILTERS = frozenset({"KH", "KL", "DH", "DL"})
_SHORT_FILTERS = {"MAX": "KH", "MIN": "KL"}

# As in BCDice, `D66` is two six-sided dice read as tens and units, even within a sum.
TENS_AND_UNITS = 66


class Comparison(NamedTuple):
    sign: str
    target: int

    def __str__(self) -> str:
        return f"{self.sign}{self.target}"

    def holds(self, value: int) -> bool:
        return _TESTS[self.sign](value, self.target)

    def hits(self, values: Iterable[int]) -> int:
        return sum(map(self.holds, values))

    def holds_for_every_face(self, sides: int) -> bool:
        # The answer can change only at the target, so it is enough to test the target and the two ends.
        return all(map(self.holds, (1, min(max(self.target, 1), sides), sides)))

    def chance(self, sides: int) -> float:
        """Return the chance that one die's face meets the comparison."""
        below = min(max(self.target - 1, 0), sides)
        equal = int(1 <= self.target <= sides)
        faces = {self.target - 1: below, self.target: equal, self.target + 1: sides - below - equal}
        return sum(count for face, count in faces.items() if self.holds(face)) / sides


class Expression:
    """A part of a sum. `notation` is its tidied text, and `value` is None when it depends on dice.

    A part without dice is worked out as it is built, so that a fault in it is refused before any roll.
    """

    notation: str
    value: int | None

    def roll(self, dice: CountedDice) -> tuple[int, str]:
        """Return its value, and its text with the faces filled in."""
        raise NotImplementedError


class Number(Expression):
    value: int

    def __init__(self, value: int, notation: str) -> None:
        self.value = value
        self.notation = notation

    def roll(self, dice: CountedDice) -> tuple[int, str]:
        return self.value, self.notation


class Signed(Expression):
    """An operand after one or more minus signs."""

    def __init__(self, minuses: int, operand: Expression) -> None:
        self.operand = operand
        self._signs = "-" * minuses
        self._factor = -1 if minuses % 2 else 1
        self.notation = self._signs + operand.notation
        self.value = None if operand.value is None else self._factor * operand.value

    def roll(self, dice: CountedDice) -> tuple[int, str]:
        value, working = self.operand.roll(dice)
        return self._factor * value, self._signs + working


class Parenthesised(Expression):
    def __init__(self, inner: Expression) -> None:
        self._inner = inner
        self.notation = f"({inner.notation})"
        self.value = inner.value

    def roll(self, dice: CountedDice) -> tuple[int, str]:
        value, working = self._inner.roll(dice)
        return value, f"({working})"


# An operator, its right operand, and the rounding letter of a division.
Step = tuple[str, Expression, str]


class Chain(Expression):
    """Operators of one precedence, left to right. It is flat, so that a long sum needs no deep recursion."""

    def __init__(self, first: Expression, steps: list[Step]) -> None:
        self._first = first
        self._steps = steps
        value, parts = first.value, [first.notation]
        for operator, operand, rounding in steps:
            parts += operator, operand.notation, rounding
            if operator == "/" and operand.value == 0:
                raise _division_by_zero()
            value = None if value is None or operand.value is None else _apply(value, operator, operand.value, rounding)
        self.notation = "".join(parts)
        self.value = value

    def roll(self, dice: CountedDice) -> tuple[int, str]:
        value, working = self._first.roll(dice)
        parts = [working]
        for operator, operand, rounding in self._steps:
            right, working = operand.roll(dice)
            value = _apply(value, operator, right, rounding)
            parts += operator, working, rounding
        return value, "".join(parts)


class DiceTerm(Expression):
    def __init__(self, count: int, sides: int) -> None:
        check_term(count, sides)
        self.count = count
        self.sides = sides
        self.notation = f"{count}D{sides}"
        self.value = None

    @property
    def least_dice(self) -> int:
        return 2 * self.count if self.sides == TENS_AND_UNITS else self.count

    def faces(self, dice: CountedDice) -> list[int]:
        if self.sides == TENS_AND_UNITS:
            digits = dice.roll(2 * self.count, 6)
            return [10 * tens + units for tens, units in zip(digits[::2], digits[1::2], strict=True)]
        return dice.roll(self.count, self.sides)

    def roll(self, dice: CountedDice) -> tuple[int, str]:
        faces = self.faces(dice)
        total = sum(faces)
        return total, f"{total}[{listed(faces)}]"


class FilteredDice(Expression):
    """Dice of which the highest or the lowest are kept (`KH`, `KL`) or dropped (`DH`, `DL`)."""

    def __init__(self, dice: DiceTerm, rule: str, how_many: int) -> None:
        if how_many < 0:
            message = _("The number of dice to keep or drop cannot be negative: %(count)s.")
            raise Refusal("dice_filter_negative", message, count=how_many)
        others = max(dice.count - how_many, 0)
        ascending = {"KH": (others, None), "KL": (0, how_many), "DH": (0, others), "DL": (how_many, None)}
        self._term = dice
        self._kept = slice(*ascending[rule])
        self.notation = f"{dice.notation}{rule}{how_many}"
        self.value = None

    def roll(self, dice: CountedDice) -> tuple[int, str]:
        faces = sorted(self._term.faces(dice))
        total = sum(faces[self._kept])
        return total, f"{total}[{listed(faces)}]"


def _apply(left: int, operator: str, right: int, rounding: str) -> int:
    if operator == "+":
        return check_result(left + right)
    if operator == "-":
        return check_result(left - right)
    if operator == "*":
        return check_result(left * right)
    return _divide(left, right, rounding)


def _divide(dividend: int, divisor: int, rounding: str) -> int:
    if divisor == 0:
        raise _division_by_zero()
    if rounding in ("U", "C"):
        return -(-dividend // divisor)
    if rounding == "R":
        # Halves go away from zero; round() would send them to the even neighbour.
        size = (2 * abs(dividend) + abs(divisor)) // (2 * abs(divisor))
        return size if (dividend < 0) == (divisor < 0) else -size
    return dividend // divisor


def _division_by_zero() -> Refusal:
    return Refusal("division_by_zero", _("The command divides by zero."))


class NotACommand(Exception):
    """The text does not follow the grammar."""


class Reader:
    """A cursor over one upper-case word.

    BCDice echoes a calculation with its minus signs as typed and `C` for rounding up, and a sum
    with its signs cancelled and `U`; `calculator` chooses the former.
    """

    def __init__(self, word: str, *, calculator: bool = False) -> None:
        self._tokens: list[str] = _TOKEN.findall(word)
        if "".join(self._tokens) != word:
            raise NotACommand
        self._tokens.append(_END)
        self._calculator = calculator
        self._depth = 0
        self.least_dice = 0
        self.position = 0

    @property
    def next(self) -> str:
        return self._tokens[self.position]

    def take(self) -> str:
        token = self.next
        if token == _END:
            raise NotACommand
        self.position += 1
        return token

    def accept(self, token: str) -> bool:
        found = self.next == token
        if found:
            self.take()
        return found

    def expect(self, token: str) -> None:
        if self.take() != token:
            raise NotACommand

    def finish(self) -> None:
        if self.next != _END:
            raise NotACommand

    def at_atom(self) -> bool:
        return self.next.isdigit() or self.next == "("

    def fixed_atom(self) -> int:
        return _fixed(self._atom())

    def fixed_sum(self) -> int:
        return _fixed(self.sum())

    def modifier(self) -> int:
        """The value of any `+…` and `-…` that come next."""
        return _fixed(self._terms_after(Number(0, "")))

    def sign(self) -> str | None:
        sign = next((sign for spelling, sign in _SPELLINGS.items() if spelling in self.next), None)
        if sign:
            self.take()
        return sign

    def comparison(self) -> Comparison | None:
        sign = self.sign()
        return Comparison(sign, self.fixed_sum()) if sign else None

    def sum(self) -> Expression:
        return self._terms_after(self._product())

    def _terms_after(self, first: Expression) -> Expression:
        steps: list[Step] = []
        while self.next in ("+", "-"):
            operator, term = self.take(), self._product()
            if isinstance(term, Signed) and not self._calculator:
                operator, term = "-" if operator == "+" else "+", term.operand
            steps.append((operator, term, ""))
        return Chain(first, steps) if steps else first

    def _product(self) -> Expression:
        first = self._signed()
        steps: list[Step] = []
        while self.next in ("*", "/"):
            operator, factor = self.take(), self._signed()
            steps.append((operator, factor, self._rounding() if operator == "/" else ""))
        return Chain(first, steps) if steps else first

    def _rounding(self) -> str:
        if self.next in ("U", "C"):
            self.take()
            return "C" if self._calculator else "U"
        return self.take() if self.next in ("R", "F") else ""

    def _signed(self) -> Expression:
        minuses = 0
        while self.next in ("+", "-"):
            minuses += self.take() == "-"
        if not self._calculator:
            minuses %= 2
        operand = self._dice_or_atom()
        return Signed(minuses, operand) if minuses else operand

    def _dice_or_atom(self) -> Expression:
        if self.accept("D"):
            if self.next == "66":  # A bare D66 is a command of its own, and takes no arithmetic.
                raise NotACommand
            count, sides = 1, self.fixed_atom()
        else:
            atom = self._atom()
            if not self.accept("D"):
                return atom
            count, sides = _fixed(atom), self.fixed_atom() if self.at_atom() else _DEFAULT_SIDES
        dice = DiceTerm(count, sides)
        self.least_dice += dice.least_dice
        if self.next in _FILTERS:
            return FilteredDice(dice, self.take(), self.fixed_atom() if self.at_atom() else 1)
        if self.next in _SHORT_FILTERS:
            return FilteredDice(dice, _SHORT_FILTERS[self.take()], 1)
        return dice

    def _atom(self) -> Expression:
        token = self.take()
        if token.isdigit():
            number = typed_number(token)
            return Number(number, str(number))
        if token != "(":
            raise NotACommand
        self._depth += 1
        if self._depth > limits.PARENTHESIS_DEPTH:
            message = _("Parentheses in a dice command nest at most %(limit)s deep.")
            raise Refusal("dice_nested_too_deep", message, limit=limits.PARENTHESIS_DEPTH)
        inner = self.sum()
        self.expect(")")
        self._depth -= 1
        return Parenthesised(inner)


def _fixed(expression: Expression) -> int:
    if expression.value is None:
        raise NotACommand
    return expression.value
