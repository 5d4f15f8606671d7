"""Showmanship (pp. 116-119)."""

from tephra_desk.rulesets.tephra import effects, gear, points
from tephra_desk.rulesets.tephra.cases import Case
from tephra_desk.rulesets.tephra.commands import Grab
from tephra_desk.rulesets.tephra.influences import abilities_of
from tephra_desk.rulesets.tephra.using import Use
from tephra_desk.rulesets.tephra.values import attack_of

LOST_TO_A_SERENADE = 1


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
    scene, mover = use.scene, use.moment.who
    if scene[captive].in_play and scene.fact(mover, "moves away from the other", default=True):
        scene.forbid(f"{use.rule.name} keeps {use.me.name} and {scene[captive].name} together.")


def is_for_a_tier(case: Case) -> bool:
    """A skill that is rolled only for a resist to beat has no tier result."""
    known, about = abilities_of(case.owner), case.moment.about
    rolled_for = [known[name] for name in about if name in known]
    return "tier" in about and any(each.tiers_down or not each.resist for each in rolled_for)


def unresisted_tier(case: Case) -> int:
    return case.in_use().tier()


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
    """An attack or a move is paid for before anybody can answer it, so that is given back."""
    scene, moment, paid = use.scene, use.moment, 0
    if attack := moment.attack:
        paid, before = attack.cost, attack.arm.carried
        gear.update(scene, who, attack.arm, fired=before.fired, place=before.place)
        attack.cost = LOST_TO_A_SERENADE
    elif moment.on == "move":
        paid = moment.amount * points.cost_of(scene, who, "move-cost", 1)
    moment.cancelled = True
    points.give(scene, who, paid - LOST_TO_A_SERENADE)
    use.say(who, f"is entranced, and loses {LOST_TO_A_SERENADE} AP instead of acting")
