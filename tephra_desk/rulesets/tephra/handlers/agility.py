"""Agility (pp. 130-133)."""

from msgspec.structs import replace

from tephra_desk.core.errors import RefusedError
from tephra_desk.rulesets.tephra import abilities, deeds, gear, movement, points
from tephra_desk.rulesets.tephra.cases import Case
from tephra_desk.rulesets.tephra.commands import Move
from tephra_desk.rulesets.tephra.gear import Arm
from tephra_desk.rulesets.tephra.handlers import extra_attacks
from tephra_desk.rulesets.tephra.influences import flagged
from tephra_desk.rulesets.tephra.numbers import speed
from tephra_desk.rulesets.tephra.state import Combatant, Effect
from tephra_desk.rulesets.tephra.terms import Degree
from tephra_desk.rulesets.tephra.using import Use
from tephra_desk.rulesets.tephra.vocabulary import Ability, Step

SQUARE = 5
FEET_OF_FALL_SAVED = (30, 60, 120, 200)
AGILITY_PER_SOARING_MOVE = 5
HIDING_PLACES: dict[str, Degree] = {"medium": "medium", "heavy": "heavy", "total": "total"}


def move(use: Use, who: int) -> int:
    """An ordinary move at its own cost, and how far it can go. One serves a whole attack."""
    scene, memory = use.scene, use.moment.shared_memory
    if "feet moved" not in memory:
        flying = bool(scene[who].sheet.flight) and scene.fact(who, "flies", default=False)
        before = scene[who].tallies.get("moves", 0)
        movement.move(scene, Move(who=scene[who].name, flying=flying))
        stopped = scene.fight.running and scene[who].tallies.get("moves", 0) == before
        feet = speed(scene[who], scene.fight.field, flying=flying).value
        memory["feet moved"] = 0 if stopped else feet
    return int(memory["feet moved"])


def charge(use: Use, who: int) -> None:
    furthest = move(use, who) // SQUARE * SQUARE
    lengths = [str(feet) for feet in range(furthest, -1, -SQUARE)]
    use.memory["feet"] = int(use.scene.picks(who, "charge", "Feet charged", lengths))
    use.say(who, f"charges {use.memory['feet']} feet")


def feet_charged(case: Case) -> int:
    return int(case.in_use().memory.get("feet", 0))


def slow_the_fall(use: Use, who: int) -> None:
    saved = min(use.value(FEET_OF_FALL_SAVED), use.moment.amount)
    use.moment.amount -= saved
    use.say(who, f"takes {saved} feet off the fall")


def can_side_swipe(case: Case) -> bool:
    use, arm = case.in_use(), _one_handed_weapon(case.owner)
    if arm is None or use.opponent is None:
        return False
    affordable = extra_attacks.can_pay(use, extra_attacks.usual_cost(case.owner, arm))
    return affordable and extra_attacks.can_reach(use, arm, use.opponent)


def side_swipe(use: Use, who: int) -> None:
    use.memory["missed by"] = use.value("missed-by")
    if arm := _one_handed_weapon(use.me):
        extra_attacks.reflexive_attack(use, arm, who)


def overreach(case: Case) -> int:
    """What the attack that is being answered missed by."""
    return int(case.in_use().memory.get("missed by", 0))


def follows_the_slipstream(case: Case) -> bool:
    """Asked for each move, since the path may serve only one of several."""
    scene, mover = case.in_use().scene, case.moment.who
    title = f"{scene[mover].name} follows {case.owner.name}'s path for 15 ft"
    return scene.decides(mover, "slipstream", title, "", default=False, kind="fact")


def the_first_point_of_the_turn(case: Case) -> bool:
    return not case.owner.tallies.get("spent")


def soar(use: Use, who: int) -> None:
    """The reaction's own cost has bought the first move."""
    scene = use.scene
    most = max(min(use.value("agility") // AGILITY_PER_SOARING_MOVE, use.me.ap + 1), 1)
    counts = [str(count) for count in range(1, most + 1)]
    moves = int(scene.picks(who, "moves", "Further moves, at 1 AP each", counts))
    if moves > 1 and not points.pay(scene, who, moves - 1, "react"):
        moves = 1
    deeds.carry_out(use, Step(feet=moves * use.value("speed")), who)


def move_into_hiding(use: Use, who: int) -> None:
    scene = use.scene
    if move(use, who):
        degree = HIDING_PLACES[scene.picks(who, "cover", "Cover to hide in", list(HIDING_PLACES))]
        scene.change(who, cover=replace(scene[who].cover, degree=degree, ducked=True, hiding=True))
        use.say(who, f"hides in {degree} cover")


def slip_away(use: Use, seeker: int) -> None:
    scene, who = use.scene, use.owner
    unseen = use.tier_for(seeker) > 0
    if move(use, who) and unseen:
        use.say(who, f"slips away from {scene[seeker].name}, still hidden")
    else:
        scene.change(who, cover=replace(scene[who].cover, hiding=False))
        use.say(who, f"is seen by {scene[seeker].name}")


def a_stance_to_shift_from(case: Case) -> bool:
    return bool(case.owner.stances)


def shift(use: Use, who: int) -> None:
    scene, me = use.scene, use.me
    if cause := flagged(me, "no-stances"):
        scene.forbid(f"{me.name} can enter no stance: {cause[0].rule.name.lower()}.")
    names = [name for name in abilities.stances_of(me) if not me.is_in(name)]
    if not names:
        raise RefusedError(f"{me.name} knows no other stance.")
    name = scene.picks(who, "stance", "Shift to", names)
    stance = abilities.usable(me, "stance").get(name) or Ability(name=name, activation="stance")
    marked = _pick_a_mark(use, name) if stance.target == "one" else None
    moment = scene.moment(who, against=marked, about=(name,))
    abilities.require(Use(scene, who, stance, Effect(name, source=marked), moment))
    scene.say(who, f"shifts to {name}{f' on {scene[marked].name}' if marked else ''}.", "result")
    abilities.take_stance(scene, who, stance, marked)


def _pick_a_mark(use: Use, stance: str) -> int:
    scene = use.scene
    others = [one for one in scene.fight.combatants if one.in_play and one.id != use.owner]
    if not others:
        raise RefusedError(f"{stance} needs a target.")
    names = [one.name for one in sorted(others, key=lambda one: not one.is_against(use.me))]
    return scene.find(scene.picks(use.owner, "mark", f"{stance} on", names))


def _one_handed_weapon(owner: Combatant) -> Arm | None:
    fitting = [
        arm
        for arm in gear.arms(owner)
        if arm.is_melee and len(arm.hands) == 1 and not gear.why_unusable(owner, arm)
    ]
    return min(fitting, key=lambda arm: arm.index != owner.wielding, default=None)
