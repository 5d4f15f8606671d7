"""A text box that saves itself a moment after each key."""

from collections.abc import Callable

from PySide6.QtCore import QEvent, Qt, QTimer
from PySide6.QtGui import QFocusEvent, QKeyEvent, QKeySequence, QTextCursor
from PySide6.QtWidgets import QApplication, QPlainTextEdit

from tephra_desk.gui.session import Session
from tephra_desk.prep.records import Records
from tephra_desk.stage import Chore

Save = Callable[[Records, str], Chore]
_PAUSE = 700  # Milliseconds.


class SavedText(QPlainTextEdit):
    def __init__(self, session: Session, name: str, placeholder: str) -> None:
        super().__init__(placeholderText=placeholder, tabChangesFocus=True)
        self._session = session
        self._key = ""
        self._save: Save | None = None
        self._unsaved = False
        self._timer = QTimer(self, singleShot=True, interval=_PAUSE)
        self.setObjectName("notes")
        self.setAccessibleName(name)
        self.textChanged.connect(self._note_typing)
        self._timer.timeout.connect(lambda: self.flush(unasked=True))
        session.leaving.connect(self.flush)
        session.overtaken.connect(self._rescue)

    def present(self, key: str, text: str, save: Save) -> None:
        """Text that could not be saved stays in the box, to be tried again."""
        if self._unsaved:
            return
        self._save = None
        if key != self._key or text != self.toPlainText():
            self.setPlainText(text)
            self.moveCursor(QTextCursor.MoveOperation.End)
        self._key, self._save = key, save

    def flush(self, *, unasked: bool = False) -> None:
        self._timer.stop()
        if self._unsaved and (save := self._save):
            self._unsaved = False
            text = self.toPlainText()
            self._unsaved = not self._session.jot(
                self, lambda documents: save(documents, text), unasked=unasked
            )

    def event(self, event: QEvent) -> bool:
        """Undo is the saga's until something is typed here. Mixing the two would lose redo."""
        if isinstance(event, QKeyEvent) and event.type() == QEvent.Type.ShortcutOverride:
            text = self.document()
            if event.matches(QKeySequence.StandardKey.Undo) or _is_redo(event):
                event.setAccepted(text.isUndoAvailable() or text.isRedoAvailable())
                return event.isAccepted()
        return super().event(event)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if _is_redo(event):
            self.redo()
        else:
            super().keyPressEvent(event)

    def focusOutEvent(self, event: QFocusEvent) -> None:
        super().focusOutEvent(event)
        if self._timer.isActive() and event.reason() != Qt.FocusReason.PopupFocusReason:
            self.flush(unasked=True)

    def _note_typing(self) -> None:
        if self._save:
            if not self._timer.isActive():
                self._timer.start()
            self._unsaved = True
            self._session.typing.emit()

    def _rescue(self, is_held: bool) -> None:
        is_lost, self._unsaved = self._unsaved and not is_held, False
        if is_lost:
            QApplication.clipboard().setText(self.toPlainText())
            told = "Your latest text could not be saved. It is on the clipboard."
            QTimer.singleShot(0, self, lambda: self._session.said.emit(told))


def _is_redo(event: QKeyEvent) -> bool:
    """By either of the desk's keys, of which a system may know only one."""
    return QKeySequence(event.keyCombination()).toString() in ("Ctrl+Y", "Ctrl+Shift+Z")
