"""What specialties that grant an attack, or cheapen one, have in common."""

from tephra_desk.rulesets.tephra import cover, deeds, favors, gear, points
from tephra_desk.rulesets.tephra.cases import Case
from tephra_desk.rulesets.tephra.gear import Arm
from tephra_desk.rulesets.tephra.moments import Moment
from tephra_desk.rulesets.tephra.numbers import adjusted
from tephra_desk.rulesets.tephra.state import Combatant
from tephra_desk.rulesets.tephra.using import Use
from tephra_desk.rulesets.tephra.values import attack_of
from tephra_desk.table.board.sight import cover_of


def no_other_option(case: Case) -> bool:
    return sum(use.ability.activation == "attack-option" for use in attack_of(case).uses) <= 1


def can_pay(use: Use, cost: int, *, attacking: bool = True) -> bool:
    fight = use.scene.fight
    if favors.would_misspend(fight, use.me, cost, fight.get(use.opponent) if attacking else None):
        return False
    return points.why_not(fight, use.me, cost, "react") is None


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
        deeds.reflexive_attack(use, arm, target, cost=0)
