"""The rulings that a saga can switch."""

from typing import Literal

from tephra_desk.table import house_rules as table


class HouseRules(table.HouseRules, frozen=True):
    melee_defense: Literal["better", "parry"] = "better"  # Of Parry and Dodge.
    adversaries_die_at_once: bool = False  # At 0 Health; villains still lie dying.
    adversaries_stunt: bool = True  # Otherwise only adventurers and villains do.
