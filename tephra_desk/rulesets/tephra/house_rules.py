"""The rulings that a saga can switch."""

from typing import Literal

from tephra_desk.rulesets.tephra.terms import Record

GoDown = Literal["never", "no-wounds", "no-hit-points"]


class HouseRules(Record, frozen=True):
    adversary_twelves_roll_again: bool = False
    adversaries_go_down: GoDown = "never"
    ongoing_damage_brings_effects: bool = True
    long_diagonals: bool = True
