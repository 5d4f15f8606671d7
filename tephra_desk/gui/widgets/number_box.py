"""A box for a number, through which letters still reach their shortcuts."""

from PySide6.QtCore import QEvent, QRegularExpression, QSize, Qt
from PySide6.QtGui import (
    QKeyEvent,
    QKeySequence,
    QMouseEvent,
    QPainter,
    QPaintEvent,
    QRegularExpressionValidator,
)
from PySide6.QtWidgets import QLineEdit, QSizePolicy

from tephra_desk.gui import theme
from tephra_desk.gui.theme import Face

_EDITING_KEYS = (
    Qt.Key.Key_Left,
    Qt.Key.Key_Right,
    Qt.Key.Key_Home,
    Qt.Key.Key_End,
    Qt.Key.Key_Delete,
)
_COMMANDING = Qt.KeyboardModifier.AltModifier | Qt.KeyboardModifier.ControlModifier
_CLIPBOARD = (
    QKeySequence.StandardKey.Copy,
    QKeySequence.StandardKey.Paste,
    QKeySequence.StandardKey.SelectAll,
)


class NumberBox(QLineEdit):
    def __init__(
        self, name: str, *, signed: bool = False, wide: int = 48, face: Face = "bold"
    ) -> None:
        super().__init__()
        self._wide, self._signed = wide, signed
        self.setAccessibleName(name)
        self.setFont(theme.font(face))
        self.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self.setSizePolicy(QSizePolicy.Policy.Fixed, QSizePolicy.Policy.Fixed)
        self.accept(("[-+]?" if signed else "") + "[0-9]{0,4}")

    def accept(self, pattern: str) -> None:
        self.setValidator(QRegularExpressionValidator(QRegularExpression(pattern), self))

    def number(self) -> int | None:
        return int(self.text()) if self.text().strip("+-") else None

    def sizeHint(self) -> QSize:
        return QSize(theme.px(self._wide), theme.px(29))

    def minimumSizeHint(self) -> QSize:
        return self.sizeHint()

    def takes(self, event: QKeyEvent) -> bool:
        """Whether the key edits the number; any other goes to the card or the window."""
        held = event.modifiers() & ~Qt.KeyboardModifier.KeypadModifier
        if held & _COMMANDING and event.text().isdigit():
            return False
        if event.key() == Qt.Key.Key_Backspace:
            return bool(self.text())
        starts_afresh = not self.text() or self.selectedText() == self.text()
        is_sign = event.text() in ("-", "+") and self._signed and starts_afresh
        editing = event.key() in _EDITING_KEYS or any(map(event.matches, _CLIPBOARD))
        return event.text().isdigit() or is_sign or editing

    def event(self, event: QEvent) -> bool:
        if isinstance(event, QKeyEvent) and event.type() == QEvent.Type.ShortcutOverride:
            event.setAccepted(self.takes(event))
            return event.isAccepted()
        return super().event(event)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if self.takes(event):
            super().keyPressEvent(event)
        else:
            event.ignore()

    def paintEvent(self, event: QPaintEvent) -> None:
        """Qt hides a centred placeholder under the cursor, just when its default matters."""
        super().paintEvent(event)
        if self.hasFocus() and not self.text():
            painter = QPainter(self)
            painter.setPen(theme.colour("dim"))
            painter.drawText(self.rect(), Qt.AlignmentFlag.AlignCenter, self.placeholderText())

    def mousePressEvent(self, event: QMouseEvent) -> None:
        """A click selects the number, so that typing replaces it."""
        super().mousePressEvent(event)
        self.selectAll()
