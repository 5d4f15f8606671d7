"""Dice, totals, modifiers and refusals on the Action card."""

import pytest
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QLabel

from tephra_desk.gui.preferences import DESK_ROLLS, PLAYERS_CALL


def attack(narrator, target, *npc_faces):
    narrator.dice.faces = list(npc_faces)
    narrator.press("A")
    narrator.select(target)


def totals(narrator):
    cells = narrator.card.worksheet.rolls
    return {cell.entry.question.purpose: cell.total.text() for cell in cells}


def test_the_result_is_previewed_and_nothing_is_saved_until_applied(narrator):
    before = narrator.fight
    attack(narrator, "Thug 1", 2, 3)
    narrator.type("9")
    narrator.press("Enter")
    narrator.type("8")
    assert narrator.card.preview.text() == "Thug 1 goes 20 → 10 HP."
    narrator.press("Esc")
    assert narrator.fight == before


def test_a_total_is_never_taken_for_a_die(narrator):
    attack(narrator, "Thug 1", 2)
    narrator.type("17")
    narrator.press("Enter")
    assert narrator.card.preview.text() == "The die has no 17. Press = if it is the total."
    narrator.type("17=")
    assert totals(narrator)["accuracy"] == "17"
    narrator.press("Enter")
    narrator.type("9")
    assert totals(narrator)["strike"] == "12"
    narrator.type("=")
    assert totals(narrator)["strike"] == "9"


def test_players_who_call_totals_start_in_the_total_box(narrator):
    narrator.session.preferences[PLAYERS_CALL] = "totals"
    attack(narrator, "Thug 1", 2)
    narrator.type("9")
    assert totals(narrator)["accuracy"] == "9"


def test_a_twelve_asks_for_the_next_die(narrator):
    attack(narrator, "Thug 1", 2)
    narrator.type("12")
    narrator.press("Enter")
    narrator.type("12")
    narrator.press("Enter")
    narrator.type("1")
    assert totals(narrator)["accuracy"] == "27"


def test_space_rolls_the_rest_of_a_twelve(narrator):
    attack(narrator, "Thug 1", 2)
    narrator.type("12")
    narrator.dice.faces = [5]
    narrator.press("Space")
    assert totals(narrator)["accuracy"] == "19"


def test_going_back_never_rerolls_the_desks_dice(narrator):
    attack(narrator, "Thug 1", 6, 11)
    narrator.type("9")
    narrator.press("Enter", "Backspace")
    assert totals(narrator) == {"accuracy": "", "evade": "5"}
    narrator.type("8")
    assert totals(narrator) == {"accuracy": "10", "evade": "5", "strike": "", "defense": "11"}


def test_an_npcs_roll_can_be_changed_and_the_log_keeps_that(narrator):
    attack(narrator, "Thug 1", 2)
    narrator.type("5")
    narrator.click(narrator.card.worksheet.rolls[1].die)
    narrator.type("11")
    narrator.press("Enter")
    assert "misses Thug 1" in narrator.log
    assert "changed by the narrator" in narrator.session.desk.log()[-1].dice[1]


def test_modifiers_are_switched_off_and_added_to(narrator):
    attack(narrator, "Thug 1", 2)
    narrator.type("9")
    narrator.press("M", "Enter")
    assert totals(narrator)["accuracy"] == "9"
    narrator.type("+++-")
    assert totals(narrator)["accuracy"] == "11"


def test_the_desk_can_roll_for_everyone_or_nobody(narrator):
    narrator.session.preferences[DESK_ROLLS] = "everyone"
    attack(narrator, "Thug 1", 2, 9)
    assert totals(narrator) == {"accuracy": "4", "evade": "8"}
    narrator.session.preferences[DESK_ROLLS] = "nobody"
    assert totals(narrator) == {"accuracy": "", "evade": ""}


def test_a_refusal_gives_its_reason_and_can_be_overridden(narrator):
    narrator.press("[", "[", "[", "M", "Enter")
    assert narrator.card.preview.text() == "Ada has 0 AP, and this takes 1."
    narrator.press("Ctrl+Enter", "Enter")
    assert "Narrator overrules the book: Ada has 0 AP" in narrator.log


def test_a_deflection_shortens_the_next_turn(narrator):
    narrator.press("N", "N")
    attack(narrator, "Ada", 9)
    narrator.press("E")
    narrator.type("7")
    narrator.press("Enter", "N", "N")
    assert (narrator.active, narrator["Ada"].ap, narrator["Ada"].hp) == ("Ada", 2, 20)


def test_a_called_shot_from_the_diagram_stuns(narrator):
    narrator.dice.faces = [2, 3, 4]
    narrator.select("Thug 1")
    narrator.click_part("neck", Qt.MouseButton.RightButton)
    for face in "98":
        narrator.type(face)
        narrator.press("Enter")
    assert (narrator["Thug 1"].ap, narrator["Ada"].ap) == (2, 0)
    assert narrator.session.location == "neck"


def test_an_adventurer_rolls_her_own_location_as_her_turn_ends(narrator):
    narrator.press("S")
    narrator.type("bleed 23")
    narrator.press("Enter", "N")
    assert narrator.active == "Ada"
    narrator.type("6")
    narrator.press("Enter")
    assert (narrator.active, narrator.statuses("Ada")["purging"]) == ("Bram", 3)


def test_end_turn_does_not_throw_away_dice_on_the_card(narrator):
    attack(narrator, "Thug 1", 2)
    narrator.type("9")
    narrator.press("N")
    assert (narrator.active, totals(narrator)["accuracy"]) == ("Ada", "11")


def test_a_blast_on_several_is_one_undo_step(narrator):
    before = narrator.fight
    narrator.dice.faces = [10, 2, 3, 2, 11]
    narrator.click_row("Thug squad")
    narrator.select("Bram", adding=True)
    narrator.find("blast")
    narrator.type("10")
    narrator.press("Enter")
    narrator.type("4")
    narrator.press("Enter")
    names = ("Thug 1", "Thug 2", "Thug 3", "Bram")
    assert [(narrator[n].hp, narrator[n].ap) for n in names] == [(20, 2), (12, 2), (14, 2), (10, 2)]
    narrator.press("Ctrl+Z")
    assert narrator.fight == before


def test_a_reflex_is_the_selected_one_attacking_whoever_acts(narrator):
    narrator.dice.faces = [2]
    narrator.select("Villain")
    narrator.press("R")
    narrator.type("9")
    narrator.press("Enter")
    assert "Villain misses Ada with heavy melee (2 AP, out of turn)" in narrator.log


def test_heroics_are_offered_on_a_roll(narrator):
    narrator.press("K", "H")
    for face in ("10", "8"):
        narrator.type(face)
        narrator.press("Enter")
    assert "Ada rolls brute: 10, tier 2" in narrator.log
    assert narrator["Ada"].ap == 2


def test_heroics_are_offered_on_a_fall(narrator):
    narrator.find("fall")
    narrator.type("60")
    narrator.press("Enter", "H")
    for face in ("10", "8"):
        narrator.type(face)
        narrator.press("Enter")
    assert "Ada falls 60 feet: dexterity 10, 1 wound" in narrator.log


def test_a_home_made_status_changes_rolls(narrator):
    narrator.press("S")
    narrator.type("Hexed 2")
    narrator.press("Tab", "Tab")
    narrator.type("-3")
    narrator.press("Enter")
    assert "Hexed · 2" in narrator.row_text("Ada")
    attack(narrator, "Thug 1", 11)
    narrator.type("9")
    assert totals(narrator)["accuracy"] == "8"


def test_a_breather_offers_to_see_to_the_bleeding(narrator):
    narrator.type("5")
    narrator.press("Enter", "S")
    narrator.type("bleed")
    narrator.press("Enter", "B")
    assert narrator.card.preview.text() == "First see to Ada (bleeding)."
    narrator.press("F", "Enter")
    assert (narrator["Ada"].hp, narrator["Ada"].effects) == (20, ())


def test_setting_hit_points_above_the_maximum_raises_it(narrator):
    narrator.select("Villain")
    narrator.type("=45")
    narrator.press("Enter")
    assert "45/45" in narrator.row_text("Villain")


@pytest.mark.parametrize(
    ("words", "expected"),
    [("ready", "has no weapon that needs readying"), ("stand up", "Ada is not prone")],
)
def test_what_can_achieve_nothing_says_so(narrator, words, expected):
    narrator.find(words)
    assert expected in narrator.card.preview.text()


def test_house_rules_are_switched_from_the_window(narrator):
    narrator.find("house")
    narrator.press("G", "3", "Enter")
    narrator.select("Thug 1")
    narrator.type("20")
    narrator.press("Enter")
    assert narrator["Thug 1"].out


def test_a_firearms_sum_stands_under_its_damage(narrator):
    narrator.press("N")
    narrator.select("Villain")
    narrator.dice.faces = [2]
    narrator.press("A")
    narrator.type("9")
    labels = [each for each in narrator.card.worksheet.findChildren(QLabel) if each.isVisible()]
    (working,) = (each for each in labels if "× class" in each.text())
    beside = [each.text() for each in labels if each.parent() is working.parent()]
    assert (beside[0], beside[-1]) == ("Damage", "tier 2 × class 6 = 12")


def test_tending_starts_with_the_only_friend_who_needs_it(narrator):
    narrator.select("Bram")
    narrator.enter("S", "bleed")
    narrator.select("Ada")
    narrator.press("F", "Enter")
    assert (narrator["Ada"].ap < 3, narrator.statuses("Bram")) == (True, {})


def test_a_status_is_removed_from_all_who_are_selected(narrator):
    narrator.select("Thug 1")
    narrator.select("Thug 2", adding=True)
    narrator.enter("S", "prone")
    assert narrator.statuses("Thug 2") == {"prone": None}
    narrator.select("Thug 3", adding=True)
    narrator.press("Z", "Enter")
    assert [narrator.statuses(f"Thug {number}") for number in (1, 2, 3)] == [{}, {}, {}]
