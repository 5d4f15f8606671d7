"""Moving a vehicle or a mount, and an auto's running on by itself (pp. 82, 236, 238)."""

from itertools import pairwise
from math import ceil, dist

from msgspec.structs import replace

from tephra_desk.core.errors import RefusedError
from tephra_desk.core.grid import Cell, Point
from tephra_desk.rulesets.tephra import effects, grips, walking
from tephra_desk.rulesets.tephra.commands import Move
from tephra_desk.rulesets.tephra.crafts import helm, seats
from tephra_desk.rulesets.tephra.influences import abilities_of, flagged
from tephra_desk.rulesets.tephra.numbers import speed
from tephra_desk.rulesets.tephra.scene import Scene
from tephra_desk.rulesets.tephra.state import STRIDE, Combatant, Field, Fight, find_status
from tephra_desk.rulesets.tephra.terms import MOST_POINTS
from tephra_desk.rulesets.tephra.walking import Trip
from tephra_desk.table.board.marks import FEET
from tephra_desk.table.board.routes import Route
from tephra_desk.table.board.survey import Survey, taken_cells

# A vehicle's tallies: feet that an auto has still to go, and feet of a free, straight bound.
RUN, STEERED, BOUND = "run", "steered", "bound"
SHEER = 10  # Feet of rise that only a climber can take.
FLIERS = ("Aerial Propulsion", "Flying", "Underwater Propulsion")
DIVERS = ("Aerial Propulsion", "Drill", "Underwater Propulsion")


def moved_by(scene: Scene, who: int) -> int:
    one, ride = scene[who], seats.ride_of(scene.fight, scene[who])
    if ride is None:
        return who
    if seats.piloted_by(scene.fight, one) is None:
        raise RefusedError(f"{one.name} is a passenger on {ride.name}: get off it first.")
    extends = seats.is_clanker(ride) and "Extension of Self" in abilities_of(one)
    if find_status(one, helm.PAID_MOVE) and not extends:
        scene.forbid(f"{one.name} cannot move {ride.name} with a specialty of their own.")
    return ride.id


def take_the_reins(scene: Scene, rider: int, animal: int) -> bool:
    """One point guides an animal for the turn (p. 82)."""
    if scene[animal].guided or not scene.fight.running:
        return True
    price = helm.pay_for_moves(scene, rider, animal, 1)
    if price is not None:
        scene.say(rider, f"guides {scene[animal].name}{price}.")
        scene.change(animal, guided=True)
    return price is not None


def tell_the_pilot(scene: Scene, pilot: int) -> None:
    """A specialty that includes a move asks whether one was made."""
    if find_status(scene[pilot], helm.PAID_MOVE):
        scene.count(pilot, "moves")


def top_speed(scene: Scene, vehicle: int, field: Field | None = None) -> int:
    """Rough ground is nothing to what is above or below it."""
    ground = Field() if seats.height_of(scene[vehicle]) else field or scene.field_for(vehicle)
    return speed(scene[vehicle], ground, moment=scene.moment(vehicle)).value


def why_stuck(vehicle: Combatant) -> str | None:
    height, machine = seats.height_of(vehicle), vehicle.sheet.machine
    if find_status(vehicle, "wreck") or not (machine and machine.works and vehicle.in_play):
        return f"{vehicle.name} is {'wrecked' if vehicle.in_play else 'out of the fight'}."
    if flagged(vehicle, "held-fast") or flagged(vehicle, "cannot-act"):
        return f"{vehicle.name} does not answer its controls."
    means = FLIERS if height > 0 else DIVERS
    if height and not any(seats.marque_of(vehicle, augment) for augment in means):
        return f"{vehicle.name} has nothing to drive it {'in the air' if height > 0 else 'below'}."
    return None


def feet_in_hand(vehicle: Combatant) -> int:
    return vehicle.tallies.get(STRIDE, 0) + vehicle.tallies.get(RUN, 0)


def plan(survey: Survey, fight: Fight, vehicle: Combatant, to: Cell) -> Trip:
    """Above or below the ground it goes straight. For an auto, a move is beyond its run."""
    assert vehicle.spot
    start, pilot = vehicle.spot.cell, seats.pilot_of(fight, vehicle)
    stride = feet_in_hand(vehicle)
    if vehicle.spot.up:
        feet, pace = survey.feet(start, to), max(speed(vehicle, Field()).value, 1)
        moves, there = ceil(max(feet - stride, 0) / pace), taken_cells(fight, vehicle).get(to)
        left, route = stride + moves * pace - feet, Route((start, to), feet, feet)
        return Trip(route, moves, left, f"{there.name} is there." if there else None)
    points = helm.points_to_pilot(pilot) if pilot and seats.is_clanker(vehicle) else 0
    mover = replace(vehicle, ap=points, tallies={STRIDE: stride})
    trip = walking.plan(survey, fight, mover, to, flying=False)
    rises = (abs(survey.ground(a) - survey.ground(b)) for a, b in pairwise(trip.route.cells))
    if max(rises) >= SHEER and not (trip.obstacle or seats.marque_of(vehicle, "Climber")):
        return replace(trip, obstacle=f"{vehicle.name} cannot climb.")
    return trip


def move(scene: Scene, vehicle: int, command: Move) -> int:
    """The feet that it goes, or can go; 0 if it is stopped."""
    pilot, _ = helm.at_the_helm(scene, vehicle)
    if command.to is not None and _bounds(scene, vehicle, command.to):
        return 0
    scene.forbid(why_stuck(scene[vehicle]))
    trip = None if command.to is None else _trip(scene, vehicle, command.to)
    pays = _steer if seats.is_auto(scene[vehicle]) else _stride
    paid = pays(scene, pilot, vehicle, command, trip)
    if paid is None:
        return 0
    feet, moves, price = paid
    name = scene[vehicle].name
    if moves and (scene.fire("move", vehicle, amount=moves).cancelled or scene[vehicle].dead):
        scene.say(vehicle, f"is stopped short{price}.")
        return 0
    if trip:
        scene.say(pilot, f"drives {name} {trip.route.feet} feet{price}.")
        seats.set_tally(scene, vehicle, STRIDE, 0 if trip.moves > moves else trip.left)
        feet -= _arrive(scene, vehicle, trip.route.cells, turning=True)
    else:
        scene.say(pilot, f"drives {name} up to {feet} feet{price}.")
        walking.grant_stride(scene, vehicle, feet)
    if not scene[vehicle].spot:
        grips.tear_away(scene, [vehicle])
    tell_the_pilot(scene, pilot)
    if moves:
        scene.count(vehicle, "moves", moves)
        scene.announce("moved", vehicle, amount=feet)
    return feet


def begin_run(scene: Scene, auto: int) -> None:
    """The setting as the turn begins is how far it goes in this turn."""
    motion = scene[auto].motion
    feet = min(motion.setting, top_speed(scene, auto, None if not scene[auto].spot else Field()))
    feet *= motion.on and why_stuck(scene[auto]) is None
    seats.set_motion(scene, auto, pace=feet)
    seats.set_tally(scene, auto, RUN, feet)


def end_run(scene: Scene, auto: int) -> None:
    """Unsteered, it goes straight on."""
    one = scene[auto]
    feet, unused = one.tallies.get(RUN, 0), one.tallies.get(STRIDE, 0)
    seats.set_tally(scene, auto, RUN, 0)
    if unused >= FEET and one.tallies.get(STEERED):
        seats.set_motion(scene, auto, pace=max(one.motion.pace - unused, 0))
        short = f"is steered {unused} feet short of its run, as a pilot may (p. 236)"
        scene.say(auto, f"{short}. It is still set to {one.motion.setting} feet.", "result")
    if feet and one.wounds + bool(find_status(one, "holding-together")):
        run_on(scene, auto, feet)
        scene.announce("moved", auto, amount=feet)


def run_on(scene: Scene, vehicle: int, feet: int) -> None:
    heading = scene[vehicle].motion.heading
    if heading and scene[vehicle].spot:
        slide(scene, vehicle, heading, feet, "goes straight on")
    else:
        unknown = ": it has no heading yet, so place it by hand" * bool(scene[vehicle].spot)
        scene.say(vehicle, f"goes straight on for {feet} feet{unknown}.", "result")
        grips.tear_away(scene, [vehicle])


def slide(scene: Scene, vehicle: int, way: Point, feet: int, deed: str) -> None:
    """In a straight line, until something is in the way. The book has no rule for a collision."""
    survey, spot = scene.survey, scene[vehicle].spot
    assert survey
    assert spot
    (x, y), far = survey.grid.centre(spot.cell), feet / FEET + 1
    taken, cell, trouble = taken_cells(scene.fight, scene[vehicle]), spot.cell, ""
    far, cells = min(far, sum(survey.grid.extent)), [cell]
    for ahead in survey.grid.cells_along((x, y), (x + way[0] * far, y + way[1] * far))[1:]:
        if survey.feet(spot.cell, ahead) > feet and ahead in survey.grid:
            break
        sheer = abs(survey.ground(ahead) - survey.ground(cell)) >= SHEER
        if ahead not in survey.grid:
            trouble = "the edge of the map" * (survey.feet(spot.cell, cell) < feet)
        elif ahead in taken:
            trouble = taken[ahead].name
        elif not spot.up and (sheer or ahead not in survey.exits(cell)):
            trouble = "something in its way"
        if trouble or ahead not in survey.grid:
            break
        cells.append(cell := ahead)
    gone = survey.feet(spot.cell, cell)
    if trouble:
        scene.say(vehicle, f"{deed}, and comes to {trouble} after {gone} of {feet} feet.", "alarm")
    else:
        scene.say(vehicle, f"{deed} for {gone} feet.", "result")
    _arrive(scene, vehicle, tuple(cells), turning=False)


def grant_bound(scene: Scene, vehicle: int, feet: int) -> None:
    """On the map, its next drag is free if it is straight and no longer than this."""
    if scene[vehicle].spot:
        seats.set_tally(scene, vehicle, BOUND, feet)


def end_the_move(scene: Scene, vehicle: int) -> None:
    for tally in (STRIDE, RUN, BOUND):
        seats.set_tally(scene, vehicle, tally, 0)


def bound_to(scene: Scene, vehicle: int, to: Cell, most: int) -> None:
    survey, spot = _on_the_map(scene, vehicle, to), scene[vehicle].spot
    assert spot
    feet, there = survey.feet(spot.cell, to), taken_cells(scene.fight, scene[vehicle]).get(to)
    ends = survey.grid.centre(spot.cell), survey.grid.centre(to)
    if feet > most:
        scene.forbid(f"That is {feet} feet, and {scene[vehicle].name} can bound {most}.")
    if there or (not spot.up and (survey.is_blocked(*ends) or survey.cover(to) == "total")):
        scene.forbid(f"{there.name if there else 'Something solid'} is in the way.")
    seats.set_tally(scene, vehicle, BOUND, 0)
    scene.say(vehicle, f"bounds {feet} feet.", "result")
    _arrive(scene, vehicle, (spot.cell, to), turning=False)


def _bounds(scene: Scene, vehicle: int, to: Cell) -> bool:
    survey, spot = _on_the_map(scene, vehicle, to), scene[vehicle].spot
    most = scene[vehicle].tallies.get(BOUND, 0)
    if spot and survey.feet(spot.cell, to) <= most:
        bound_to(scene, vehicle, to, most)
        return True
    seats.set_tally(scene, vehicle, BOUND, 0)
    return False


def _on_the_map(scene: Scene, vehicle: int, to: Cell) -> Survey:
    survey, one = scene.survey, scene[vehicle]
    if not (survey and one.spot and to in survey.grid):
        raise RefusedError(f"{one.name} is not on the map, or that is off it.")
    if to == one.spot.cell:
        raise RefusedError(f"{one.name} is already there.")
    return survey


def _trip(scene: Scene, vehicle: int, to: Cell) -> Trip:
    trip = plan(_on_the_map(scene, vehicle, to), scene.fight, scene[vehicle], to)
    scene.forbid(trip.obstacle)
    return trip


def _steer(
    scene: Scene, pilot: int, auto: int, command: Move, trip: Trip | None
) -> tuple[int, int, str] | None:
    """One point steers the whole of a turn's run. Gives the feet, the moves and the price."""
    one = scene[auto]
    feet, steered = feet_in_hand(one), one.tallies.get(STEERED)
    ground = scene.fight.field.over(command.terrain)
    elsewhere = ground != scene.fight.field and not one.spot
    top = top_speed(scene, auto, ground if elsewhere else None)
    if not scene.fight.running:
        return min(one.motion.setting, top) or top, 1, ""
    if not (feet or one.motion.on):
        scene.forbid(f"{one.name} is switched off: set its speed, and it moves next turn.")
    elif not feet or (steered and not trip):
        scene.forbid(f"{one.name} has no run left to steer until its pilot's next turn.")
    elif trip and trip.moves:
        scene.forbid(f"{one.name} has {feet} feet left in this turn.")
    feet = feet or one.motion.setting or top
    if elsewhere:  # The run was cut to the fight's own ground.
        was_cut = feet >= top_speed(scene, auto)
        feet = min(max(feet, one.motion.setting) if was_cut else feet, top)
        seats.set_motion(scene, auto, pace=feet)
    if steered and trip:
        return feet, 0, ""
    price = helm.pay_for_moves(scene, pilot, auto, 1)
    if price is None:
        return None
    end_the_move(scene, auto)
    scene.count(auto, STEERED)
    return feet, 1, price


def _stride(
    scene: Scene, pilot: int, clanker: int, command: Move, trip: Trip | None
) -> tuple[int, int, str] | None:
    moves = min(trip.moves if trip else command.times, MOST_POINTS)
    if not scene[clanker].motion.on and not switch_on(scene, pilot, clanker):
        return None
    price = helm.pay_for_moves(scene, pilot, clanker, moves)
    if price is None:
        return None
    ground = scene.fight.field.over(command.terrain)
    feet = trip.route.feet if trip else top_speed(scene, clanker, ground) * moves
    return feet, moves, price if moves else ""


def switch_on(scene: Scene, pilot: int, vehicle: int) -> bool:
    price = helm.pay(scene, pilot, 1)
    if price is not None:
        scene.say(pilot, f"starts {scene[vehicle].name}{price}.")
        seats.set_motion(scene, vehicle, on=True)
        falling = ("vehicle-gliding", "vehicle-parachute")
        effects.lose(scene, vehicle, [e for e in scene[vehicle].effects if e.status in falling])
    return price is not None


def _arrive(scene: Scene, vehicle: int, cells: tuple[Cell, ...], *, turning: bool) -> int:
    """The feet by which a mine leaves it short."""
    survey, spot, cell = scene.survey, scene[vehicle].spot, cells[-1]
    if not (survey and spot):
        return 0
    start, end = survey.grid.centre(spot.cell), survey.grid.centre(cell)
    if turning and (length := dist(start, end)):
        heading = round((end[0] - start[0]) / length, 4), round((end[1] - start[1]) / length, 4)
        seats.set_motion(scene, vehicle, heading=heading)
    scene.change(vehicle, spot=replace(spot, cell=cell))
    seats.carry_crew(scene, vehicle)
    return walking.meet_hazards(scene, vehicle, cells)
