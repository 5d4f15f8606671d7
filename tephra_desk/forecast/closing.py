"""Closing with a foe on the map, a move at a time."""

from tephra_desk.core.grid import Cell
from tephra_desk.rulesets.tephra.numbers import speed
from tephra_desk.rulesets.tephra.state import Combatant, Field, Fight
from tephra_desk.table.board.marks import Spot
from tephra_desk.table.board.routes import Walker
from tephra_desk.table.board.sight import cover_between
from tephra_desk.table.board.survey import Survey, taken_cells
from tephra_desk.table.terms import TERRAINS

_FURTHEST = 600  # Feet of a way round.
_EVEN = dict.fromkeys(TERRAINS, 1.0)


def towards(survey: Survey, fight: Fight, one: Combatant, goal: Spot, within: int) -> Cell | None:
    assert one.spot
    taken, up = taken_cells(fight, one), one.spot.up
    foes = {cell for cell, other in taken.items() if other.is_against(one)}

    def will_do(cell: Cell) -> bool:
        near = cell not in taken and survey.distance(Spot(cell, up), goal) <= within
        return near and cover_between(survey, Spot(cell, up), goal, []) != "total"

    route = Walker(survey, one.spot.cell, "open", _EVEN, foes).route_until(
        will_do,
        min(3 * survey.distance(one.spot, goal) + 150, _FURTHEST),
        lambda cell: max(survey.feet(cell, goal.cell) - within, 0),
    )
    if route is None:
        return None
    pace = speed(one, Field(terrain=survey.terrain(one.spot.cell, fight.field.terrain))).value
    ahead = [cell for cell in route.cells[1 : max(pace // 5, 1) + 1] if cell not in taken]
    near = [cell for cell in ahead if survey.feet(route.cells[0], cell) <= pace]
    return near[-1] if near else next((c for c in route.cells[1:] if c not in taken), None)
