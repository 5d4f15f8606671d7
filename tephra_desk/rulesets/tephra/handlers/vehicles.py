"""What every vehicle does, and the augments of autos and clankers (pp. 236-242)."""

from tephra_desk.core.wording import counted
from tephra_desk.rulesets.tephra import effects
from tephra_desk.rulesets.tephra.cases import Case
from tephra_desk.rulesets.tephra.crafts import convoy, driving, seats, wrecks
from tephra_desk.rulesets.tephra.crafts.inventory import altered
from tephra_desk.rulesets.tephra.influences import abilities_of, flagged, gunner_of, hooks_of
from tephra_desk.rulesets.tephra.numbers import SIGHT, adjusted, speed
from tephra_desk.rulesets.tephra.state import STRIDE, Combatant, Field, find_status
from tephra_desk.rulesets.tephra.using import Use
from tephra_desk.rulesets.tephra.vocabulary import Ignore
from tephra_desk.table.board.marks import FEET

FEET_LOST = {"auto": 10, "clanker": 5}
WOUNDS_PER_DURABILITY = 3
BOLT_PER_MARQUE = 20
SINKING, DRIFTING = 20, 10  # Feet a turn.
POTIONS = ("acids", "gases", "medicines", "poisons")
_OF_THE_LIVING = {
    *("bleeding", "blinded", "blurred", "deafened", "disoriented", "drowning", "dying", "enraged"),
    *("fatigued", "fear", "nausea", "off-guard", "poor-vision", "prone", "unconscious"),
}


def is_slowed_by_it(case: Case) -> bool:
    needed = WOUNDS_PER_DURABILITY * seats.marque_of(case.owner, "Speed Durability")
    return case.moment.wounds >= max(needed, 1) and "Power Thrusters" not in case.moment.about


def feet_lost(case: Case) -> int:
    return FEET_LOST["auto" if seats.is_auto(case.owner) else "clanker"]


def ails_only_the_living(case: Case) -> bool:
    return not _OF_THE_LIVING.isdisjoint(case.moment.about)


def crews_bonus(case: Case) -> int:
    """A gunner's is in the roll already, as its own bonus."""
    hand = None if gunner_of(case.owner, case.moment) else _hand_on_it(case)
    return hand.sheet.bonus(case.moment.stat) if hand and case.moment.stat else 0


def has_a_heroic_crew(case: Case) -> bool:
    """Its 12s roll again if theirs do."""
    hand = _hand_on_it(case)
    return hand is not None and hand.sheet.role != "adversary"


def is_aloft(case: Case) -> bool:
    return seats.height_of(case.owner) > 0


def is_below(case: Case) -> bool:
    return seats.height_of(case.owner) < 0


def is_flat_out(case: Case) -> bool:
    return case.owner.motion.pace >= max(speed(case.owner, Field()).value, 1)


def thrusters_are_lit(case: Case) -> bool:
    return case.owner.motion.thrusters


def is_veiled(case: Case) -> bool:
    scene, attack = case.moment.scene, case.moment.attack
    if not (scene and attack and case.owner.motion.on):
        return case.owner.motion.on
    attacker, attacking = scene[attack.attacker], scene.moment(attack.attacker, attack=attack)
    verbs = (hook.verb for hook in hooks_of(scene[scene.hand(attacker.id)]).own.get("accuracy", ()))
    sees = any(isinstance(verb, Ignore) and SIGHT in verb.what for verb in verbs)
    return not sees and adjusted(attacker, "their-cover", case.effect.tier, attacking) > 0


def is_strange_to_it(case: Case) -> bool:
    pilot, machine = case.role("other"), case.owner.sheet.machine
    if not (pilot and machine) or pilot.sheet.name == machine.maker:
        return False
    words = f"is the named pilot of {case.owner.name}"
    named = machine in pilot.sheet.devices or not machine.maker
    return not case.in_use().scene.fact(pilot.id, words, default=named)


def rides_fast(case: Case) -> bool:
    fight = case.in_use().scene.fight
    ride = seats.ride_of(fight, case.owner)
    if not (ride and ride.motion.pace):
        return False
    pilot = seats.pilot_of(fight, ride)
    return not (pilot and "Level Flying" in abilities_of(pilot))


def begin_turn(use: Use, who: int) -> None:
    scene, one = use.scene, use.me
    if seats.is_auto(one):
        driving.begin_run(scene, who)
    height = seats.height_of(one)
    if (lifted := max(height + one.motion.lift, min(height, 0))) != height:
        seats.set_height(scene, who, lifted)
        deed = f"{'rises' if lifted > height else 'drops'} to {lifted} feet"
        scene.say(who, f"{deed if lifted else 'touches down'}.", "result")


def end_turn(use: Use, who: int) -> None:
    if seats.is_auto(use.me):
        driving.end_run(use.scene, who)


def jolt(use: Use, _who: int) -> None:
    """Whether the push takes hold is known only later."""
    use.scene.memory.setdefault(convoy.JOLTS, []).append(use.moment)


def end_the_move(use: Use, _who: int) -> None:
    """What is left of a move is lost with the pilot's next action, but an auto rolls on."""
    ride = seats.piloted_by(use.scene.fight, use.me)
    if ride and not seats.is_auto(ride):
        seats.set_tally(use.scene, ride.id, STRIDE, 0)


def bolt(use: Use, who: int) -> None:
    feet = use.scene.memory[driving.BOUND] = BOLT_PER_MARQUE * use.effect.tier
    use.say(who, f"bolts up to {feet} feet")
    driving.grant_bound(use.scene, who, feet)


def sink(use: Use, who: int) -> None:
    seats.set_height(use.scene, who, min(seats.height_of(use.me), 0) - SINKING)
    use.scene.say(who, f"sinks to {-seats.height_of(use.me)} feet.", "alarm")


def drift_down(use: Use, who: int) -> None:
    wrecks.descend(use.scene, who, DRIFTING)


def glide(use: Use, who: int) -> None:
    if use.effect.amount:
        driving.run_on(use.scene, who, use.effect.amount)
    wrecks.descend(use.scene, who, DRIFTING)


def tear(use: Use, who: int) -> None:
    """The floats or the parachute take the blow."""
    effect, moment = find_status(use.me, use.effect.status), use.moment
    if effect is None or moment.cancelled:
        return
    moment.cancelled, left = True, effect.amount - moment.amount
    thing = use.rule.name.lower()
    if left > 0:
        use.scene.say(who, f"takes it on the {thing}: {effect.amount} → {left} wounds.", "result")
        effects.amend(use.scene, who, effect, amount=left)
    else:
        use.scene.say(who, f"loses the {thing}.", "alarm")
        effects.lose(use.scene, who, [effect])


def refill(use: Use, vehicle: int) -> None:
    scene, left = use.scene, use.effect.tier
    for who in scene.everyone():
        for place, potion in enumerate(scene[who].sheet.devices):
            one = scene[who]
            brewed = potion.maker == one.sheet.name or (potion.diy and not potion.maker)
            doses = min(potion.used, left) * (potion.craft in POTIONS and brewed and one.in_play)
            aboard = one.seat and one.seat.source == vehicle
            if doses and (aboard or scene.within(vehicle, who, FEET)):
                left -= doses
                scene.change(
                    who, sheet=altered(one.sheet, f"device {place}", used=potion.used - doses)
                )
                use.say(who, f"refills {counted(doses, 'dose')} of {potion.name}")


def _hand_on_it(case: Case) -> Combatant | None:
    scene = case.moment.scene
    if scene is None:
        return None
    hand = seats.hand_on(scene, case.owner, attacking=case.moment.attacking)
    return None if hand is None or flagged(hand, "helpless") else hand
