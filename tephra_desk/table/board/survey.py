"""What lies on each cell of a map, and how far apart things are."""

from functools import cached_property, lru_cache
from typing import TypeVar

from tephra_desk.core.grid import Cell, Point, crossing, gap
from tephra_desk.table.board.marks import (
    FEET,
    Area,
    Board,
    Fog,
    Ground,
    Light,
    Mark,
    Obstacle,
    Patch,
    Rise,
    Spot,
    Wall,
)
from tephra_desk.table.house_rules import HouseRules
from tephra_desk.table.state import Combatant, Fight, FightOf
from tephra_desk.table.terms import Degree, Lighting, Terrain

C = TypeVar("C", bound=Combatant)
P = TypeVar("P", bound=Patch)
# The cover from one spot to another, and the cells where a person would give some.
Sightline = tuple[Degree, tuple[Cell, ...]]
_NEAR_A_WALL = 0.2
FLARE_FEET = 25  # Of good light, and as far again of dim (p. 249).


class Survey:
    """Works each thing out when it is first asked for."""

    def __init__(
        self, board: Board, *, long_diagonals: bool, flares: tuple[Cell, ...] = ()
    ) -> None:
        self._flares = flares
        self.board, self.grid, self.long_diagonals = board, board.grid, long_diagonals
        self.lines = [mark for mark in board.marks if isinstance(mark, Wall)]
        self.walls = [line for line in self.lines if line.cover == "total"]
        self._layers: dict[type[Patch], dict[Cell, Patch]] = {}
        self._exits: dict[Cell, list[Cell]] = {}
        self.sightlines: dict[tuple[Spot, Spot], Sightline] = {}

    def layer(self, kind: type[P]) -> dict[Cell, P]:
        if kind not in self._layers:
            patches = (mark for mark in self.board.marks if isinstance(mark, kind))
            self._layers[kind] = {cell: patch for patch in patches for cell in patch.cells()}
        return self._layers[kind]  # type: ignore[return-value]

    def cover(self, cell: Cell) -> Degree:
        patch = self.layer(Obstacle).get(cell)
        return patch.cover if patch else "none"

    def terrain(self, cell: Cell, usual: Terrain) -> Terrain:
        patch = self.layer(Ground).get(cell)
        return patch.terrain if patch else usual

    def lighting(self, cell: Cell, usual: Lighting) -> Lighting:
        patch = self.layer(Light).get(cell)
        light, centre = patch.lighting if patch else usual, self.grid.centre
        for flare in self._flares:
            feet = self.feet(flare, cell)
            if feet <= 2 * FLARE_FEET and not self.is_blocked(centre(flare), centre(cell)):
                light = "clear" if feet <= FLARE_FEET or light == "clear" else "dim"
        return light

    def ground(self, cell: Cell) -> int:
        patch = self.layer(Rise).get(cell)
        return patch.feet if patch else 0

    def height(self, spot: Spot) -> int:
        return self.ground(spot.cell) + spot.up

    def is_fogged(self, cell: Cell) -> bool:
        patch = self.layer(Fog).get(cell)
        return bool(patch and patch.hides)

    def feet(self, one: Cell, other: Cell) -> int:
        return self._in_feet(*self.grid.steps(one, other))

    def distance(self, one: Spot, other: Spot) -> int:
        """Height counts as a third direction, by the same rule for diagonals."""
        apart = self.feet(one.cell, other.cell) // FEET
        above = abs(self.height(one) - self.height(other)) // FEET
        return self._in_feet(max(apart, above), min(apart, above))

    def exits(self, cell: Cell) -> list[Cell]:
        """The neighbours that no wall and nothing solid keeps one from."""
        if cell not in self._exits:
            self._exits[cell] = [
                other for other in self.grid.neighbours(cell) if self._is_open(cell, other)
            ]
        return self._exits[cell]

    def is_blocked(self, start: Point, end: Point) -> bool:
        """Whoever stands on something solid is on top of it."""
        if any(crossing(start, end, wall.start, wall.end) for wall in self.walls):
            return True
        ends = self.grid.cell_at(start), self.grid.cell_at(end)
        passed = self.grid.cells_along(start, end) if self._solid else ()
        return not self._solid.intersection(passed).issubset(ends)

    def reaches(self, area: Area, spot: Spot) -> bool:
        """Walls stop everything but an aura."""
        if self.distance(Spot(area.centre), spot) > area.feet:
            return False
        centre = self.grid.centre
        return area.of == "aura" or not self.is_blocked(centre(area.centre), centre(spot.cell))

    def cells_of(self, area: Area) -> list[Cell]:
        (x, y), far = area.centre, area.feet // FEET
        square = Patch((x - far, y - far), (x + far, y + far)).cells()
        return [cell for cell in square if cell in self.grid and self.reaches(area, Spot(cell))]

    def _in_feet(self, steps: int, diagonal: int) -> int:
        """Two squares on the diagonal count as three (p. 271)."""
        return FEET * (steps + diagonal // 2 * self.long_diagonals)

    def _is_open(self, cell: Cell, other: Cell) -> bool:
        cut = [(cell[0], other[1]), (other[0], cell[1])] * self.grid.is_diagonal(cell, other)
        if any(self.cover(each) == "total" for each in (other, *cut)):
            return False
        start, end = self.grid.centre(cell), self.grid.centre(other)
        return not any(crossing(start, end, w.start, w.end) for w in self._walls_near.get(cell, ()))

    @cached_property
    def _solid(self) -> set[Cell]:
        return {cell for cell, patch in self.layer(Obstacle).items() if patch.cover == "total"}

    @cached_property
    def _walls_near(self) -> dict[Cell, list[Wall]]:
        near: dict[Cell, list[Wall]] = {}
        for wall in self.walls:
            passed = self.grid.cells_along(wall.start, wall.end)
            for cell in {*passed, *(each for one in passed for each in self.grid.neighbours(one))}:
                near.setdefault(cell, []).append(wall)
        return near


@lru_cache(maxsize=8)
def _survey(board: Board, long_diagonals: bool, flares: tuple[Cell, ...]) -> Survey:
    return Survey(board, long_diagonals=long_diagonals, flares=flares)


def survey_of(fight: Fight, house_rules: HouseRules) -> Survey | None:
    if fight.board is None:
        return None
    return _survey(fight.board, house_rules.long_diagonals, fight.flares)


def areas_of(fight: Fight) -> dict[int, Area]:
    """By their place among the marks. One that follows somebody is where they now are."""
    found = {}
    for place, mark in enumerate(fight.board.marks if fight.board else ()):
        if isinstance(mark, Area):
            bearer = fight.get(mark.on)
            if bearer and bearer.spot:
                found[place] = Area(mark.of, bearer.spot.cell, mark.feet, mark.on, mark.label)
            elif mark.on is None:
                found[place] = mark
    return found


def marks_at(survey: Survey, fight: Fight, point: Point) -> dict[int, Mark]:
    """By their place among the marks: the patches and areas there, and any wall close by."""
    cell, areas, found = survey.grid.cell_at(point), areas_of(fight), {}
    for place, mark in enumerate(survey.board.marks):
        if isinstance(mark, Wall):
            here = gap(point, mark.start, mark.end) < _NEAR_A_WALL
        elif isinstance(mark, Area):
            here = place in areas and survey.reaches(areas[place], Spot(cell))
        else:
            here = survey.layer(type(mark)).get(cell) == mark
        if here:
            found[place] = mark
    return found


def caught_in(survey: Survey, fight: FightOf[C], area: Area) -> list[C]:
    return [c for c in fight.combatants if c.in_play and c.spot and survey.reaches(area, c.spot)]


def taken_cells(fight: FightOf[C], besides: Combatant) -> dict[Cell, C]:
    """Where others stand at the same height."""
    up = besides.spot.up if besides.spot else 0
    return {
        each.spot.cell: each
        for each in fight.combatants
        if each.spot and each.in_play and each.id != besides.id and each.spot.up == up
    }
