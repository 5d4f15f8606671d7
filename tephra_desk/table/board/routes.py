"""The cheapest way across the map."""

from collections.abc import Callable, Collection, Mapping
from heapq import heappop, heappush
from itertools import count
from math import dist, inf

from msgspec import Struct

from tephra_desk.core.grid import Cell
from tephra_desk.table.board.marks import FEET
from tephra_desk.table.board.survey import Survey
from tephra_desk.table.terms import Terrain

_Stage = tuple[Cell, bool]  # With whether the next diagonal is the long one.
_CLIMB_FROM = 10  # A lesser step up or down is walked.


class Route(Struct, frozen=True):
    cells: tuple[Cell, ...]  # The start included.
    feet: int
    effort: float  # Feet on open ground that would take as long.


class Walker(Struct, frozen=True):
    survey: Survey
    start: Cell
    usual: Terrain
    slowness: Mapping[Terrain, float]  # Effort for each foot.
    barred: Collection[Cell] = ()
    flying: bool = False

    def route_to(self, goal: Cell, most: float) -> Route | None:
        survey = self.survey
        line = survey.grid.centre(goal)

        def left(cell: Cell) -> float:
            # The crumb of true distance keeps a route straight among equally cheap ones.
            return survey.feet(cell, goal) + dist(survey.grid.centre(cell), line) / 1000

        return self.route_until(goal.__eq__, most, left)

    def route_until(
        self,
        wanted: Callable[[Cell], bool],
        most: float,
        left: Callable[[Cell], float] = lambda _cell: 0,
    ) -> Route | None:
        """A* search, with `left` as the least effort that remains."""
        survey, order = self.survey, count()
        first: _Stage = (self.start, False)
        best: dict[_Stage, tuple[float, int, _Stage | None]] = {first: (0, 0, None)}
        frontier, done = [(0.0, 0, first)], set()
        while frontier:
            *_, stage = heappop(frontier)
            if stage in done:
                continue
            done.add(stage)
            (cell, long_next), (effort, feet, _) = stage, best[stage]
            if wanted(cell):
                return _traced(best, stage)
            for other in survey.exits(cell):
                diagonal = survey.long_diagonals and survey.grid.is_diagonal(cell, other)
                step = FEET * (1 + (diagonal and long_next)) + self._climb(cell, other)
                cost = effort + step * self.slowness[survey.terrain(other, self.usual)]
                following = (other, long_next != diagonal)
                if other in self.barred or cost >= best.get(following, (inf,))[0]:
                    continue
                if (hope := cost + left(other)) <= most + 0.5:
                    best[following] = (cost, feet + step, stage)
                    heappush(frontier, (hope, next(order), following))
        return None

    def _climb(self, cell: Cell, other: Cell) -> int:
        rise = abs(self.survey.ground(other) - self.survey.ground(cell))
        return rise if rise >= _CLIMB_FROM and not self.flying else 0


def _traced(best: Mapping[_Stage, tuple[float, int, _Stage | None]], end: _Stage) -> Route:
    cells: list[Cell] = []
    stage: _Stage | None = end
    while stage:
        cells.append(stage[0])
        stage = best[stage][2]
    return Route(tuple(reversed(cells)), best[end][1], best[end][0])
