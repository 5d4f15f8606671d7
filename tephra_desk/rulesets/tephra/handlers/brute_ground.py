"""Moves on a map that must be made at once, because a blow follows from where they end."""

from collections.abc import Iterable
from math import atan2, dist, tau

from msgspec.structs import replace

from tephra_desk.core.grid import Cell
from tephra_desk.rulesets.tephra import walking
from tephra_desk.rulesets.tephra.numbers import speed
from tephra_desk.rulesets.tephra.scene import Scene
from tephra_desk.rulesets.tephra.state import Field
from tephra_desk.rulesets.tephra.using import Use
from tephra_desk.table.board.marks import FEET, Spot
from tephra_desk.table.board.routes import Route
from tephra_desk.table.board.survey import Survey, taken_cells

_COMPASS = (
    *("east", "south-east", "south", "south-west"),
    *("west", "north-west", "north", "north-east"),
)
_ORIGIN = "moved from"


def on_map(scene: Scene, *everyone: int) -> bool:
    return scene.survey is not None and all(scene[who].spot for who in everyone)


def survey_of(scene: Scene) -> Survey:
    assert scene.survey
    return scene.survey


def spot_of(scene: Scene, who: int) -> Spot:
    spot = scene[who].spot
    assert spot
    return spot


def pace_of(scene: Scene, who: int) -> int:
    """One move on open ground: a route's effort has the terrain in it."""
    return speed(scene[who], Field(), flying=walking.is_aloft(scene[who])).value


def cells_beside(scene: Scene, who: int, other: int) -> list[Cell]:
    """Those from which `who` would be adjacent to `other`."""
    survey, there, up = survey_of(scene), spot_of(scene, other), spot_of(scene, who).up
    cells = survey.exits(there.cell)
    return [cell for cell in cells if survey.distance(Spot(cell, up), there) <= FEET]


def cells_between(scene: Scene, one: int, other: int) -> list[Cell]:
    grid = survey_of(scene).grid
    start, end = (grid.centre(spot_of(scene, who).cell) for who in (one, other))
    return [cell for cell in grid.cells_along(start, end)[1:-1] if cell in grid]


def shortest_way(scene: Scene, who: int, goals: Iterable[Cell], feet: float) -> Route | None:
    survey, mover, start = survey_of(scene), scene[who], spot_of(scene, who).cell
    trips = (
        walking.plan(survey, scene.fight, mover, goal, flying=walking.is_aloft(mover))
        for goal in goals
        if survey.feet(start, goal) <= feet
    )
    ways = (trip.route for trip in trips if not trip.obstacle and trip.route.effort <= feet)
    centre = survey.grid.centre
    return min(
        ways, key=lambda way: (way.effort, dist(centre(start), centre(way.cells[-1]))), default=None
    )


def pick_space(use: Use, chooser: int, who: int, away_from: int) -> Cell | None:
    """A free, level space next to `who`. The default is the furthest from `away_from`."""
    scene = use.scene
    survey, start = survey_of(scene), spot_of(scene, who).cell
    centre, taken = survey.grid.centre, taken_cells(scene.fight, scene[who])
    free = [
        cell
        for cell in survey.exits(start)
        if cell not in taken and abs(survey.ground(cell) - survey.ground(start)) <= FEET
    ]
    behind, (x, y) = centre(spot_of(scene, away_from).cell), centre(start)
    ways = {}
    for cell in sorted(free, key=lambda cell: -dist(centre(cell), behind)):
        turns = atan2(centre(cell)[1] - y, centre(cell)[0] - x) / tau
        ways[_COMPASS[round(turns * len(_COMPASS))]] = cell
    if not ways:
        scene.say(who, "has no space to move into.", "result")
        return None
    title = f"{use.rule.name}: {scene[who].name} goes"
    return ways[scene.picks(chooser, "direction", title, list(ways))]


def put(scene: Scene, who: int, cell: Cell) -> None:
    scene.change(who, spot=replace(spot_of(scene, who), cell=cell))


def walk(use: Use, who: int, to: Cell, feet: int) -> None:
    if feet:
        note_origin(use, who)
        put(use.scene, who, to)
        use.say(who, f"moves {feet} feet")
        walking.meet_hazards(use.scene)
        use.scene.announce("moved", who, amount=feet, about=("step",))


def note_origin(use: Use, who: int) -> None:
    use.scene.memory[_ORIGIN, who] = use.scene[who].spot


def distance_before(scene: Scene, mover: int, other: int) -> int:
    """Before the move that has just been made."""
    origin = scene.memory.get((_ORIGIN, mover)) or spot_of(scene, mover)
    return survey_of(scene).distance(origin, spot_of(scene, other))
