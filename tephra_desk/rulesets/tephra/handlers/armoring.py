"""Vehicle armoring and its augments (pp. 243-245)."""

from tephra_desk.rulesets.tephra import dice
from tephra_desk.rulesets.tephra.book import book
from tephra_desk.rulesets.tephra.cases import Case
from tephra_desk.rulesets.tephra.crafts import seats
from tephra_desk.rulesets.tephra.crafts.inventory import possession
from tephra_desk.rulesets.tephra.numbers import soak_class as soak_class_of
from tephra_desk.rulesets.tephra.terms import tier_of
from tephra_desk.rulesets.tephra.using import Use
from tephra_desk.rulesets.tephra.vocabulary import Ability

# By size, from none to super-heavy.
EVADE = (0, -1, -2, -4, -6, -8)
AUTO_SPEED = (0, -10, -20, -40, -60, -80)
WOUNDS_CUSHIONED = (10, 50, 100, 250)


def is_fitted(case: Case) -> bool:
    """A vehicle wears one armoring, and a person none."""
    sheet = case.owner.sheet
    item = possession(sheet, case.effect.part) if case.owner.is_vehicle else None
    return item is not None and item.made is seats.armoring_of(sheet)


def soak_class(case: Case) -> int:
    return _size(case)


def evade(case: Case) -> int:
    return EVADE[_size(case)]


def speed(case: Case) -> int:
    felt = max(_size(case) - seats.marque_of(case.owner, "High Mobility"), 0)
    return AUTO_SPEED[felt] // (1 if seats.is_auto(case.owner) else 2)


def is_of_its_kind(case: Case) -> bool:
    """Whether the damage, or anything added to the attack, is what the augment is about."""
    assert isinstance(case.rule, Ability)
    attack, about = case.moment.attack, set(case.moment.about)
    if attack and case.moment.scene:
        weapon = possession(case.moment.scene[attack.attacker].sheet, f"weapon {attack.arm.index}")
        fitted = (each for each, _ in (book().augments_of(weapon) if weapon else ()))
        always = (each for each in fitted if each.activation == "passive")
        about.update(*(each.about for each in (*always, *(use.ability for use in attack.uses))))
    return not about.isdisjoint(case.rule.about)


def is_too_weak_a_fire(case: Case) -> bool:
    return case.moment.status is not None and case.moment.status.tier <= case.effect.tier


def soak_it(use: Use, who: int) -> None:
    scene, moment = use.scene, use.moment
    if moment.memory.setdefault("soaked by", use.rule.name) != use.rule.name:
        return
    cause = scene.moment(who, against=moment.against, about=moment.about)
    worn, row = soak_class_of(use.me, cause), scene.key(who, "damage-row")
    defense = dice.roll(scene, dice.question(scene, who, "defense", row, cause))
    soaked = worn * tier_of(defense.total)
    scene.caption(defense, f"tier {tier_of(defense.total)} × soak {worn} = {soaked}")
    use.say(who, f"soaks {soaked}")
    moment.amount = max(moment.amount - soaked, 0)


def cushion(use: Use, who: int) -> None:
    wounds = WOUNDS_CUSHIONED[use.effect.tier - 1]
    use.moment.wounds += wounds
    use.say(who, f"spares each of its crew {wounds} wounds")


def _size(case: Case) -> int:
    armoring = seats.armoring_of(case.owner.sheet)
    return seats.size_of(armoring) if armoring else 0
