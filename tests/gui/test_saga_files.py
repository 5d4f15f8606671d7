"""Making, opening and exporting sagas."""

import pytest
from PySide6.QtWidgets import QApplication, QFileDialog, QLabel

from tephra_desk.exchange.replay import play
from tephra_desk.exchange.script import read_script
from tephra_desk.gui.dialogs.which_game import WhichGame
from tephra_desk.gui.widgets.button import KeyButton


def test_a_new_saga_starts_empty_and_says_what_to_do(launch, home):
    narrator = launch()
    narrator.new_saga("Tephra")
    narrator.choose_file("Skies")
    assert narrator.session.desk.saga.path == home / "Documents" / "Skies.tephra"
    assert narrator.window.windowTitle() == "Skies — Tephra Desk"
    assert narrator.window.action.prompt.title.text() == "Set up the fight"


def test_a_new_saga_never_replaces_an_old_one(narrator):
    fight = narrator.fight
    narrator.new_saga("Tephra")
    narrator.choose_file(narrator.session.desk.saga.path)
    assert "already exists" in narrator.window.trouble.what.text()
    narrator.relaunch()
    assert narrator.fight == fight


def test_a_copy_is_saved_opened_and_found_among_the_recent(narrator, tmp_path):
    original = narrator.session.desk.saga.path
    narrator.press("Ctrl+Shift+S")
    narrator.choose_file(tmp_path / "copy")
    narrator.press("N", "Ctrl+O")
    narrator.choose_file(tmp_path / "copy.tephra")
    assert narrator.active == "Ada"
    narrator.press("F10", "S")
    recent = next(a for a in QApplication.activePopupWidget().actions() if a.menu()).menu()
    recent.actions()[1].trigger()
    narrator.press("Esc", "Esc")
    assert (narrator.session.desk.saga.path, narrator.active) == (original, "Bram")


def test_a_file_that_is_no_saga_leaves_the_open_one_open(narrator, tmp_path):
    (tmp_path / "letter.tephra").write_text("Dear sir, " * 50)
    narrator.press("Ctrl+O")
    narrator.choose_file(tmp_path / "letter.tephra")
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


def test_the_exported_script_replays_the_fight(narrator, tmp_path):
    narrator.press("A")
    narrator.select("Villain")
    narrator.type("25=")
    narrator.press("Enter", "Shift+Space", "Enter", "N")
    narrator.find("export fight")
    narrator.choose_file(tmp_path / "report")
    assert play(read_script(tmp_path / "report.toml"))[-1].fight == narrator.fight


def test_an_exported_saga_opens_from_the_window(narrator, tmp_path, home):
    narrator.press("N")
    fight = narrator.fight
    narrator.find("export the saga")
    narrator.choose_file(tmp_path / "Année 1")
    narrator.press("N", "Ctrl+O")
    narrator.choose_file(tmp_path / "Année 1.json")
    assert narrator.session.desk.saga.path == home / "Documents" / "Année 1.tephra"
    assert narrator.fight == fight
    narrator.press("Ctrl+Z")
    assert narrator.active == "Ada"


def test_neither_a_copy_nor_an_export_replaces_another_saga(narrator, tmp_path):
    other = tmp_path / "other.tephra"
    other.write_bytes(b"years of play")
    for action in ("save a copy", "save elsewhere"):
        narrator.find(action)
        narrator.choose_file(other)
        assert "already exists" in narrator.window.trouble.what.text()
        narrator.click_button("Close")
        narrator.activate()
    assert other.read_bytes() == b"years of play"


@pytest.mark.parametrize(("keys", "game"), [([], "Tephra"), (["Tab"], "Alchemy")])
def test_enter_chooses_the_framed_game(narrator, keys, game):
    narrator.press("Ctrl+Shift+N")
    narrator.activate(narrator.window.findChild(WhichGame))
    narrator.press(*keys, "Enter")
    assert game in narrator.window.findChild(QFileDialog).windowTitle()


def ways_on(box):
    return [each.label for each in box.findChildren(KeyButton) if each.isVisible()][:-2]


def test_a_saga_that_is_missing_at_launch_can_be_tried_again(narrator, tmp_path):
    path, fight = narrator.session.desk.saga.path, narrator.fight
    narrator.quit()
    away = path.rename(tmp_path / "away")
    narrator.launch()
    narrator.click_button("Try again")
    assert ways_on(narrator.window.trouble) == ["Try again", "Restore a backup…"]
    away.rename(path)
    narrator.click_button("Try again")
    assert (narrator.fight, narrator.window.trouble.isVisible()) == (fight, False)


def test_a_roster_that_is_opened_as_a_saga_points_to_import(narrator, tmp_path):
    (tmp_path / "roster.csv").write_text("name,hp\nZed,9\n")
    narrator.press("Ctrl+O")
    narrator.choose_file(tmp_path / "roster.csv")
    box = narrator.window.trouble
    assert any("choose Import" in each.text() for each in box.findChildren(QLabel))
    assert ways_on(box) == []
