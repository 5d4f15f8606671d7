"""Sagas, layout, themes and keys."""

from collections import Counter

import pytest
from PySide6.QtGui import QColor
from PySide6.QtWidgets import (
    QAbstractButton,
    QApplication,
    QComboBox,
    QFileDialog,
    QLineEdit,
    QTextEdit,
)

from tephra_desk.exchange.replay import play
from tephra_desk.exchange.script import read_script
from tephra_desk.gui import actions, theme
from tephra_desk.gui.preferences import TEXT_SIZE, THEME
from tephra_desk.saga.connection import driver_of
from tests.gui.narrator import settle


def choose_file(narrator, path):
    dialog = narrator.window.findChild(QFileDialog)
    narrator.activate(dialog)
    box = dialog.findChild(QLineEdit, "fileNameEdit")
    box.setText(str(path))
    dialog.accept()
    settle()
    if not narrator.window.trouble.isVisible():
        narrator.activate()


def test_a_new_saga_starts_empty_and_says_what_to_do(launch, home):
    narrator = launch()
    narrator.press("Ctrl+Shift+N")
    choose_file(narrator, "Skies")
    assert narrator.session.desk.saga.path == home / "Documents" / "Skies.tephra"
    assert narrator.window.windowTitle() == "Skies — Tephra Desk"
    assert narrator.window.action.prompt.title.text() == "Set up the fight"


def test_a_new_saga_never_replaces_an_old_one(narrator):
    fight = narrator.fight
    narrator.press("Ctrl+Shift+N")
    choose_file(narrator, narrator.session.desk.saga.path)
    assert "already exists" in narrator.window.trouble.what.text()
    narrator.relaunch()
    assert narrator.fight == fight


def test_a_copy_is_saved_opened_and_found_among_the_recent(narrator, tmp_path):
    original = narrator.session.desk.saga.path
    narrator.press("Ctrl+Shift+S")
    choose_file(narrator, tmp_path / "copy")
    narrator.press("N", "Ctrl+O")
    choose_file(narrator, tmp_path / "copy.tephra")
    assert narrator.active == "Ada"
    narrator.press("F10", "S")
    recent = next(a for a in QApplication.activePopupWidget().actions() if a.menu()).menu()
    recent.actions()[1].trigger()
    narrator.press("Esc", "Esc")
    assert (narrator.session.desk.saga.path, narrator.active) == (original, "Bram")


def test_a_file_that_is_no_saga_leaves_the_open_one_open(narrator, tmp_path):
    (tmp_path / "letter.tephra").write_text("Dear sir, " * 50)
    narrator.press("Ctrl+O")
    choose_file(narrator, tmp_path / "letter.tephra")
    assert "not a saga" in narrator.window.trouble.what.text()
    assert not narrator.window.trouble.isModal()
    assert narrator.active == "Ada"


def test_a_saga_that_has_gone_missing_is_reported_at_launch(narrator):
    path = narrator.session.desk.saga.path
    narrator.quit()
    path.unlink()
    narrator.launch()
    assert "no such file" in narrator.window.trouble.what.text()
    assert not path.exists()


def test_a_failed_save_keeps_the_card_for_another_try(narrator):
    raw = driver_of(narrator.session.desk.saga._connection)
    raw.execute("PRAGMA query_only=1")
    narrator.type("7")
    narrator.press("Enter")
    assert "read-only" in narrator.window.trouble.what.text()
    assert narrator["Ada"].hp == 20
    raw.execute("PRAGMA query_only=0")
    narrator.activate()
    narrator.press("Enter")
    assert narrator["Ada"].hp == 13


def test_the_exported_script_replays_the_fight(narrator, tmp_path):
    narrator.press("A")
    narrator.select("Villain")
    narrator.type("25=")
    narrator.press("Enter", "Shift+Space", "Enter", "N")
    narrator.find("export")
    choose_file(narrator, tmp_path / "report")
    assert play(read_script(tmp_path / "report.toml"))[-1].fight == narrator.fight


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
        for action in (each for group in actions.MENUS[name] for each in group):
            if "…" not in action.label and action is not actions.NEXT:
                narrator.window.action_set[action].trigger()
                settle()
                assert narrator.window.size().toTuple() == (1366, 768), action.label


def test_no_key_is_bound_twice(narrator):
    keys = Counter(
        key.toString() for a in narrator.window.action_set.all() for key in a.shortcuts()
    )
    assert max(keys.values()) == 1
    assert "" not in keys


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
