"""Layout, themes and keys."""

from collections import Counter

import pytest
from PySide6.QtGui import QColor
from PySide6.QtWidgets import (
    QAbstractButton,
    QApplication,
    QComboBox,
    QLineEdit,
    QTextEdit,
)

from tephra_desk.gui import actions, theme
from tephra_desk.gui.preferences import TEXT_SIZE, THEME
from tephra_desk.gui.tephra.actions import MENUS
from tests.gui.narrator import settle


def test_the_layout_is_remembered_and_one_key_restores_it(narrator):
    def places():
        docks = narrator.window.docks.all
        return {name: (dock.isHidden(), dock.isFloating()) for name, dock in docks.items()}

    usual, width = places(), narrator.window.turn_order.width()
    narrator.click_button("×", narrator.window.docks.all["Log"].title_bar)
    narrator.click_button("↗", narrator.window.docks.all["Stat block"].title_bar)
    narrator.relaunch()
    assert places() == usual | {"Log": (True, False), "Stat block": (False, True)}
    narrator.window.resize(1366, 768)
    narrator.press("Ctrl+0")
    assert places() == usual
    assert abs(narrator.window.turn_order.width() - width) < 8


def test_a_closed_action_panel_comes_back_when_it_is_needed(narrator):
    narrator.window.docks.all["Action"].close()
    narrator.type("5")
    narrator.press("Enter")
    assert narrator["Ada"].hp == 15


@pytest.mark.parametrize("size", TEXT_SIZE.options)
def test_every_card_opens_and_fits_the_smallest_screen(narrator, size):
    narrator.session.preferences[TEXT_SIZE] = size
    narrator.session.preferences[THEME] = "parchment"
    narrator.select("Villain")
    for name in ("Fight", "Act", "Roll"):
        for action in (each for group in MENUS[name] for each in group):
            if "…" not in action.label and action is not actions.NEXT:
                narrator.window.action_set[action].trigger()
                settle()
                assert narrator.window.size().toTuple() == (1366, 768), action.label


def test_no_key_is_bound_twice(narrator):
    made = narrator.window.action_set
    every = [action for groups in MENUS.values() for group in groups for action in group]
    keys = Counter(
        (place, k.toString()) for a in every for k in made[a].shortcuts() for place in a.where
    )
    assert max(keys.values()) == 1
    assert ("play", "") not in keys


def test_every_control_has_an_accessible_name(narrator):
    narrator.press("A")
    narrator.select("Thug 1")
    narrator.press("O", "F2")
    kinds = (QAbstractButton, QLineEdit, QComboBox, QTextEdit)
    shown = [w for w in QApplication.allWidgets() if isinstance(w, kinds) and w.isVisible()]
    assert len(shown) > 50
    assert [w for w in shown if not w.accessibleName() and "Scroll" not in w.objectName()] == []


def luminance(colour):
    red, green, blue = (
        part / 12.92 if part <= 0.03928 else ((part + 0.055) / 1.055) ** 2.4
        for part in QColor(colour).getRgbF()[:3]
    )
    return 0.2126 * red + 0.7152 * green + 0.0722 * blue


@pytest.mark.parametrize("name", ["ink", "parchment"])
def test_text_meets_wcag_aa_on_every_ground(name):
    colours = theme.read_theme(name)
    inks, grounds = ("text", "dim", "brass", "good", "bad"), ("window", "panel", "raised", "well")
    pairs = [(ink, ground) for ink in inks for ground in grounds]
    for ink, ground in [*pairs, ("on_brass", "brass"), ("on_bad", "bad"), ("panel", "good")]:
        dark, light = sorted(luminance(colours[each]) for each in (ink, ground))
        assert (light + 0.05) / (dark + 0.05) >= 4.5, (ink, ground)
