"""A list in which an entry is reached by its key or by typing its name."""

from PySide6.QtCore import QCoreApplication, QEvent, Qt
from PySide6.QtGui import QAction, QKeyEvent
from PySide6.QtWidgets import QApplication, QMenu

from tephra_desk.gui.held_key import BESIDES_SHIFT


class TypedMenu(QMenu):
    """It stays open while a name is typed, since the rest of the word would be the card's keys."""

    _typed = ""

    def keyPressEvent(self, event: QKeyEvent) -> None:
        text = event.text().lower()
        is_text = text and text.isprintable() and not event.modifiers() & BESIDES_SHIFT
        if self._typed and event.key() == Qt.Key.Key_Backspace:
            self._follow(self._typed[:-1])
        elif not is_text or not (self._typed or self._begins_a_name(text)):
            self._typed = ""
            super().keyPressEvent(event)
        elif text.isdigit() and self._named(self._typed) and not self._named(self._typed + text):
            self._take_and_pass_on(event)
        else:
            self._follow(self._typed + text)

    def _begins_a_name(self, text: str) -> bool:
        keys = (f"&{text}" in entry.text().lower().replace("&&", "") for entry in self.actions())
        return text.isalpha() and not any(keys)

    def _follow(self, typed: str) -> None:
        self._typed = typed
        if entry := self._named(typed):
            self.setActiveAction(entry)

    def _named(self, typed: str) -> QAction | None:
        """The first whose name begins so, or else one of whose later words does."""
        names = {
            entry: " " + entry.text().lower().split("   ", 1)[-1]
            for entry in self.actions()
            if not entry.menu() and typed.strip()
        }
        found = [entry for entry, name in names.items() if f" {typed.strip()}" in name]
        return min(found, key=lambda e: not names[e].startswith(f" {typed}"), default=None)

    def _take_and_pass_on(self, digit: QKeyEvent) -> None:
        """A number that follows the name is the die."""
        plain = Qt.KeyboardModifier.NoModifier
        super().keyPressEvent(QKeyEvent(QEvent.Type.KeyPress, Qt.Key.Key_Return, plain))
        if not self.isVisible() and (box := QApplication.focusWidget()):
            QCoreApplication.sendEvent(box, digit)
