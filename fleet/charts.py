"""The geometry of a balance over time, in a box of 100 by 100 that the page stretches."""

from bisect import bisect_right
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import count

MOST_STEPS = 100
# In hundredths of the width: room for a label of three digits on a phone.
_TICK_GAP = 9


@dataclass(frozen=True)
class Plot:
    line: str
    top: int
    first: int
    low: int
    high: int
    last: int

    @property
    def middle(self) -> int:
        return self.top // 2


@dataclass(frozen=True)
class Tick:
    x: str
    label: int


def round_top(highest: int) -> int:
    """The least round number that holds `highest` and has a whole half."""
    tops: Iterator[int] = (lead * 10**power for power in count() for lead in (2, 4, 6, 8, 10, 12, 16))
    return next(top for top in tops if top >= highest)


def plot(values: Sequence[int], top: int) -> Plot:
    """A staircase. Where there are too many steps to tell apart, each keeps its lowest and highest value."""
    steps = min(len(values), MOST_STEPS)
    line, level = [f"M0 {_height(values[0], top)}"], values[0]
    for step in range(steps):
        run = values[step * len(values) // steps : (step + 1) * len(values) // steps]
        for value in (*sorted({min(run), max(run)}, key=run.index), run[-1]):
            if value != level:
                line.append(f"H{_short(step * 100 / steps)}V{_height(value, top)}")
                level = value
    return Plot("".join(line) + "H100", top, values[0], min(values), max(values), values[-1])


def ticks(event_numbers: Sequence[int], marks: Mapping[int, int]) -> list[Tick]:
    """Place each label of `marks` where its event falls among the steps, leaving out those that would collide."""
    placed: list[tuple[float, int]] = []
    for label, number in sorted(marks.items(), reverse=True):
        x = bisect_right(event_numbers, number) * 100 / len(event_numbers)
        if not placed or placed[-1][0] - x >= _TICK_GAP:
            placed.append((x, label))
    return [Tick(_short(x), label) for x, label in reversed(placed)]


def _height(value: int, top: int) -> str:
    return _short(100 - value * 100 / top)


def _short(number: float) -> str:
    return f"{round(number, 1):g}"
