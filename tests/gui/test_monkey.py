"""Random keys and clicks raise nothing, warn of nothing, and leave a whole saga."""

from random import Random

import pytest
from PySide6.QtCore import QPoint
from PySide6.QtWidgets import QApplication, QDialog

from tephra_desk.exchange.inspection import check_saga
from tephra_desk.gui.map.scenery import UNIT
from tephra_desk.gui.workspaces import WITH_MAP

KEYS = [*"ABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789=-[]", *["Enter"] * 24, *["Esc"] * 5]
KEYS += ["Space", "Shift+Space", "Shift+Enter", "Ctrl+Enter", "Backspace", "Tab", "Up", "Down"] * 2
KEYS += ["Ctrl+Z", "Ctrl+Y", "Ctrl+Up", "Ins", *(f"Shift+{letter}" for letter in "ABVTHU" * 2)]
TOOLS = ("Wall", "Medium cover", "Darkness", "Blast", "Gas", "Aura", "Erase", "Measure")
MENUS = ("Fight", "Act", "Roll", "Combatant")


def scribble(narrator, dice):
    panel = narrator.window.map
    tokens = [(item.x() / UNIT, item.y() / UNIT) for item in panel.view.tokens.values()]
    start, end = ((dice.uniform(-1, 17), dice.uniform(-1, 15)) for _ in range(2))
    if tokens and dice.random() < 0.7:
        panel.put_down()
        start = dice.choice(tokens)
    else:
        panel.take_up(dice.choice(TOOLS))
    narrator.stroke(start, end)


def monkey_around(narrator, dice, count, menus=MENUS):
    window = narrator.window
    every = [a for name in menus for group in window.action_set.menus[name] for a in group]
    for _ in range(count):
        chance = dice.random()
        if QApplication.activeWindow() is not window:  # The player screen has come or gone.
            narrator.activate()
        if chance < 0.8 or QApplication.activePopupWidget():
            narrator.press(dice.choice(KEYS))
        elif chance < 0.83 and window.docks.layout.endswith(WITH_MAP):
            scribble(narrator, dice)
        elif chance < 0.9:
            window.action_set[dice.choice(every)].trigger()
        else:
            point = QPoint(dice.randrange(window.width()), dice.randrange(80, window.height()))
            widget = window.childAt(point)
            if widget and "title" not in (widget.objectName() + widget.parent().objectName()):
                narrator.click(widget, widget.mapFrom(window, point))
        assert not window.trouble.isVisible(), window.trouble.what.text()
        for dialog in window.findChildren(QDialog):
            if dialog.isVisible():
                dialog.close()
                dialog.close()  # One with unsaved work asks first.
                narrator.activate()
    while popup := QApplication.activePopupWidget():
        popup.close()


@pytest.mark.parametrize("seed", range(2))
def test_a_monkey_does_no_harm(narrator, seed):
    monkey_around(narrator, Random(seed), 500)
    assert check_saga(narrator.session.desk.saga)[1] > 15


def test_a_monkey_does_no_harm_in_prep(narrator):
    dice = Random(5)
    for page in ("Ctrl+1", "Ctrl+3", "Ctrl+2", "Ctrl+4", "Ctrl+3", "F5"):
        narrator.press("Esc", page)
        monkey_around(narrator, dice, 100, (*MENUS, "Encounter", "Library", "Journal"))
    assert check_saga(narrator.session.desk.saga)[1] > 15


def test_a_monkey_does_no_harm_in_age_of_alchemy(launch):
    narrator, dice = launch(), Random(3)
    narrator.click_button("Try the Age of Alchemy sample")
    narrator.press("N", "Shift+Space", "Enter")
    monkey_around(narrator, dice, 300)
    for keys in (["Ctrl+1"], ["Ctrl+2"], ["Ctrl+3", "PgDown", "N"]):
        narrator.press("Esc", *keys)
        monkey_around(narrator, dice, 100, (*MENUS, "Ship", "Encounter"))
    assert check_saga(narrator.session.desk.saga)[1] > 30
