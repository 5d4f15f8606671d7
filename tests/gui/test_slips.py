"""A slip of the hand does one deed at most, and loses nothing."""

import pytest
from PySide6.QtCore import QEvent, Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from tephra_desk.exchange.replay import play
from tephra_desk.exchange.script import Script
from tephra_desk.gui import actions
from tephra_desk.gui.dialogs.key_sheet import KeySheet
from tephra_desk.gui.drafts import DraftDialog
from tephra_desk.gui.tephra.dialogs.sheet_editor import SheetEditor
from tephra_desk.gui.widgets.button import KeyButton
from tests.gui.conftest import SKIRMISH
from tests.gui.narrator import LEFT, NO_KEY, settle
from tests.gui.test_builder import opened, take


def repeat_as_x11_does(narrator, key):
    """A release and a press at one instant, neither of them marked as a repeat."""
    for kind in (QEvent.Type.KeyRelease, QEvent.Type.ShortcutOverride):
        event = QKeyEvent(kind, key, NO_KEY)
        event.setTimestamp(5000)
        QApplication.sendEvent(narrator.window.windowHandle(), event)
    QTest.keyPress(QApplication.focusWidget(), key)


def test_a_held_key_ends_one_turn(narrator):
    narrator.press("N")
    repeat_as_x11_does(narrator, Qt.Key.Key_N)
    assert narrator.active == "Bram"


def test_a_held_key_still_runs_through_the_rows(narrator):
    narrator.press("Down")
    repeat_as_x11_does(narrator, Qt.Key.Key_Down)
    assert narrator.session.selected.name == "Villain"


def test_a_double_click_ends_one_turn(narrator):
    button = narrator.window.top_bar.buttons[actions.NEXT]
    at = button.mapTo(narrator.window, button.rect().center())
    QTest.mouseDClick(narrator.window.windowHandle(), LEFT, NO_KEY, at)
    assert narrator.active == "Bram"


@pytest.mark.parametrize(("pause", "selected"), [(50, "Bram"), (2000, "Thug 3")])
def test_a_double_click_on_save_does_nothing_behind_the_editor(narrator, pause, selected):
    def click(window, point, delay):
        handle = window.windowHandle()
        QTest.mousePress(handle, LEFT, NO_KEY, window.mapFromGlobal(point), delay)
        QTest.mouseRelease(handle, LEFT, NO_KEY, window.mapFromGlobal(point), 1)

    row = narrator.window.turn_order.viewport().mapToGlobal(narrator.point_in_row("Thug 3"))
    narrator.select("Bram")
    narrator.press("F2")
    (editor,) = narrator.window.findChildren(DraftDialog)
    narrator.activate(editor)
    save = next(each for each in editor.findChildren(KeyButton) if each.label == "Save")
    editor.move(editor.pos() + row - save.mapToGlobal(save.rect().center()))
    settle()
    click(editor, row, 1)
    settle()
    assert not narrator.window.findChildren(DraftDialog)
    click(narrator.window, row, pause)
    assert narrator.session.selected.name == selected


def test_the_sheet_of_keys_goes_with_its_game(narrator):
    narrator.press("F1")
    assert narrator.window.findChild(KeySheet).isVisible()
    narrator.window.files.open_sample("age-of-alchemy")
    settle()
    assert narrator.window.findChild(KeySheet) is None


def test_a_second_del_removes_nobody(narrator):
    narrator.select("Villain")
    narrator.press("Del", "Del")
    assert narrator.order == ["Ada", "Bram", "Thug 1", "Thug 2", "Thug 3"]


def test_a_priority_total_too_many_harms_nobody(launch, tmp_path):
    away = {"do": "set", "target": "Bram", "out": True}
    play(Script(combatants=SKIRMISH, steps=[away]), keep_as=tmp_path / "away.tephra")
    narrator = launch(tmp_path / "away.tephra")
    narrator.press("N")
    assert narrator.card.note.text() == "Absent, so not asked: Bram."
    for total in ("40", "12"):
        narrator.type(total)
        narrator.press("Enter")
    assert (narrator.active, narrator["Ada"].hp) == ("Ada", narrator["Ada"].sheet.hp)
    narrator.select("Ada")
    narrator.press("3", "Enter")
    assert narrator["Ada"].hp == narrator["Ada"].sheet.hp - 3


@pytest.mark.parametrize("begun", [("C", "4"), ("Shift+V", "A")])
@pytest.mark.parametrize("other", ["N", "Ctrl+E", "F4"])
def test_a_begun_card_does_not_give_way(narrator, begun, other):
    narrator.press(*begun)
    draft = narrator.card.draft
    narrator.press(other)
    assert (narrator.card.draft, narrator.active) == (draft, "Ada")
    assert "cancel it with Esc" in narrator.window.status.message.text()


def test_undo_cancels_the_open_card_first(narrator):
    narrator.press("N", "C", "4", "Ctrl+Z")
    assert (narrator.card.draft, narrator.active) == (None, "Bram")
    narrator.press("Ctrl+Z")
    assert narrator.active == "Ada"


def test_the_desks_dice_stand_until_the_fight_changes(narrator):
    def evade():
        narrator.press("Shift+V", "A")
        face = narrator.card.worksheet.rolls[1].die.text()
        narrator.press("Esc")
        return face

    narrator.dice.faces = [3, 9]
    assert [evade(), evade()] == ["3", "3"]
    narrator.press("1", "Enter")
    assert evade() == "9"


def test_typing_replaces_a_default_title(narrator):
    narrator.enter("L", "Docks")
    assert narrator.fight.title == "Docks"


def test_dragging_a_token_leaves_a_begun_card(launch):
    narrator = launch()
    narrator.click_button("Try the sample saga")
    narrator.press("N", "Shift+Space", "Enter", "C", "4")
    draft, (column, row) = narrator.card.draft, narrator[narrator.active].spot.cell
    narrator.drag_token(narrator.active, (column, row + 3))
    assert narrator.card.draft is draft


def test_a_double_click_leaves_the_keys_with_the_window_that_it_opens(narrator):
    narrator.press("Ctrl+2")
    buttons = narrator.window.library.findChildren(KeyButton)
    clone = next(each for each in buttons if each.label == "Clone")
    narrator.click(clone)
    narrator.activate()  # As the second press does.
    QTest.mouseDClick(clone, LEFT)
    (editor,) = narrator.window.findChildren(DraftDialog)
    assert QTest.qWaitForWindowActive(editor)


@pytest.mark.parametrize("letter", "WOJ")
def test_a_letter_that_a_fresh_card_lacks_takes_no_step(narrator, letter):
    narrator.select("Villain")
    before = narrator.fight
    narrator.press("P", letter)
    assert (narrator.fight, narrator.card.objection.isVisible()) == (before, True)
    narrator.press("Esc", letter)
    assert narrator.fight != before


def test_a_stat_block_typed_into_a_fight_is_a_foe(narrator):
    narrator.press("Shift+F2")
    narrator.fill_in(SheetEditor, name="Ogre", hp="80")
    assert (narrator["Ogre"].sheet.role, "Ogre" in narrator.party) == ("adversary", False)


def test_somebody_made_an_adventurer_by_mistake_leaves_the_party_again(narrator):
    narrator.select("Villain")
    for role, is_member in (("Adventurer", True), ("Villain", False)):
        narrator.press("F2")
        narrator.window.findChild(SheetEditor).picks["role"][0].setCurrentText(role)
        narrator.fill_in(SheetEditor)
        assert ("Villain" in narrator.party) == is_member
    narrator.press("Ctrl+Z")
    assert "Villain" in narrator.party


def test_a_weapon_s_kind_is_typed_with_its_space(narrator):
    narrator.press("Shift+F2")
    narrator.activate(editor := narrator.window.findChild(SheetEditor))
    QApplication.setKeyboardInputInterval(60_000)
    narrator.click(editor.weapons.add_button)
    narrator.type("medium f")
    narrator.press("Tab")
    narrator.type("Pistol")
    (weapon,) = editor.weapons.weapons()
    QApplication.setKeyboardInputInterval(400)
    assert (weapon.kind, weapon.name) == ("medium firearm", "Pistol")


def test_a_double_click_takes_a_skill_and_puts_back_one_trait(narrator):
    builder = opened(narrator, "Ctrl+Shift+B")
    take(narrator, "peer", "relen")
    picker = builder.step.picker
    narrator.double_click(next(b for b in picker.findChildren(KeyButton) if b.label == "Peerless"))
    assert [each.label for each in picker.findChildren(KeyButton) if each.lit] == ["Relentless"]
    narrator.press("PgDown")
    narrator.double_click(builder.step.buttons["brawl"])
    assert list(builder.character.in_hand.skills) == ["brawl"]


def test_a_double_click_flips_a_cards_switch_once(narrator):
    narrator.select("Villain")
    narrator.press("A")
    more = next(each for each in narrator.card.findChildren(KeyButton) if each.label == "More")
    narrator.double_click(more)
    assert narrator.card.draft.form.values["More"]
