"""How hurt somebody looks."""

from tephra_desk.rulesets.tephra.numbers import max_hp, max_wounds
from tephra_desk.rulesets.tephra.state import Combatant, find_status

HEALTH = ("Fresh", "Pressed", "Flagging", "Wounded", "At death's door")
PLAYING_DEAD = "playing-dead"


def pools_in_words(one: Combatant) -> str:
    most = max_hp(one).value
    return f"{one.hp}/{most} HP · " * bool(most) + f"{one.wounds}/{max_wounds(one).value} wounds"


def is_wrecked(one: Combatant) -> bool:
    """A vehicle, or an automaton of which only the core is left."""
    return bool(find_status(one, "wreck") or find_status(one, "wrecked"))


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
