"""Moving, on the map and without one, and being moved."""

from math import dist

from msgspec.structs import replace

from tephra_desk.core.errors import RefusedError
from tephra_desk.core.grid import Cell
from tephra_desk.core.wording import counted
from tephra_desk.rulesets.alchemy.commands import Move
from tephra_desk.rulesets.alchemy.fighting import actions, effects, numbers
from tephra_desk.rulesets.alchemy.fighting.influences import flagged
from tephra_desk.rulesets.alchemy.fighting.scene import (
    CELL_YARDS,
    Moment,
    Scene,
    in_feet,
    in_yards,
)
from tephra_desk.rulesets.alchemy.ships.building import size_of
from tephra_desk.rulesets.alchemy.state import Combatant, Fight
from tephra_desk.table.board.routes import Walker
from tephra_desk.table.board.survey import Survey, taken_cells
from tephra_desk.table.terms import TERRAINS, Terrain

_ON_FOOT: dict[Terrain, float] = {
    "open": 1,
    "minor": 1,
    "unsteady": 2,
    "difficult": 2,
    "impossible": 10_000,
}
_MOVES_SOUGHT = 4  # A way round is sought this far.


def move(scene: Scene, command: Move) -> None:
    who = scene.actor(command.who)
    one, flying = scene[who], command.flying
    pace = numbers.speed(one, Moment(scene, flying=flying)).value
    needed = None if command.to is None else _needed(scene, who, command.to, pace, flying=flying)
    if needed is None or needed > one.stride:
        scene.forbid(bar(one) or (None if pace else f"{one.name} has no such speed."))
        _pay_for(scene, who, needed, pace or _usual_pace(one), run=command.run)
    verb = "flies" if flying else "runs" if command.run and not one.is_ship else "moves"
    if command.to is not None and needed is not None and one.spot:
        left = max(scene[who].stride - needed, 0)
        scene.change(who, spot=replace(one.spot, cell=command.to), stride=left)
        scene.say(who, f"{verb} {counted(needed, 'yard')}.")
    else:
        scene.say(who, f"{verb} up to {counted(scene[who].stride - one.stride, 'yard')}.")
    if not (scene.fight.running and one.spot):
        scene.change(who, stride=0)


def yards_to(
    survey: Survey, fight: Fight, one: Combatant, to: Cell, most: int, *, flying: bool = False
) -> int | None:
    """What the way there takes, rough ground counted double. None where there is no way."""
    if one.spot is None or to in taken_cells(fight, one):
        return None
    route = _walker(survey, fight, one, one.spot.cell, flying).route_to(to, in_feet(most))
    return None if route is None else in_yards(route.effort)


def bar(one: Combatant) -> str | None:
    if why := flagged(one, "no-moving"):
        return f"{one.name} cannot move: {why}."
    if (ship := one.sheet.ship) and one.crew < (sailors := size_of(ship).sailors):
        return f"{one.name} needs a crew of {sailors} to move, and has {one.crew}."
    return None


def grant(scene: Scene, who: int, yards: int) -> None:
    """Until the turn passes, its token can be moved so far for nothing."""
    if scene.fight.running and scene[who].spot:
        scene.change(who, stride=scene[who].stride + yards)
    scene.say(who, f"moves up to {counted(yards, 'yard')}.", "result")


def close_in(scene: Scene, who: int, target: int, yards: int, reach: int) -> None:
    """To within reach of the target, if so many yards will do it."""
    survey, here, there = scene.survey, scene[who].spot, scene[target].spot
    if not (survey and here and there):
        return
    taken = taken_cells(scene.fight, scene[who])
    route = _walker(survey, scene.fight, scene[who], here.cell, False).route_until(
        lambda cell: cell not in taken and in_yards(survey.feet(cell, there.cell)) <= reach,
        in_feet(yards),
    )
    if route:
        scene.change(who, spot=replace(here, cell=route.cells[-1]))


def shove(scene: Scene, who: int, yards: int, by: int | None) -> None:
    """Straight away from the pusher, until something is in the way."""
    thrown, stop = f"is thrown back {counted(yards, 'yard')}", ""
    survey, spot, pusher = scene.survey, scene[who].spot, scene.fight.get(by)
    if not (survey and spot and pusher and pusher.spot) or pusher.spot.cell == spot.cell:
        by_hand = " Drag the token, with Shift." * bool(survey and spot)
        scene.say(who, f"{thrown}.{by_hand}", "result")
        return
    grid, cell, taken = survey.grid, spot.cell, taken_cells(scene.fight, scene[who])
    (x, y), (from_x, from_y) = grid.centre(cell), grid.centre(pusher.spot.cell)
    far = (x + (x - from_x) * yards * 2, y + (y - from_y) * yards * 2)
    for _ in range(yards // CELL_YARDS):
        ahead = min(grid.neighbours(cell), key=lambda each: dist(grid.centre(each), far))
        closer = dist(grid.centre(ahead), far) < dist(grid.centre(cell), far) - 0.6
        if not closer or ahead in taken or ahead not in survey.exits(cell):
            stop = taken[ahead].name if ahead in taken else "an obstacle"
            stop = stop if closer else "the map's edge"
            break
        cell = ahead
    scene.say(who, f"is thrown back against {stop}." if stop else f"{thrown}.", "result")
    scene.change(who, spot=replace(spot, cell=cell))


def _needed(scene: Scene, who: int, to: Cell, pace: int, *, flying: bool) -> int:
    one, survey = scene[who], scene.survey
    if not (survey and one.spot):
        raise RefusedError(f"{one.name} is not on a map.")
    if to not in survey.grid:
        raise RefusedError("That is off the map.")
    if to == one.spot.cell:
        raise RefusedError(f"{one.name} is there already.")
    most = one.stride + max(pace, CELL_YARDS) * _MOVES_SOUGHT
    needed = yards_to(survey, scene.fight, one, to, most, flying=flying)
    if needed is None:
        standing = taken_cells(scene.fight, one).get(to)
        scene.forbid(f"{standing.name} is there." if standing else f"{one.name} has no way there.")
    return in_yards(survey.feet(one.spot.cell, to)) if needed is None else needed


def _usual_pace(one: Combatant) -> int:
    """For one who has no such speed, and whom the narrator moves all the same."""
    return numbers.speed(replace(one, effects=())).value


def _pay_for(scene: Scene, who: int, needed: int | None, pace: int, *, run: bool) -> None:
    """One who is prone gives half of the first move to getting up."""
    for first in (True, *[False] * _MOVES_SOUGHT):
        one = scene[who]
        if not first and (needed is None or one.stride >= needed):
            return
        running, prone = run and first, one.has("Prone")
        if running and prone:
            scene.forbid(f"{one.name} must stand up before running.")
        actions.pay(scene, who, "major" if running else "minor")
        effects.cure(scene, who, "Prone")
        scene.change(who, stride=one.stride + pace * (1 + running) // (1 + prone))


def _walker(survey: Survey, fight: Fight, one: Combatant, start: Cell, flying: bool) -> Walker:
    foes = {cell for cell, other in taken_cells(fight, one).items() if other.is_against(one)}
    aloft = flying or one.is_ship
    slowness = dict.fromkeys(TERRAINS, 1.0) if aloft else _ON_FOOT
    return Walker(survey, start, "open", slowness, foes, aloft)
