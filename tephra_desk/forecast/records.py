"""What goes to the workers, and what comes back."""

from msgspec import Struct

from tephra_desk.rulesets.tephra.house_rules import HouseRules
from tephra_desk.rulesets.tephra.state import Fight

ROUND_LIMIT = 30
STARTING_FEET = 30
CALLED_WAVES_ROUND = 2


class Trial(Struct, frozen=True):
    fight: Fight
    house_rules: HouseRules
    seed: int = 1


class Ending(Struct, frozen=True, array_like=True):
    """Of one fight. Combatants are ids."""

    winner: str  # "party", "foes" or "nobody".
    rounds: int
    wounded: tuple[int, ...]
    fatal: tuple[int, ...]
    dead: tuple[int, ...]
    harm: dict[int, int]  # By each foe, to the party.
    used: frozenset[str]
