"""What the narrator sees, and can do, when a file or the desk itself fails."""

import os
import shutil
import sqlite3
import subprocess
import sys
from contextlib import closing

import pytest
from PySide6.QtWidgets import QApplication

from tephra_desk import paths
from tephra_desk.gui import app, keeper
from tephra_desk.gui.dialogs.restore import RestoreDialog
from tephra_desk.gui.preferences import Preferences
from tephra_desk.gui.session import Session
from tephra_desk.prep.campaign import Campaign
from tephra_desk.rulesets.tephra import commands, ruleset
from tephra_desk.saga import backups
from tests.saga import faults

HOLD_THE_LOCK = """
import sys, pathlib
from PySide6.QtCore import QCoreApplication
from tephra_desk import paths
from tephra_desk.gui.saga_lock import SagaLock
app = QCoreApplication()
paths.own_folder = lambda: pathlib.Path(sys.argv[1])
lock = SagaLock(pathlib.Path(sys.argv[2]))
print(lock.take(), flush=True)
sys.stdin.read()
"""


def path_of(narrator):
    return narrator.session.desk.saga.path


def reasons(path):
    return [each.reason for each in backups.listed(backups.folder_of(path))]


def time_passes(narrator):
    narrator.window.files.keeper.timer.timeout.emit()


def hurt(narrator, amount):
    narrator.type(str(amount))
    narrator.press("Enter")


def test_backups_are_taken_on_opening_in_play_and_on_closing(narrator, qtbot):
    path, timer = path_of(narrator), narrator.window.files.keeper.timer
    qtbot.waitUntil(lambda: reasons(path) == ["opening"])
    hurt(narrator, 3)
    assert (timer.isActive(), timer.interval()) == (True, keeper.BETWEEN_BACKUPS)
    time_passes(narrator)
    hurt(narrator, 4)
    narrator.relaunch()
    time_passes(narrator)
    assert reasons(path) == ["closing", "play", "opening"]


def test_a_failed_save_keeps_the_card_for_another_try(narrator):
    faults.make_read_only(path_of(narrator))
    hurt(narrator, 7)
    assert "read-only" in narrator.window.trouble.what.text()
    assert (narrator["Ada"].hp, narrator.window.status.saved.text()) == (
        20,
        "skirmish.tephra · cannot save",
    )
    faults.make_read_only(path_of(narrator), False)
    narrator.activate()
    narrator.press("Enter")
    assert (narrator["Ada"].hp, narrator.window.status.saved.text()) == (
        13,
        "skirmish.tephra · saved",
    )


@faults.needs_posix
def test_play_goes_on_elsewhere_when_the_drive_is_pulled(narrator, home):
    time_passes(narrator)
    narrator.select("Villain")
    hurt(narrator, 2)
    path_of(narrator).unlink()
    hurt(narrator, 5)
    assert "unplugged" in narrator.window.trouble.what.text()
    narrator.click_button("Save elsewhere")
    narrator.choose_file("rescued")
    narrator.press("Enter")
    narrator.relaunch()
    assert (path_of(narrator), narrator["Villain"].hp) == (home / "Documents" / "rescued.tephra", 3)


def test_opening_a_sync_clients_version_keeps_ours_as_a_backup(narrator, tmp_path):
    path = path_of(narrator)
    time_passes(narrator)
    shutil.copy(path, tmp_path / "stale")
    hurt(narrator, 6)
    shutil.copyfile(tmp_path / "stale", path)
    faults.touch(path)
    narrator.press("N")
    assert "sync client" in narrator.window.trouble.what.text()
    narrator.click_button("Open the changed file")
    assert narrator["Ada"].hp == 20
    ours = backups.listed(backups.folder_of(path))[0]
    with closing(Campaign.open(backups.restore(ours, tmp_path))) as restored:
        assert (ours.reason, restored.fight.named("Ada").hp) == ("rescue", 14)


def test_a_truncated_saga_is_restored_from_the_box_that_reports_it(narrator):
    path = path_of(narrator)
    time_passes(narrator)
    hurt(narrator, 9)
    narrator.quit()
    faults.truncate(path)
    ruin = path.read_bytes()
    narrator.launch()
    assert "cut short" in narrator.window.trouble.what.text()
    narrator.click_button("Restore a backup")
    dialog = narrator.window.findChild(RestoreDialog)
    lasts = [cells[2] for cells in dialog.table.rows.cells]
    assert (lasts[0], len(lasts)) == ("Ada takes 9 damage.", 2)
    narrator.activate(dialog)
    narrator.press("Enter")
    assert (path_of(narrator).name, narrator["Ada"].hp) == ("skirmish (restored).tephra", 11)
    assert path.read_bytes() == ruin


def test_a_failed_backup_is_told_and_play_goes_on(narrator):
    (paths.own_folder() / "backups").write_text("in the way")
    time_passes(narrator)
    assert "No backup was made" in narrator.window.status.message.text()
    hurt(narrator, 1)
    assert narrator["Ada"].hp == 19


def test_a_second_launch_raises_the_first_window(narrator, qtbot):
    narrator.window.showMinimized()
    second = app.open_window(Session(Preferences()), None)
    qtbot.addWidget(second)
    assert (second.files.deferred, second.isVisible()) == (True, False)
    qtbot.waitUntil(lambda: not narrator.window.isMinimized())


def test_a_lock_left_by_a_crash_clears_itself(narrator, qtbot):
    path = path_of(narrator)
    narrator.quit()
    command = [sys.executable, "-c", HOLD_THE_LOCK, paths.own_folder(), path]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as first:
        assert first.stdout.readline().strip() == b"True"
        second = app.open_window(Session(Preferences()), path)
        qtbot.addWidget(second)
        assert second.files.deferred
        first.kill()
    assert list((paths.own_folder() / "locks").glob("*.lock"))
    narrator.launch()
    assert narrator.active == "Ada"


@pytest.mark.qt_no_exception_capture
def test_an_unexpected_error_is_shown_once_and_logged_and_the_fight_goes_on(narrator, monkeypatch):
    monkeypatch.setattr(sys, "excepthook", sys.excepthook)
    with closing(app.report_faults_to(narrator.window)), monkeypatch.context() as fault:
        fault.setitem(ruleset.TEPHRA._rules, commands.EndTurn, lambda _scene, _command: 1 / 0)
        for _ in range(2):
            narrator.activate()
            narrator.press("N")
    boxes = [each for each in QApplication.topLevelWidgets() if each.isVisible()]
    assert set(boxes) == {narrator.window, narrator.window.trouble}
    assert not narrator.window.trouble.isModal()
    narrator.click_button("Copy details")
    assert "ZeroDivisionError" in QApplication.clipboard().text()
    assert "ZeroDivisionError" in paths.log_file().read_text()
    narrator.activate()
    narrator.press("N")
    assert narrator.active == "Bram"


def test_what_was_on_screen_is_the_first_backup_offered(narrator):
    time_passes(narrator)
    hurt(narrator, 9)
    faults.truncate(path_of(narrator))
    narrator.press("N")
    assert reasons(path_of(narrator)) == ["rescue", "opening"]
    narrator.click_button("Restore a backup")
    dialog = narrator.window.findChild(RestoreDialog)
    assert "on screen" in dialog.table.rows.cells[dialog.table.place][0]
    narrator.activate(dialog)
    narrator.press("Enter")
    assert (path_of(narrator).name, narrator["Ada"].hp) == ("skirmish (restored).tephra", 11)


def test_a_replaced_file_is_neither_left_nor_reopened_without_a_word(narrator, tmp_path):
    path = path_of(narrator)
    shutil.copy(path, tmp_path / "stale")
    hurt(narrator, 1)
    time_passes(narrator)
    hurt(narrator, 6)
    shutil.copyfile(tmp_path / "stale", path)
    faults.touch(path)
    narrator.press("Ctrl+Q")
    assert narrator.window.isVisible()
    assert "only as a backup" in narrator.window.trouble.what.text()
    narrator.click_button("Quit anyway")
    assert not narrator.window.isVisible()
    narrator.relaunch()
    time_passes(narrator)
    assert "lacks play" in narrator.window.trouble.what.text()
    narrator.click_button("Restore a backup")
    narrator.activate(narrator.window.findChild(RestoreDialog))
    narrator.press("Enter")
    assert narrator["Ada"].hp == 13


@faults.needs_posix
def test_a_file_that_saves_again_is_not_said_to_lack_play(narrator, tmp_path):
    path = path_of(narrator)
    time_passes(narrator)
    hurt(narrator, 1)
    narrator.press("Ctrl+Z")
    path.rename(tmp_path / "away")
    narrator.press("N")
    assert reasons(path)[0] == "rescue"
    (tmp_path / "away").rename(path)
    narrator.window.trouble.close()
    narrator.activate()
    narrator.press("N")
    assert (narrator.active, backups.rescue_ahead_of(narrator.session.desk.saga)) == ("Bram", None)


@pytest.mark.parametrize("spoil", [faults.truncate, faults.scribble])
def test_restore_offers_the_newest_backup_that_can_be_read(narrator, spoil):
    for damage in (1, 2):
        hurt(narrator, damage)
        time_passes(narrator)
    spoil(backups.listed(backups.folder_of(path_of(narrator)))[0].path)
    narrator.find("restore a backup")
    dialog = narrator.window.findChild(RestoreDialog)
    assert dialog.table.place == 1
    assert dialog.table.rows.cells[0][1] == "The file is damaged or cut short."
    narrator.activate(dialog)
    narrator.press("Up", "Enter")
    assert (dialog.isVisible(), "Choose another" in dialog.about.text()) == (True, True)
    narrator.press("Down", "Enter")
    assert narrator["Ada"].hp == 19


def test_a_read_only_saga_says_so_and_the_first_retry_saves(narrator, monkeypatch):
    """Permissions do not stop root, so this gives the connection that SQLite falls back to."""
    path, connect, access = path_of(narrator), sqlite3.connect, os.access
    narrator.quit()
    with monkeypatch.context() as locked:
        locked.setattr(os, "access", lambda at, mode: at != path and access(at, mode))
        locked.setattr(
            sqlite3,
            "connect",
            lambda at, **how: connect(
                at.replace(f"{path.name}?mode=rw", f"{path.name}?mode=ro"), **how
            ),
        )
        narrator.launch()
        assert narrator.window.status.saved.text() == "skirmish.tephra · read-only"
        assert "nothing can be saved" in narrator.window.status.message.text()
        hurt(narrator, 7)
        assert "read-only" in narrator.window.trouble.what.text()
    narrator.activate()
    narrator.press("Enter")
    assert (narrator["Ada"].hp, narrator.window.status.saved.text()[-7:]) == (13, "· saved")
