"""What goes out to the players, and what does and does not outlast a change of saga."""

import shutil

import pytest
from PySide6.QtCore import QEvent, Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from tephra_desk import cli
from tephra_desk.exchange.replay import play
from tephra_desk.exchange.script import Script
from tephra_desk.gui import saga_files
from tephra_desk.gui.dialogs.restore import RestoreDialog
from tephra_desk.gui.widgets.button import KeyButton
from tephra_desk.prep import journal
from tephra_desk.prep.recap import draft
from tephra_desk.rulesets.tephra import commands
from tests.gui.narrator import LEFT, NO_KEY, settle
from tests.gui.test_drafts import (
    asked,
    in_alchemys_editor,
    in_homebrew,
    in_the_editor,
    in_the_import,
    in_the_workshop,
)
from tests.gui.test_safety import path_of, time_passes
from tests.saga import faults


def copied(narrator):
    narrator.press("Ctrl+Shift+C")
    return QApplication.clipboard().text()


def test_a_copied_recap_holds_none_of_the_narrators_notes(narrator):
    narrator.press("Ctrl+J")
    narrator.type("Secret one.")
    narrator.press("Esc", "Ctrl+4", "Ctrl+R")
    recap = copied(narrator)
    assert ("faces Villain" in recap, "Secret" in recap) == (True, False)
    narrator.press("F5", "Ctrl+J")
    narrator.type("Secret two.")
    narrator.press("Esc", "Ctrl+4")
    narrator.relaunch()
    assert copied(narrator) == "Secret one.\nSecret two."
    narrator.press("Ctrl+R")
    assert copied(narrator) == recap


def test_a_recap_tells_of_lasting_injuries_and_of_no_countdown(narrator):
    narrator.enter("D", "40")
    narrator.type("7")
    narrator.press("Enter")
    narrator.session.perform(commands.Status(target="Bram", name="severed-leg", at="left leg"))
    narrator.session.perform(commands.Status(target="Bram", name="lost-ears"))
    narrator.session.perform(commands.Clear(target="Bram", name="lost-ears"))
    told = draft(narrator.session.desk.documents, journal.today()).splitlines()
    assert [line for line in told if line.startswith("- ")] == [
        "- Ada loses the right arm.",
        "- Bram loses the left leg.",
    ]


def test_alchemys_recap_tells_of_no_countdown(launch, tmp_path):
    steps = [{"do": "start"}, {"do": "damage", "target": "Ada", "amount": 99}]
    script = Script(ruleset="age-of-alchemy", combatants=[{"name": "Ada"}], steps=steps)
    play(script, keep_as=tmp_path / "a.tephra")
    narrator = launch(tmp_path / "a.tephra")
    narrator.press("Ctrl+4", "Ctrl+R")
    assert "\n\n- Ada is brought to the point of death.\n\n" in copied(narrator)


@pytest.mark.parametrize(
    "begin", [in_the_editor, in_the_workshop, in_alchemys_editor, in_the_import]
)
def test_a_held_esc_discards_nothing(narrator, begin):
    dialog = begin(narrator)
    narrator.press("Esc")
    for kind in (QEvent.Type.KeyRelease, QEvent.Type.KeyPress) * 3:
        repeat = QKeyEvent(kind, Qt.Key.Key_Escape, NO_KEY)
        repeat.setTimestamp(5000)
        QApplication.sendEvent(dialog.windowHandle(), repeat)
    assert not dialog.is_finished
    finished = []
    dialog.finished.connect(finished.append)
    QTest.keyClick(dialog.windowHandle(), Qt.Key.Key_Escape, Qt.KeyboardModifier.ShiftModifier)
    assert finished


def test_a_double_click_on_cancel_discards_nothing(narrator):
    editor = in_the_editor(narrator)
    cancel = next(each for each in editor.findChildren(KeyButton) if each.label == "Cancel")
    at = cancel.mapTo(editor, cancel.rect().center())
    QTest.mouseDClick(editor.windowHandle(), LEFT, NO_KEY, at)
    assert ("are not saved" in editor.problem.text(), editor.is_finished) == (True, False)


def test_neither_a_card_nor_a_draft_follows_into_a_copy(narrator, tmp_path):
    copy = shutil.copy(path_of(narrator), tmp_path / "copy.tephra")
    homebrew = in_homebrew(narrator)
    narrator.activate()
    narrator.type("7")
    narrator.press("Ctrl+O")
    narrator.choose_file(copy)
    asked(narrator)
    narrator.press("D")
    narrator.activate()
    narrator.press("Enter")
    assert (path_of(narrator), narrator["Ada"].hp, homebrew.is_unsaved) == (copy, 20, False)
    narrator.press("N")
    assert narrator.active == "Bram"


def ways_on(narrator):
    buttons = narrator.window.trouble.findChildren(KeyButton)
    return [each.label for each in buttons if each.isVisible() and each.label.endswith("…")]


@pytest.mark.parametrize("is_big", [False, True])
def test_a_damaged_saga_does_not_take_a_good_ones_place(narrator, tmp_path, monkeypatch, is_big):
    good, trouble = path_of(narrator), narrator.window.trouble
    time_passes(narrator)
    ruin = shutil.copy(good, tmp_path / "ruin.tephra")
    faults.scribble(ruin)
    if is_big:
        monkeypatch.setattr(saga_files, "CHECKED_AT_ONCE", 0)
    narrator.window.files.open(ruin)
    assert (path_of(narrator) == ruin) == is_big
    time_passes(narrator)
    assert (path_of(narrator), narrator.session.preferences.recent()[0]) == (good, good)
    assert trouble.what.text() == "Could not open ruin.tephra: the file is damaged or cut short."
    assert ways_on(narrator) == ["Restore a backup…"]
    narrator.click_button("Restore a backup")
    dialog = narrator.window.findChild(RestoreDialog)
    assert "ruin.tephra has no backups" in dialog.about.text()
    assert not dialog.table.rows.cells
    dialog.reject()
    narrator.window.files.open(ruin)
    time_passes(narrator)
    assert trouble.isVisible()
    narrator.window.files.create(tmp_path / "new.tephra")
    assert not trouble.isVisible()


def test_the_bar_still_finds_actions_in_a_saga_that_cannot_be_searched(narrator):
    narrator.press("Ctrl+4", "Ctrl+N", "F5")
    path = path_of(narrator)
    narrator.quit()
    faults.run_sql("UPDATE steps SET log = 'x' WHERE scope = 'journal'")(path)
    narrator.launch()
    narrator.find("restore a backup")
    assert narrator.window.findChild(RestoreDialog).isVisible()


def test_a_big_damaged_saga_offers_only_what_can_work(narrator, monkeypatch):
    path = path_of(narrator)
    narrator.quit()
    faults.scribble(ruin := shutil.copy(path, path.with_stem("ruin")))
    monkeypatch.setattr(saga_files, "CHECKED_AT_ONCE", 0)
    narrator.launch(ruin)
    time_passes(narrator)
    settle()
    assert ways_on(narrator) == ["Restore a backup…"]


def test_the_command_line_imports_into_no_open_saga(narrator, tmp_path, capsys):
    roster, path = tmp_path / "roster.csv", path_of(narrator)
    roster.write_text("Name,HP\nZed,9\n")
    words = ["import", str(roster), "--into", str(path)]
    assert cli.main(words) == 1
    assert "skirmish.tephra is open in a window" in capsys.readouterr().err
    narrator.press("N")
    assert narrator.active == "Bram"
    narrator.quit()
    assert cli.main(words) == 0
    narrator.launch()
