"""An editor that opens over the fight, or over another editor."""

from PySide6.QtCore import QEvent, QPointF, Qt
from PySide6.QtGui import QKeyEvent, QMouseEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from tephra_desk.gui.tephra.dialogs.sheet_editor import SheetEditor
from tephra_desk.gui.type_ahead import TypeAhead
from tests.gui.narrator import LEFT, NO_KEY


def edit(narrator, name):
    narrator.activate()
    narrator.select(name)
    narrator.press("F2")
    editor = narrator.window.findChildren(SheetEditor)[-1]
    narrator.activate(editor)
    return editor


def test_a_second_editor_stands_aside_and_a_double_click_saves_only_it(narrator):
    first = edit(narrator, "Thug 1")
    narrator.click(first.numbers["hp"])
    narrator.type("30")
    second = edit(narrator, "Thug 2")
    assert second.pos() != first.pos()
    narrator.click(second.save_all)
    spot = QPointF(first.save_all.rect().center())
    for kind in (QEvent.Type.MouseButtonDblClick, QEvent.Type.MouseButtonRelease):
        QApplication.sendEvent(first.save_all, QMouseEvent(kind, spot, spot, LEFT, LEFT, NO_KEY))
    assert (first.is_unsaved, narrator["Thug 3"].sheet.hp) == (True, 20)


def test_keys_typed_before_the_editor_is_active_are_the_editors(narrator):
    narrator.select("Villain")
    before, behind = narrator.fight, narrator.window.windowHandle()
    editor = SheetEditor(narrator.window, narrator.session, None)
    editor.show()
    QApplication.sendEvent(behind, QKeyEvent(QEvent.Type.KeyPress, Qt.Key.Key_O, NO_KEY, "o"))
    narrator.activate(editor)
    narrator.activate()
    TypeAhead(editor, behind)  # Offscreen, a window is active too soon for a real key to miss it.
    QTest.keyClick(behind, "w")
    assert (editor.texts["name"].text(), narrator.fight) == ("ow", before)
    narrator.activate(editor)
    narrator.activate()
    narrator.press("W")
    assert narrator["Villain"].hidden
