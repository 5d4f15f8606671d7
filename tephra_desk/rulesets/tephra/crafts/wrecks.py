"""A vehicle that stops: gliding, falling and sinking (pp. 236, 238-241)."""

from msgspec.structs import replace

from tephra_desk.core.wording import counted
from tephra_desk.rulesets.tephra import damage, effects, grips, harm, points, walking
from tephra_desk.rulesets.tephra.commands import Fall
from tephra_desk.rulesets.tephra.crafts import driving, helm, seats
from tephra_desk.rulesets.tephra.damage import Blow
from tephra_desk.rulesets.tephra.numbers import max_wounds
from tephra_desk.rulesets.tephra.scene import Scene
from tephra_desk.rulesets.tephra.state import SEATS, Combatant, Effect, Field, find_status
from tephra_desk.table.board import laying_out

GLIDING, PARACHUTE = "vehicle-gliding", "vehicle-parachute"
FLOATS_SPENT, PARACHUTE_SPENT = "floats-spent", "parachute-spent"
FELL_OFF = "fell off"  # In a scene's memory, with a rider whose fall has been taken.
_RELEASES = {
    "Buoyancy Release": ("floats", FLOATS_SPENT),
    "Emergency Parachute": ("parachute", PARACHUTE_SPENT),
}


def take_stock(scene: Scene, vehicle: int, before: Combatant) -> None:
    """Whatever has changed its wounds or ended its glide, this follows."""
    one = scene[vehicle]
    wrecked = find_status(one, "wreck")
    if one.wounds and not one.dead:
        whole = one.wounds >= max_wounds(one).value
        end(scene, vehicle, *("wreck", "sinking") * (before.wounds == 0), *("speed-lost",) * whole)
    elif not (wrecked or find_status(one, "holding-together")):
        scene.say(vehicle, "is wrecked.", "alarm")
        effects.gain(scene, vehicle, effects.new_effect("wreck", Effect("")))
        driving.end_the_move(scene, vehicle)
        stall(scene, vehicle)
        if seats.height_of(scene[vehicle]) <= 0:
            founder(scene, vehicle)
        return
    one = scene[vehicle]
    for status in (GLIDING, PARACHUTE):
        if find_status(before, status) and not find_status(one, status) and not one.motion.on:
            _come_down(scene, vehicle)
    if find_status(before, "floats") and not find_status(one, "floats") and not one.wounds:
        _sink(scene, vehicle)


def stall(scene: Scene, vehicle: int) -> None:
    """Its engine has stopped. Only the lift of one that is not wrecked keeps it up."""
    one = scene[vehicle]
    glide = min(one.motion.setting, driving.top_speed(scene, vehicle, Field()))
    if seats.is_clanker(one):
        glide = driving.top_speed(scene, vehicle, Field())
    lifted = seats.marque_of(one, "Lift") and not find_status(one, "wreck")
    lift = one.motion.lift if lifted else 0
    seats.set_motion(scene, vehicle, on=False, pace=0, thrusters=False, lift=lift)
    if lifted or seats.height_of(one) <= 0 or find_status(one, GLIDING):
        return
    seats.engage(scene, vehicle, "Gliding")
    if gliding := find_status(scene[vehicle], GLIDING):
        effects.amend(scene, vehicle, gliding, amount=glide * one.motion.on)
    else:
        _fall(scene, vehicle)


def descend(scene: Scene, vehicle: int, feet: int) -> None:
    height = max(seats.height_of(scene[vehicle]) - feet, 0)
    seats.set_height(scene, vehicle, height)
    scene.say(vehicle, f"comes down to {height} feet." if height else "touches down.", "result")
    if not height:
        end(scene, vehicle, GLIDING, PARACHUTE)


def crash(scene: Scene, vehicle: int, feet: int) -> None:
    """It and everybody aboard fall together. What eases it is counted in the moment's wounds."""
    grips.tear_away(scene, [vehicle])
    moment = scene.fire("falling", vehicle, amount=feet, about=("fall", "crash"))
    if seats.height_of(scene[vehicle]) > 0:
        seats.set_height(scene, vehicle, max(seats.height_of(scene[vehicle]) - feet, 0))
    if moment.cancelled:
        return
    wounds = feet // harm.FEET_PER_WOUND
    scene.say(vehicle, f"crashes from {feet} feet: {counted(wounds, 'wound')}.", "alarm")
    damage.strike(scene, vehicle, Blow(to_wounds=wounds, fall=True, about=("fall",)))
    felt = max(feet - moment.wounds * harm.FEET_PER_WOUND, 0)
    for rider in seats.crew_of(scene.fight, scene[vehicle]):
        if felt and not scene[rider.id].dead:
            harm.fall(scene, Fall(target=rider.name, feet=felt))


def fall(scene: Scene, command: Fall) -> None:
    """The narrator's fall, in which a vehicle takes its crew along."""
    fallers = scene.living_among(command.target)
    grips.tear_away(scene, fallers)
    vehicles = [who for who in fallers if scene[who].is_vehicle]
    crews = {each.id for who in vehicles for each in seats.crew_of(scene.fight, scene[who])}
    for who in fallers:
        if who in vehicles:
            crash(scene, who, command.feet)
        elif who not in crews and not scene[who].dead:
            _drop(scene, who, command.feet, fallers)
            harm.fall(scene, Fall(target=scene[who].name, feet=command.feet))


def _drop(scene: Scene, who: int, feet: int, fallers: list[int]) -> None:
    """Down as far as the ground, and off a ride that stays in the air."""
    if ride := seats.ride_of(scene.fight, scene[who]):
        if ride.id in fallers or seats.height_of(ride) <= 0:
            return
        end(scene, who, *SEATS)
        scene.memory[FELL_OFF, who] = True
    if (spot := scene[who].spot) and spot.up > 0:
        scene.change(who, spot=replace(spot, up=max(spot.up - feet, 0)))
        laying_out.settle(scene, who, [spot.cell])
        walking.meet_hazards(scene)


def founder(scene: Scene, vehicle: int) -> None:
    """A wreck that has come to rest on water sinks."""
    one = scene[vehicle]
    under = seats.height_of(one) < 0 and not seats.marque_of(one, "Drill")
    if not find_status(one, "floats") and scene.fact(vehicle, "is on water", default=under):
        _offer(scene, vehicle, "Buoyancy Release")
        _sink(scene, vehicle)


def release(scene: Scene, pilot: int, vehicle: int, augment: str) -> None:
    """Floats and a parachute serve once, until a breather packs them again."""
    thing, spent = _RELEASES[augment]
    if (price := helm.pay(scene, pilot, 1)) is not None:
        scene.say(pilot, f"lets out the {thing} of {scene[vehicle].name}{price}.")
        effects.gain(scene, vehicle, effects.new_effect(spent, Effect("")))
        seats.engage(scene, vehicle, augment, pilot)
    if find_status(scene[vehicle], "floats"):
        end(scene, vehicle, "sinking")


def end(scene: Scene, vehicle: int, *statuses: str) -> None:
    effects.lose(
        scene, vehicle, [each for each in scene[vehicle].effects if each.status in statuses]
    )


def _come_down(scene: Scene, vehicle: int) -> None:
    if not scene.fight.running:
        seats.set_height(scene, vehicle, min(seats.height_of(scene[vehicle]), 0))
    elif seats.height_of(scene[vehicle]) > 0:
        _fall(scene, vehicle)
    if not scene[vehicle].wounds and seats.height_of(scene[vehicle]) <= 0:
        founder(scene, vehicle)


def _fall(scene: Scene, vehicle: int) -> None:
    _offer(scene, vehicle, "Emergency Parachute")
    if not find_status(scene[vehicle], PARACHUTE):
        crash(scene, vehicle, seats.height_of(scene[vehicle]))


def _sink(scene: Scene, vehicle: int) -> None:
    if not find_status(scene[vehicle], "floats"):
        scene.say(vehicle, "begins to sink.", "alarm")
        effects.gain(scene, vehicle, effects.new_effect("sinking", Effect("")))


def _offer(scene: Scene, vehicle: int, augment: str) -> None:
    one, (thing, spent) = scene[vehicle], _RELEASES[augment]
    pilot = seats.pilot_of(scene.fight, one)
    if not (pilot and seats.marque_of(one, augment)) or find_status(one, spent):
        return
    lent = helm.points_to_pilot(pilot) > pilot.ap
    title = f"{pilot.name} lets out the {thing} (1 AP)"
    can = points.why_not(scene.fight, pilot, int(not lent), "react") is None
    if can and scene.decides(pilot.id, thing, title, "", default=True, kind="fact"):
        release(scene, pilot.id, vehicle, augment)
