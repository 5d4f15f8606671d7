"""The sheet of shortcuts, and changing them."""

import pytest
from PySide6.QtWidgets import QMenu

from tephra_desk.gui import actions
from tephra_desk.gui.dialogs.key_sheet import KeySheet
from tephra_desk.gui.tephra.actions import ATTACK, MENUS

EVERY = [each for groups in MENUS.values() for group in groups for each in group]


def open_sheet(narrator, typed=""):
    narrator.press("F1")
    sheet = narrator.window.findChild(KeySheet)
    narrator.activate(sheet)
    narrator.type(typed)
    return sheet


def on_sheet(narrator, typed, *keys):
    """What the sheet said after each key."""
    sheet, said = open_sheet(narrator, typed), []
    for key in keys:
        narrator.press(key)
        said.append(sheet.message.text())
    narrator.press("Esc")
    narrator.activate()
    return said


def keys_of(narrator, action):
    return narrator.window.action_set.keys(action)


def test_the_sheet_lists_every_action_and_is_filtered_by_word_or_key(narrator):
    sheet = open_sheet(narrator)
    assert {each.label.rstrip("…") for each in EVERY} < {row[0] for row in sheet.table.rows.cells}
    narrator.type("recap")
    assert sheet.table.rows.cells == [["Draft a recap", "Ctrl+R", "", "Journal", "Journal"]]
    sheet.filter.setText("n")
    assert [row[0] for row in sheet.table.rows.cells[:2]] == ["End turn", "Start this encounter"]
    sheet.filter.setText("zzz")
    narrator.press("Down", "Enter", "Ctrl+D")
    assert sheet.message.text() == "Nothing fits."


def test_each_action_has_a_name_of_its_own():
    assert len({each.name for each in EVERY}) == len(set(EVERY))


def test_a_changed_key_works_shows_everywhere_and_is_kept(narrator):
    on_sheet(narrator, "end turn", "Enter", "Ctrl+,")
    assert narrator.window.top_bar.buttons[actions.NEXT].key == "Ctrl+,"
    menu = QMenu(narrator.window)
    narrator.window.action_set.fill(menu, "Fight")
    assert "Ctrl+," in [each.shortcut().toString() for each in menu.actions()]
    narrator.press("/")
    narrator.type("end turn")
    assert narrator.window.top_bar.finder.finding.listing.chosen == "End turn   Ctrl+,"
    narrator.relaunch()
    narrator.press("N", "Ctrl+,")
    assert narrator.active == "Bram"


def test_a_key_is_cleared_and_put_back(narrator):
    on_sheet(narrator, "end turn", "Ctrl+D")
    narrator.relaunch()
    narrator.press("N")
    assert narrator.active == "Ada"
    on_sheet(narrator, "end turn", "Ctrl+R")
    narrator.press("N")
    assert (narrator.active, narrator.session.preferences.shortcuts()) == ("Bram", {})


def test_a_clash_is_named_and_the_key_can_be_taken_over(narrator):
    said = on_sheet(narrator, "end turn", "Enter", "A", "Esc")
    assert said[1] == "A belongs to 'Attack', which would lose it."
    assert keys_of(narrator, ATTACK) == ["A"]
    on_sheet(narrator, "end turn", "Enter", "A", "Enter")
    narrator.press("A")
    assert (narrator.active, keys_of(narrator, ATTACK)) == ("Bram", [])
    said = on_sheet(narrator, "attack act", "Ctrl+R", "Enter")
    assert said[0] == "A belongs to 'End turn', which would lose it."
    assert (keys_of(narrator, ATTACK), keys_of(narrator, actions.NEXT)) == (["A"], [])
    on_sheet(narrator, "", "Ctrl+Shift+R", "Enter")
    assert all(keys_of(narrator, each) == each.usual_keys for each in EVERY)


def test_workspaces_that_never_meet_share_a_key(narrator):
    assert on_sheet(narrator, "recap", "Enter", "A")[1] == "'Draft a recap' now has A."
    assert keys_of(narrator, ATTACK) == ["A"]


@pytest.mark.parametrize(
    ("key", "words"),
    [
        ("Shift+V", "selects the row"),
        ("Alt+V", "adds the row"),
        ("5", "starts typing damage"),
        ("Space", "only between cards"),
    ],
)
def test_a_fixed_key_is_named_and_can_be_taken_over(narrator, key, words):
    assert words in on_sheet(narrator, "end turn", "Enter", key, "Enter")[1]
    narrator.relaunch()
    narrator.press(key)
    assert narrator.active == "Bram"
    on_sheet(narrator, "end turn", "Ctrl+R")
    narrator.select("Villain")
    narrator.type("5")
    narrator.press("Enter")
    assert narrator["Villain"].hp == 5


@pytest.mark.parametrize("key", ["Enter", "Tab"])
def test_keys_that_everything_needs_are_refused(narrator, key):
    assert "has to stay" in on_sheet(narrator, "end turn", "Enter", key, "Esc")[1]
    assert keys_of(narrator, actions.NEXT) == ["N"]


def test_a_held_key_repeats_for_rows_and_never_for_turns(narrator):
    on_sheet(narrator, "end turn", "Enter", "Down", "Enter")
    on_sheet(narrator, "select the next", "Enter", "F11")
    narrator.press("Down", "F11")
    repeating = [each.text() for each in narrator.window.action_set.all() if each.autoRepeat()]
    assert (narrator.active, repeating) == ("Bram", ["Select the next"])


def test_the_bar_shows_its_own_key(narrator):
    bar = narrator.window.top_bar.finder
    assert bar.placeholderText() == "Type a command or look up a rule…  /"
    on_sheet(narrator, "search help", "Enter", "F11")
    assert bar.placeholderText().endswith("  F11")


def test_nonsense_in_the_settings_leaves_the_usual_keys(narrator):
    for name, keys in (("end-turn", ["Banana"]), ("attack", ["A, B"]), ("gone", ["D"])):
        narrator.session.preferences.keep_shortcuts(name, keys)
    narrator.relaunch()
    assert all(keys_of(narrator, each) == each.usual_keys for each in EVERY)


def test_the_key_that_quits_does_not_while_a_new_key_is_awaited(narrator):
    sheet = open_sheet(narrator, "recap")
    narrator.press("Enter", "Ctrl+Q")
    assert narrator.window.isVisible()
    assert "Quit" in sheet.message.text()
