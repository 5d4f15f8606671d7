"""Commands for the workshop: coming by items, parting with them, and mending them."""

from tephra_desk.rulesets.tephra.crafts import outfitting, repairs
from tephra_desk.rulesets.tephra.crafts.twins import twinning
from tephra_desk.rulesets.tephra.scene import Rules

RULES: Rules = {
    outfitting.Equip: twinning(outfitting.equip),
    outfitting.HandOver: outfitting.hand_over,
    outfitting.Discard: outfitting.discard,
    repairs.Kit: repairs.set_kit,
    repairs.Repair: repairs.repair,
}
