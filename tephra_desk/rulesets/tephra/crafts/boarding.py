"""Bringing a vehicle out, and getting on and off vehicles and animals (pp. 82, 236, 238)."""

from tephra_desk.core.errors import RefusedError
from tephra_desk.core.wording import counted
from tephra_desk.rulesets.tephra import effects, points
from tephra_desk.rulesets.tephra.commands import BringOut, Dismount, Mount
from tephra_desk.rulesets.tephra.crafts import betas, seats, vehicle_bodies
from tephra_desk.rulesets.tephra.crafts.made import Device
from tephra_desk.rulesets.tephra.influences import abilities_of, flagged
from tephra_desk.rulesets.tephra.numbers import speed
from tephra_desk.rulesets.tephra.scene import Scene
from tephra_desk.rulesets.tephra.state import (
    ABOARD,
    PILOTING,
    SEATS,
    STRIDE,
    Combatant,
    Effect,
    Field,
)
from tephra_desk.table import order, roster, turns
from tephra_desk.table.board import laying_out
from tephra_desk.table.terms import MOST_COMBATANTS

MOUNT_COST = 1
QUICK_MOUNT = "Quick-Mount"
SAFE_DROP = 20  # A shorter fall costs no wound (p. 23).
_RIDDEN = {"animal", "beast", "mount", "vehicle"}


def can_be_ridden(one: Combatant) -> bool:
    return not (one.dead or one.seat or _RIDDEN.isdisjoint(one.tags))


def bring_out(scene: Scene, command: BringOut) -> None:
    """It is the narrator's word that it is there, so it costs nothing."""
    who = scene.actor(command.who)
    owner = scene[who]
    if owner.is_vehicle:
        raise RefusedError(f"{owner.name} is a vehicle itself.")
    if len(scene.fight.combatants) == MOST_COMBATANTS:
        raise RefusedError(f"A fight holds at most {MOST_COMBATANTS} combatants.")
    device = _chosen(vehicle_bodies.spare_vehicles(scene.fight, owner.sheet), command.vehicle)
    if device is None:
        raise RefusedError(f"{owner.name} has no {command.vehicle or 'vehicle'} to bring out.")
    armoring = _chosen(vehicle_bodies.spare_armoring(scene.fight, owner.sheet), command.armoring)
    if command.armoring and armoring is None:
        raise RefusedError(f"{owner.name} has no {command.armoring} to spare.")
    sheet = vehicle_bodies.body_for(device, armoring, ally=owner.with_party)
    vehicle = roster.create(scene, sheet, numbered=False)
    scene.change(vehicle, hidden=owner.hidden, out=owner.is_waiting, arrives=owner.arrives)
    scene.change(vehicle, turn="done" if owner.turn == "done" else "to-come")
    scene.say(who, f"brings out {scene[vehicle].name}{', at the controls' * command.aboard}.")
    if owner.spot and command.aboard:
        scene.change(vehicle, spot=owner.spot)
    elif owner.spot:
        laying_out.settle(scene, vehicle, [owner.spot.cell])
    if command.aboard:
        _seat(scene, who, vehicle, pilot=True)
        setting = min(command.speed, speed(scene[vehicle], Field()).value)
        setting *= seats.is_auto(scene[vehicle])
        on = bool(setting) or seats.is_clanker(scene[vehicle])
        seats.set_motion(scene, vehicle, on=on, setting=setting, pace=setting)
    share_turn(scene, vehicle, who)


def mount(scene: Scene, command: Mount) -> None:
    who, target = scene.actor(command.who), scene.living(scene.find(command.target))
    rider, ride, fight = scene[who], scene[target], scene.fight
    holder = seats.pilot_of(fight, ride)
    pilot = command.pilot
    if pilot is None:
        pilot = holder is None or holder.id == who or bool(flagged(holder, "cannot-act"))
    if who == target or rider.is_vehicle or ride.seat or seats.crew_of(fight, rider):
        raise RefusedError(f"{rider.name} cannot ride {ride.name}: a rider carries nobody.")
    if pilot and any(each.handler == target for each in fight.combatants):
        raise RefusedError(f"{ride.name} leads others, and cannot be led.")
    seat = rider.seat
    if seat and seat.source == target and (seat.status == PILOTING) == pilot:
        raise RefusedError(f"{rider.name} is already there.")
    scene.forbid(_why_not_aboard(scene, rider, ride))
    if pilot and holder and not flagged(holder, "cannot-act"):
        scene.forbid(f"{holder.name} has the controls of {ride.name}.")
    price = _pay(scene, who)
    if price is None:
        return
    pilot = pilot and _masters(scene, who, target)
    _seat(scene, who, target, pilot=pilot)
    piloting = "takes the controls of" if ride.is_vehicle else "mounts"
    scene.say(who, f"{piloting if pilot else 'rides as a passenger on'} {ride.name}{price}.")
    if pilot:
        share_turn(scene, target, who)
    if pilot and seats.is_clanker(ride) and not fight.running:
        seats.set_motion(scene, target, on=True)


def dismount(scene: Scene, command: Dismount) -> None:
    who = scene.actor(command.who)
    rider, ride = scene[who], seats.ride_of(scene.fight, scene[who])
    if ride is None:
        raise RefusedError(f"{rider.name} is riding nothing.")
    if flagged(rider, "held-fast"):
        scene.forbid(f"{rider.name} is grabbed and must break free to move.")
    if (height := seats.height_of(ride)) >= SAFE_DROP and not rider.sheet.flight:
        scene.forbid(f"{ride.name} is {height} feet up.")
    if (price := _pay(scene, who)) is not None:
        scene.say(who, f"gets off {ride.name}{price}.")
        unseat(scene, who)


def unseat(scene: Scene, who: int) -> None:
    """The token, the cover and any fall are seen to when the command ends."""
    effects.lose(scene, who, [effect for effect in scene[who].effects if effect.status in SEATS])


def share_turn(scene: Scene, ride: int, pilot: int) -> None:
    """It is led like an animal, or else joins the pilot's squad."""
    leader = scene[pilot]
    handler = None if leader.squad else leader.handler or pilot
    side = leader.allegiance if leader.allegiance != scene[ride].allegiance else scene[ride].side
    scene.change(ride, squad=leader.squad, handler=handler, priority=leader.priority, side=side)
    scene.line_up([*(each for each in scene.fight.combatants if each.id != ride), scene[ride]])
    order.line_up(scene, order.slots(scene.fight))
    if leader.turn == "now" and scene[ride].turn == "to-come":
        turns.join_the_turn(scene, [scene[ride]])


def _chosen(spare: list[Device], name: str | None) -> Device | None:
    return next((each for each in spare if name in (None, each.name)), None)


def _why_not_aboard(scene: Scene, rider: Combatant, ride: Combatant) -> str | None:
    others = [c for c in seats.crew_of(scene.fight, ride) if c.id != rider.id and not c.dead]
    if not can_be_ridden(ride):
        return f"{ride.name} is no animal and no vehicle."
    if flagged(ride, "small") and not flagged(rider, "small"):
        return f"{ride.name} can carry only somebody small."
    if flagged(rider, "held-fast"):
        return f"{rider.name} is grabbed and must break free to move."
    if len(others) >= seats.room_in(ride):
        return f"{ride.name} has only {counted(seats.room_in(ride), 'seat')}."
    if scene.fight.running and scene.are_apart(rider.id, ride.id):
        return f"{ride.name} is {scene.distance(rider.id, ride.id)} feet away."
    return None


def _pay(scene: Scene, who: int) -> str | None:
    """The price in words; None if the deed fails."""
    rider = scene[who]
    quick = QUICK_MOUNT in abilities_of(rider) and rider.turn == "now"
    if quick and not rider.tallies.get(QUICK_MOUNT):
        points.require(scene, who, 0, "move")
        scene.count(who, QUICK_MOUNT)
        return f" ({QUICK_MOUNT})"
    paid = points.spend(scene, who, MOUNT_COST, "move")
    return points.price(scene, who, MOUNT_COST) if paid else None


def _seat(scene: Scene, who: int, ride: int, *, pilot: bool) -> None:
    for other in seats.crew_of(scene.fight, scene[ride]) if pilot else ():
        if other.id != who and seats.piloted_by(scene.fight, other):
            _seat(scene, other.id, ride, pilot=False)
    unseat(scene, who)
    effects.gain(
        scene, who, effects.new_effect(PILOTING if pilot else ABOARD, Effect("", source=ride))
    )
    seats.set_tally(scene, who, STRIDE, 0)
    if pilot:
        seats.engage(scene, ride, "Difficult Controls", who)


def _masters(scene: Scene, who: int, vehicle: int) -> bool:
    """A beta takes a sciences tier above its highest marque, unless its maker is aboard."""
    ride = scene[vehicle]
    aboard = {each.sheet.name for each in (scene[who], *seats.crew_of(scene.fight, ride))}
    parts = (ride.sheet.machine, seats.armoring_of(ride.sheet)) if ride.is_vehicle else ()
    strange = [p for p in parts if p and p.grade == "beta" and p.maker not in ("", *aboard)]
    highest = max((marque for beta in strange for marque in beta.augments.values()), default=0)
    return not strange or betas.masters(scene, who, ride.name, highest)
