"""What the desk says of prosthetics, gases and patches."""

import pytest
from msgspec.structs import replace

from tephra_desk.core.written_dice import WrittenAnswers, WrittenDice
from tephra_desk.exchange.replay import state_after
from tephra_desk.exchange.script import Script
from tephra_desk.rulesets.tephra.commands import Rest
from tephra_desk.rulesets.tephra.crafts.flaws import flaws, flaws_for_bearer
from tephra_desk.rulesets.tephra.crafts.hazard import Hazard
from tephra_desk.rulesets.tephra.crafts.made import Device
from tephra_desk.rulesets.tephra.describe import effect_details, effect_summary
from tephra_desk.rulesets.tephra.house_rules import HouseRules
from tephra_desk.rulesets.tephra.ruleset import TEPHRA
from tephra_desk.rulesets.tephra.sheet import Goods, Sheet
from tephra_desk.rulesets.tephra.state import Effect


def alone(**fields):
    fight, _ = state_after(Script(combatants=[{"name": "Tess", **fields}]))
    return fight, fight.combatants[0]


@pytest.mark.parametrize(
    ("forms", "words"),
    [
        ([], "Nothing two-handed; −6 where two arms would help."),
        (["right arm"], "A prosthetic stands in, but has no hand: nothing two-handed."),
        (["right arm", "right hand"], "A prosthetic stands in."),
    ],
)
def test_a_replaced_limb_tells_only_what_it_still_costs(forms, words):
    _, tess = alone(devices=[{"craft": "prosthetics", "name": f, "form": f} for f in forms])
    loss = Effect("severed-arm", part="right arm")
    assert effect_summary(replace(tess, effects=(loss,)), loss) == f"−2 maximum wounds. {words}"


def test_a_gas_is_named_for_those_in_it():
    fight, tess = alone()
    gas = Hazard(
        name="Mustard", kind="gas", device=Device(craft="gases", name="Mustard"), owner=tess.id
    )
    hazards = replace(gas, inside=(tess.id,)), replace(gas, name="Elsewhere")
    words = effect_details(replace(fight, hazards=hazards), tess, Effect("in-gas"))
    assert words.startswith("Until clear of Mustard ·")


def test_the_loss_of_a_patch_is_no_part_of_a_recovery():
    fight, tess = alone(wounds=24)
    patched = replace(tess, wounds=18, effects=(Effect("patched", amount=4, until="downtime"),))
    rest, no_dice = Rest(days=1, downtime=True), WrittenDice(WrittenAnswers())
    outcome = TEPHRA.resolve(replace(fight, combatants=(patched,)), rest, HouseRules(), no_dice)
    assert "14 → 15 wounds" in outcome.log[-1].text


def test_hot_iron_needs_metal_and_a_furnace_that_is_worn():
    iron = Device(craft="prosthetics", name="Iron", form="right arm", augments={"Hot Iron": 1})
    stove = replace(iron, form="left leg", augments={"Furnace": 1})
    lacking = ["Hot Iron: it needs a Furnace somewhere on the body."]
    assert flaws_for_bearer(iron, Sheet("Tess"), "", None) == lacking
    assert (
        flaws_for_bearer(iron, Sheet("Tess", packed=Goods(devices=(stove,))), "", None) == lacking
    )
    assert flaws_for_bearer(iron, Sheet("Tess", devices=(stove,)), "", None) == []
    assert "Hot Iron: it is only for metal." in flaws(replace(iron, material="wood"), None)
    assert "Furnace: it does not go with wood." in flaws(replace(stove, material="wood"), None)
