"""What a move on the map costs, and being moved by force or by a blast (pp. 14, 18, 23)."""

from math import ceil, dist

from msgspec import Struct
from msgspec.structs import replace

from tephra_desk.core.grid import Cell, Point, between
from tephra_desk.rulesets.tephra.moments import AT_REST, Moment
from tephra_desk.rulesets.tephra.numbers import speed
from tephra_desk.rulesets.tephra.scene import Scene
from tephra_desk.rulesets.tephra.state import STRIDE, Combatant, Field, Fight
from tephra_desk.table.board.marks import FEET, Area, Spot
from tephra_desk.table.board.routes import Route, Walker
from tephra_desk.table.board.survey import Survey, taken_cells
from tephra_desk.table.terms import TERRAINS

_SPARE_MOVES = 3  # A way round is sought this far beyond the points in hand.

BOUND_FOR = "bound for"  # In the scene's memory, with a mover: the cell, as the move is paid for.


class Trip(Struct, frozen=True):
    route: Route
    moves: int
    left: int  # Feet of the last move that remain.
    obstacle: str | None = None


def plan(
    survey: Survey,
    fight: Fight,
    mover: Combatant,
    to: Cell,
    *,
    flying: bool,
    moment: Moment = AT_REST,
) -> Trip:
    """Where there is no way, the trip is a straight line, and says what is wrong with it."""
    walker, pace = _walker(survey, fight, mover, flying=flying, moment=moment)
    stride, feet = mover.tallies.get(STRIDE, 0), survey.feet(walker.start, to)
    most = stride + pace * (mover.ap + _SPARE_MOVES)
    standing = taken_cells(fight, mover).get(to)
    shut = standing or survey.cover(to) == "total"
    route = None if shut else walker.route_to(to, most)
    obstacle = None
    if route is None:
        route = Route((walker.start, to), feet, feet)
        obstacle = f"{standing.name} is there." if standing else f"{mover.name} has no way there."
    moves = ceil(round(max(route.effort - stride, 0) / pace, 6))
    return Trip(route, moves, int(stride + moves * pace - route.effort + 1e-6), obstacle)


def grant_stride(scene: Scene, who: int, feet: int) -> None:
    """Feet that a token may be dragged without paying."""
    if scene[who].spot:
        scene.count(who, STRIDE, feet)


def meet_hazards(scene: Scene, who: int = 0, walked: tuple[Cell, ...] = ()) -> int:
    """After tokens have moved. Only walking stirs a gas, or trips a fuse and loses these feet."""
    if scene.fight.hazards:
        from tephra_desk.rulesets.tephra.crafts import hazard_clocks  # Which builds on this.

        return hazard_clocks.walked(scene, who, walked)
    return 0


def shove(scene: Scene, who: int, feet: int, by: int | None) -> None:
    """Straight away from the pusher, until something is in the way."""
    if (pusher := scene.fight.get(by)) and pusher.spot:
        shove_from(scene, who, feet, pusher.spot.cell)


def shove_from(scene: Scene, who: int, feet: int, origin: Cell) -> None:
    survey, spot = scene.survey, scene[who].spot
    if survey and spot and origin != spot.cell:
        behind, start = survey.grid.centre(origin), survey.grid.centre(spot.cell)
        far = between(behind, start, 1 + (feet // FEET + 1) * 2 / dist(behind, start))
        _slide(scene, who, feet, far)


def drag_toward(scene: Scene, who: int, feet: int, goal: Cell) -> None:
    if survey := scene.survey:
        _slide(scene, who, feet, survey.grid.centre(goal))


def _slide(scene: Scene, who: int, feet: int, far: Point) -> None:
    survey, spot = scene.survey, scene[who].spot
    if not (survey and spot):
        return
    grid, taken, cell = survey.grid, taken_cells(scene.fight, scene[who]), spot.cell
    while grid.centre(cell) != far and (around := grid.neighbours(cell)):
        ahead = min(around, key=lambda each: dist(grid.centre(each), far))
        closer = dist(grid.centre(ahead), far) < dist(grid.centre(cell), far) - 0.6
        uphill = survey.ground(ahead) - survey.ground(cell) > spot.up + FEET
        if survey.feet(spot.cell, ahead) > feet:
            break
        if not closer or uphill or ahead in taken or ahead not in survey.exits(cell):
            scene.say(
                who, f"is brought up short after {survey.feet(spot.cell, cell)} feet.", "result"
            )
            break
        cell = ahead
    scene.change(who, spot=replace(spot, cell=cell))
    if not spot.up and (drop := survey.ground(spot.cell) - survey.ground(cell)) > FEET:
        scene.say(who, f"goes over a drop of {drop} feet.", "alarm")
    meet_hazards(scene)


def way_out(scene: Scene, who: int, area: Area) -> Route | None:
    """To the nearest free cell beyond a blast, within one move."""
    survey, victim = scene.survey, scene[who]
    if not (survey and victim.spot):
        return None
    up, taken = victim.spot.up, taken_cells(scene.fight, victim)
    walker, pace = _walker(survey, scene.fight, victim, flying=is_aloft(victim))
    return walker.route_until(
        lambda cell: cell not in taken and not survey.reaches(area, Spot(cell, up)), pace
    )


def follow(scene: Scene, who: int, cells: tuple[Cell, ...]) -> None:
    """To the last of these that is free."""
    spot, taken = scene[who].spot, taken_cells(scene.fight, scene[who])
    if spot and (free := [cell for cell in cells if cell not in taken]):
        scene.change(who, spot=replace(spot, cell=free[-1]))
        meet_hazards(scene)


def is_aloft(mover: Combatant) -> bool:
    return bool(mover.sheet.flight and mover.spot and mover.spot.up > 0)


def _walker(
    survey: Survey, fight: Fight, mover: Combatant, *, flying: bool, moment: Moment = AT_REST
) -> tuple[Walker, int]:
    """With the feet of one move on open ground."""
    assert mover.spot
    speeds = {
        terrain: max(speed(mover, Field(terrain=terrain), flying=flying, moment=moment).value, 1)
        for terrain in TERRAINS
    }
    slowness = {terrain: speeds["open"] / feet for terrain, feet in speeds.items()}
    foes = {cell for cell, one in taken_cells(fight, mover).items() if one.is_against(mover)}
    walker = Walker(survey, mover.spot.cell, fight.field.terrain, slowness, foes, flying)
    return walker, speeds["open"]
