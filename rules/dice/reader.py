"""The grammar that the commands share, read by recursive descent.

sum      = product {("+" | "-") product}
product  = signed {"*" signed | "/" signed ["U" | "C" | "R" | "F"]}
signed   = {"+" | "-"} (dice | atom)
dice     = (atom "D" [atom] | "D" atom) [("KH" | "KL" | "DH" | "DL") [atom] | "MAX" | "MIN"]
atom     = number | "(" sum ")"
"""

import re

from rules import limits
from rules.dice.bounds import typed_number
from rules.dice.comparison import Comparison, comparison_sign
from rules.dice.expression import Chain, DiceTerm, Expression, FilteredDice, Number, Parenthesised, Signed, Step
from rules.i18n import gettext as _
from rules.refusal import Refusal

_TOKEN = re.compile(r"[0-9]+|[KD][HL]|MAX|MIN|T[YZ]|[-+*/()\[\]?@BCDFRU]|[<>=!]+")
_END = ""
_DEFAULT_SIDES = 6
_FILTERS = frozenset({"KH", "KL", "DH", "DL"})
_SHORT_FILTERS = {"MAX": "KH", "MIN": "KL"}


class NotACommand(Exception):
    """The text does not follow the grammar."""


class Reader:
    """A cursor over one upper-case word.

    BCDice echoes a calculation with its minus signs as typed and `C` for rounding up, and a sum
    with its signs cancelled and `U`; `calculator` chooses the former.
    """

    __slots__ = ("_calculator", "_depth", "_tokens", "least_dice", "next", "position")

    def __init__(self, word: str, *, calculator: bool = False) -> None:
        self._tokens: list[str] = _TOKEN.findall(word)
        if "".join(self._tokens) != word:
            raise NotACommand
        self._tokens.append(_END)
        self._calculator = calculator
        self._depth = 0
        self.least_dice = 0
        self.position = 0
        self.next = self._tokens[0]

    def take(self) -> str:
        token = self.next
        if token == _END:
            raise NotACommand
        self.position += 1
        self.next = self._tokens[self.position]
        return token

    def rewind(self, position: int) -> None:
        self.position = position
        self.next = self._tokens[position]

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
        sign = comparison_sign(self.next) if self.next else None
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
        if self.next == "D":
            self.take()
            if self.next == "66":  # A bare D66 is a command of its own, and takes no arithmetic.
                raise NotACommand
            count, sides = 1, self.fixed_atom()
        else:
            atom = self._atom()
            if self.next != "D":
                return atom
            self.take()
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
