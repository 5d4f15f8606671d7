"""Agility (pp. 130-133)."""

from tephra_desk.core.errors import RefusedError
from tephra_desk.rulesets.tephra import abilities, deeds, gear, points, reacting
from tephra_desk.rulesets.tephra.cases import Case
from tephra_desk.rulesets.tephra.gear import Arm
from tephra_desk.rulesets.tephra.handlers import extra_attacks
from tephra_desk.rulesets.tephra.harm import DODGE_COST
from tephra_desk.rulesets.tephra.influences import abilities_of, flagged
from tephra_desk.rulesets.tephra.numbers import adjusted, speed
from tephra_desk.rulesets.tephra.state import Combatant, Effect
from tephra_desk.rulesets.tephra.using import Use
from tephra_desk.rulesets.tephra.vocabulary import Ability, AddStatus
from tephra_desk.rulesets.tephra.walking import is_aloft
from tephra_desk.table.board.marks import FEET

FREE_MOVEMENT = "Free Movement"
FEET_OF_FALL_SAVED = (30, 60, 120, 200)
AGILITY_PER_SOARING_MOVE = 5


def slow_the_fall(use: Use, who: int) -> None:
    saved = min(use.value(FEET_OF_FALL_SAVED), use.moment.amount)
    use.moment.amount -= saved
    use.say(who, f"takes {saved} feet off the fall")


def can_side_swipe(case: Case) -> bool:
    use, arm = case.in_use(), _one_handed_weapon(case.owner)
    if arm is None or use.opponent is None:
        return False
    affordable = extra_attacks.can_pay(use, reacting.usual_cost(case.owner, arm))
    return affordable and extra_attacks.can_reach(use, arm, use.opponent)


def side_swipe(use: Use, who: int) -> None:
    use.memory["missed by"] = use.value("missed-by")
    if arm := _one_handed_weapon(use.me):
        deeds.reflexive_attack(use, arm, who)
    scene, title = use.scene, f"{use.me.name} moves {FEET} ft around {use.scene[who].name}"
    free = extra_attacks.can_pay(use, 0) and not flagged(use.me, "held-fast")
    if free and scene.decides(use.owner, "sidestep", title, "", default=False, kind="fact"):
        deeds.step(use, use.owner, FEET)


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


def a_free_movement_left(case: Case) -> bool:
    owner = case.owner
    return FREE_MOVEMENT in abilities_of(owner) and not owner.tallies.get(FREE_MOVEMENT)


def use_up_free_movement(use: Use, who: int) -> None:
    use.scene.count(who, FREE_MOVEMENT)


def can_soar(case: Case) -> bool:
    return _soaring_moves_affordable(case.owner) > 0


def soar(use: Use, who: int) -> None:
    """The reaction's own cost has bought the first move."""
    scene = use.scene
    allowed = use.value("agility") // AGILITY_PER_SOARING_MOVE
    most = max(min(allowed, _soaring_moves_affordable(use.me) + 1), 1)
    counts = [str(count) for count in range(1, most + 1)]
    moves = int(scene.picks(who, "moves", "Further moves, at 1 AP each", counts))
    if moves > 1 and not points.pay(scene, who, moves - 1, "react"):
        moves = 1
    pace = speed(use.me, scene.field_for(who), flying=is_aloft(use.me)).value
    use.say(who, f"can dodge up to {(moves + 1) * pace} feet")
    deeds.add_status(use, AddStatus(add="soaring", amount=moves * pace), who)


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


def _soaring_moves_affordable(owner: Combatant) -> int:
    """The dodge itself is still to be paid for."""
    return owner.ap - adjusted(owner, "dodge-cost", DODGE_COST)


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
