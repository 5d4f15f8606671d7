"""Showmanship (pp. 116-119)."""

from tephra_desk.rulesets.tephra import effects, gear, points
from tephra_desk.rulesets.tephra.aiming import DEFLECT_COST
from tephra_desk.rulesets.tephra.cases import Case
from tephra_desk.rulesets.tephra.commands import Grab
from tephra_desk.rulesets.tephra.influences import abilities_of
from tephra_desk.rulesets.tephra.state import find_status
from tephra_desk.rulesets.tephra.using import Use
from tephra_desk.rulesets.tephra.values import attack_of
from tephra_desk.rulesets.tephra.vocabulary import Ability

LOST_TO_A_SERENADE = 1
CHORUS = "Unified Chorus"
CHORUS_FEET = 25


def target_is_not_blindsided(case: Case) -> bool:
    return not any(
        effect.status == "blindside" and effect.source == case.other_id
        for one in case.in_use().scene.fight.combatants
        for effect in one.effects
    )


def captivate(use: Use, who: int) -> None:
    if not use.tier_for(who):
        use.scene.say(use.owner, f"leaves {use.rule.name}.", "result")
        effects.leave_stances(use.scene, use.owner, [use.effect])


def keep_together(use: Use, captive: int) -> None:
    """The table is asked before the move. A map is measured before it and after."""
    scene, mover, key = use.scene, use.moment.who, (use.rule.name, use.owner)
    feet = scene.distance(use.owner, captive)
    if not scene[captive].in_play:
        return
    if use.moment.on == "moved":
        parting = feet is not None and feet > (scene.memory.get(key) or feet)
    else:
        scene.memory[key] = feet
        parting = feet is None and scene.fact(mover, "moves away from the other", default=True)
    if parting:
        scene.forbid(f"{use.rule.name} keeps {use.me.name} and {scene[captive].name} together.")


def spreads_over_allies(case: Case) -> bool:
    action = _action_begun(case)
    return bool(action and action.within and action.target in ("allies", "party"))


def could_be_aimed_at_me(case: Case) -> bool:
    """The moment does not name the action's target, so the narrator has the last word."""
    action = _action_begun(case)
    if action is None or action.target not in ("one", "other") or "other is ally" in action.when:
        return False
    return case.moment.against in (None, case.owner.id)


def is_for_a_tier(case: Case) -> bool:
    """A skill that is rolled only for a resist to beat has no tier result."""
    known, about = abilities_of(case.owner), case.moment.about
    rolled_for = [known[name] for name in about if name in known]
    return "tier" in about and any(each.tiers_down or not each.resist for each in rolled_for)


def unresisted_tier(case: Case) -> int:
    return case.in_use().tier()


def takes_a_bonus(case: Case) -> bool:
    roll = case.moment.roll
    return roll is not None and not roll.fumbled


def took_hold(case: Case) -> bool:
    return attack_of(case).took_hold


def leads_the_chorus(case: Case) -> bool:
    """No better singer is within earshot of the one who rolls."""
    scene, skill = case.in_use().scene, case.owner.sheet.skills.get("showmanship", 0)
    return not any(
        one.in_play
        and one.allegiance == case.owner.allegiance
        and one.sheet.skills.get("showmanship", 0) > skill
        and CHORUS in abilities_of(one)
        and find_status(one, "battle-theme")
        and scene.within(one.id, case.moment.who, CHORUS_FEET)
        for one in scene.fight.combatants
    )


def chorus_gives_it(case: Case) -> bool:
    known, stat = abilities_of(case.owner), case.moment.stat
    shared = stat == "accuracy" or (stat == "strike" and "Victory Theme" in known)
    return shared and CHORUS in known


def is_not_yet_rerolled(case: Case) -> bool:
    return not case.moment.again


def is_a_lone_resist(case: Case) -> bool:
    """One that is not followed by the moment `failed-resist`."""
    roll = case.moment.roll
    return case.moment.resisting and roll is not None and roll.question.purpose != "resist"


def failed_to_evade(case: Case) -> bool:
    attack = attack_of(case)
    return attack.hit and attack.evade is not None


def strike_is_to_come(case: Case) -> bool:
    attack = attack_of(case)
    return attack.hit and attack.force is None and not isinstance(attack.command, Grab)


def entrance(use: Use, who: int) -> None:
    """A stopped action is still charged for, so that is given back."""
    scene, moment, paid = use.scene, use.moment, 0
    if attack := moment.attack:
        paid, before = attack.cost, attack.arm.carried
        gear.update(scene, who, attack.arm, fired=before.fired, place=before.place)
        attack.cost = LOST_TO_A_SERENADE
        if attack.deflected:
            wasted = points.cost_of(
                scene, attack.target, "deflect-cost", DEFLECT_COST, attack=attack
            )
            points.give(scene, attack.target, wasted)
    elif moment.on == "using":
        paid = moment.amount
    elif moment.on == "move":
        paid = moment.amount * points.cost_of(scene, who, "move-cost", 1)
    moment.cancelled = True
    points.give(scene, who, paid - LOST_TO_A_SERENADE)
    use.say(who, f"is entranced, and loses {LOST_TO_A_SERENADE} AP instead of acting")


def _action_begun(case: Case) -> Ability | None:
    moment = case.moment
    return abilities_of(case.in_use().scene[moment.who]).get(moment.about[0])
