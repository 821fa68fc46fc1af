"""What keeps a command quick: each check raises a refusal that names its limit."""

from rules import limits
from rules.dice.source import Dice
from rules.i18n import gettext as _
from rules.refusal import Refusal

# A total stays exact in a JSON reader's double, and fits a 64-bit column.
LARGEST_RESULT = 999_999_999_999_999
_DIGITS = len(str(limits.LARGEST_NUMBER))


def typed_number(digits: str) -> int:
    # The length is checked first, because int() is quadratic and rejects very long text.
    digits = digits.lstrip("0") or "0"
    if len(digits) > _DIGITS or (number := int(digits)) > limits.LARGEST_NUMBER:
        raise Refusal(
            "dice_number_too_large",
            _("A number in a dice command can be %(limit)s at most."),
            limit=limits.LARGEST_NUMBER,
        )
    return number


def check_result(value: int) -> int:
    if abs(value) > LARGEST_RESULT:
        raise Refusal(
            "dice_result_too_large", _("Every step of a calculation must stay within ±%(limit)s."), limit=LARGEST_RESULT
        )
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


class Cup:
    """The dice of one command. It counts them, since no one knows in advance how far rerolls will go."""

    __slots__ = ("_dice", "_rolled")

    def __init__(self, dice: Dice) -> None:
        self._dice = dice
        self._rolled = 0

    def roll(self, count: int, sides: int) -> list[int]:
        self._rolled += count
        check_dice_in_command(self._rolled)
        roll = self._dice.roll
        return [roll(sides) for _die in range(count)]
