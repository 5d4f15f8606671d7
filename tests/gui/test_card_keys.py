"""A key reaches the open card, or the window, wherever the cursor is."""

import pytest
from PySide6.QtCore import Qt
from PySide6.QtGui import QContextMenuEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from tephra_desk.exchange.replay import play
from tephra_desk.exchange.script import Script
from tephra_desk.gui.widgets.button import KeyButton
from tests.gui.narrator import settle

DOSES = [
    {"craft": "acids", "name": "Vitriol", "augments": {"Flesh Burner": 1}},
    {"craft": "gases", "name": "Mustard", "augments": {"Corrosive": 2}},
]


@pytest.fixture
def apart(launch, tmp_path):
    people = [
        {"name": "Ada", "weapons": ["medium melee"], "devices": DOSES},
        {"name": "Ox", "role": "adversary"},
        {"name": "Imp", "role": "adversary"},
    ]
    cells = {"Ada": [1, 1], "Ox": [3, 1], "Imp": [2, 2]}
    places = ({"do": "place", "target": name, "at": at} for name, at in cells.items())
    steps = [{"do": "map", "columns": 9, "rows": 9}, *places, {"do": "start"}]
    play(Script(combatants=people, steps=steps), keep_as=tmp_path / "apart.tephra")
    return launch(tmp_path / "apart.tephra")


def dice_typed(narrator):
    return [cell.die.text() for cell in narrator.card.worksheet.rolls][:1]


@pytest.mark.parametrize("floating", ["Action", "Turn order"])
def test_a_die_follows_a_click_in_another_window(apart, floating):
    apart.window.docks[floating].setFloating(True)
    apart.activate()
    apart.press("A")
    apart.activate(apart.window.turn_order.window())
    apart.click_row("Imp")
    apart.type("7")
    assert dice_typed(apart) == ["7"]


def test_a_die_reaches_a_floating_card_from_the_main_window(apart):
    apart.select("Imp")
    apart.press("A")
    apart.window.docks["Action"].setFloating(True)
    apart.activate()
    apart.type("11")
    assert dice_typed(apart) == ["11"]


def test_a_die_that_is_not_asked_for_is_no_distance(apart):
    apart.select("Ox")
    apart.press("A", "4")
    assert "At 10 feet" in apart.card.preview.text()
    assert apart.card.objection.text().startswith("The 4 was not taken. Overrule with Ctrl+Enter")


def test_options_show_no_digits_while_digits_are_dice(apart):
    apart.select("Imp")
    apart.press("Ctrl+X")
    buttons = (each for each in apart.card.form_view.options.findChildren(KeyButton))
    assert [each.key for each in buttons if each.isVisible()] == ["", "↓"]
    apart.press("Down")
    assert "Mustard" in apart.card.preview.text()


def test_a_card_that_is_ready_holds_the_turn(apart):
    apart.press("C", "N")
    assert (apart.active, apart.card.objection.isVisible()) == ("Ada", True)
    apart.press("Esc", "N")
    assert apart.active == "Ox"


def test_a_chord_with_a_digit_passes_through_a_die_box(apart):
    apart.window.docks["Log"].close()
    apart.select("Imp")
    apart.press("A", "Ctrl+0")
    assert (apart.window.docks["Log"].isVisible(), dice_typed(apart)) == (True, [""])


def test_the_main_menu_opens_on_its_first_entry_and_no_further(apart):
    apart.press("F10")
    menu = QApplication.activePopupWidget()
    assert menu.activeAction().text() == "&Saga"
    QTest.keyClick(menu, Qt.Key.Key_Right)
    settle()
    assert QApplication.activePopupWidget().activeAction().text().startswith("New")
    apart.press("Esc", "Esc")


def test_a_right_click_does_not_turn_a_card_that_has_dice(apart):
    apart.select("Imp")
    apart.press("A", "9")
    viewport, at = apart.window.turn_order.viewport(), apart.point_in_row("Ox")
    QApplication.sendEvent(viewport, QContextMenuEvent(QContextMenuEvent.Reason.Mouse, at, at))
    assert (apart.session.selected.name, QApplication.activePopupWidget()) == ("Imp", None)
    assert "There are dice on the card" in apart.window.status.message.text()
    apart.press("Esc")
    assert apart.window.status.message.text() == ""
