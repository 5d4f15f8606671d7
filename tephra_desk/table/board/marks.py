"""A battle map as it is saved: a grid, a picture under it, and what is drawn on it."""

from typing import Annotated, Literal

from msgspec import Meta

from tephra_desk.core.grid import MOST_CELLS, Cell, Grid
from tephra_desk.table.terms import Bonus, Degree, Label, Lighting, Record, Terrain

FEET = 5  # Across a cell.
MOST_MARKS = 2000
LARGEST_RADIUS = 500
UNLABELLED = " "  # An area with no label at all is labelled with its kind.

AreaKind = Literal["blast", "gas", "fire", "aura"]
Radius = Annotated[int, Meta(ge=0, le=LARGEST_RADIUS)]
Coordinate = Annotated[float, Meta(ge=-1, le=MOST_CELLS + 1)]
Pixels = Annotated[float, Meta(ge=-10_000, le=10_000)]


class Spot(Record, frozen=True):
    """Where a token stands."""

    cell: Cell
    up: Bonus = 0  # Feet above the ground there.


class Drawn(Record, frozen=True, tag_field="kind"):
    pass


class Wall(Drawn, frozen=True, tag="wall"):
    """With less than total cover it is low, and can be crossed."""

    start: tuple[Coordinate, Coordinate]
    end: tuple[Coordinate, Coordinate]
    cover: Degree = "total"


class Patch(Drawn, frozen=True):
    """A block of cells, from corner to corner. Of two of one kind, the later counts."""

    first: Cell
    last: Cell

    def holds(self, cell: Cell) -> bool:
        first, last = self.first, self.last
        return first[0] <= cell[0] <= last[0] and first[1] <= cell[1] <= last[1]

    def cells(self) -> list[Cell]:
        (left, top), (right, bottom) = self.first, self.last
        return [(x, y) for y in range(top, bottom + 1) for x in range(left, right + 1)]


class Obstacle(Patch, frozen=True, tag="cover"):
    """With total cover it is solid."""

    cover: Degree


class Ground(Patch, frozen=True, tag="terrain"):
    terrain: Terrain


class Light(Patch, frozen=True, tag="light"):
    lighting: Lighting


class Rise(Patch, frozen=True, tag="height"):
    feet: Bonus


class Fog(Patch, frozen=True, tag="fog"):
    hides: bool = True


class Entrance(Patch, frozen=True, tag="start"):
    """Where the party stands when a prepared encounter starts."""


class Area(Drawn, frozen=True, tag="area"):
    of: AreaKind
    centre: Cell
    feet: Radius
    on: int | None = None  # Whom it follows.
    label: Label = ""


Mark = Wall | Obstacle | Ground | Light | Rise | Fog | Entrance | Area


class Backdrop(Record, frozen=True):
    picture: Label  # Its id in the saga.
    cell: Annotated[float, Meta(ge=4, le=10_000)]  # Pixels from one cell's centre to the next.
    left: Pixels = 0  # Where the grid begins.
    top: Pixels = 0


class Board(Record, frozen=True, cache_hash=True):
    grid: Grid = Grid()
    backdrop: Backdrop | None = None
    marks: Annotated[tuple[Mark, ...], Meta(max_length=MOST_MARKS)] = ()
