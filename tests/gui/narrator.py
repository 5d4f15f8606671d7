"""Drives the window as a narrator does, by keys and clicks, and counts the inputs."""

from random import Random

from PySide6.QtCore import QEvent, QPoint, Qt
from PySide6.QtGui import QKeySequence
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QDialog, QFileDialog, QLineEdit

from tephra_desk.gui.app import open_window
from tephra_desk.gui.dialogs.which_game import WhichGame
from tephra_desk.gui.map.scenery import UNIT
from tephra_desk.gui.panels.turn_rows import Hit
from tephra_desk.gui.preferences import VERDICTS, Preferences
from tephra_desk.gui.session import Session
from tephra_desk.gui.widgets.button import KeyButton
from tephra_desk.prep import party

LEFT = Qt.MouseButton.LeftButton
NO_KEY = Qt.KeyboardModifier.NoModifier


class LoadedDice(Random):
    """Throws the faces that a test lines up, and seeded ones after them."""

    def __init__(self):
        super().__init__(7)
        self.faces = []

    def randint(self, low, high):
        return self.faces.pop(0) if self.faces else super().randint(low, high)


class Narrator:
    def __init__(self, saga=None):
        QApplication.setAttribute(Qt.ApplicationAttribute.AA_DontUseNativeDialogs)
        self.dice, self.inputs = LoadedDice(), 0
        self.launch(saga)

    def launch(self, saga=None):
        self.session = Session(Preferences(), self.dice)
        self.session.preferences[VERDICTS] = "asked"  # Starting workers would slow every test.
        self.window = open_window(self.session, saga)
        self.activate()

    def activate(self, window=None):
        window = window or self.window
        window.activateWindow()
        assert QTest.qWaitForWindowActive(window)
        settle()

    def quit(self):
        self.window.discard_and_close()
        self.window.deleteLater()
        settle()

    def relaunch(self):
        self.quit()
        self.launch()

    @property
    def fight(self):
        return self.session.fight

    @property
    def card(self):
        return self.window.action.card

    @property
    def active(self):
        return self.fight.get(self.fight.active).name

    @property
    def order(self):
        return [each.name for each in self.fight.combatants]

    @property
    def log(self):
        return self.window.log.toPlainText()

    def __getitem__(self, name):
        return self.fight.named(name)

    def statuses(self, name):
        return {effect.status: effect.turns for effect in self[name].effects}

    def press(self, *chords):
        for chord in chords:
            keys = QKeySequence(chord.replace("Enter", "Return"))[0]
            key, held = keys.key(), keys.keyboardModifiers()
            QTest.keyClick(_listening(), key, held)
            self._count()

    def type(self, text):
        for character in text:
            QTest.keyClick(_listening(), character)
            self._count()

    def select(self, name, *, adding=False):
        self.press(f"{'Alt' if adding else 'Shift'}+{self[name].letter}")

    def enter(self, key, text):
        """Opens a card, types into it and applies it."""
        self.press(key)
        self.type(text)
        self.press("Enter")

    def fill_in(self, dialog_type, **boxes):
        """Types into the stat-block editor's boxes, and saves."""
        editor = self.window.findChild(dialog_type)
        self.activate(editor)
        for name, text in boxes.items():
            box = (editor.texts | editor.numbers)[name]
            self.click(box)
            box.selectAll()
            self.type(text)
        self.press("Enter")
        self.activate()

    def panel(self, title):
        return self.window.docks[title].panel

    @property
    def party(self):
        return {m.sheet.name: m for m in party.members(self.session.desk.documents)}

    def find(self, words):
        self.press("/")
        self.type(words)
        self.press("Enter")

    def new_saga(self, game):
        """As far as the question where to keep it."""
        self.press("Ctrl+Shift+N")
        self.click_button(game, self.window.findChild(WhichGame))

    def choose_file(self, path):
        dialog = self.window.findChild(QFileDialog)
        self.activate(dialog)
        dialog.findChild(QLineEdit, "fileNameEdit").setText(str(path))
        dialog.accept()
        settle()
        if not any(each.isVisible() for each in self.window.findChildren(QDialog)):
            self.activate()

    def click(self, widget, at=None, button=LEFT, held=NO_KEY):
        QTest.mouseClick(widget, button, held, at or widget.rect().center())
        self._count()

    def double_click(self, widget):
        window = widget.window()
        at = widget.mapTo(window, widget.rect().center())
        QTest.mouseDClick(window.windowHandle(), LEFT, NO_KEY, at)
        self._count()

    def click_button(self, label, within=None):
        buttons = (within or self.window).findChildren(KeyButton)
        self.click(next(b for b in buttons if b.label.startswith(label) and b.isVisible()))

    def click_spot(self, canvas, words):
        spot = next(s for s in canvas.drawing.spots if s.meaning and words in " ".join(s.lines))
        self.click(canvas, spot.rect.center())

    def click_part(self, name, button=LEFT):
        diagram = self.panel("Cover and status").diagram
        rect = next(rect for part, rect, _ in diagram.places() if part.name == name)
        self.click(diagram, rect.center().toPoint(), button)

    def point_in_row(self, key, part=None, detail=0):
        """`key` is a combatant's name or a squad's."""
        view = self.window.turn_order
        key = self[key].id if key in self.order else key
        place = [row.key for row in view.rows.rows].index(key)
        view.scrollTo(view.rows.index(place))
        corner = view.visualRect(view.rows.index(place)).topLeft()
        if part is None:
            return corner + QPoint(70, 10)
        spots = view.rows.drawings[place].spots
        return corner + next(s for s in spots if s.meaning == Hit(part, detail)).rect.center()

    def click_row(self, key, part=None, detail=0, held=NO_KEY):
        view = self.window.turn_order.viewport()
        self.click(view, self.point_in_row(key, part, detail), held=held)

    def drag(self, key, above):
        view = self.window.turn_order.viewport()
        end = self.point_in_row(above) - QPoint(0, 8)
        QTest.mousePress(view, LEFT, NO_KEY, self.point_in_row(key))
        QTest.mouseMove(view, end)
        QTest.mouseRelease(view, LEFT, NO_KEY, end)
        self._count()

    def stroke(self, start, end, held=NO_KEY):
        """A drag on the map, between points that are measured in cells."""
        view = self.window.map.view
        QTest.mousePress(view.viewport(), LEFT, held, view.pixel_of(start))
        QTest.mouseMove(view.viewport(), view.pixel_of(end))
        self.hint = self.window.map.hint.text()
        QTest.mouseRelease(view.viewport(), LEFT, held, view.pixel_of(end))
        self._count()

    def drag_token(self, name, cell, held=NO_KEY):
        view = self.window.map.view
        token = view.tokens[self[name].id]
        self.stroke((token.x() / UNIT, token.y() / UNIT), view.survey.grid.centre(cell), held)

    def take_tool(self, group, label):
        self.click_button(group, self.window.map)
        menu = QApplication.activePopupWidget()
        entry = next(each for each in menu.actions() if each.text().startswith(label))
        self.click(menu, menu.actionGeometry(entry).center())
        self.activate()

    def row_text(self, name):
        rows = self.window.turn_order.rows
        place = [row.key for row in rows.rows].index(self[name].id)
        return rows.index(place).data(Qt.ItemDataRole.AccessibleTextRole)

    def _count(self):
        self.inputs += 1
        settle()


def settle():
    QApplication.processEvents()
    QApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)


def _listening():
    return (
        QApplication.activePopupWidget()
        or QApplication.focusWidget()
        or QApplication.activeWindow()
    )
