"""After any command: riders are with what they ride, and what has lost its last wound stops."""

from msgspec.structs import replace

from tephra_desk.rulesets.tephra import effects, grips, harm, walking
from tephra_desk.rulesets.tephra.cases import Case
from tephra_desk.rulesets.tephra.commands import Command, Fall, Put
from tephra_desk.rulesets.tephra.conditions import could_hold
from tephra_desk.rulesets.tephra.crafts import boarding, seats, wrecks
from tephra_desk.rulesets.tephra.influences import abilities_of
from tephra_desk.rulesets.tephra.scene import Scene
from tephra_desk.rulesets.tephra.state import PILOTING, SEATS, Combatant, Cover, Fight, find_status
from tephra_desk.table.board import laying_out

JOLTS = "jolts"  # In a scene's memory: the moments at which a rider was pushed.
_MOST_PASSES = 3  # A crash can wreck what was only switched off.


def keep_together(scene: Scene, before: Fight, command: Command) -> None:
    if not (_anybody_rides(scene.fight) or _anybody_rides(before)):
        return
    was = {each.id: each for each in before.combatants}
    for who in scene.everyone():
        _check_seat(scene, who)
    for who in scene.everyone():
        _follow(scene, who, was, placed=isinstance(command, Put))
    for who in scene.everyone():
        if scene[who].is_vehicle:
            _see_to_vehicle(scene, who, was.get(who, scene[who]))
    for who in scene.everyone():
        _check_seat(scene, who)
        _after_a_change_of_seat(scene, who, before)
    if any(each.id in was and was[each.id].spot != each.spot for each in scene.fight.combatants):
        walking.meet_hazards(scene)


def _anybody_rides(fight: Fight) -> bool:
    for one in fight.combatants:
        if one.sheet.machine and one.is_vehicle:
            return True
        for effect in one.effects:
            if effect.status in SEATS:
                return True
    return False


def _check_seat(scene: Scene, who: int) -> None:
    rider, fight = scene[who], scene.fight
    held = [effect for effect in rider.effects if effect.status in SEATS]
    if not held:
        return
    effects.lose(scene, who, held[:-1])
    ride = fight.get(held[-1].source)
    leads = (
        ride and held[-1].status == PILOTING and any(c.handler == ride.id for c in fight.combatants)
    )
    if ride is None or ride.seat or rider.is_vehicle or leads:
        boarding.unseat(scene, who)
    elif rider.in_play and not (ride.in_play or ride.is_waiting or (ride.is_vehicle and ride.dead)):
        scene.say(who, f"is left without {ride.name}.", "result")
        boarding.unseat(scene, who)
    elif _is_knocked_off(scene, who, ride):
        scene.say(who, f"is knocked off {ride.name}.", "result")
        boarding.unseat(scene, who)
    elif (pilot := seats.pilot_of(fight, ride)) and pilot.id == who and ride.slot != rider.slot:
        boarding.share_turn(scene, ride.id, who)


def _is_knocked_off(scene: Scene, who: int, ride: Combatant) -> bool:
    jolts = scene.memory.get(JOLTS, ())
    pushed = any(moment.who == who and not moment.cancelled for moment in jolts)
    return pushed and scene.fact(who, f"is knocked off {ride.name}", default=True)


def _follow(scene: Scene, who: int, was: dict[int, Combatant], *, placed: bool) -> None:
    """Placing a rider by hand places what they ride."""
    rider, ride = scene[who], seats.ride_of(scene.fight, scene[who])
    if ride is None or rider.spot == ride.spot:
        return
    stayed = ride.id in was and was[ride.id].spot == ride.spot
    moved = who in was and was[who].spot != rider.spot
    if (placed and moved and stayed) or (ride.spot is None and not placed):
        scene.change(ride.id, spot=rider.spot)
    seats.carry_crew(scene, ride.id)


def _see_to_vehicle(scene: Scene, vehicle: int, before: Combatant) -> None:
    one = scene[vehicle]
    if one.spot:
        keeps_its_height = before.spot is None and not one.spot.up
        seats.set_height(scene, vehicle, one.motion.height if keeps_its_height else one.spot.up)
    for _ in range(_MOST_PASSES):
        now = scene[vehicle]
        wrecks.take_stock(scene, vehicle, before)
        before = now
        if scene[vehicle].wounds or find_status(scene[vehicle], "wreck"):
            return


def _after_a_change_of_seat(scene: Scene, who: int, before: Fight) -> None:
    old = before.get(who)
    old_ride = seats.ride_of(before, old) if old else None
    ride = seats.ride_of(scene.fight, scene[who])
    if not (ride or old_ride):
        return
    shelter = seats.crew_cover(ride)
    if shelter != seats.crew_cover(old_ride) or (ride and not old_ride):
        scene.change(who, cover=Cover(shelter))
    if old and old.seat and _place(old) != _place(scene[who]):
        _leave_stances(scene, who)
    if old_ride and not ride:
        _alight(scene, who, scene.fight.get(old_ride.id))


def _place(rider: Combatant) -> tuple[str, int | None] | None:
    return (rider.seat.status, rider.seat.source) if rider.seat else None


def _leave_stances(scene: Scene, who: int) -> None:
    """Those that need the seat."""
    one, known = scene[who], abilities_of(scene[who])
    for stance in one.stances:
        ability = known.get(stance.status)
        if ability and ability.group in ("ace", "engineer") and ability.target == "self":
            case = Case(one, ability, stance, scene.moment(who))
            if not could_hold(ability.when, case):
                scene.say(who, f"leaves {stance.status}.", "result")
                effects.leave_stances(scene, who, [stance])


def _alight(scene: Scene, who: int, ride: Combatant | None) -> None:
    one, height = scene[who], seats.height_of(ride) if ride else 0
    if (wrecks.FELL_OFF, who) in scene.memory:
        return
    falls = height > 0 and not (one.sheet.flight and one.in_play)
    if one.spot and falls:
        scene.change(who, spot=replace(one.spot, up=0))
    if one.spot and ride and ride.spot and one.spot.cell == ride.spot.cell:
        laying_out.settle(scene, who, [one.spot.cell])
    if falls and scene.fight.running and not one.dead:
        grips.tear_away(scene, [who])
        harm.fall(scene, Fall(target=one.name, feet=height))
