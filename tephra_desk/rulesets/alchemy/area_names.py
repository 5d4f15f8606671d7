"""How the effect that keeps a lasting area's time is known."""

from tephra_desk.rulesets.alchemy.state import Effect
from tephra_desk.rulesets.alchemy.vocabulary import Flag

FILLS, KEPT_UP = Flag(rule="fills-area"), Flag(rule="kept-up")
KEEPER = " area"
ROOM = 28  # For each name in a label.


def keeper_name(power_name: str) -> str:
    return power_name[:ROOM] + KEEPER


def keeps(timer: Effect, power_name: str) -> bool:
    return FILLS in timer.rule.effects and timer.name == keeper_name(power_name)
