"""Laying an expedition's steps out as a graph that reads from top to bottom."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from itertools import pairwise
from statistics import fmean
from unicodedata import east_asian_width

MOST_NODES = 200
NODE_WIDTH, NODE_HEIGHT = 96, 44
_LANE_WIDTH, _GAP, _ROW_HEIGHT, _MARGIN = 2, 12, 80, 14
# In half-width characters.
_LABEL_WIDTH = 12

# A place in a row: a step, or a lane in which arrows pass that row. It is a key, and which way the lane's arrows go.
_Place = tuple[str, str]


@dataclass(frozen=True)
class Node:
    key: str
    # Its top left corner.
    x: int
    y: int

    @property
    def label(self) -> str:
        widths = [2 if east_asian_width(character) in "WF" else 1 for character in self.key]
        if sum(widths) <= _LABEL_WIDTH:
            return self.key
        return self.key[: max(n for n in range(len(widths)) if sum(widths[:n]) <= _LABEL_WIDTH - 2)] + "…"


@dataclass(frozen=True)
class Arrow:
    source: str
    target: str
    # An SVG path. It runs downwards, so that of an arrow which goes back begins at its target.
    path: str
    goes_back: bool


@dataclass(frozen=True)
class Graph:
    nodes: list[Node]
    arrows: list[Arrow]
    width: int
    height: int


def lay_out(start: str, leads_to: Mapping[str, Sequence[str]]) -> Graph | None:
    """Put each step below all that lead to it, loops apart. Return None if there are too many to be read."""
    if len(leads_to) > MOST_NODES:
        return None
    onward = {key: [other for other in dict.fromkeys(others) if other in leads_to] for key, others in leads_to.items()}
    row_of = _rows(start, onward)
    routes = {(key, other): _route(key, other, row_of) for key in row_of for other in onward[key] if other != key}
    rows: dict[int, dict[_Place, list[_Place]]] = defaultdict(dict)
    for route in routes.values():
        for (_above, before), (row, place) in pairwise(route):
            rows[row].setdefault(place, []).append(before)
    for key, row in row_of.items():
        rows[row].setdefault((key, ""), [])
    width = max(sum(_width_of(place) + _GAP for place in row) for row in rows.values()) - _GAP + 2 * _MARGIN
    middle = _middles(rows, width)

    nodes = {key: Node(key, middle[row, (key, "")] - NODE_WIDTH // 2, _top(row)) for key, row in row_of.items()}
    arrows = [
        Arrow(key, other, _path(route, middle, back := row_of[other] < row_of[key]), back)
        for (key, other), route in routes.items()
    ]
    arrows += [
        Arrow(key, key, f"M{node.x + NODE_WIDTH - 10} {node.y} c6 -20 -24 -20 -18 0", goes_back=True)
        for key, node in nodes.items()
        if key in onward[key]
    ]
    return Graph(list(nodes.values()), arrows, width, _top(max(rows)) + NODE_HEIGHT + _MARGIN)


def _rows(start: str, onward: Mapping[str, Sequence[str]]) -> dict[str, int]:
    """Give each step the length of the longest way to it that goes round no loop."""
    seen: set[str] = set()
    finished: list[str] = []

    def visit(key: str) -> None:
        if key not in seen:
            seen.add(key)
            for other in reversed(onward[key]):
                visit(other)
            finished.append(key)

    for key in (start, *onward):
        visit(key)
    row_of: dict[str, int] = {}
    for key in reversed(finished):
        row_of[key] = max((row + 1 for other, row in row_of.items() if key in onward[other]), default=0)
    return row_of


def _route(key: str, other: str, row_of: Mapping[str, int]) -> list[tuple[int, _Place]]:
    """Return an arrow's place in each row, from the top. The arrows to one step share a lane."""
    upper, lower = sorted((key, other), key=row_of.__getitem__)
    lanes = [(row, (other, "down" if upper == key else "up")) for row in range(row_of[upper] + 1, row_of[lower])]
    return [(row_of[upper], (upper, "")), *lanes, (row_of[lower], (lower, ""))]


def _width_of(place: _Place) -> int:
    return _LANE_WIDTH if place[1] else NODE_WIDTH


def _top(row: int) -> int:
    return _MARGIN + row * _ROW_HEIGHT


def _middles(rows: Mapping[int, Mapping[_Place, Sequence[_Place]]], width: int) -> dict[tuple[int, _Place], int]:
    """Centre each row, with its places in the order of those above that they are joined to."""
    middle: dict[tuple[int, _Place], int] = {}
    for row in sorted(rows):
        pull = {
            place: fmean([middle[row - 1, each] for each in above] or [width]) for place, above in rows[row].items()
        }
        left = (width + _GAP - sum(_width_of(place) + _GAP for place in pull)) // 2
        for place in sorted(pull, key=pull.__getitem__):
            middle[row, place] = left + _width_of(place) // 2
            left += _width_of(place) + _GAP
    return middle


def _path(route: Sequence[tuple[int, _Place]], middle: Mapping[tuple[int, _Place], int], goes_back: bool) -> str:
    # An arrow that goes back leaves and arrives off centre, clear of the one that it may run beside.
    points = [(middle[row, place] + (24 if goes_back and not place[1] else 0), _top(row)) for row, place in route]
    parts = [f"M{points[0][0]} {points[0][1] + NODE_HEIGHT}"]
    for (from_x, from_y), (x, y) in pairwise(points):
        bend = (from_y + NODE_HEIGHT + y) // 2 - 3
        parts += [f"C{from_x} {bend} {x} {bend} {x} {y - 6}", f"V{y}", f"v{NODE_HEIGHT}"]
    return " ".join(parts[:-1])
