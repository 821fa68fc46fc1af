"""Arithmetic over numbers and dice. A part without dice is worked out as it is built, so it fails before any roll."""

from rules.dice.bounds import Cup, check_result, check_term
from rules.dice.result import listed
from rules.i18n import gettext as _
from rules.refusal import Refusal

# As in BCDice, `D66` is two six-sided dice read as tens and units, even within a sum.
TENS_AND_UNITS = 66


class Expression:
    """`notation` is its tidied text, and `value` is None when it depends on dice."""

    __slots__ = ("notation", "value")
    notation: str
    value: int | None

    def roll(self, cup: Cup) -> tuple[int, str]:
        """Its value, and its text with the faces filled in."""
        raise NotImplementedError


class Number(Expression):
    __slots__ = ()
    value: int

    def __init__(self, value: int, notation: str) -> None:
        self.value = value
        self.notation = notation

    def roll(self, cup: Cup) -> tuple[int, str]:
        return self.value, self.notation


class Signed(Expression):
    """An operand after one or more minus signs."""

    __slots__ = ("_factor", "_signs", "operand")

    def __init__(self, minuses: int, operand: Expression) -> None:
        self.operand = operand
        self._signs = "-" * minuses
        self._factor = -1 if minuses % 2 else 1
        self.notation = self._signs + operand.notation
        self.value = None if operand.value is None else self._factor * operand.value

    def roll(self, cup: Cup) -> tuple[int, str]:
        value, working = self.operand.roll(cup)
        return self._factor * value, self._signs + working


class Parenthesised(Expression):
    __slots__ = ("_inner",)

    def __init__(self, inner: Expression) -> None:
        self._inner = inner
        self.notation = f"({inner.notation})"
        self.value = inner.value

    def roll(self, cup: Cup) -> tuple[int, str]:
        value, working = self._inner.roll(cup)
        return value, f"({working})"


# An operator, its right operand, and the rounding letter of a division.
Step = tuple[str, Expression, str]


class Chain(Expression):
    """Operators of one precedence, left to right. It is flat, so that a long sum needs no deep recursion."""

    __slots__ = ("_first", "_steps")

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

    def roll(self, cup: Cup) -> tuple[int, str]:
        value, working = self._first.roll(cup)
        parts = [working]
        for operator, operand, rounding in self._steps:
            right, working = operand.roll(cup)
            value = _apply(value, operator, right, rounding)
            parts += operator, working, rounding
        return value, "".join(parts)


class DiceTerm(Expression):
    __slots__ = ("count", "sides")

    def __init__(self, count: int, sides: int) -> None:
        check_term(count, sides)
        self.count = count
        self.sides = sides
        self.notation = f"{count}D{sides}"
        self.value = None

    @property
    def least_dice(self) -> int:
        return 2 * self.count if self.sides == TENS_AND_UNITS else self.count

    def faces(self, cup: Cup) -> list[int]:
        if self.sides == TENS_AND_UNITS:
            digits = cup.roll(2 * self.count, 6)
            return [10 * tens + units for tens, units in zip(digits[::2], digits[1::2], strict=True)]
        return cup.roll(self.count, self.sides)

    def roll(self, cup: Cup) -> tuple[int, str]:
        faces = self.faces(cup)
        total = sum(faces)
        return total, f"{total}[{listed(faces)}]"


class FilteredDice(Expression):
    """Dice of which the highest or the lowest are kept (`KH`, `KL`) or dropped (`DH`, `DL`)."""

    __slots__ = ("_dice", "_kept")

    def __init__(self, dice: DiceTerm, rule: str, how_many: int) -> None:
        if how_many < 0:
            message = _("The number of dice to keep or drop cannot be negative: %(count)s.")
            raise Refusal("dice_filter_negative", message, count=how_many)
        others = max(dice.count - how_many, 0)
        ascending = {"KH": (others, None), "KL": (0, how_many), "DH": (0, others), "DL": (how_many, None)}
        self._dice = dice
        self._kept = slice(*ascending[rule])
        self.notation = f"{dice.notation}{rule}{how_many}"
        self.value = None

    def roll(self, cup: Cup) -> tuple[int, str]:
        faces = sorted(self._dice.faces(cup))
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
