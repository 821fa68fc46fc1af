"""`choice`: items drawn from a list. The items are the player's own text, so they are never folded."""

import re
import unicodedata
from dataclasses import dataclass

from rules.dice.bounds import Cup, typed_number
from rules.dice.reader import NotACommand
from rules.dice.result import RollResult
from rules.i18n import gettext as _
from rules.refusal import Refusal
from rules.text import require_storable

CHOICE_ITEMS = 100

# The closer of the opener's own width is tried first, so that an item may hold one of the other width.
_CLOSERS = {"[": "]］", "［": "］]", "(": ")）", "（": "）)"}
_COMMA = re.compile("[,，]")
_NUMBER_RANGE = re.compile("([0-9]+)[-−ー]([0-9]+)")
_LETTER_RANGE = re.compile("[a-z][-−ー][a-z]|[A-Z][-−ー][A-Z]")


@dataclass(slots=True)
class Choice:
    items: list[str]
    draws: int
    brackets: str

    @property
    def least_dice(self) -> int:
        return self.draws

    def roll(self, cup: Cup) -> RollResult:
        left = self.items.copy()
        drawn = [left.pop(cup.roll(1, len(left))[0] - 1) for _draw in range(self.draws)]
        name = "choice" if self.draws == 1 else f"choice{self.draws}"
        if not self.brackets:
            return RollResult(f"({name} {' '.join(self.items)}) ＞ {' '.join(drawn)}")
        opener, closer = self.brackets[0], self.brackets[1]
        return RollResult(f"({name}{opener}{','.join(self.items)}{closer}) ＞ {', '.join(drawn)}")


def read_choice(digits: str, rest: str) -> Choice:
    """`rest` starts at the bracket or the space that follows `choice` and its number."""
    if closers := _CLOSERS.get(rest[0]):
        items = _between_commas(rest[1:], closers)
        brackets = unicodedata.normalize("NFKC", rest[0] + closers[0])
    else:
        items, brackets = rest.split(), ""
    if len(items) == 1:
        items = _expand_range(items[0])
    _check_size(len(items))
    require_storable("".join(items))
    draws = typed_number(digits) if digits else 1
    if not 1 <= draws <= len(items):
        message = _("This list allows 1 to %(limit)s draws, not %(count)s.")
        raise Refusal("choice_draws_out_of_range", message, limit=len(items), count=draws)
    return Choice(items, draws, brackets)


def _between_commas(text: str, closers: str) -> list[str]:
    closer = next((closer for closer in closers if closer in text), None)
    if closer is None:
        raise NotACommand
    inside = text[: text.rindex(closer)]
    # A Japanese keyboard's comma key gives 、 which is also ordinary punctuation within an item.
    items = _COMMA.split(inside) if _COMMA.search(inside) else inside.split("、")
    items[-1] = items[-1].partition(closer)[0]
    return [item for item in map(str.strip, items) if item]


def _expand_range(item: str) -> list[str]:
    narrow = unicodedata.normalize("NFKC", item)
    items = []
    if match := _NUMBER_RANGE.fullmatch(narrow):
        numbers = range(typed_number(match[1]), typed_number(match[2]) + 1)
        _check_size(len(numbers))
        items = [str(number) for number in numbers]
    elif _LETTER_RANGE.fullmatch(narrow):
        items = [chr(code) for code in range(ord(narrow[0]), ord(narrow[2]) + 1)]
    return items


def _check_size(size: int) -> None:
    if size == 0:
        raise Refusal("too_few_choices", _("A choice needs two or more items, or a rising range such as 1-6 or A-F."))
    if size > CHOICE_ITEMS:
        raise Refusal("too_many_choices", _("A choice lists at most %(limit)s items."), limit=CHOICE_ITEMS)
