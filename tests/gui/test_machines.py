"""A machine in the party and its owner's item, which are one thing."""

import pytest
from msgspec.structs import replace

from tephra_desk.exchange.replay import play, state_after
from tephra_desk.exchange.script import Script
from tephra_desk.rulesets.tephra import commands
from tephra_desk.rulesets.tephra.crafts.outfitting import Equip
from tests.gui.test_workshop import choose, close, fit, pick_item, workshop

STOMPER = {"craft": "clankers", "name": "Stomper", "augments": {"Passenger": 1}, "diy": True}
PLATES = {"craft": "armoring", "name": "Plates", "form": "light"}
TIN = {"craft": "steamers", "name": "Tin"}
KIT = {
    "name": "Kit",
    "skills": {"engineer": 3},
    "specialties": ["Manual-Wright"],
    "learned": ["Passenger", "Sturdy"],
    "devices": [STOMPER, PLATES, TIN],
}
OUT = [{"do": "bring-out", "who": "Kit"}, {"do": "activate", "who": "Kit"}]


def after(combatants, *steps):
    fight, _ = state_after(Script(combatants=combatants, steps=list(steps)))
    return {one.name: one for one in fight.combatants}


def rework(target, old, device):
    return {"do": "equip", "target": target, "instead_of": old, "device": device}


@pytest.fixture
def yard(launch, tmp_path):
    play(Script(combatants=[KIT], steps=OUT), keep_as=tmp_path / "yard.tephra")
    return launch(tmp_path / "yard.tephra")


@pytest.mark.parametrize("holder", ["Kit", "Stomper"])
def test_the_workshop_reworks_the_vehicle_and_the_item_together(yard, holder):
    yard.press("Ctrl+1")
    shop = workshop(yard)
    choose(yard, shop.holder, holder)
    pick_item(yard, shop, "Stomper")
    fit(yard, "sturdy")
    assert shop.bench.flaws() == []
    yard.press("Ctrl+S")
    close(yard)
    yard.press("F5")
    for where in (yard.party, yard):
        assert "Sturdy" in where["Stomper"].sheet.machine.augments
        assert "Sturdy" in where["Kit"].sheet.devices[0].augments


@pytest.mark.parametrize(("edited", "gone"), [("Kit", "Stomper"), ("Stomper", "Kit")])
def test_the_one_that_is_not_in_the_fight_changes_too(yard, edited, gone):
    session = yard.window.session
    better = replace(yard["Kit"].sheet.devices[0], marque=2)
    session.perform(commands.Remove(target=gone))
    session.perform(Equip(target=edited, instead_of="Stomper", device=better))
    assert yard.party["Stomper"].sheet.machine.marque == 2
    assert yard.party["Kit"].sheet.devices[0].marque == 2
    yard.press("Ctrl+Z")
    assert yard.party["Stomper"].sheet.machine.marque == 1
    assert yard.party["Kit"].sheet.devices[0].marque == 1


@pytest.mark.parametrize("target", ["Kit", "Stomper"])
def test_name_speed_and_gun_follow_and_damage_stays(target):
    new = STOMPER | {"name": "Boot", "marque": 2, "augments": {"Weapon Mount": 1}}
    hurt = {"do": "set", "target": "Stomper", "wounds": 5}
    found = after([KIT], *OUT, hurt, rework(target, "Stomper", new))
    boot = found["Boot"]
    assert (boot.sheet.speed, boot.wounds, len(boot.weapons)) == (80, 5, 1)
    assert found["Kit"].sheet.devices[0] == boot.sheet.machine


@pytest.mark.parametrize("target", ["Kit", "Tin"])
def test_an_automaton_follows_too(target):
    found = after([KIT], *OUT, rework(target, "Tin", TIN | {"form": "wheels"}))
    assert (found["Tin"].sheet.speed, found["Kit"].sheet.devices[2].form) == (30, "wheels")


def test_armoring_follows_and_a_namesake_does_not():
    bo = {"name": "Bo", "devices": [STOMPER | {"marque": 3}]}
    steps = (
        rework("Kit", "Plates", PLATES | {"material": "wood"}),
        rework("Bo", "Stomper", STOMPER | {"marque": 4}),
    )
    sheet = after([bo, KIT], *OUT, *steps)["Stomper"].sheet
    assert (sheet.armor_material, sheet.devices[0].material, sheet.speed) == ("wood", "wood", 40)


def test_those_who_are_absent_are_not_proposed(launch, tmp_path):
    everyone = [{"name": "Tess"}, KIT, {"name": "Bo", "devices": [TIN, STOMPER]}]
    steps = [{"do": "set", "target": "Kit", "out": True}]
    play(Script(combatants=everyone, steps=steps), keep_as=tmp_path / "yard.tephra")
    yard = launch(tmp_path / "yard.tephra")
    for key in ("Ctrl+Shift+A", "Ctrl+Shift+V"):
        yard.select("Tess")
        yard.press(key)
        assert yard.card.draft.order.who == "Bo"
        yard.press("Esc")
