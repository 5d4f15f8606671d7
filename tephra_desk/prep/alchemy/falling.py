"""Who is down, once steps of several histories have been added up."""

from collections.abc import Sequence

from msgspec.structs import replace

from tephra_desk.rulesets.alchemy.fighting import carry_over, effects, numbers
from tephra_desk.rulesets.alchemy.fighting.harm import DYING_ROUNDS
from tephra_desk.rulesets.alchemy.fighting.scene import AT_REST
from tephra_desk.rulesets.alchemy.state import DISABLED, DYING, FALLEN, Effect, Veteran


def squared(member: Veteran, known: Sequence[Veteran]) -> Veteran:
    """What the narrator has set by hand, such as 0 Health on one's feet, stays."""
    if member.dead:
        return replace(member, hp=min([member.hp, *(each.hp for each in known if each.dead)]))
    if member.hp:
        by_hand = {name for each in known if each.hp for name in _falls(each)}
        over = _falls(member) - by_hand
        kept = (each for each in member.effects if not (each.condition and each.name in over))
        return replace(member, effects=tuple(kept))
    if _falls(member) or any(not (each.hp or each.dead or _falls(each)) for each in known):
        return member
    return replace(member, effects=(*member.effects, _fall(member)))


def _falls(member: Veteran) -> set[str]:
    return {each.name for each in member.effects if each.condition and each.name in FALLEN}


def _fall(member: Veteran) -> Effect:
    one = replace(carry_over.fresh(0, member.sheet.name, member.sheet), effects=member.effects)
    if one.is_ship:
        return effects.condition(DISABLED)
    usual = DYING_ROUNDS + one.sheet.constitution
    rounds = numbers.adjusted(one, usual, AT_REST, "dying-rounds")
    return effects.condition(DYING, max(rounds, 1))
