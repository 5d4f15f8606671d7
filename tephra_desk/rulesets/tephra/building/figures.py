"""A stat block's numbers as they play, armor and all, with every reason behind them."""

from tephra_desk.core.modifiers import Explained, signed, total
from tephra_desk.rulesets.tephra import carry_over, numbers
from tephra_desk.rulesets.tephra.building.derive import POOLS, explain
from tephra_desk.rulesets.tephra.gear import Arm
from tephra_desk.rulesets.tephra.influences import CALM
from tephra_desk.rulesets.tephra.moments import Moment
from tephra_desk.rulesets.tephra.sheet import Sheet
from tephra_desk.rulesets.tephra.state import Combatant

TITLES = {"hp": "Hit points", "ap": "Action points"}


def at_rest(sheet: Sheet) -> Combatant:
    return carry_over.fresh(0, sheet.name, sheet)


def figure(sheet: Sheet, field: str) -> Explained:
    one, built = at_rest(sheet), explain(sheet, field)
    if field in POOLS:
        pools = {"hp": numbers.max_hp, "wounds": numbers.max_wounds, "ap": numbers.full_pool}
        flying = field == "flight"
        now = pools[field](one) if field in pools else numbers.speed(one, CALM, flying=flying)
        return Explained(now.value, (*built, *now.reasons[1:]))
    found = numbers.roll_modifiers(one, field, CALM)
    return Explained(total(found), (*built, *(str(m) for m in found if m.label != field)))


def shown(field: str, value: int) -> str:
    return str(value) if field in POOLS else signed(value)


def title_of(field: str) -> str:
    return TITLES.get(field, field.capitalize())


def wielding(arm: Arm) -> Moment:
    return Moment(arm=arm, attacking=True, hands=arm.hands)


def damage_class(one: Combatant, arm: Arm) -> Explained:
    return arm.damage_class(*numbers.modifiers(one, "damage-class", wielding(arm)))


def attack_cost(one: Combatant, arm: Arm) -> int:
    return numbers.adjusted(one, "attack-cost", arm.cost, wielding(arm))
