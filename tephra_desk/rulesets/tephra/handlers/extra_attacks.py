"""What specialties that grant an attack, or cheapen one, have in common."""

from tephra_desk.rulesets.tephra import abilities, attack, cover, gear, points
from tephra_desk.rulesets.tephra.aiming import CALLED_SHOT_COST
from tephra_desk.rulesets.tephra.board.sight import cover_of
from tephra_desk.rulesets.tephra.cases import Case
from tephra_desk.rulesets.tephra.commands import Attack
from tephra_desk.rulesets.tephra.gear import Arm
from tephra_desk.rulesets.tephra.influences import body_of
from tephra_desk.rulesets.tephra.moments import Moment
from tephra_desk.rulesets.tephra.numbers import adjusted
from tephra_desk.rulesets.tephra.state import Combatant
from tephra_desk.rulesets.tephra.using import Use
from tephra_desk.rulesets.tephra.values import attack_of

_NOT_CALLED = "none"


def no_other_option(case: Case) -> bool:
    return sum(use.ability.activation == "attack-option" for use in attack_of(case).uses) <= 1


def usual_cost(owner: Combatant, arm: Arm) -> int:
    return adjusted(owner, "attack-cost", arm.cost, Moment(arm=arm, attacking=True))


def can_pay(use: Use, cost: int) -> bool:
    return points.why_not(use.scene.fight, use.me, cost, "react") is None


def reach(owner: Combatant, arm: Arm) -> int:
    return adjusted(owner, "reach", arm.reach, Moment(arm=arm, attacking=True))


def has_a_line(use: Use, target: int) -> bool:
    scene = use.scene
    screen = cover_of(scene.survey, scene.fight, use.me, scene[target])
    return scene[target].in_play and screen != "total"


def can_reach(use: Use, arm: Arm, target: int) -> bool:
    """Whether an attack on the target would be allowed."""
    if not has_a_line(use, target) or cover.why_untargetable(use.scene[target], None):
        return False
    return not arm.is_melee or use.is_within(target, reach(use.me, arm))


def paid_attack(use: Use, kind: str, target: int) -> None:
    """The attack that a reaction's own cost has bought."""
    if arm := gear.weapon_for(use.me, kind):
        reflexive_attack(use, arm, target, cost=0)


def reflexive_attack(use: Use, arm: Arm, target: int, cost: int | None = None) -> None:
    """At the weapon's own cost by default, offering the upgrades that the owner can afford."""
    scene, me = use.scene, use.me
    spare = me.ap - (usual_cost(me, arm) if cost is None else cost)
    options = []
    for name, option in abilities.options_for(me, arm).items():
        title = f"{use.rule.name} with {name} · {option.cost} AP"
        in_turn_only = "not reflex" in option.when and me.turn != "now"
        if option.cost > spare or in_turn_only:
            continue
        if scene.decides(me.id, name, title, scene.key(me.id, "upgrade-row"), default=False):
            options.append(name)
            spare -= option.cost
    called_cost = adjusted(me, "called-cost", CALLED_SHOT_COST, Moment(arm=arm, attacking=True))
    parts = [part.name for part in body_of(scene[target]).parts] if called_cost <= spare else []
    at = scene.picks(me.id, "called shot", f"Called shot · {called_cost} AP", [_NOT_CALLED, *parts])
    called = at != _NOT_CALLED
    command = Attack(
        who=me.name,
        target=scene[target].name,
        weapon=arm.label,
        at=at if called else None,
        options=tuple(options),
    )
    price = None if cost is None else cost + called_cost * called
    attack.attack(scene, command, cost=price, uses=[use])
