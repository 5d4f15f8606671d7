"""Notes and drafts, when the file fails under them."""

import shutil
from contextlib import closing

import pytest
from PySide6.QtCore import QEvent, QObject, QTimer

from tephra_desk.core.errors import BadInputError
from tephra_desk.gui.dialogs.restore import RestoreDialog
from tephra_desk.gui.dialogs.trouble import TroubleBox
from tephra_desk.gui.dialogs.unsaved import UnsavedBox
from tephra_desk.gui.tephra.dialogs.sheet_editor import SheetEditor
from tephra_desk.prep import journal
from tephra_desk.prep.campaign import Campaign
from tephra_desk.prep.records import PAGES
from tephra_desk.saga import backups
from tephra_desk.saga.errors import StrandedError
from tests.gui.narrator import settle
from tests.gui.test_builder import opened
from tests.gui.test_drafts import in_the_editor
from tests.gui.test_safety import path_of, reasons, time_passes
from tests.saga import faults


def pause(narrator):
    narrator.window.notes.page.findChild(QTimer).timeout.emit()
    settle()


def texts(path):
    with closing(Campaign.open(path)) as desk:
        return [page.text for page in desk.documents.all(PAGES).values()]


def rescued(path):
    newest = backups.listed(backups.folder_of(path))[0]
    assert reasons(path).count("rescue") == 1
    return texts(newest.path)


@pytest.fixture
def writing(narrator):
    time_passes(narrator)
    narrator.press("Ctrl+J")
    narrator.type("kept")
    pause(narrator)
    return narrator


def test_the_changed_file_opens_untouched_and_my_text_is_in_the_backup(writing, tmp_path):
    path = path_of(writing)
    with closing(Campaign.open(shutil.copy(path, tmp_path / "theirs.tephra"))) as theirs:
        documents = theirs.documents
        theirs.commit(journal.amended(documents, journal.tonight(documents), text="theirs"))
    writing.type(" mine")
    shutil.copyfile(tmp_path / "theirs.tephra", path)
    faults.touch(path)
    pause(writing)
    writing.click_button("Open the changed file")
    pause(writing)
    assert (texts(path), rescued(path)) == (["theirs"], ["kept mine"])
    assert writing.window.notes.page.toPlainText() == "theirs"
    assert writing.window.status.saved.text().endswith("· saved")


def on_a_full_disk(_deed):
    raise StrandedError("Could not save: the disk is full.")


@pytest.mark.parametrize("fault", [pytest.param("deleted", marks=faults.needs_posix), "full"])
def test_quitting_asks_every_time_and_the_backup_has_the_last_word(writing, monkeypatch, fault):
    path, window = path_of(writing), writing.window
    if fault == "deleted":
        path.unlink()
    else:
        monkeypatch.setattr(writing.session.desk.saga, "write", on_a_full_disk)
    for words in (" very", " precious"):
        writing.type(words)
        pause(writing)
        if words == " very":
            writing.press("Esc")
        assert not window.trouble.isVisible()
        writing.activate()
    writing.type("!")
    for _ in range(3):
        writing.press("Ctrl+Q")
        assert "only as a backup" in window.trouble.what.text()
        writing.press("Esc")
        writing.activate()
    assert not window.close()
    writing.click_button("Quit anyway")
    assert (window.isVisible(), window.trouble.isVisible()) == (False, False)
    assert rescued(path) == ["kept very precious!"]


@pytest.mark.parametrize("desktop_gives_it_the_keys", [False, True])
def test_typing_goes_on_through_an_error(writing, desktop_gives_it_the_keys):
    path = path_of(writing)
    faults.make_read_only(path)
    writing.type(" one")
    pause(writing)
    if desktop_gives_it_the_keys:
        writing.activate(writing.window.trouble)
    writing.type(" two")
    assert writing.window.trouble.isVisible()
    faults.make_read_only(path, False)
    pause(writing)
    assert (texts(path), "rescue" in reasons(path)) == (["kept one two"], False)


def test_a_draft_is_not_dropped_unasked_for_another_saga_of_the_same_name(narrator, tmp_path):
    path = path_of(narrator)
    time_passes(narrator)
    editor = in_the_editor(narrator)
    Campaign.create(tmp_path / "other.tephra", "age-of-alchemy").close()
    shutil.copyfile(tmp_path / "other.tephra", path)
    faults.touch(path)
    narrator.activate()
    narrator.press("N")
    narrator.click_button("Open the changed file")
    assert (editor.is_unsaved, narrator.session.ruleset) == (True, "tephra")
    narrator.click_button("Discard", narrator.window.findChild(UnsavedBox))
    assert narrator.session.ruleset == "age-of-alchemy"


def test_an_error_at_launch_is_shown_after_its_window(narrator, qapp):
    shown = []

    class Watcher(QObject):
        def eventFilter(self, watched, event):
            if event.type() == QEvent.Type.Show and isinstance(watched, TroubleBox):
                shown.append(watched.parentWidget().isVisible())
            return False

    path, watcher = path_of(narrator), Watcher()
    narrator.quit()
    path.unlink()
    qapp.installEventFilter(watcher)
    narrator.launch()
    qapp.removeEventFilter(watcher)
    assert shown == [True]


def test_a_dismissed_error_stays_away_while_typing_goes_on(writing, monkeypatch):
    path, window, saga = path_of(writing), writing.window, writing.session.desk.saga
    write = saga.write
    monkeypatch.setattr(saga, "write", on_a_full_disk)
    writing.type(" one")
    pause(writing)
    assert window.trouble.isVisible()
    writing.press("Esc")
    writing.activate()
    writing.type(" two")
    assert window.status.saved.text().endswith("not saved")
    pause(writing)
    assert not window.trouble.isVisible()
    assert window.status.saved.text().endswith("not saved")
    assert rescued(path) == ["kept one two"]
    monkeypatch.setattr(saga, "write", write)
    writing.type("!")
    pause(writing)
    assert (texts(path), window.status.saved.text()[-7:]) == (["kept one two!"], "· saved")
    monkeypatch.setattr(saga, "write", on_a_full_disk)
    writing.type("?")
    pause(writing)
    assert window.trouble.isVisible()


def test_text_that_the_restored_backup_holds_is_not_said_to_be_lost(writing):
    faults.truncate(path_of(writing))
    writing.type(" too")
    pause(writing)
    writing.click_button("Restore a backup")
    writing.activate(writing.window.findChild(RestoreDialog))
    writing.press("Enter")
    settle()
    assert texts(path_of(writing)) == ["kept too"] == [writing.window.notes.page.toPlainText()]
    assert writing.window.status.message.text().startswith("Restored as")


def test_escape_closes_an_error_that_has_been_clicked_behind(narrator):
    narrator.press("Ctrl+2")
    narrator.session.failed.emit(BadInputError("It is no picture."))
    narrator.activate()
    assert narrator.window.trouble.isVisible()
    narrator.press("Esc")
    assert not narrator.window.trouble.isVisible()


def test_escape_closes_the_error_over_an_editors_notes(narrator, monkeypatch):
    narrator.select("Bram")
    editor = opened(narrator, "F2", SheetEditor)
    narrator.click(editor.notes.viewport())
    narrator.type("kept")
    monkeypatch.setattr(narrator.session.desk.saga, "write", on_a_full_disk)
    narrator.click_button("Save", editor)
    narrator.activate(editor)
    assert narrator.window.trouble.isVisible()
    narrator.press("Esc")
    assert not narrator.window.trouble.isVisible()
    narrator.activate(editor)
    narrator.press("Esc")
    assert "Shift+Esc" in editor.problem.text()
    assert editor.notes.toPlainText() == "kept"
