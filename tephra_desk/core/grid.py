"""Squares and hexes. Points are measured in cells: neighbours' centres are 1 apart."""

from collections.abc import Iterator
from math import ceil, cos, dist, floor, pi, sin, sqrt
from typing import Annotated, Literal

from msgspec import Meta, Struct

MOST_CELLS = 200  # Along one side.
Shape = Literal["squares", "hexes", "flat hexes"]
Cell = tuple[int, int]  # Column and row, from 0.
Point = tuple[float, float]
Length = Annotated[int, Meta(ge=1, le=MOST_CELLS)]

_ROW = sqrt(3) / 2
_AROUND_A_SQUARE = ((1, 0), (0, 1), (-1, 0), (0, -1), (1, 1), (-1, 1), (-1, -1), (1, -1))
_AROUND_A_HEX = (  # In an even row, and in an odd one.
    ((1, 0), (0, 1), (-1, 1), (-1, 0), (-1, -1), (0, -1)),
    ((1, 0), (1, 1), (0, 1), (-1, 0), (0, -1), (1, -1)),
)
_SAMPLES_PER_CELL = 4


class Grid(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    """Hexes point upward, with odd rows shifted right; flat hexes are those, transposed."""

    columns: Length = 24
    rows: Length = 18
    shape: Shape = "squares"

    def __contains__(self, cell: Cell) -> bool:
        return 0 <= cell[0] < self.columns and 0 <= cell[1] < self.rows

    def cells(self) -> Iterator[Cell]:
        return ((column, row) for row in range(self.rows) for column in range(self.columns))

    @property
    def pitch(self) -> Point:
        """From one column to the next, and from one row to the next."""
        return (1, 1) if self.shape == "squares" else self._turned((1, _ROW))

    @property
    def extent(self) -> Point:
        if self.shape == "squares":
            return self.columns, self.rows
        along, across = self._turned((self.columns, self.rows))
        return self._turned((along + 0.5 * (across > 1), (across + 1 / 3) * _ROW))

    def centre(self, cell: Cell) -> Point:
        if self.shape == "squares":
            return cell[0] + 0.5, cell[1] + 0.5
        along, across = self._turned(cell)
        return self._turned((along + 0.5 + across % 2 / 2, (across + 2 / 3) * _ROW))

    def cell_at(self, point: Point) -> Cell:
        if self.shape == "squares":
            return floor(point[0]), floor(point[1])
        along, across = self._turned(point)
        row = floor(across / _ROW)
        near = (self._cell((floor(along - each % 2 / 2), each)) for each in (row, row - 1))
        return min(near, key=lambda cell: dist(self.centre(cell), point))

    def corners(self, cell: Cell) -> list[Point]:
        x, y = self.centre(cell)
        if self.shape == "squares":
            return [(x - 0.5, y - 0.5), (x + 0.5, y - 0.5), (x + 0.5, y + 0.5), (x - 0.5, y + 0.5)]
        first = pi / 6 if self.shape == "hexes" else 0
        angles = (first + sixth * pi / 3 for sixth in range(6))
        return [(x + cos(angle) / sqrt(3), y + sin(angle) / sqrt(3)) for angle in angles]

    def corner_near(self, point: Point) -> Point:
        x, y = min(self.corners(self.cell_at(point)), key=lambda corner: dist(corner, point))
        return round(x, 4), round(y, 4)

    def neighbours(self, cell: Cell) -> list[Cell]:
        """Those on the grid."""
        if self.shape == "squares":
            around = [(cell[0] + x, cell[1] + y) for x, y in _AROUND_A_SQUARE]
        else:
            along, across = self._cell(cell)
            around = [self._cell((along + x, across + y)) for x, y in _AROUND_A_HEX[across % 2]]
        return [each for each in around if each in self]

    def is_diagonal(self, one: Cell, other: Cell) -> bool:
        return self.shape == "squares" and one[0] != other[0] and one[1] != other[1]

    def steps(self, one: Cell, other: Cell) -> tuple[int, int]:
        """The fewest between them, and how many of those are diagonal."""
        if self.shape == "squares":
            apart = abs(one[0] - other[0]), abs(one[1] - other[1])
            return max(apart), min(apart)
        (x, y), (to_x, to_y) = self._cell(one), self._cell(other)
        along, across = (to_x - to_y // 2) - (x - y // 2), to_y - y
        return max(abs(along), abs(across), abs(along + across)), 0

    def cells_along(self, start: Point, end: Point) -> list[Cell]:
        """In order. Brushing a corner is not passing through."""
        count = max(ceil(dist(start, end) * _SAMPLES_PER_CELL), 1)
        points = (between(start, end, (sample + 0.49) / count) for sample in range(count))
        return list(dict.fromkeys(map(self.cell_at, points)))

    def _turned(self, point: Point) -> Point:
        return (point[1], point[0]) if self.shape == "flat hexes" else point

    def _cell(self, cell: Cell) -> Cell:
        return (cell[1], cell[0]) if self.shape == "flat hexes" else cell


def between(start: Point, end: Point, share: float) -> Point:
    return start[0] + (end[0] - start[0]) * share, start[1] + (end[1] - start[1]) * share


def gap(point: Point, start: Point, end: Point) -> float:
    """From a point to a segment."""
    x, y = end[0] - start[0], end[1] - start[1]
    share = ((point[0] - start[0]) * x + (point[1] - start[1]) * y) / (x * x + y * y)
    return dist(point, between(start, end, min(max(share, 0), 1)))


def crossing(start: Point, end: Point, one: Point, other: Point) -> float | None:
    """How far from `start` to `end` the segment from `one` to `other` is met, if it is."""
    x, y, their_x, their_y = (
        end[0] - start[0],
        end[1] - start[1],
        other[0] - one[0],
        other[1] - one[1],
    )
    skew, slack = x * their_y - y * their_x, 1e-3
    if abs(skew) < 1e-9:
        return None
    to_x, to_y = one[0] - start[0], one[1] - start[1]
    share, theirs = (to_x * their_y - to_y * their_x) / skew, (to_x * y - to_y * x) / skew
    return share if 0 < share <= 1 and -slack <= theirs <= 1 + slack else None
