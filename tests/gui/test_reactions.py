"""Reactions are on the card before the die that they bear on is typed."""

import pytest
from PySide6.QtWidgets import QLabel

from tephra_desk.exchange.replay import play
from tephra_desk.exchange.script import Script

VILLAIN = {
    "name": "Varga",
    "role": "villain",
    "hp": 60,
    "weapons": ["medium melee"],
    "deflector": "parrying dagger",
}
FENCER = {
    "name": "Odile",
    "hp": 60,
    "armor": "light",
    "weapons": ["medium melee"],
    "deflector": "cloak",
    "specialties": ["Parry", "Riposte"],
}


@pytest.fixture
def attack(launch, tmp_path):
    def attack(*combatants, desk_dice, steps=()):
        script = Script(combatants=list(combatants), steps=[{"do": "start"}, *steps])
        play(script, keep_as=tmp_path / "duel.tephra")
        narrator = launch(tmp_path / "duel.tephra")
        narrator.dice.faces = desk_dice
        narrator.press("A")
        narrator.select(combatants[1]["name"])
        return narrator

    return attack


def roll(narrator, *faces):
    for face in faces:
        narrator.type(str(face))
        narrator.press("Enter")


def offers(narrator):
    return [choice.question.title for choice in narrator.card.offers.choices]


def awaited(narrator):
    return narrator.card.worksheet.next_waiting().entry.question.purpose


def test_a_parry_spares_the_defense_and_the_riposte_can_be_deflected(attack):
    duel = attack(VILLAIN, FENCER, desk_dice=[9, 5, 6])
    roll(duel, 2)
    assert (awaited(duel), offers(duel)) == ("defense", ["Odile: Parry · 1 AP"])
    duel.press("Alt+1")
    roll(duel, 11)
    assert (awaited(duel), offers(duel)[-1]) == ("accuracy", "Varga deflects Odile · 1 AP")
    duel.press("Alt+3")
    roll(duel, 8)
    assert (duel["Odile"].hp, duel["Varga"].hp, duel["Varga"].ap) == (60, 60, 0)
    assert "but the blow is turned aside" in duel.log
    duel.press("Ctrl+Z")
    assert duel.window.status.message.text().startswith("Undone: Varga attacks Odile")


def test_a_failed_parry_is_followed_by_the_defense(attack):
    veteran = FENCER | {"specialties": ["Parry", "Experienced Parries"]}
    duel = attack(VILLAIN, veteran, desk_dice=[9, 11])
    roll(duel, 2)
    assert offers(duel) == ["Odile: Parry · 2 AP"]
    duel.press("Alt+1")
    roll(duel, 3)
    assert awaited(duel) == "defense"
    roll(duel, 5)
    assert (duel["Odile"].hp, duel["Odile"].ap) == (50, 1)


def test_undoing_a_deflected_attack_names_the_attack(attack):
    duel = attack(VILLAIN, FENCER, desk_dice=[2])
    duel.press("E")
    roll(duel, 9)
    duel.press("Ctrl+Z")
    assert duel.window.status.message.text().startswith("Undone: Varga misses Odile")


def test_a_reaction_is_offered_while_a_passive_waits_for_a_die(attack):
    laughing = VILLAIN | {
        "skills": {"frenzy": 9},
        "specialties": ["Backlash", "Laugh Like You're Crazy"],
    }
    duel = attack(FENCER, laughing, desk_dice=[2, 5])
    roll(duel, 9, 11)
    assert awaited(duel) == "resist"
    assert "Varga: Backlash · 1 AP" in offers(duel)


def test_the_damage_shown_is_the_damage_dealt(attack):
    tactician = {
        "name": "Tam",
        "role": "villain",
        "specialties": ["Direct the Battle", "Overwhelm"],
    }
    directs = {"do": "stance", "who": "Tam", "name": "Direct the Battle", "target": "Odile"}
    plain = FENCER | {"specialties": []}
    steps = [directs | {"override": True}]
    duel = attack(VILLAIN, plain, tactician, desk_dice=[9, 5, 5], steps=steps)
    roll(duel, 2)
    duel.type("5")
    duel.click_button("Tam: Overwhelm")
    shown = [each.text() for each in duel.card.worksheet.findChildren(QLabel) if each.isVisible()]
    assert [text for text in shown if text.endswith(" damage")] == ["7 damage"]
    duel.press("Enter")
    assert duel["Odile"].hp == 53
    assert "takes 3 more (Overwhelm): 7 in all." in duel.log


def test_without_a_map_one_offer_lets_any_of_a_dozen_knock_an_item_away(attack):
    thugs = [{"name": f"Thug {number}", "role": "adversary"} for number in range(1, 13)]
    tonic = {"craft": "medicines", "name": "Tonic", "augments": {"Push": 1}}
    brawl = attack({"name": "Ada", "devices": [tonic]}, *thugs, desk_dice=[9, 8])
    brawl.press("Esc")
    brawl.select("Ada")
    brawl.press("Ctrl+U")
    assert offers(brawl) == ["A foe in reach attacks Ada first"]
    brawl.press("R")
    for button, entry in ("Reflexive attack by", "Thug 7"), ("Called shot", "left hand"):
        brawl.click_button(button)
        brawl.type(entry)
        brawl.press("Enter")
        brawl.activate()
    roll(brawl, 2, 2)
    assert "drops Tonic unused" in brawl.log
    assert (brawl["Thug 7"].ap, brawl["Thug 1"].ap) == (1, 3)


def test_dying_foes_hold_up_no_breather_and_die_unless_switched(attack):
    thugs = [{"name": name, "role": "adversary", "hp": 20, "wounds": 12} for name in ("Ox", "Yak")]
    maimed = [
        {"do": "damage", "target": each["name"], "amount": 32, "dice": {"location": 7}}
        for each in thugs
    ]
    after = attack(FENCER, *thugs, desk_dice=[], steps=maimed)
    after.press("Esc", "B")
    assert offers(after) == ["Ox is left to die", "Yak is left to die"]
    after.press("Alt+2", "Enter")
    assert (after["Ox"].dead, after["Yak"].dead) == (True, False)
    assert "is left alone, and dies" in after.log
