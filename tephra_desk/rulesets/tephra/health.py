"""How hurt somebody looks."""

from tephra_desk.rulesets.tephra.numbers import max_hp, max_wounds
from tephra_desk.rulesets.tephra.state import Combatant

HEALTH = ("Fresh", "Pressed", "Flagging", "Wounded", "At death's door")


def apparent_health(one: Combatant) -> int:
    """A place in `HEALTH`."""
    most = max_hp(one).value
    signs = (
        one.hp < most,
        2 * one.hp <= most > 0,
        one.wounds < max_wounds(one).value,
        not one.wounds,
    )
    return max(one.looks, *(stage for stage, shows in enumerate(signs, 1) if shows), 0)
