"""Reading and rolling each kind of command.

Sums come to one number: `2D6+1>=7`, `D66`, `C(1+2)`. Pools count their dice one by one: `B` lists, `R` rerolls,
`U` explodes, `TY` and `TZ` tally. `choice` draws from a list.
"""

import re
import unicodedata
from collections import Counter, deque
from dataclasses import dataclass
from typing import NamedTuple

from rules.dice.grammar import TENS_AND_UNITS, Comparison, DiceTerm, Expression, NotACommand, Parenthesised, Reader
from rules.dice.rolling import CountedDice, RollResult, check_term, listed, typed_number
from rules.i18n import gettext as _
from rules.refusal import Refusal
from rules.text import require_storable

TALLY_SIDES = 20

CHOICE_ITEMS = 100

# The closer of the opener's own width is tried first, so that an item may hold one of the other width.
_CLOSERS = {"[": "]］", "［": "］]", "(": ")）", "（": "）)"}
_COMMA = re.compile("[,，]")
_NUMBER_RANGE = re.compile("([0-9]+)[-−ー]([0-9]+)")
_LETTER_RANGE = re.compile("[a-z][-−ー][a-z]|[A-Z][-−ー][A-Z]")


def plain_die(sides: int) -> str:
    """Return the command whose `total` is the face of one die. `1D66` will not do: it is read as tens and units."""
    return f"1B{sides}" if sides == TENS_AND_UNITS else f"1D{sides}"


@dataclass
class Sum:
    expression: Expression
    notation: str
    comparison: Comparison | None
    least_dice: int

    def roll(self, dice: CountedDice) -> RollResult:
        total, working = self.expression.roll(dice)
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


@dataclass
class TensAndUnits:
    """The D66 command. `A` or `S` puts the lower die first, `D` the higher; `N` or nothing leaves them as is."""

    order: str
    least_dice = 2

    def roll(self, dice: CountedDice) -> RollResult:
        faces = dice.roll(2, 6)
        if self.order in ("A", "S", "D"):
            faces.sort(reverse=self.order == "D")
        total = 10 * faces[0] + faces[1]
        return RollResult(f"(D66{self.order}) ＞ {total}", total=total)


@dataclass
class Calculation:
    notation: str
    total: int
    least_dice = 0

    def roll(self, dice: CountedDice) -> RollResult:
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


class DiceGroup(NamedTuple):
    size: int
    sides: int


@dataclass
class Pool:
    letter: str
    groups: list[DiceGroup]

    def __str__(self) -> str:
        return "+".join(f"{size}{self.letter}{sides}" for size, sides in self.groups)

    def average_dice(self, again: Comparison) -> float:
        """How many dice it takes when each face that meets `again` earns another."""
        return sum(size / (1 - again.chance(sides)) for size, sides in self.groups)


@dataclass
class PoolCommand:
    pool: Pool

    @property
    def least_dice(self) -> int:
        return sum(group.size for group in self.pool.groups)


@dataclass
class Listing(PoolCommand):
    """Lists the faces, and counts those that meet `goal` if there is one."""

    goal: Comparison | None

    def roll(self, dice: CountedDice) -> RollResult:
        faces = [face for group in self.pool.groups for face in dice.roll(*group)]
        if self.goal is None:
            return RollResult(f"({self.pool}) ＞ {listed(faces)}", total=sum(faces))
        return RollResult(f"({self.pool}{self.goal}) ＞ {listed(faces)} ＞ 成功数{self.goal.hits(faces)}")


@dataclass
class Rerolling(PoolCommand):
    """Each face that meets `again` earns one more die, rolled after the dice that are already waiting."""

    again: Comparison
    goal: Comparison | None

    def roll(self, dice: CountedDice) -> RollResult:
        waiting = deque(self.pool.groups)
        throws, hits = [], 0
        while waiting:
            size, sides = waiting.popleft()
            faces = dice.roll(size, sides)
            throws.append(listed(faces))
            hits += self.goal.hits(faces) if self.goal else 0
            if earned := self.again.hits(faces):
                waiting.append(DiceGroup(earned, sides))
        again = self.again.target if self.goal and self.goal.sign == self.again.sign else self.again
        return RollResult(f"({self.pool}[{again}]{self.goal or ''}) ＞ {' + '.join(throws)} ＞ 成功数{hits}")


@dataclass
class Exploding(PoolCommand):
    """A die that shows `threshold` or more is rolled again and added to itself."""

    threshold: int
    modifier: int
    goal: Comparison | None

    def roll(self, dice: CountedDice) -> RollResult:
        runs = [self._run(dice, sides) for size, sides in self.pool.groups for _die in range(size)]
        modifier = f"{self.modifier:+}" if self.modifier else ""
        shown = ",".join(f"{sum(run)}[{listed(run)}]" if len(run) > 1 else str(run[0]) for run in runs)
        text = f"({self.pool}[{self.threshold}]{modifier}{self.goal or ''}) ＞ {shown}{modifier}"
        scores = [sum(run) + self.modifier for run in runs]
        if self.goal:
            return RollResult(f"{text} ＞ 成功数{self.goal.hits(scores)}")
        total = sum(map(sum, runs)) + self.modifier
        return RollResult(f"{text} ＞ {max(scores)}/{total}(最大/合計)", total=total)

    def _run(self, dice: CountedDice, sides: int) -> list[int]:
        faces = dice.roll(1, sides)
        while faces[-1] >= self.threshold:
            faces += dice.roll(1, sides)
        return faces


@dataclass
class FaceTally(PoolCommand):
    """Counts how often each face came up. `TZ` also lists the faces that did not."""

    def roll(self, dice: CountedDice) -> RollResult:
        size, sides = self.pool.groups[0]
        faces = dice.roll(size, sides)
        counts = Counter(faces)
        shown = range(1, sides + 1) if self.pool.letter == "TZ" else sorted(counts)
        tally = ", ".join(f"[{face}]×{counts[face]}" for face in shown)
        return RollResult(f"({self.pool}) ＞ {listed(faces)} ＞ {tally}")


def read_pool(word: str) -> Listing | Rerolling | Exploding | FaceTally:
    reader = Reader(word)
    size = reader.fixed_atom()
    match letter := reader.take():
        case "B":
            listing = Listing(_read_groups(reader, size, letter), reader.comparison())
            reader.finish()
            return listing
        case "R":
            return _read_rerolling(reader, _read_groups(reader, size, letter))
        case "U":
            return _read_exploding(reader, _read_groups(reader, size, letter))
        case "TY" | "TZ":
            return _read_tally(reader, size, letter)
    raise NotACommand


def _read_groups(reader: Reader, first_size: int, letter: str) -> Pool:
    pool = Pool(letter, [])
    size: int | None = first_size
    while size is not None:
        sides = reader.fixed_atom()
        check_term(size, sides)
        pool.groups.append(DiceGroup(size, sides))
        size = _size_of_next_group(reader, letter)
    return pool


def _size_of_next_group(reader: Reader, letter: str) -> int | None:
    """Read the `+2` of a further group such as `+2B6`. With no letter after it, it is a modifier and is left."""
    start = reader.position
    if reader.accept("+") and reader.at_atom():
        size = reader.fixed_atom()
        if reader.accept(letter):
            return size
    reader.position = start
    return None


def _read_rerolling(reader: Reader, pool: Pool) -> Rerolling:
    sign = threshold = None
    if reader.accept("["):
        sign, threshold = reader.sign(), reader.fixed_sum()
        reader.expect("]")
    goal = reader.comparison()
    if threshold is None and reader.accept("@"):
        sign, threshold = reader.sign(), reader.fixed_sum()
    reader.finish()
    again = goal if threshold is None else Comparison(sign or (goal.sign if goal else ">="), threshold)
    if again is None:
        raise _no_threshold("3R6[5]")
    _check_it_ends(pool, again)
    return Rerolling(pool, again, goal)


def _read_exploding(reader: Reader, pool: Pool) -> Exploding:
    threshold = None
    if reader.accept("["):
        threshold = reader.fixed_sum()
        reader.expect("]")
    modifier, goal = reader.modifier(), reader.comparison()
    if threshold is None and reader.accept("@"):
        threshold = reader.fixed_sum()
    reader.finish()
    if threshold is None:
        raise _no_threshold("3U6[6]")
    _check_it_ends(pool, Comparison(">=", threshold))
    return Exploding(pool, threshold, modifier, goal)


def _read_tally(reader: Reader, size: int, letter: str) -> FaceTally:
    sides = reader.fixed_atom()
    reader.finish()
    if not 1 <= sides <= TALLY_SIDES:
        message = _("A tally takes dice of 1 to %(limit)s sides, not %(sides)s.")
        raise Refusal("tally_sides_out_of_range", message, limit=TALLY_SIDES, sides=sides)
    check_term(size, sides)
    return FaceTally(Pool(letter, [DiceGroup(size, sides)]))


def _no_threshold(example: str) -> Refusal:
    return Refusal("no_reroll_threshold", _("Say which faces roll again, as in %(example)s."), example=example)


def _check_it_ends(pool: Pool, again: Comparison) -> None:
    for _size, sides in pool.groups:
        if again.holds_for_every_face(sides):
            message = _("Every face of a %(sides)s-sided die meets %(condition)s, so the rerolls would never end.")
            raise Refusal("endless_reroll", message, sides=sides, condition=str(again))


@dataclass
class ChoiceCommand:
    """Items drawn from a list. They are the player's own text, so they are never folded."""

    items: list[str]
    draws: int
    brackets: str

    @property
    def least_dice(self) -> int:
        return self.draws

    def roll(self, dice: CountedDice) -> RollResult:
        left = self.items.copy()
        drawn = [left.pop(dice.roll(1, len(left))[0] - 1) for _draw in range(self.draws)]
        name = "choice" if self.draws == 1 else f"choice{self.draws}"
        if not self.brackets:
            return RollResult(f"({name} {' '.join(self.items)}) ＞ {' '.join(drawn)}")
        opener, closer = self.brackets[0], self.brackets[1]
        return RollResult(f"({name}{opener}{','.join(self.items)}{closer}) ＞ {', '.join(drawn)}")


def read_choice(digits: str, rest: str) -> ChoiceCommand:
    """Read a `choice` command. `rest` starts at the bracket or the space that follows `choice` and its number."""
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
    return ChoiceCommand(items, draws, brackets)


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
