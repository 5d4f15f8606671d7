"""The Log panel: what happened, with its arithmetic."""

from collections.abc import Iterable

from PySide6.QtCore import Qt
from PySide6.QtGui import (
    QContextMenuEvent,
    QTextBlockFormat,
    QTextCharFormat,
    QTextCursor,
    QTextDocument,
)
from PySide6.QtWidgets import QApplication, QTextEdit

from tephra_desk.core.report import LineKind, LogLine
from tephra_desk.gui import theme
from tephra_desk.gui.preferences import LOG_DICE
from tephra_desk.gui.session import Session
from tephra_desk.gui.theme import Colour, Face
from tephra_desk.gui.widgets import popup
from tephra_desk.gui.widgets.text import tip

STEPS_SHOWN = 200
_MOST_LINES = 1500
_INKS: dict[LineKind, tuple[Colour, Colour]] = {
    "action": ("text", "text"),
    "result": ("text", "dim"),
    "alarm": ("bad", "bad"),
    "narrator": ("dim", "dim"),
    "turn": ("dim", "dim"),
    "heading": ("brass", "brass"),
    "award": ("text", "good"),
}


class LogPanel(QTextEdit):
    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session = session
        self.setReadOnly(True)
        self.setUndoRedoEnabled(False)
        self.document().setMaximumBlockCount(_MOST_LINES)
        self.setAccessibleName("Log")
        self.setPlaceholderText("What happens is written here, with its arithmetic.")
        self.setFocusPolicy(Qt.FocusPolicy.ClickFocus)
        self.setViewportMargins(10, 0, 0, 4)
        self._away = False  # Showing an old stretch of the log.
        session.logged.connect(self._add)
        session.reloaded.connect(self.reload)
        session.line_sought.connect(self._seek)
        self.verticalScrollBar().rangeChanged.connect(self._show_latest)

    def reload(self) -> None:
        self.clear()
        self._away = False
        if self._session.is_open and self._session.workspace in ("play", "party"):
            self._append(self._session.desk.log(STEPS_SHOWN))

    def copy_all(self) -> None:
        """The whole fight, also what has scrolled out of the panel."""
        lines = self._session.desk.log()
        text = "\n".join(
            text for line in lines for text in (str(line), *(f"    {d}" for d in line.dice))
        )
        QApplication.clipboard().setText(text)
        self._session.said.emit("The whole log is on the clipboard.")

    def contextMenuEvent(self, event: QContextMenuEvent) -> None:
        menu = popup.new_menu(self)
        popup.add_entry(menu, "Copy", self.copy).setEnabled(self.textCursor().hasSelection())
        popup.add_entry(menu, "Copy the whole log", self.copy_all)
        menu.popup(event.globalPos())

    def _append(self, lines: Iterable[LogLine]) -> None:
        with_dice = self._session.preferences[LOG_DICE] == "always"
        spaced = QTextBlockFormat()
        spaced.setTopMargin(theme.px(5))
        cursor = QTextCursor(self.document())
        cursor.movePosition(QTextCursor.MoveOperation.End)
        cursor.beginEditBlock()
        for line in lines:
            if not cursor.atStart():
                cursor.insertBlock(spaced)
            subject_ink, ink = _INKS[line.kind]
            working = tip(line.dice)
            if line.subject:
                cursor.insertText(f"{line.subject} ", _format("bold", subject_ink, working))
            cursor.insertText(
                line.text, _format("bold" if line.kind == "heading" else "plain", ink, working)
            )
            for roll in line.dice if with_dice else ():
                cursor.insertBlock(QTextBlockFormat())
                cursor.insertText(f"      {roll}", _format("small", "dim", ""))
        cursor.endEditBlock()
        self._show_latest()

    def _seek(self, text: str) -> None:
        lines = self._session.desk.log()
        found = [place for place, line in enumerate(lines) if str(line) == text] or [len(lines)]
        start = max(found[-1] - _MOST_LINES // 4, 0)
        self.clear()
        self._append(lines[start : start + _MOST_LINES // 2])
        self._away = start + _MOST_LINES // 2 < len(lines)
        self.moveCursor(QTextCursor.MoveOperation.End)
        self.find(text, QTextDocument.FindFlag.FindBackward)

    def _add(self, lines: Iterable[LogLine]) -> None:
        if self._away:
            self.reload()
        else:
            self.moveCursor(QTextCursor.MoveOperation.End)
            self._append(lines)

    def _show_latest(self) -> None:
        bar = self.verticalScrollBar()
        if self.textCursor().hasSelection():
            self.ensureCursorVisible()
        elif not bar.isSliderDown():
            bar.setValue(bar.maximum())


def _format(face: Face, ink: Colour, working: str) -> QTextCharFormat:
    made = QTextCharFormat()
    made.setFont(theme.font(face))
    made.setForeground(theme.colour(ink))
    made.setToolTip(working)
    return made
