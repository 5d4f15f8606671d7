"""A vehicle's controls: its engine, speed and lift, what augments add, and its weapon."""

from collections.abc import Callable
from math import ceil
from typing import TypeVar

from tephra_desk.core.errors import RefusedError
from tephra_desk.core.modifiers import signed
from tephra_desk.rulesets.tephra import gear, points
from tephra_desk.rulesets.tephra.commands import Act, Drive, Work
from tephra_desk.rulesets.tephra.crafts import driving, helm, seats, wrecks
from tephra_desk.rulesets.tephra.influences import abilities_of
from tephra_desk.rulesets.tephra.scene import Scene
from tephra_desk.rulesets.tephra.state import STRIDE, Combatant, Field, find_status
from tephra_desk.rulesets.tephra.terms import MOST_POINTS
from tephra_desk.table.board.marks import FEET

A = TypeVar("A", bound=Act)
R = TypeVar("R")
LIFT_PER_MARQUE = 20
DETACH_COSTS = (3, 2, 1, 1)


def drive(scene: Scene, command: Drive) -> None:
    pilot, vehicle = helm.at_the_helm(scene, scene.actor(command.who))
    before, fight = scene[vehicle], scene.fight
    off = command.on is False or command.speed == 0
    if off and before.motion.on:
        _switch_off(scene, pilot, vehicle)
    elif not off and (command.on or command.speed or command.thrusters is not None):
        _set_speed(scene, pilot, vehicle, command)
    if command.lift is not None and command.lift != before.motion.lift:
        _set_lift(scene, pilot, vehicle, command.lift)
    if command.height is not None and command.height != seats.height_of(before):
        _set_height(scene, pilot, vehicle, command.height)
    if scene.fight == fight:
        raise RefusedError("That changes nothing.")


def work(scene: Scene, command: Work) -> None:
    who = scene.actor(command.who)
    if command.control == "weapon-mount":
        _detach_or_attach(scene, who)
        return
    pilot, vehicle = helm.at_the_helm(scene, who)
    one = scene[vehicle]
    if command.control == "hold-course":
        if not one.tallies.get(driving.RUN):
            raise RefusedError(f"{one.name} has no run left in this turn.")
        driving.end_run(scene, vehicle)
    elif command.control == "floats":
        _require(one, "Buoyancy Release")
        if find_status(one, "floats") or find_status(one, wrecks.FLOATS_SPENT):
            raise RefusedError(f"The floats of {one.name} have already been let out.")
        wrecks.release(scene, pilot, vehicle, "Buoyancy Release")
    else:
        _require(one, "Side Thrusters")
        scene.forbid(f"{one.name} is wrecked." if find_status(one, "wreck") else None)
        if (price := helm.pay(scene, pilot, 1)) is not None:
            scene.say(pilot, f"fires the side thrusters of {one.name}{price}.")
            seats.engage(scene, vehicle, "Side Thrusters", pilot)
        if price is not None and command.to:
            driving.bound_to(scene, vehicle, command.to, scene.memory.get(driving.BOUND, 0))


def crewed(rule: Callable[[Scene, A], R]) -> Callable[[Scene, A], R]:
    """The rule, but where a vehicle acts, one of its crew works its weapon and pays (p. 242)."""

    def resolve(scene: Scene, command: A) -> R:
        who = scene.actor(command.who)
        if not scene[who].is_vehicle:
            return rule(scene, command)
        vehicle, gunner = scene[who], _gunner(scene, who, getattr(command, "options", ()))
        if gear.find_arm(vehicle, getattr(command, "weapon", None)).index < 0:
            raise RefusedError(f"{vehicle.name} has no mounted weapon.")
        points.require(scene, who, 0)
        scene.gunners[who] = gunner
        scene.change(who, turn=scene[gunner].turn)
        try:
            return rule(scene, command)
        finally:  # A volley goes on after a refusal.
            scene.change(who, turn=vehicle.turn)
            del scene.gunners[who]

    return resolve


def _gunner(scene: Scene, vehicle: int, options: tuple[str, ...] = ()) -> int:
    """By default, one who knows the attack's options."""
    if not (crew := seats.gunners_of(scene.fight, scene[vehicle])):
        raise RefusedError(f"Nobody is aboard {scene[vehicle].name} to work its weapon.")
    crew.sort(key=lambda each: len(options - abilities_of(each).keys()))
    return scene.find(scene.picks(vehicle, seats.GUNNER, "Gunner", [each.name for each in crew]))


def _require(vehicle: Combatant, augment: str) -> int:
    if not (marque := seats.marque_of(vehicle, augment)):
        raise RefusedError(f"{vehicle.name} has no {augment}.")
    return marque


def _switch_off(scene: Scene, pilot: int, vehicle: int) -> None:
    _require_a_working_throttle(scene, vehicle)
    if (price := helm.pay(scene, pilot, 1)) is not None:
        scene.say(pilot, f"switches {scene[vehicle].name} off{price}.")
        driving.end_run(scene, vehicle)
        wrecks.stall(scene, vehicle)


def _require_a_working_throttle(scene: Scene, vehicle: int) -> None:
    one = scene[vehicle]
    if seats.is_auto(one) and find_status(one, "holding-together"):
        scene.forbid(f"{one.name} is barely holding together, and keeps its speed.")


def _set_speed(scene: Scene, pilot: int, vehicle: int, command: Drive) -> None:
    """Starting an auto sets its speed for the same point."""
    one = scene[vehicle]
    motion = one.motion
    scene.forbid(f"{one.name} is wrecked." if find_status(one, "wreck") else None)
    if seats.is_clanker(one):
        if command.speed or command.thrusters:
            raise RefusedError(f"{one.name} is a clanker, and has no speed setting.")
        if not motion.on:
            driving.switch_on(scene, pilot, vehicle)
        return
    if command.thrusters:
        _require(one, "Power Thrusters")
    thrusters = motion.thrusters if command.thrusters is None else command.thrusters
    seats.set_motion(scene, vehicle, thrusters=thrusters)
    top = driving.top_speed(scene, vehicle, Field())
    setting = command.speed or min(motion.setting, top) or top
    if motion.on and (setting, thrusters) == (motion.setting, motion.thrusters):
        return
    _require_a_working_throttle(scene, vehicle)
    if not FEET <= setting <= top:
        scene.forbid(f"{one.name} can be set from {FEET} to {top} feet a turn.")
    price = helm.pay(scene, pilot, helm.steering_cost(scene[pilot])) if motion.on else ""
    if price is None or not (motion.on or driving.switch_on(scene, pilot, vehicle)):
        scene.change(vehicle, motion=motion)
        return
    lit = ", with power thrusters" * thrusters
    scene.say(pilot, f"sets {one.name} to {setting} feet a turn{lit}{price}.")
    pace = motion.pace if scene.fight.running else min(setting, top)
    seats.set_motion(scene, vehicle, setting=setting, pace=pace)


def _set_lift(scene: Scene, pilot: int, vehicle: int, feet: int) -> None:
    name, most = scene[vehicle].name, LIFT_PER_MARQUE * _require(scene[vehicle], "Lift")
    if abs(feet) > most:
        scene.forbid(f"{name} can rise or drop {most} feet a turn.")
    if (price := helm.pay(scene, pilot, helm.steering_cost(scene[pilot]))) is not None:
        scene.say(pilot, f"sets the lift of {name} to {signed(feet)} feet a turn{price}.")
        seats.set_motion(scene, vehicle, lift=feet)


def _set_height(scene: Scene, pilot: int, vehicle: int, feet: int) -> None:
    """Outside a fight it is simply there. In one, it takes a clanker's moves or an auto's run."""
    one, now = scene[vehicle], seats.height_of(scene[vehicle])
    price: str | None = ""
    if scene.fight.running:
        scene.forbid(driving.why_stuck(one))
        if max(now, feet) > 0 and not seats.marque_of(one, "Flying"):
            scene.forbid(f"{one.name} cannot be steered up or down in the air.")
        dives = seats.marque_of(one, "Underwater Propulsion") or seats.marque_of(one, "Drill")
        if min(now, feet) < 0 and not dives:
            scene.forbid(f"{one.name} cannot be steered up or down below the surface.")
        price = _pay_to_climb(scene, pilot, vehicle, abs(feet - now))
    if price is not None:
        where = f"{abs(feet)} feet {'up' if feet > 0 else 'down'}" if feet else "the surface"
        scene.say(pilot, f"takes {one.name} to {where}{price}.")
        seats.set_height(scene, vehicle, feet)


def _pay_to_climb(scene: Scene, pilot: int, vehicle: int, feet: int) -> str | None:
    one = scene[vehicle]
    if seats.is_clanker(one):
        moves = ceil(feet / max(driving.top_speed(scene, vehicle, Field()), 1))
        started = one.motion.on or driving.switch_on(scene, pilot, vehicle)
        return (
            helm.pay_for_moves(scene, pilot, vehicle, min(moves, MOST_POINTS)) if started else None
        )
    left = driving.feet_in_hand(one)
    if feet > left:
        scene.forbid(f"{one.name} has {left} feet left in this turn.")
    steered = one.tallies.get(driving.STEERED)
    price = "" if steered else helm.pay_for_moves(scene, pilot, vehicle, 1)
    if price is not None:
        driving.end_the_move(scene, vehicle)
        seats.set_tally(scene, vehicle, driving.STEERED, 1)
        seats.set_tally(scene, vehicle, STRIDE, max(left - feet, 0))
    return price


def _detach_or_attach(scene: Scene, who: int) -> None:
    vehicle = scene[who] if scene[who].is_vehicle else seats.ride_of(scene.fight, scene[who])
    if vehicle is None:
        raise RefusedError(f"{scene[who].name} is aboard no vehicle.")
    cost = DETACH_COSTS[_require(vehicle, "Weapon Mount") - 1]
    arm, hand = gear.find_arm(vehicle, None), _gunner(scene, who) if vehicle.id == who else who
    if arm.index < 0:
        raise RefusedError(f"{vehicle.name} has no mounted weapon.")
    if points.spend(scene, hand, cost):
        attached = arm.carried.place == "held"
        gear.update(scene, vehicle.id, arm, place="stowed" if attached else "held")
        deed = f"takes the {arm.label} off" if attached else f"puts the {arm.label} back on"
        scene.say(hand, f"{deed} {vehicle.name}{points.price(scene, hand, cost)}.")
