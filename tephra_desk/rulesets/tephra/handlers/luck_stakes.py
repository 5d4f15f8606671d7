"""Whether another face on a die would change anything, so that luck is offered only then."""

from tephra_desk.core.questions import Roll
from tephra_desk.rulesets.tephra.cases import Case
from tephra_desk.rulesets.tephra.terms import tier_of

_OPPOSITE = {"accuracy": "evade", "evade": "accuracy"}


def would_matter(case: Case, changed: Roll) -> bool:
    """Outside an attack's four rolls the desk cannot tell what a total must beat, so any may."""
    moment, roll, attack = case.moment, case.moment.roll, case.moment.attack
    if roll is None or moment.again or changed.total == roll.total:
        return False
    is_resisted = attack is not None and attack.part is not None  # A called shot's force is.
    changes_damage = is_resisted or tier_of(changed.total) != tier_of(roll.total)
    if attack and moment.stat == "strike":
        return changes_damage
    if moment.stat == "defense":
        return tier_of(changed.total) != tier_of(roll.total)
    if not (rivals := _rival_totals(case, roll)):
        return True
    low, high = sorted((roll.total, changed.total))
    if moment.stat == "evade":
        return any(low <= accuracy < high for accuracy in rivals)
    tiers_damage = attack is not None and attack.arm.rolls_once and changes_damage
    return any(evade <= high and (low < evade or tiers_damage) for evade in rivals)


def _rival_totals(case: Case, roll: Roll) -> set[int]:
    """Of the evade that was thrown with this accuracy, or the reverse; and what became of it."""
    scene, opposite = case.in_use().scene, _OPPOSITE.get(case.moment.stat, "")
    totals = {
        each.total
        for each in scene.outcome().rolls
        if (each.question.row, each.question.purpose) == (roll.question.row, opposite)
    }
    return totals | {scene.totals[opposite]} if totals and opposite in scene.totals else totals
