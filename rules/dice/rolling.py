"""What every dice command uses: a source of faces, the limits on its size, and the shape of its result."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Protocol

from rules import limits
from rules.i18n import gettext as _
from rules.refusal import Refusal

# A total stays exact in a JSON reader's double, and fits a 64-bit column.
LARGEST_RESULT = 999_999_999_999_999
_DIGITS = len(str(limits.LARGEST_NUMBER))


class Dice(Protocol):
    def roll(self, sides: int) -> int:
        """A face from 1 to `sides`."""


class ScriptedDice:
    """Dice that show the given faces, in order."""

    def __init__(self, faces: Iterable[int]) -> None:
        self._faces = iter(faces)

    def roll(self, sides: int) -> int:
        face = next(self._faces, None)
        if face is None:
            raise ValueError("The scripted faces ran out.")
        if not 1 <= face <= sides:
            raise ValueError(f"A {sides}-sided die has no face {face}.")
        return face


def typed_number(digits: str) -> int:
    # The length is checked first, because int() is quadratic and rejects very long text.
    digits = digits.lstrip("0") or "0"
    if len(digits) > _DIGITS or (number := int(digits)) > limits.LARGEST_NUMBER:
        message = _("A number in a dice command can be %(limit)s at most.")
        raise Refusal("dice_number_too_large", message, limit=limits.LARGEST_NUMBER)
    return number


def check_result(value: int) -> int:
    if abs(value) > LARGEST_RESULT:
        message = _("Every step of a calculation must stay within ±%(limit)s.")
        raise Refusal("dice_result_too_large", message, limit=LARGEST_RESULT)
    return value


def check_term(count: int, sides: int) -> None:
    if not 1 <= count <= limits.DICE_PER_TERM:
        message = _("One term rolls 1 to %(limit)s dice, not %(count)s.")
        raise Refusal("dice_count_out_of_range", message, limit=limits.DICE_PER_TERM, count=count)
    if not 1 <= sides <= limits.DIE_SIDES:
        message = _("A die has 1 to %(limit)s sides, not %(sides)s.")
        raise Refusal("dice_sides_out_of_range", message, limit=limits.DIE_SIDES, sides=sides)


def check_dice_in_command(count: int) -> None:
    if count > limits.DICE_PER_COMMAND:
        message = _("One command rolls at most %(limit)s dice, counting rerolls and repeats.")
        raise Refusal("too_many_dice", message, limit=limits.DICE_PER_COMMAND)


class CountedDice:
    """Rolls the dice of one command and refuses once there are too many, which rerolls make impossible to foresee."""

    def __init__(self, dice: Dice) -> None:
        self._dice = dice
        self._rolled = 0

    def roll(self, count: int, sides: int) -> list[int]:
        self._rolled += count
        check_dice_in_command(self._rolled)
        return [self._dice.roll(sides) for _die in range(count)]


@dataclass(frozen=True)
class RollResult:
    """What a command rolled. `text` is the same in every language, because it is stored and verified."""

    text: str
    secret: bool = False
    success: bool = False
    failure: bool = False
    total: int | None = None


class Command(Protocol):
    """A command that has been read and checked, and has not yet touched a die."""

    @property
    def least_dice(self) -> int:
        """How many dice it rolls when nothing is rerolled."""

    def roll(self, dice: CountedDice) -> RollResult: ...


def verdict_in(text: str) -> bool | None:
    """Whether a stored roll succeeded, read from its text so that it is never rolled again. None if it had no target.

    Only a single sum has a verdict. A repeat begins with `#1`, and a choice may draw the very word.
    """
    if not text.startswith("(") or text.startswith("(choice"):
        return None
    return {"成功": True, "失敗": False}.get(text.rpartition(" ＞ ")[2])


def listed(faces: Iterable[int]) -> str:
    return ",".join(map(str, faces))
