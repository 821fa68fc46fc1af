"""The layout of the campaign's chart: known places on a grid of squares, with fog over the rest."""

import math
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cache
from itertools import chain, count

from fleet.models import Fleet
from fleet.sea_chart import PORT, Point, fitted, look_of
from rules.voyage.terms import place_label
from rules.world.places import COLUMNS, LINES
from world.models import AtlasEntry

# A column and a line, from 0. A line below 0 lies north of the squares, where the chart grows when they are full.
Square = tuple[int, int]
_HEIGHT, _SQUARE_WIDTH, _SQUARE_HEIGHT = 470, 76, 60
_LABEL_COLUMNS = 14
# Where each row of the place table lies, as on a fleet's own chart.
_SQUARE_OF_ROW = dict(enumerate("C2 A1 A3 B3 A5 C4 B6 C6 E6 D4 E3 D2 E1 C1".split()))  # noqa: SIM905


@dataclass
class ChartSpot:
    """A known place, or a row of the place table."""

    at: Point
    row: int
    name: str
    entry: AtlasEntry | None = None
    # False while it lies under fog. A place that only its keeper sees is drawn there too.
    is_charted: bool = True
    holder: Fleet | AtlasEntry | None = None
    fleets: list[Fleet] = field(default_factory=list)

    @property
    def label(self) -> str:
        return fitted(self.name, _LABEL_COLUMNS)

    @property
    def drawing(self) -> str:
        return look_of(self.row, self.name)[0]

    @property
    def coast(self) -> str:
        return look_of(self.row, self.name)[1]

    @property
    def fleet_is_holder(self) -> bool:
        return isinstance(self.holder, Fleet)


@dataclass(frozen=True)
class CampaignChart:
    spots: list[ChartSpot]
    # The fleets that have opened a voyage whose place is still to be decided.
    setting_out: list[Fleet]
    top: int

    port = PORT

    @property
    def height(self) -> int:
        return _HEIGHT - self.top

    @property
    def places(self) -> list[ChartSpot]:
        return [spot for spot in self.spots if spot.entry]

    @property
    def has_fleets(self) -> bool:
        return bool(self.setting_out) or any(spot.fleets for spot in self.spots)

    @property
    def columns(self) -> list[tuple[str, int]]:
        return [(letter, _point((column, 0))[0]) for column, letter in enumerate(COLUMNS)]

    @property
    def lines(self) -> list[tuple[int, int]]:
        return [(line, _point((0, line - 1))[1] + 12) for line in LINES]


@dataclass(frozen=True)
class AtSea:
    fleet: Fleet
    row: int | None
    entry_id: int | None


def _square(name: str) -> Square:
    return COLUMNS.index(name[0]), int(name[1]) - 1


def _point(square: Square) -> Point:
    """Every other column is set lower, so that long names pass each other."""
    column, line = square
    return 50 + column * (_SQUARE_WIDTH - 1), 44 + line * _SQUARE_HEIGHT + 16 * (column % 2)


@cache
def _squares_around(centre: Square) -> tuple[Square, ...]:
    """Return every square of the chart, the nearest first."""
    squares = ((column, line - 1) for line in LINES for column in range(len(COLUMNS)))
    return tuple(sorted(squares, key=lambda square: math.dist(_point(square), _point(centre))))


def _nearest_free(wanted: Square, taken: Collection[Square]) -> Square:
    north = ((column, -line) for line in count(1) for column in range(len(COLUMNS)))
    return next(square for square in chain(_squares_around(wanted), north) if square not in taken)


def lay_out(
    places: Sequence[AtlasEntry],
    charted_ids: Collection[int],
    holders: Mapping[int, Fleet | AtlasEntry],
    sailed_rows: Collection[int],
    at_sea: Sequence[AtSea],
) -> CampaignChart:
    """Give each place a square. Only the places given take any, so no gap tells of a hidden one.

    A row's first charted place takes the row's own square. A row without one is drawn under its name in the table.
    """
    details = {place.pk: place.details for place in places}
    named_rows = {details[pk].row for pk in charted_ids}
    rows = [row for row in _SQUARE_OF_ROW if row not in named_rows and (row or row in sailed_rows)]
    pinned = {_square(each.spot) for each in details.values() if each.spot}
    spots: dict[Square, ChartSpot] = {}
    for row in rows:
        square = _nearest_free(_square(_SQUARE_OF_ROW[row]), {*spots, *pinned})
        spots[square] = ChartSpot(_point(square), row, place_label(row).partition(" (")[0], None, row in sailed_rows)
    first_of_row = {details[place.pk].row: place for place in reversed(places) if place.pk in charted_ids}
    for place in sorted(places, key=lambda place: (not details[place.pk].spot, place not in first_of_row.values())):
        row = details[place.pk].row
        square = _nearest_free(_square(details[place.pk].spot or _SQUARE_OF_ROW[row]), spots)
        spots[square] = ChartSpot(
            _point(square), row, place.name, place, place.pk in charted_ids, holders.get(place.pk)
        )

    drawn = list(spots.values())
    setting_out: list[Fleet] = []
    for each in at_sea:
        there = [spot for spot in drawn if spot.entry and spot.entry.pk == each.entry_id]
        near = [spot for spot in drawn if spot.row == each.row and spot.is_charted]
        company = (there or near)[0].fleets if there or near else setting_out
        company.append(each.fleet)
    return CampaignChart(drawn, setting_out, top=min(0, *(line for _column, line in spots)) * _SQUARE_HEIGHT)
