"""The numbers in an effect: fixed, by tier, or worked out from a quantity."""

from collections.abc import Callable
from functools import cache

from tephra_desk.core.errors import BadInputError
from tephra_desk.rulesets.tephra.cases import ROLES, Case, UnknownWithoutPlayError, handler
from tephra_desk.rulesets.tephra.moments import Exchange
from tephra_desk.rulesets.tephra.state import Combatant, Effect
from tephra_desk.rulesets.tephra.terms import ATTRIBUTES, COMBAT_STATS, SKILLS
from tephra_desk.rulesets.tephra.vocabulary import Formula, Value
from tephra_desk.table.terms import LARGEST_NUMBER

Quantity = Callable[[Case], int]


def value_of(value: Value, case: Case) -> int:
    if isinstance(value, int):
        return value
    if isinstance(value, str):
        return quantity(value)(case)
    if not isinstance(value, Formula):
        tier = case.tier()
        return value[tier - 1] if tier else 0
    found = value.base + value.times * (max(quantity(value.of)(case), 0) // value.per)
    most = LARGEST_NUMBER if value.most is None else value_of(value.most, case)
    return max(min(found, most), -LARGEST_NUMBER)


def plain_value(value: Value, effect: Effect) -> int:
    """Of a status, where there is no moment."""
    if isinstance(value, tuple):
        return value[effect.tier - 1]
    return value if isinstance(value, int) else effect.amount


@cache
def quantity(name: str) -> Quantity:
    """Such as "brawl", "margin", "other hp" or "status bleeding"."""
    first, _, rest = name.partition(" ")
    if "." in first:
        return handler(name)
    if name in _OF_THE_MOMENT:
        return _OF_THE_MOMENT[name]
    if first == "foes-within" and rest.isdigit():
        return lambda case: _foes_within(case, int(rest))
    role, own = (first, rest) if first in ROLES else ("self", name)
    read = _of_a_combatant(own)
    return lambda case: read(one) if (one := case.role(role)) else 0


def _of_a_combatant(name: str) -> Callable[[Combatant], int]:
    first, _, rest = name.partition(" ")
    if name in SKILLS:
        return lambda one: one.sheet.skills.get(name, 0)
    if name in (*ATTRIBUTES, *COMBAT_STATS, "level"):
        return lambda one: one.sheet.bonus(name)
    if first == "tally":
        return lambda one: one.tallies.get(rest, 0)
    if first == "status":
        return lambda one: sum(effect.amount for effect in one.effects if effect.status == rest)
    if name not in _OF_A_COMBATANT:
        raise BadInputError(f"{name!r} is no quantity")
    return _OF_A_COMBATANT[name]


def attack_of(case: Case) -> Exchange:
    if case.moment.attack is None:
        raise UnknownWithoutPlayError
    return case.moment.attack


def _foes_within(case: Case, feet: int) -> int:
    scene = case.moment.scene
    if scene is None:
        raise UnknownWithoutPlayError
    foes = (one for one in scene.fight.combatants if one.in_play and one.is_against(case.owner))
    return sum(scene.within(case.owner.id, foe.id, feet) for foe in foes)


def _speed(case: Case) -> int:
    from tephra_desk.rulesets.tephra.numbers import speed  # Numbers are built on this module.

    return speed(case.owner, case.in_use().scene.field_for(case.owner.id)).value


_OF_A_COMBATANT: dict[str, Callable[[Combatant], int]] = {
    "hp": lambda one: one.hp,
    "ap": lambda one: one.ap,
    "wounds": lambda one: one.wounds,
    "hp-lost": lambda one: max(one.sheet.hp - one.hp, 0),
    "wounds-lost": lambda one: max(one.sheet.wounds - one.wounds, 0),
    "specialties": lambda one: len(one.sheet.specialties),
}
_OF_THE_MOMENT: dict[str, Quantity] = {
    "amount": lambda case: case.effect.amount,
    "tier": lambda case: case.tier(),
    "speed": _speed,
    "round": lambda case: case.in_use().scene.fight.round,
    "size": lambda case: case.moment.amount,
    "size-in-wounds": lambda case: case.moment.wounds,
    "face": lambda case: (
        case.moment.roll.faces[0] if case.moment.roll and case.moment.roll.faces else 0
    ),
    "total": lambda case: case.moment.roll.total if case.moment.roll else 0,
    "margin": lambda case: attack_of(case).margin,
    "missed-by": lambda case: -attack_of(case).margin,
    "damage-tier": lambda case: attack_of(case).tier,
    "dealt": lambda case: attack_of(case).dealt,
    "wounds-dealt": lambda case: attack_of(case).wounds,
}
