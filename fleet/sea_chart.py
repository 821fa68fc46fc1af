"""The layout of the sea chart: the rows of the place table, the places that Masters named, and a fleet's track."""

import math
import re
import unicodedata
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import lru_cache
from itertools import accumulate, pairwise

from rules.voyage.terms import place_label

Point = tuple[int, int]

_TABLE_HEIGHT, _NAMED_ROW_HEIGHT = 470, 82
PORT = (200, 418)
MOST_NAMED, MOST_LEGS = 9, 24
_NAMED_PER_ROW, _LABEL_COLUMNS = 3, 18
# The common rolls lie near the port. Low rolls lead west into the dark, and high ones east into the strange.
_ROWS: dict[int, tuple[Point, str]] = {
    1: ((66, 62), "whirlpool"),
    2: ((66, 156), "volcano"),
    3: ((166, 186), "serpent"),
    4: ((64, 258), "palm"),
    5: ((170, 262), "gulls"),
    6: ((86, 352), "village"),
    7: ((200, 334), "fish"),
    8: ((316, 348), "lighthouse"),
    9: ((282, 256), "whale"),
    10: ((330, 176), "peaks"),
    11: ((252, 132), "stars"),
    12: ((334, 60), "arch"),
    13: ((186, 54), "tower"),
}
_ISLANDS = frozenset({2, 4, 6, 8, 10, 12, 13})
_LAND = re.compile(r"[島岬港]$|\b(?:isle|island|cape|port)\b", re.IGNORECASE)
# The sine waves that shape a coast: how many go around it, and how high they are.
_RIPPLES = ((2, 0.07), (3, 0.09), (5, 0.11), (7, 0.1))


@dataclass(frozen=True)
class Call:
    """One voyage's stay at a row of the place table, which a Master may have named."""

    voyage: int
    row: int
    name: str = ""


@dataclass
class Spot:
    at: Point
    name: str
    drawing: str
    coast: str = ""
    voyages: list[int] = field(default_factory=list)

    @property
    def label(self) -> str:
        """The name, cut to what fits between its neighbours."""
        return fitted(self.name, _LABEL_COLUMNS) if self.drawing == "pennant" else self.name


@dataclass(frozen=True)
class SeaChart:
    height: int
    table: list[Spot]
    named: list[Spot]
    # Every place that was called at, drawn or not, the latest first.
    visited: list[Spot]
    track: list[str]
    ship: Point

    @property
    def top(self) -> int:
        return _TABLE_HEIGHT - self.height


def fitted(name: str, columns: int) -> str:
    """Cut a name to a width, in which a Japanese letter takes two columns."""
    widths = accumulate(2 if unicodedata.east_asian_width(letter) in "WFA" else 1 for letter in name)
    fitting = sum(width <= columns for width in widths)
    return name if fitting == len(name) else name[: fitting - 1] + "…"


def look_of(row: int, name: str) -> tuple[str, str]:
    """Return a place's drawing and its coast. In open water it has no coast, unless its name says that it is land."""
    if row in _ROWS and row not in _ISLANDS and not _LAND.search(name):
        return _ROWS[row][1], ""
    return _ROWS[row][1] if row in _ISLANDS else "peaks", _coast(sum(map(ord, name)))


def lay_out(calls: Sequence[Call]) -> SeaChart:
    table = {
        row: Spot(at, place_label(row).partition(" (")[0], drawing, _coast(row) if row in _ISLANDS else "")
        for row, (at, drawing) in _ROWS.items()
    }
    named: dict[str, Spot] = {}
    route = []
    for call in calls:
        if call.name or call.row not in table:
            name = call.name or place_label(call.row)
            spot = named.setdefault(name, Spot(PORT, name, "pennant"))
        else:
            spot = table[call.row]
        spot.voyages.append(call.voyage)
        route.append(spot)

    drawn = sorted(named.values(), key=lambda spot: spot.voyages[-1])[-MOST_NAMED:]
    drawn.sort(key=lambda spot: spot.voyages[0])
    # Named places lie north of the table's places, and the chart grows to hold them.
    for index, spot in enumerate(drawn):
        row, column = divmod(index, _NAMED_PER_ROW)
        spot.at = ((200, 72, 328)[column], -32 - row * _NAMED_ROW_HEIGHT + 6 * bool(column))
        spot.coast = _coast(sum(map(ord, spot.name)))
    stops = [PORT, *(spot.at for spot in route if spot.at != PORT)]
    legs = [(start, end) for start, end in pairwise(stops) if start != end][-MOST_LEGS:]
    visited = [spot for spot in (*table.values(), *named.values()) if spot.voyages]
    return SeaChart(
        height=_TABLE_HEIGHT + math.ceil(len(drawn) / _NAMED_PER_ROW) * _NAMED_ROW_HEIGHT,
        table=list(table.values()),
        named=drawn,
        visited=sorted(visited, key=lambda spot: -spot.voyages[-1]),
        track=[_leg(start, end) for start, end in legs],
        ship=stops[-1],
    )


def _leg(start: Point, end: Point) -> str:
    """Return the SVG path of one leg. It bends to one side, so that the ways out and back can be told apart."""
    (x1, y1), (x2, y2) = start, end
    bend = (x1 + x2) // 2 + (y2 - y1) // 5, (y1 + y2) // 2 - (x2 - x1) // 5
    return f"M{x1} {y1}Q{bend[0]} {bend[1]} {x2} {y2}"


@lru_cache(maxsize=1024)
def _coast(seed: int) -> str:
    """Return the SVG path of an island around the origin. The same seed gives the same outline."""
    corners = []
    for step in range(18):
        angle = step * math.tau / 18
        reach = 1 + sum(math.sin(waves * angle + seed * waves * 1.7) * size for waves, size in _RIPPLES)
        corners.append((33 * reach * math.cos(angle), 2 + 15 * reach * math.sin(angle)))
    sides = list(pairwise([*corners, corners[0]]))
    middles = [f"{(a[0] + b[0]) / 2:.1f} {(a[1] + b[1]) / 2:.1f}" for a, b in sides]
    curves = (f"Q{x:.1f} {y:.1f} {middle}" for (x, y), middle in zip(corners, middles, strict=True))
    return f"M{middles[-1]}{''.join(curves)}z"
