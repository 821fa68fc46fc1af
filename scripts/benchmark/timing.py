"""Taking turns, so that whatever else the machine does falls on every contender alike."""

import math
import random
import statistics
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass

WARM_UP_ROUNDS = 10


@dataclass(frozen=True)
class Times:
    seconds: list[float]

    @property
    def median(self) -> float:
        return statistics.median(self.seconds)

    def percentile(self, percent: int) -> float:
        return sorted(self.seconds)[math.ceil(len(self.seconds) * percent / 100) - 1]

    def __str__(self) -> str:
        marks = {"least": min(self.seconds), "median": self.median, "p95": self.percentile(95)}
        return ", ".join(f"{name} {ms(seconds)}" for name, seconds in marks.items())


def ms(seconds: float) -> str:
    return f"{seconds * 1000:.1f} ms"


def interleaved(
    contenders: Mapping[str, Callable[[], float]], rounds: int, before_each: Sequence[Callable[[], None]] = ()
) -> dict[str, Times]:
    """Each contender returns the seconds that it took. A round calls `before_each`, and then them in shuffled order."""
    times = {name: Times([]) for name in contenders}
    sample = random.Random(0).sample
    for number in range(-WARM_UP_ROUNDS, rounds):
        for prepare in before_each:
            prepare()
        for name in sample(list(contenders), len(contenders)):
            seconds = contenders[name]()
            if number >= 0:
                times[name].seconds.append(seconds)
    for name, each in times.items():
        print(f"  {name}: {each}", flush=True)
    return times
