import operator
from collections.abc import Callable, Iterable
from typing import NamedTuple

_TESTS: dict[str, Callable[[int, int], bool]] = {
    "<=": operator.le,
    ">=": operator.ge,
    "<>": operator.ne,
    "<": operator.lt,
    ">": operator.gt,
    "=": operator.eq,
}
# A run of signs means the first of these that it holds, so `=>` and `==` are understood.
_SPELLINGS = {"<=": "<=", "=<": "<=", ">=": ">=", "=>": ">=", "<>": "<>", "!=": "<>", "=!": "<>"} | {
    s: s for s in "<>="
}


def comparison_sign(token: str) -> str | None:
    for spelling, sign in _SPELLINGS.items():
        if spelling in token:
            return sign
    return None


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
        # The answer can change only at the target, so three faces speak for all.
        return all(map(self.holds, (1, min(max(self.target, 1), sides), sides)))

    def chance(self, sides: int) -> float:
        """That it holds for a die's face."""
        below = min(max(self.target - 1, 0), sides)
        equal = int(1 <= self.target <= sides)
        faces = {self.target - 1: below, self.target: equal, self.target + 1: sides - below - equal}
        return sum(count for face, count in faces.items() if self.holds(face)) / sides
