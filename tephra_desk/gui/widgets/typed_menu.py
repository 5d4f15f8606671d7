"""A list in which an entry is reached by its key or by typing its name."""

import re

from PySide6.QtCore import QCoreApplication, QEvent, Qt, QTimer
from PySide6.QtGui import QAction, QKeyEvent
from PySide6.QtWidgets import QApplication, QMenu

from tephra_desk.gui.held_key import BESIDES_SHIFT, ONLY_HELD
from tephra_desk.gui.widgets.text import menu_text

_ENTER = (Qt.Key.Key_Return, Qt.Key.Key_Enter)
_OWN_KEYS = (Qt.Key.Key_Up, Qt.Key.Key_Down, Qt.Key.Key_Backspace, Qt.Key.Key_Escape, *_ENTER)
_WORDS = r"(?:[^\W\d]|[ '-])*"
_PAUSE = 600  # Milliseconds, after which a letter was a key and not the start of a name.


class TypedMenu(QMenu):
    """It stays open while a name is typed, since the rest of the word would be the card's keys."""

    _typed = ""
    _note: QAction | None = None
    _is_in_doubt = False  # The one letter typed is an entry's key, and also begins a name.

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if self._is_in_doubt and event.key() in ONLY_HELD:
            return
        was_in_doubt, self._is_in_doubt = self._is_in_doubt, False
        text = _text_of(event)
        if self._is_for_the_card(event, was_in_doubt=was_in_doubt):
            self._take_and_pass_on(event)
        elif self._typed and event.key() == Qt.Key.Key_Backspace:
            self._follow(self._typed[:-1])
        elif self._typed and event.key() in _ENTER and not self.activeAction():
            return  # Nothing has that name.
        elif self._typed and text:
            self._follow(self._typed + text)
        else:
            self._start_afresh(event)

    def _is_for_the_card(self, event: QKeyEvent, *, was_in_doubt: bool) -> bool:
        """It comes after an entry's key or its name, and does not go on with a name."""
        text = _text_of(event)
        longer = self._typed + text
        if text.isdigit() and self._typed and self._named(longer):
            return False
        if was_in_doubt:
            return event.key() not in _OWN_KEYS and not (text and self._begun(longer))
        named = self._named(self._typed) if text.isdigit() else None
        return named is not None and not self._lacks_its_number(named)

    def _lacks_its_number(self, named: QAction) -> bool:
        """`thug` is not yet Thug 1, so the digit that follows is no die."""
        is_numbered = re.match(rf"{_WORDS} \d", _name_of(named))
        return bool(is_numbered) and not self._typed.strip()[-1].isdigit()

    def _start_afresh(self, event: QKeyEvent) -> None:
        text, self._typed = _text_of(event), ""
        if (entry := self._keyed(text)) and self._begun(text):
            self._typed, self._is_in_doubt = text, True
            self.setActiveAction(entry)
            QTimer.singleShot(_PAUSE, self, self._end_doubt)
        elif self._begins_a_name(text):
            self._follow(text)
        else:
            super().keyPressEvent(event)

    def _begins_a_name(self, text: str) -> bool:
        keys = (f"&{text}" in entry.text().lower().replace("&&", "") for entry in self.actions())
        return text.isalpha() and not any(keys)

    def _keyed(self, text: str) -> QAction | None:
        keyed = (e for e in self.actions() if e.text().lower().startswith(f"&{text}   "))
        return next((entry for entry in keyed if text.isalpha() and not entry.menu()), None)

    def _begun(self, typed: str) -> bool:
        return any(name.startswith(f" {typed}") for name in self._names().values())

    def _names(self) -> dict[QAction, str]:
        return {entry: _name_of(entry) for entry in self.actions() if entry is not self._note}

    def _end_doubt(self) -> None:
        if self._is_in_doubt and self.isVisible():
            self._take()

    def _follow(self, typed: str) -> None:
        self._typed = typed
        entry = self._named(typed)
        if entry or typed:
            self.setActiveAction(entry)  # type: ignore[arg-type]
        self._note = self._note or self.addAction("")
        self._note.setEnabled(False)
        self._note.setText(menu_text(f"No match for “{typed}”"))
        self._note.setVisible(bool(typed) and entry is None)

    def _named(self, typed: str) -> QAction | None:
        """The first whose name begins so, or else one of whose later words does."""
        names = {e: name for e, name in self._names().items() if not e.menu() and typed.strip()}
        wanted = _pattern(typed.strip())
        found = [entry for entry, name in names.items() if wanted.search(name)]
        return min(found, key=lambda e: not wanted.match(names[e]), default=None)

    def _take(self) -> None:
        plain = Qt.KeyboardModifier.NoModifier
        super().keyPressEvent(QKeyEvent(QEvent.Type.KeyPress, Qt.Key.Key_Return, plain))

    def _take_and_pass_on(self, key: QKeyEvent) -> None:
        """What follows the name is the card's, as a die is."""
        self._take()
        if not self.isVisible() and (box := QApplication.focusWidget()):
            QCoreApplication.sendEvent(box, key)


def _pattern(typed: str) -> re.Pattern[str]:
    """`t3`, `thug3` and `thug 3` are the same."""
    words = typed.rstrip("0123456789")
    if not words or words == typed:
        return re.compile(re.escape(f" {typed}"))
    return re.compile(rf" {re.escape(words.strip())}{_WORDS} {typed[len(words) :]}")


def _text_of(event: QKeyEvent) -> str:
    text = event.text().lower()
    return text if text.isprintable() and not event.modifiers() & BESIDES_SHIFT else ""


def _name_of(entry: QAction) -> str:
    return " " + entry.text().lower().split("   ", 1)[-1]
