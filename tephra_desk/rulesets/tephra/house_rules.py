"""The rulings that a saga can switch."""

from typing import Annotated, Literal

from msgspec import Meta

from tephra_desk.rulesets.tephra.terms import Tier
from tephra_desk.table import house_rules as table
from tephra_desk.table.terms import Amount, Count

GoDown = Literal["never", "no-wounds", "no-hit-points"]
Face = Annotated[int, Meta(ge=0, le=12)]


class HouseRules(table.HouseRules, frozen=True):
    adversary_twelves_roll_again: bool = False
    adversaries_go_down: GoDown = "never"
    ongoing_damage_brings_effects: bool = True
    repairs: bool = False  # The module of repairs and fittings. The rest are its defaults, our own.
    heart: Amount = 4  # Damage that cannot be soaked.
    breather_mends: bool = True  # Otherwise a sundered item needs a light repair.
    repair_tier: Tier = 2
    kit_uses: Count = 5
    kit_price: Amount = 5  # Princes, as are the next two.
    weapon_fitting_price: Amount = 25
    armor_fitting_price: Amount = 20
    shoddy_percent: Amount = 50  # Of the weapon's price.
    mishap_ruins: Face = 1  # The highest face of the mishap die that does each.
    mishap_strips: Face = 4
    mishap_wastes: Face = 8
