"""Keys reach the window that the narrator was working in."""

import pytest
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from tephra_desk.gui.dialogs.unsaved import UnsavedBox
from tephra_desk.gui.printing.preview import PrintPreview
from tephra_desk.saga.errors import SagaError
from tests.gui.narrator import settle
from tests.gui.test_builder import opened
from tests.gui.test_drafts import in_the_editor


def on_the_player_screen(narrator, *chords):
    screen = narrator.window.players.screen
    for chord in chords:
        narrator.activate(screen)
        assert QApplication.activeWindow() is screen
        narrator.press(chord)


def test_the_desks_keys_work_on_the_player_screen(narrator):
    narrator.press("F8")
    on_the_player_screen(narrator, "F9", "N", f"Shift+{narrator['Villain'].letter}")
    screen = narrator.window.players.screen
    assert (screen.is_blank, narrator.active) == (True, "Bram")
    assert narrator.session.selected.name == "Villain"
    on_the_player_screen(narrator, "D", "4", "Enter")
    assert narrator["Villain"].hp == 6
    on_the_player_screen(narrator, "F8")
    assert not screen.isVisible()


def test_a_click_on_the_player_screen_leaves_the_typing_with_an_editor(narrator):
    narrator.press("F8")
    editor = in_the_editor(narrator)
    narrator.activate(narrator.window.players.screen)
    QTest.keyClick(narrator.window.players.screen, "n")
    assert (editor.texts["name"].text()[-4:], narrator.active) == ("Zedn", "Ada")


def test_the_player_screen_is_blanked_from_another_window(narrator):
    narrator.press("F8")
    opened(narrator, "Ctrl+P", PrintPreview)
    narrator.press("F9")
    assert narrator.window.players.screen.is_blank


def question(narrator):
    return opened(narrator, "Ctrl+Q", UnsavedBox)


def error(narrator):
    narrator.window.report(SagaError("The disk is full."))
    narrator.activate(narrator.window.trouble)
    return narrator.window.trouble


@pytest.mark.parametrize("interruption", [question, error])
@pytest.mark.parametrize("by_key", [True, False])
def test_the_keys_go_back_to_the_editor(narrator, interruption, by_key):
    editor = in_the_editor(narrator)
    box = interruption(narrator)
    if by_key:
        narrator.press("Esc")
    else:
        box.close()
    settle()
    assert QApplication.activeWindow() is editor
    narrator.type("n")
    assert (editor.texts["name"].text()[-4:], narrator.active) == ("Zedn", "Ada")


def test_blanking_leaves_the_player_screen_in_front(narrator):
    narrator.press("F8")
    on_the_player_screen(narrator, "F9")
    assert QApplication.activeWindow() is narrator.window.players.screen
