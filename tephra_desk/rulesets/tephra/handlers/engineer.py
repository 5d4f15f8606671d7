"""The specialties of Engineer that act in a fight (pp. 234-235)."""

from tephra_desk.core.errors import RefusedError
from tephra_desk.core.modifiers import total
from tephra_desk.rulesets.tephra import damage, effects
from tephra_desk.rulesets.tephra.book import book
from tephra_desk.rulesets.tephra.cases import Case
from tephra_desk.rulesets.tephra.crafts import seats, twins
from tephra_desk.rulesets.tephra.crafts.downtime import could_build
from tephra_desk.rulesets.tephra.crafts.inventory import altered
from tephra_desk.rulesets.tephra.handlers import ace
from tephra_desk.rulesets.tephra.narrator import refitted
from tephra_desk.rulesets.tephra.numbers import max_wounds, modifiers
from tephra_desk.rulesets.tephra.scene import Scene
from tephra_desk.rulesets.tephra.state import Combatant, Effect, find_status
from tephra_desk.rulesets.tephra.using import Use
from tephra_desk.table.board.marks import FEET

UPGRADE_POINTS = (10, 7, 4, 2)
MARQUE_FROM = (0, 5, 15, 25)  # Skill points (p. 162).
BETA_SLOTS = 2
_EMPTY = "An empty slot"


def is_aboard_a_vehicle(case: Case) -> bool:
    ride = case.owner.seat and seats.ride_of(case.in_use().scene.fight, case.owner)
    return bool(ride and ride.is_vehicle)


def a_vehicle_within_reach(case: Case) -> bool:
    vehicle = case.role("other")
    if not (vehicle and vehicle.is_vehicle):
        return False
    return _is_aboard(case.owner, vehicle.id) or case.in_use().is_within(vehicle.id, FEET)


def could_build_it(case: Case) -> bool:
    vehicle = case.role("other")
    return bool(vehicle and could_build(case.owner, vehicle))


def it_is_the_tuned_vehicle(case: Case) -> bool:
    return any(e.status == "Gearhead" and e.source == case.moment.who for e in case.owner.stances)


def has_left_it(case: Case) -> bool:
    """Without a map, any move of either parts those who are not aboard."""
    vehicle, scene = case.effect.source, case.in_use().scene
    if vehicle is None or case.moment.who not in (vehicle, case.owner.id):
        return False
    feet = scene.distance(case.owner.id, vehicle)
    return not _is_aboard(case.owner, vehicle) and (feet is None or feet > FEET)


def maintain(use: Use, who: int) -> None:
    scene, vehicle = use.scene, seats.ride_of(use.scene.fight, use.me)
    if vehicle and not vehicle.dead and vehicle.wounds < max_wounds(vehicle).value:
        at_it = scene.moment(who, against=vehicle.id, about=(use.rule.name,))
        skill = use.value("engineer") + total(modifiers(use.me, "engineer", at_it))
        if skill > 1:
            damage.heal(scene, vehicle.id, skill // 2, wounds=True)


def surge(use: Use, _who: int) -> None:
    ace.lend(use, 1)


def begin_upgrade(use: Use, vehicle: int) -> None:
    """The old augment stops at once; the points for the new are paid like those for a fire."""
    scene, one = use.scene, use.scene[vehicle]
    machine = one.sheet.machine
    if not (machine and one.is_vehicle) or find_status(one, "refitting"):
        raise RefusedError(f"{one.name} is no vehicle, or is already being refitted.")
    room = book().crafts[machine.craft].slots.get(machine.material, 3)
    room += BETA_SLOTS * (machine.grade != "usual")
    room -= sum(_slots(machine.craft, name) for name in machine.augments)
    old = scene.picks(use.owner, "old", "Takes out", [*[_EMPTY] * (room > 0), *machine.augments])
    room += 0 if old == _EMPTY else _slots(machine.craft, old)
    kept = {name: marque for name, marque in machine.augments.items() if name != old}
    have = {name.partition(" (")[0] for name in kept}
    fitting = {
        each.name: each
        for each in book().augments.values()
        if each.group == "vehicles" and each.name not in have and have >= set(each.needs)
        if each.slots <= max(room, 1) and machine.craft in (each.fits or (machine.craft,))
    }
    new = fitting[scene.picks(use.owner, "new", "Puts in", list(fitting))]
    marque = sum(use.value("engineer") >= least for least in MARQUE_FROM) or 1
    cost = use.value(UPGRADE_POINTS) * new.slots
    _fit(scene, vehicle, kept)
    use.say(vehicle, f"needs {cost} AP of work for {new.name}")
    work = Effect("refitting", min(marque, max(new.marques)), cost, new.name, until="removed")
    effects.gain(scene, vehicle, work)


def finish_upgrade(use: Use, vehicle: int) -> None:
    machine, work = use.me.sheet.machine, use.effect
    if machine and book().augment(machine.craft, work.part):
        _fit(use.scene, vehicle, machine.augments | {work.part: work.tier})
        use.scene.say(vehicle, f"now has {work.part}.", "result")


def _is_aboard(one: Combatant, vehicle: int) -> bool:
    return one.seat is not None and one.seat.source == vehicle


def _slots(craft: str, name: str) -> int:
    augment = book().augment(craft, name)
    return augment.slots if augment else 1


def _fit(scene: Scene, vehicle: int, augments: dict[str, int]) -> None:
    before, one = scene.fight, scene[vehicle]
    new = refitted(one, altered(one.sheet, "machine", augments=augments))
    scene.change(vehicle, sheet=new.sheet, hp=new.hp, wounds=new.wounds)
    twins.keep_alike(scene, before)
