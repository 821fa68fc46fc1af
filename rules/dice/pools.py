"""The commands whose dice count one by one: `B` lists, `R` rerolls, `U` explodes, `TY` and `TZ` tally."""

from collections import Counter, deque
from dataclasses import dataclass
from typing import NamedTuple

from rules.dice.bounds import Cup, check_term
from rules.dice.comparison import Comparison
from rules.dice.reader import NotACommand, Reader
from rules.dice.result import RollResult, listed
from rules.i18n import gettext as _
from rules.refusal import Refusal

TALLY_SIDES = 20


class Handful(NamedTuple):
    size: int
    sides: int


@dataclass(slots=True)
class Pool:
    letter: str
    handfuls: list[Handful]

    def __str__(self) -> str:
        return "+".join(f"{size}{self.letter}{sides}" for size, sides in self.handfuls)

    def average_dice(self, again: Comparison) -> float:
        """How many dice it takes when each face that meets `again` earns another."""
        return sum(size / (1 - again.chance(sides)) for size, sides in self.handfuls)


@dataclass(slots=True)
class PoolCommand:
    pool: Pool

    @property
    def least_dice(self) -> int:
        return sum(handful.size for handful in self.pool.handfuls)


@dataclass(slots=True)
class Listing(PoolCommand):
    goal: Comparison | None

    def roll(self, cup: Cup) -> RollResult:
        faces = [face for handful in self.pool.handfuls for face in cup.roll(*handful)]
        if self.goal is None:
            return RollResult(f"({self.pool}) ＞ {listed(faces)}", total=sum(faces))
        return RollResult(f"({self.pool}{self.goal}) ＞ {listed(faces)} ＞ 成功数{self.goal.hits(faces)}")


@dataclass(slots=True)
class Rerolling(PoolCommand):
    """Each face that meets `again` earns one more die, rolled after the dice that are already waiting."""

    again: Comparison
    goal: Comparison | None

    def roll(self, cup: Cup) -> RollResult:
        waiting = deque(self.pool.handfuls)
        throws, hits = [], 0
        while waiting:
            size, sides = waiting.popleft()
            faces = cup.roll(size, sides)
            throws.append(listed(faces))
            hits += self.goal.hits(faces) if self.goal else 0
            if earned := self.again.hits(faces):
                waiting.append(Handful(earned, sides))
        again = self.again.target if self.goal and self.goal.sign == self.again.sign else self.again
        return RollResult(f"({self.pool}[{again}]{self.goal or ''}) ＞ {' + '.join(throws)} ＞ 成功数{hits}")


@dataclass(slots=True)
class Exploding(PoolCommand):
    """A die that shows `threshold` or more is rolled again and added to itself."""

    threshold: int
    modifier: int
    goal: Comparison | None

    def roll(self, cup: Cup) -> RollResult:
        runs = [self._run(cup, sides) for size, sides in self.pool.handfuls for _die in range(size)]
        modifier = f"{self.modifier:+}" if self.modifier else ""
        shown = ",".join(f"{sum(run)}[{listed(run)}]" if len(run) > 1 else str(run[0]) for run in runs)
        text = f"({self.pool}[{self.threshold}]{modifier}{self.goal or ''}) ＞ {shown}{modifier}"
        scores = [sum(run) + self.modifier for run in runs]
        if self.goal:
            return RollResult(f"{text} ＞ 成功数{self.goal.hits(scores)}")
        total = sum(map(sum, runs)) + self.modifier
        return RollResult(f"{text} ＞ {max(scores)}/{total}(最大/合計)", total=total)

    def _run(self, cup: Cup, sides: int) -> list[int]:
        faces = cup.roll(1, sides)
        while faces[-1] >= self.threshold:
            faces += cup.roll(1, sides)
        return faces


@dataclass(slots=True)
class Tally(PoolCommand):
    """`TZ` also lists the faces that did not come up."""

    def roll(self, cup: Cup) -> RollResult:
        size, sides = self.pool.handfuls[0]
        faces = cup.roll(size, sides)
        counts = Counter(faces)
        shown = range(1, sides + 1) if self.pool.letter == "TZ" else sorted(counts)
        tally = ", ".join(f"[{face}]×{counts[face]}" for face in shown)
        return RollResult(f"({self.pool}) ＞ {listed(faces)} ＞ {tally}")


def read_pool(word: str) -> Listing | Rerolling | Exploding | Tally:
    reader = Reader(word)
    size = reader.fixed_atom()
    match letter := reader.take():
        case "B":
            listing = Listing(_read_handfuls(reader, size, letter), reader.comparison())
            reader.finish()
            return listing
        case "R":
            return _read_rerolling(reader, _read_handfuls(reader, size, letter))
        case "U":
            return _read_exploding(reader, _read_handfuls(reader, size, letter))
        case "TY" | "TZ":
            return _read_tally(reader, size, letter)
    raise NotACommand


def _read_handfuls(reader: Reader, first_size: int, letter: str) -> Pool:
    pool = Pool(letter, [])
    size: int | None = first_size
    while size is not None:
        sides = reader.fixed_atom()
        check_term(size, sides)
        pool.handfuls.append(Handful(size, sides))
        size = _size_of_next_handful(reader, letter)
    return pool


def _size_of_next_handful(reader: Reader, letter: str) -> int | None:
    """`+2` may start another handful or a modifier; only the letter after it tells."""
    start = reader.position
    if reader.accept("+") and reader.at_atom():
        size = reader.fixed_atom()
        if reader.accept(letter):
            return size
    reader.rewind(start)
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


def _read_tally(reader: Reader, size: int, letter: str) -> Tally:
    sides = reader.fixed_atom()
    reader.finish()
    if not 1 <= sides <= TALLY_SIDES:
        message = _("A tally takes dice of 1 to %(limit)s sides, not %(sides)s.")
        raise Refusal("tally_sides_out_of_range", message, limit=TALLY_SIDES, sides=sides)
    check_term(size, sides)
    return Tally(Pool(letter, [Handful(size, sides)]))


def _no_threshold(example: str) -> Refusal:
    return Refusal("no_reroll_threshold", _("Say which faces roll again, as in %(example)s."), example=example)


def _check_it_ends(pool: Pool, again: Comparison) -> None:
    for _size, sides in pool.handfuls:
        if again.holds_for_every_face(sides):
            message = _("Every face of a %(sides)s-sided die meets %(condition)s, so the rerolls would never end.")
            raise Refusal("endless_reroll", message, sides=sides, condition=str(again))
