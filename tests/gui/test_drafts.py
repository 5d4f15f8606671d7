"""Work in a window is never dropped unasked, and is saved where it was begun."""

import pytest
from PySide6.QtWidgets import QDialog

from tephra_desk.gui.dialogs.unsaved import UnsavedBox
from tephra_desk.gui.drafts import DraftDialog
from tephra_desk.gui.tephra.builder.window import Builder
from tephra_desk.gui.tephra.dialogs.sheet_editor import SheetEditor
from tephra_desk.gui.tephra.errands import open_homebrew
from tephra_desk.gui.tephra.homebrew.window import HomebrewWindow
from tephra_desk.prep import journal, library
from tephra_desk.rulesets.tephra.sheet import Sheet
from tests.gui.narrator import settle
from tests.gui.test_builder import join, opened, take
from tests.gui.test_workshop import fit, workshop


def named_in_the_builder(narrator, name):
    builder = opened(narrator, "Ctrl+Shift+B")
    narrator.press("Ctrl+S")
    narrator.type(name)
    return builder


def in_the_editor(narrator):
    editor = opened(narrator, "F2", DraftDialog)
    narrator.type("Zed")
    return editor


def in_the_workshop(narrator):
    shop = workshop(narrator)
    fit(narrator, "accurate")
    return shop


def in_homebrew(narrator):
    open_homebrew(narrator.window)
    window = narrator.window.findChild(HomebrewWindow)
    narrator.activate(window)
    narrator.click_button("New", window)
    narrator.press("Down", "Enter")
    return window


def in_alchemys_editor(narrator):
    narrator.window.files.open_sample("age-of-alchemy")
    settle()
    return in_the_editor(narrator)


def asked(narrator):
    settle()
    box = narrator.window.findChild(UnsavedBox)
    narrator.activate(box)
    return box


def test_a_character_built_in_a_running_fight_is_saved_at_once(narrator):
    named_in_the_builder(narrator, "Cy")
    narrator.press("Ctrl+S", "Ctrl+S")
    assert narrator.window.findChild(Builder) is None
    assert narrator.window.action.draft is None
    assert narrator["Cy"].priority is not None
    assert "Cy" in narrator.party


@pytest.mark.parametrize(
    "begin",
    [
        lambda narrator: named_in_the_builder(narrator, "Cy"),
        *(in_the_editor, in_the_workshop, in_homebrew, in_alchemys_editor),
    ],
)
def test_quitting_or_leaving_the_saga_asks_first(narrator, tmp_path, begin):
    dialog, other = begin(narrator), tmp_path / "other.tephra"
    narrator.activate()
    narrator.press("Ctrl+Q")
    assert asked(narrator).titles.text() == dialog.windowTitle()
    narrator.press("Enter")
    assert narrator.window.isVisible()
    assert dialog.is_unsaved
    narrator.window.files.create(other)
    asked(narrator)
    assert not other.exists()
    narrator.press("D")
    assert narrator.session.desk.saga.path == other
    assert not any(each.isVisible() for each in narrator.window.findChildren(QDialog))


def test_discarding_quits(narrator):
    in_the_editor(narrator)
    narrator.activate()
    narrator.press("Ctrl+Q")
    asked(narrator)
    narrator.press("D")
    assert not narrator.window.isVisible()


def in_the_import(narrator):
    narrator.press("Ctrl+2")
    dialog = opened(narrator, "Ctrl+I", DraftDialog)
    narrator.type("Zed")
    return dialog


@pytest.mark.parametrize(
    "begin",
    [
        lambda narrator: named_in_the_builder(narrator, "Cy"),
        *(in_the_editor, in_the_workshop, in_the_import, in_alchemys_editor),
    ],
)
def test_esc_never_discards_and_shift_esc_does(narrator, begin):
    dialog = begin(narrator)
    narrator.press("Esc", "Esc", "Esc")
    assert (dialog.isVisible(), dialog.is_unsaved) == (True, True)
    narrator.press("Shift+Esc")
    assert narrator.window.findChild(DraftDialog) is None


def test_cancel_warns_again_after_a_change(narrator):
    editor = in_the_editor(narrator)
    narrator.click_button("Cancel", editor)
    narrator.type("a")
    narrator.click_button("Cancel", editor)
    assert "are not saved" in editor.problem.text()
    narrator.click_button("Cancel", editor)
    assert narrator.window.findChild(SheetEditor) is None


def test_a_warning_about_closing_does_not_cover_a_new_design(narrator):
    shop = in_the_workshop(narrator)
    narrator.press("Esc", "Ctrl+N")
    assert shop.bench.article.augments
    narrator.press("Ctrl+N")
    assert not shop.bench.article.augments


def test_saving_goes_to_the_fight_while_the_window_stays_in_prep(narrator):
    editor = in_the_editor(narrator)
    narrator.activate()
    narrator.press("Ctrl+2")
    narrator.activate(editor)
    narrator.press("Enter")
    narrator.activate()
    assert narrator.session.workspace == "library"
    narrator.press("F5")
    assert narrator.active == "Zed"


def test_a_clone_exists_only_once_it_is_saved(narrator):
    narrator.press("Ctrl+2")
    before = library.entries(narrator.session.desk.documents)
    for key, more in (("Esc", 0), ("Enter", 1)):
        opened(narrator, "Ctrl+D", SheetEditor)
        narrator.press(key)
        narrator.activate()
        after = library.entries(narrator.session.desk.documents)
        assert len(after) == len(before) + more
        assert before.items() <= after.items()


def test_enter_takes_no_augment_that_only_mentions_the_word(narrator):
    builder = opened(narrator, "Ctrl+Shift+B")
    builder.go_to(4)
    narrator.type("wounds")
    picker = builder.step.picker
    narrator.press("Shift+Enter")
    assert picker.listed
    assert not builder.character.sheet.learned
    narrator.press("Down", "Shift+Enter")
    assert len(builder.character.sheet.learned) == 1


def test_a_long_name_leaves_room_for_homebrews_buttons(narrator):
    narrator.press("Ctrl+1")
    join(narrator, Sheet("W" * 60))
    window = in_homebrew(narrator)
    window.resize(1040, 660)
    settle()
    buttons = [b for b in window.findChildren(type(window._give)) if b.parent() is window._foot]
    assert [b.label for b in buttons if b.isVisible() and b.width() < b.sizeHint().width()] == []


def test_dogs_are_the_books_canines(narrator):
    narrator.press("+")
    take(narrator, "2 dogs")
    narrator.find("2 dogs")
    assert sum("Canine" in name for name in narrator.order) == 4, narrator.order


def test_lines_typed_apart_stay_apart(narrator):
    narrator.press("Ctrl+4")
    narrator.session.do(lambda documents: journal.create(documents))
    page = narrator.session.page
    narrator.session.do(lambda documents: journal.amended(documents, page, text="One\nTwo"))
    assert narrator.panel("Preview").page.toPlainText().splitlines()[-2:] == ["One", "Two"]


@pytest.mark.parametrize(
    ("craft", "word", "enters"), [("medicines", "heal", 1), ("melee weapons", "hit", 2)]
)
def test_enter_reaches_an_augment_by_its_summary(narrator, craft, word, enters):
    narrator.press("Ctrl+1")
    shop = workshop(narrator)
    shop.bench.start(craft)
    narrator.press("Ctrl+F")
    narrator.type(word)
    for _ in range(enters):
        assert not shop.bench.article.augments
        narrator.press("Enter")
    assert len(shop.bench.article.augments) == 1
