"""A button that shows its key beside its label."""

from collections.abc import Callable
from typing import Literal

from PySide6.QtCore import QRect, QRectF, QSize, Qt
from PySide6.QtGui import QAction, QKeySequence, QMouseEvent, QPainter, QPaintEvent, QShortcut
from PySide6.QtWidgets import QAbstractButton, QApplication, QSizePolicy, QWidget
from shiboken6 import isValid

from tephra_desk.gui import theme
from tephra_desk.gui.theme import Colour, Face
from tephra_desk.gui.widgets.text import tip

Look = Literal["usual", "primary", "small", "title", "bare", "tab"]
_FACES: dict[Look, Face] = {"title": "title", "small": "small", "bare": "small", "primary": "bold"}
_CENTRED = Qt.AlignmentFlag.AlignCenter | Qt.TextFlag.TextSingleLine
_AT_END = Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter


class KeyButton(QAbstractButton):
    def __init__(
        self, label: str = "", key: str = "", look: Look = "usual", parent: QWidget | None = None
    ) -> None:
        super().__init__(parent)
        self.label, self.key, self.look = label, key, look
        self.answer = ""  # Such as "Yes". It follows the label, and is never cut short.
        self.opens_menu = False
        self.lit = False
        self.once = False  # A double click is one click.
        self._windows_before: list[QWidget] | None = None  # Until it has had a first click.
        self.setAccessibleName(label)
        # A click leaves the cursor in the die that is waiting.
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.setAttribute(Qt.WidgetAttribute.WA_Hover)
        self.setSizePolicy(QSizePolicy.Policy.Maximum, QSizePolicy.Policy.Fixed)

    def present(
        self, label: str, key: str = "", *, lit: bool = False, hint: str = "", answer: str = ""
    ) -> None:
        if (label, key, lit, answer) != (self.label, self.key, self.lit, self.answer):
            self.label, self.key, self.lit, self.answer = label, key, lit, answer
            self.setAccessibleName(label)
            self.setAccessibleDescription(answer or "chosen" * lit)
            self.updateGeometry()
            self.update()
        self.setToolTip(tip([hint]))

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self._windows_before = _windows_in_view()
        super().mousePressEvent(event)

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        """The second click has taken the keys from any window that the first one opened."""
        if not self.once:
            super().mouseDoubleClickEvent(event)
            return
        for window in _windows_in_view():
            if self._windows_before is not None and window not in self._windows_before:
                window.activateWindow()

    def sizeHint(self) -> QSize:
        height = {"small": 24, "bare": 22, "title": 30}.get(self.look, 29)
        wide = theme.width(self.label, self._face()) + self._key_width() + self._arrow_width()
        return QSize(wide + self._answer_width() + 2 * self._margin(), theme.px(height))

    def minimumSizeHint(self) -> QSize:
        whole = self.sizeHint()
        return QSize(min(whole.width(), theme.px(64)), whole.height())

    def paintEvent(self, event: QPaintEvent) -> None:
        painter = QPainter(self)
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        fill, border, ink, key_ink = self._colours()
        painter.setBrush(theme.colour(fill) if fill else Qt.BrushStyle.NoBrush)
        if border:
            painter.setPen(theme.colour(border))
            painter.drawRoundedRect(QRectF(self.rect()).adjusted(0.5, 0.5, -0.5, -0.5), 5, 5)
        room = self.rect().adjusted(self._margin(), 0, -self._margin(), 0)
        for_label = room.adjusted(0, 0, -self._key_width() - self._arrow_width(), 0)
        if self.answer:
            painter.setFont(theme.font("small-bold"))
            painter.setPen(theme.colour(ink if self.lit else "brass"))
            painter.drawText(for_label, _AT_END, self.answer)
            for_label.adjust(0, 0, -self._answer_width(), 0)
        text = theme.metrics(self._face()).elidedText(
            self.label, Qt.TextElideMode.ElideRight, for_label.width() + 1
        )
        painter.setFont(theme.font(self._face()))
        painter.setPen(theme.colour(ink))
        painter.drawText(for_label, _CENTRED, text)
        painter.setFont(theme.font("small"))
        painter.setPen(theme.colour(key_ink))
        painter.drawText(room, _AT_END, self.key)
        if self.key.isdigit():  # Bare, it would read as an amount.
            cap = QRectF(0, 0, theme.width(self.key, "small") + theme.px(6), theme.px(16))
            cap.moveCenter(QRectF(room).center())
            cap.moveRight(room.right() + theme.px(4.5))
            painter.setBrush(Qt.BrushStyle.NoBrush)
            painter.drawRoundedRect(cap, 3, 3)
        if self.look == "tab" and self.lit:
            painter.fillRect(room.x(), self.height() - 4, room.width(), 2, theme.colour("brass"))
        if self.opens_menu:
            painter.setFont(theme.font("tiny"))
            for_arrow = QRect(for_label.right() + 1, 0, self._arrow_width(), room.height())
            painter.drawText(for_arrow, _AT_END, "▼")

    def _colours(self) -> tuple[Colour | None, Colour | None, Colour, Colour]:
        """Fill, border, label and key."""
        attended = self.hasFocus() or self.underMouse()
        if not self.isEnabled():
            return None, "line", "dim", "dim"
        if self.look == "primary":
            return "brass", "text" if attended else "brass", "on_brass", "on_brass"
        if self.look in ("title", "bare"):
            ink: Colour = "dim" if self.look == "bare" else "brass" if self.lit else "text"
            return None, "line" if attended else None, ink, "dim"
        if self.look == "tab":
            edge: Colour = "brass" if self.lit or attended else "line"
            return "raised" if self.lit else None, edge, "brass" if self.lit else "dim", "dim"
        if self.lit:
            return "good", "text" if attended else "good", "panel", "panel"
        return "raised", "brass" if attended else "line", "text", "dim"

    def _answer_width(self) -> int:
        return theme.width(self.answer, "small-bold") + theme.px(8) if self.answer else 0

    def _arrow_width(self) -> int:
        return theme.px(12) * self.opens_menu

    def _face(self) -> Face:
        return _FACES.get(self.look, "plain")

    def _margin(self) -> int:
        return theme.px({"title": 4, "bare": 6, "small": 7}.get(self.look, 10))

    def _key_width(self) -> int:
        gap = theme.px(11 if self.key.isdigit() else 7)
        return theme.width(self.key, "small") + gap if self.key else 0


def _windows_in_view() -> list[QWidget]:
    return [each for each in QApplication.topLevelWidgets() if each.isVisible()]


def key_of(action: QAction) -> str:
    return action.shortcut().toString(QKeySequence.SequenceFormat.NativeText)


def button_for(action: QAction, look: Look = "usual") -> KeyButton:
    """A button that does what the action does, and follows its label and whether it is enabled."""
    button = KeyButton(look=look)
    button.once = True

    def follow() -> None:
        if not isValid(button):  # It has gone with its game's panel.
            return
        hint = "" if action.text().rstrip("…") == action.iconText() else action.text()
        button.present(action.iconText(), key_of(action), lit=button.lit, hint=hint)
        button.setEnabled(action.isEnabled())

    follow()
    action.changed.connect(follow)
    button.clicked.connect(action.trigger)
    return button


def keyed_button(
    window: QWidget, label: str, keys: str, run: Callable[[], object], look: Look = "usual"
) -> KeyButton:
    """One whose keys press it from anywhere in its window."""
    sequence = QKeySequence(keys)
    button = KeyButton(label, sequence.toString(QKeySequence.SequenceFormat.NativeText), look)
    if keys:
        QShortcut(sequence, window).activated.connect(button.click)
    button.clicked.connect(lambda: run())
    return button
