"""Crafted items as they are saved. docs/crafts.md explains them."""

from typing import Literal

from tephra_desk.rulesets.tephra.terms import Tier
from tephra_desk.table.terms import Amount, Label, Name, Record

Material = Literal["metal", "wood", "organic", "textile"]
Grade = Literal["usual", "beta", "prototype"]
SHODDY = "Shoddy"  # The one fitting that is a flaw.
Condition = Literal["intact", "damaged", "broken"]


class Made(Record, frozen=True, kw_only=True):
    """What a workshop has done to a weapon, a suit of armor or a device."""

    augments: dict[Name, Tier] = {}  # Each with its marque. A choice stands in brackets.
    fittings: tuple[Name, ...] = ()
    grade: Grade = "usual"
    maker: Label = ""
    diy: bool = False
    away: Amount = 0  # Downtimes that a DIY item has spent away from its maker.
    condition: Condition = "intact"
    fights: Amount = 0  # Since it was last serviced.
    repair_paid: bool = False  # So that it can be tried again for nothing.

    @property
    def is_scrap(self) -> bool:
        return self.diy and self.away > 1

    @property
    def works(self) -> bool:
        return self.condition != "broken" and not self.is_scrap


class Device(Made, frozen=True):
    """Any crafted thing that is no weapon and no armor."""

    craft: Name
    name: Name
    marque: Tier = 1
    count: Amount = 1  # Of doses or copies, when stocked.
    used: Amount = 0  # Of those, or of its charges, since the last downtime.
    material: Material = "metal"
    form: Label = ""  # One of its craft's forms: a size, a limb, a kind of movement.
    options: tuple[Name, ...] = ()  # Its craft says which, and what they mean.

    @property
    def left(self) -> int:
        return max(self.count - self.used, 0)
