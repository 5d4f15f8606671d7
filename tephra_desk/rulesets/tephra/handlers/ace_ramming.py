"""Ram and Puncture (p. 129)."""

from math import dist

from msgspec.structs import replace

from tephra_desk.core.errors import RefusedError
from tephra_desk.core.grid import Cell, crossing
from tephra_desk.rulesets.tephra import aiming, attack, effects, gear
from tephra_desk.rulesets.tephra.book import book
from tephra_desk.rulesets.tephra.commands import Attack, Move
from tephra_desk.rulesets.tephra.crafts import driving, helm, seats
from tephra_desk.rulesets.tephra.sheet import Weapon
from tephra_desk.rulesets.tephra.state import STRIDE, Carried, Cover, Effect
from tephra_desk.rulesets.tephra.using import Use
from tephra_desk.table.board.marks import FEET, Mark, Obstacle, Spot, Wall
from tephra_desk.table.board.survey import Survey
from tephra_desk.table.terms import DEGREES, Degree

_RAM = Weapon("medium melee", "the ram", natural=True, damage_class=10)


def ram(use: Use, target: int) -> bool:
    """Whether it hits."""
    scene = use.scene
    pilot, vehicle = helm.at_the_helm(scene, use.owner)
    seat = scene[target].seat
    if target == vehicle or (seat and seat.source == vehicle):
        raise RefusedError(f"{scene[vehicle].name} cannot ram itself, or its own crew.")
    if not _drive_up(use, vehicle, target):
        return False
    arm = gear.Arm(_RAM.name, gear.NOT_CARRIED, Carried(), (), _RAM, book().weapons[_RAM.kind])
    command = Attack(who=use.me.name, target=scene[target].name, distance=FEET)
    shelter = use.me.cover
    scene.change(pilot, cover=Cover())  # Ramming takes no leaning out.
    exchange = aiming.declare(scene, command, arm, cost=0)
    if aiming.launch(scene, exchange):
        if aiming.swing(scene, exchange):
            exchange.force = exchange.accuracy if seats.is_auto(scene[vehicle]) else None
            attack.land(scene, exchange)
        else:
            scene.say(pilot, f"misses {command.target} with the ram: {aiming.totals(exchange)}.")
        aiming.finish(scene, exchange)
    scene.change(pilot, cover=shelter)
    return exchange.hit


def puncture(use: Use, target: int) -> None:
    scene = use.scene
    if ram(use, target) and not scene[target].dead:
        holes = replace(effects.new_effect("punctured", Effect("")), amount=use.tier())
        effects.gain(scene, target, holes)
        use.say(target, f"gives {_words(seats.crew_cover(scene[target]))} now")


def break_cover(use: Use, target: int) -> None:
    """What the target shelters behind does not evade."""
    scene = use.scene
    _, vehicle = helm.at_the_helm(scene, use.owner)
    place = _shelter(scene.survey, scene[vehicle].spot, scene[target].spot)
    if place is None and (scene[target].cover.degree == "none" or scene[target].seat):
        raise RefusedError(f"{scene[target].name} is behind nothing that can be broken.")
    if not _make_a_move(use, vehicle, None):
        return
    degrees, board = use.tier(), scene.fight.board
    degree = _lowered(scene[target].cover.degree, degrees)
    if not scene[target].seat:
        scene.change(target, cover=Cover(degree, soft=scene[target].cover.soft))
    if board and place is not None:
        mark = board.marks[place]
        assert isinstance(mark, Wall | Obstacle)
        left = _lowered(mark.cover, degrees)
        broken: tuple[Mark, ...] = (replace(mark, cover=left),) * (left != "none")
        marks = (*board.marks[:place], *broken, *board.marks[place + 1 :])
        scene.change_fight(board=replace(board, marks=marks))
        degree = max(degree, left, key=DEGREES.index)
    use.say(target, f"is left with {_words(degree)}")


def _drive_up(use: Use, vehicle: int, target: int) -> bool:
    scene, to = use.scene, None
    survey, start, goal = scene.survey, scene[vehicle].spot, scene[target].spot
    if survey and start and goal and survey.distance(start, goal) > FEET:
        centre, one = survey.grid.centre, scene[vehicle]
        beside = [
            cell
            for cell in survey.exits(goal.cell)
            if cell != start.cell and survey.distance(Spot(cell, start.up), goal) <= FEET
        ]
        beside.sort(key=lambda cell: dist(centre(cell), centre(start.cell)))
        trips = ((cell, driving.plan(survey, scene.fight, one, cell)) for cell in beside)
        most = int(seats.is_clanker(one))
        to = next((cell for cell, trip in trips if trip.moves <= most and not trip.obstacle), None)
        if to is None:
            scene.forbid(f"{one.name} has no way to {scene[target].name} in one move.")
    arrived = _make_a_move(use, vehicle, to)
    driving.end_the_move(scene, vehicle)
    return arrived and not scene[target].dead


def _make_a_move(use: Use, vehicle: int, to: Cell | None) -> bool:
    """A move that is still under way is not paid for again."""
    scene, one = use.scene, use.scene[vehicle]
    steered = one.tallies.get(driving.STEERED) and not one.spot and not one.tallies.get("rammed")
    scene.count(vehicle, "rammed")
    seats.set_tally(scene, vehicle, driving.BOUND, 0)
    if to is None and (steered or one.tallies.get(STRIDE)):
        return True
    return driving.move(scene, vehicle, Move(who=one.name, to=to)) > 0


def _shelter(survey: Survey | None, start: Spot | None, goal: Spot | None) -> int | None:
    """The place among the marks of the wall or the cover that is nearest the target."""
    if not (survey and start and goal) or start.cell == goal.cell:
        return None
    here, there = survey.grid.centre(goal.cell), survey.grid.centre(start.cell)
    cells, found = survey.grid.cells_along(here, there), []
    for place, mark in enumerate(survey.board.marks):
        if isinstance(mark, Wall) and (share := crossing(here, there, mark.start, mark.end)):
            found.append((share, place))
        elif isinstance(mark, Obstacle) and mark.cover != "none":
            found += [(step / len(cells), place) for step, c in enumerate(cells) if mark.holds(c)]
    return min(found)[1] if found else None


def _lowered(degree: Degree, by: int) -> Degree:
    return DEGREES[max(DEGREES.index(degree) - by, 0)]


def _words(degree: Degree) -> str:
    return f"{'no' if degree == 'none' else degree} cover"
