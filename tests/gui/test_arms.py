"""Augmented weapons, from the window."""

import pytest
from PySide6.QtWidgets import QLabel

from tephra_desk.exchange.replay import play
from tephra_desk.exchange.script import Script

SABRE = {"Damaging": 2, "Accurate": 1, "Static": 2, "Luminous": 1}
COMBATANTS = [
    {"name": "Ada", "ap": 6, "weapons": [{"kind": "medium melee", "augments": SABRE}]},
    {
        "name": "Ox",
        "role": "adversary",
        "hp": 40,
        "weapons": [{"kind": "light firearm", "augments": {"Deflecting": 1}}],
    },
]


@pytest.fixture
def armed(launch, tmp_path):
    path = tmp_path / "arms.tephra"
    play(Script(combatants=COMBATANTS, steps=[{"do": "start"}]), keep_as=path)
    return launch(path)


def test_an_augment_is_one_key_on_the_attack_card_and_shows_in_the_working(armed):
    armed.dice.faces = [2, 2]
    armed.press("A")
    armed.select("Ox")
    armed.press("P")
    armed.type("9")
    armed.press("Enter")
    armed.type("5")
    working = " ".join(label.text() for label in armed.card.worksheet.findChildren(QLabel))
    assert "tier 1 × class 8 (+2 Damaging) = 8" in working
    assert "Accurate" in working
    armed.press("Enter")
    assert (armed["Ox"].hp, armed["Ada"].ap) == (32, 3)
    assert "Static" in armed.row_text("Ox")


def test_the_stat_block_counts_the_augments_in_the_damage_line(armed):
    armed.select("Ada")
    drawing = armed.panel("Stat block").canvas.drawing
    assert "8 | 16 | 24 | 32" in drawing.words
    lines = " ".join(line for spot in drawing.spots for line in spot.lines)
    assert "+2 Damaging" in lines
    assert "+1 Accurate" in lines


def test_a_deflecting_weapon_is_offered_as_a_shield_is(armed):
    armed.dice.faces = [4]
    armed.press("A")
    armed.select("Ox")
    armed.press("E")
    armed.type("6")
    armed.press("Enter")
    assert "deflects with a light firearm" in armed.log
    assert (armed["Ox"].hp, armed["Ox"].ap) == (40, 2)


def test_a_switch_is_an_action_and_shows_in_the_turn_order(armed):
    armed.press("Ctrl+X", "Enter")
    assert "Shining" in armed.row_text("Ada")
    armed.press("Ctrl+X", "Enter")
    assert "Shining" not in armed.row_text("Ada")


@pytest.mark.parametrize("word", ["ammo", "ammunition"])
def test_ammunition_is_found_by_name_and_named_in_the_working(launch, tmp_path, word):
    path = tmp_path / "ammunition.tephra"
    gunner = {"name": "Ada", "ap": 6, "weapons": ["heavy firearm"]}
    play(Script(combatants=[gunner, COMBATANTS[1]], steps=[{"do": "start"}]), keep_as=path)
    narrator = launch(path)
    narrator.press("/")
    narrator.type(word)
    narrator.press("Enter")
    narrator.press("3")
    narrator.press("Enter")
    assert narrator["Ada"].weapons[0].ammo == "high damage"
    narrator.dice.faces = [2, 2]
    narrator.press("A")
    narrator.select("Ox")
    narrator.type("9")
    working = " ".join(label.text() for label in narrator.card.worksheet.findChildren(QLabel))
    assert "(+2 high damage)" in working
