"""A dock that moves, floats and closes, with its group's tabs drawn in its title bar."""

from PySide6.QtCore import QEvent, QRect, QSize, Qt, Signal
from PySide6.QtGui import QMouseEvent, QPainter, QPaintEvent, QResizeEvent
from PySide6.QtWidgets import (
    QDockWidget,
    QFrame,
    QGridLayout,
    QMainWindow,
    QSizePolicy,
    QSpacerItem,
    QWidget,
)

from tephra_desk.gui import theme
from tephra_desk.gui.theme import Face
from tephra_desk.gui.widgets.boxes import STRETCH, row
from tephra_desk.gui.widgets.button import KeyButton

_FOR_BUTTONS = 52
_SIDE, _FOOT = 2, 5


class _Body(QFrame):
    """It can be pressed flat by a neighbour, and then cuts its panel off sooner than crush it."""

    def __init__(self, panel: QWidget) -> None:
        super().__init__()
        self.setObjectName("dock-body")
        self._panel = panel
        panel.setParent(self)

    def sizeHint(self) -> QSize:
        return self._panel.sizeHint()

    def minimumSizeHint(self) -> QSize:
        wide = self._panel.minimumWidth() or self._panel.minimumSizeHint().width()
        return QSize(wide + 2 * _SIDE, _FOOT)

    def event(self, event: QEvent) -> bool:
        if event.type() == QEvent.Type.LayoutRequest:
            self.updateGeometry()
            self._place()
        return super().event(event)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._place()

    def _place(self) -> None:
        flat = self.height() <= 2 * _FOOT
        high = max(self.height() - _FOOT, self._panel.minimumSizeHint().height())
        self._panel.setGeometry(_SIDE, self.height() * flat, self.width() - 2 * _SIDE, high)


class Dock(QDockWidget):
    sought = Signal()
    widened = Signal()  # Or narrowed.
    lifting = Signal()  # Its button is about to float it.

    def __init__(self, window: QMainWindow, title: str, panel: QWidget) -> None:
        super().__init__(title, window)
        self.setObjectName(title)
        self.setProperty("place", 0)
        self.panel = panel
        self.setWidget(_Body(panel))
        self.title_bar = _TitleBar(window, self)
        self.setTitleBarWidget(self.title_bar)

    def height_around(self, panel: int) -> int:
        return panel + self.title_bar.height() + _FOOT

    def bring_forward(self) -> None:
        self.show()
        self.raise_()
        self.sought.emit()

    def float_or_dock(self) -> None:
        """It floats at the foot of its column, clear of the head of the panel that moves up."""
        if self.isFloating():
            self.setFloating(False)
            return
        self.lifting.emit()
        beside = self.window().findChildren(Dock)
        foot = max((each.geometry().bottom() for each in beside if is_in_view(each)), default=0)
        drop = foot - self.geometry().bottom()
        self.setFloating(True)
        self.move(self.x(), self.y() + drop)

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        if event.size().width() != event.oldSize().width():
            self.widened.emit()


def is_in_view(dock: QDockWidget) -> bool:
    """Qt keeps a tab that is behind another outside the window."""
    return dock.isVisible() and not dock.isFloating() and dock.x() >= 0


class _TitleBar(QFrame):
    """Dragging its own tab moves the dock; clicking another raises that one."""

    def __init__(self, window: QMainWindow, dock: Dock) -> None:
        super().__init__()
        self._window, self._dock = window, dock
        self.setObjectName("dock-title")
        floating, closing = KeyButton("↗", look="bare"), KeyButton("×", look="bare")
        for button, deed in ((floating, "Float or dock"), (closing, "Close")):
            button.setAccessibleName(f"{deed} {dock.windowTitle()}")
            button.setToolTip(deed)
            button.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        floating.clicked.connect(dock.float_or_dock)
        closing.clicked.connect(dock.close)
        # Qt asks for its size thousands of times, so a layout answers, and no Python.
        self._room = QSpacerItem(0, 0)
        layers = QGridLayout(self)
        layers.setContentsMargins(0, 0, 0, 0)
        layers.addItem(self._room, 0, 0)
        layers.addLayout(row(STRETCH, floating, closing, gap=0, margins=(0, 2, 4, 0)), 0, 0)
        self._fit_the_text()

    def changeEvent(self, event: QEvent) -> None:
        if event.type() in (QEvent.Type.StyleChange, QEvent.Type.ContentsRectChange):
            self._fit_the_text()
        super().changeEvent(event)

    def _fit_the_text(self) -> None:
        edges, policy = self.contentsMargins(), QSizePolicy.Policy
        size = QSize(theme.px(120), theme.px(32)).shrunkBy(edges)
        self._room.changeSize(size.width(), size.height(), policy.Minimum, policy.Fixed)
        if layout := self.layout():
            layout.invalidate()

    def tabs(self) -> list[tuple[QDockWidget, str, QRect, Face]]:
        together = [self._dock, *self._window.tabifiedDockWidgets(self._dock)]
        docks = sorted((d for d in together if not d.isHidden()), key=lambda d: d.property("place"))
        room = self.width() - theme.px(_FOR_BUTTONS)
        titles, face, gap = _fitted([dock.windowTitle() for dock in docks], room)
        found, x = [], theme.px(13)
        for dock, title in zip(docks, titles, strict=True):
            wide = theme.width(title, face)
            found.append((dock, title, QRect(x, theme.px(5), wide, theme.px(22)), face))
            x += wide + gap
        return found

    def mousePressEvent(self, event: QMouseEvent) -> None:
        for dock, _, rect, _ in self.tabs():
            hit = rect.adjusted(-8, -6, 8, 6).contains(event.position().toPoint())
            if hit and isinstance(dock, Dock):
                dock.bring_forward()
                if dock is not self._dock:
                    return
        event.ignore()

    def paintEvent(self, event: QPaintEvent) -> None:
        painter = QPainter(self)
        for dock, title, rect, face in self.tabs():
            painter.setFont(theme.font(face))
            own = dock is self._dock
            painter.setPen(theme.colour("brass" if own else "dim"))
            painter.drawText(rect, Qt.AlignmentFlag.AlignVCenter, title)
            if own:
                painter.drawLine(rect.bottomLeft(), rect.bottomRight())


def _fitted(titles: list[str], room: int) -> tuple[list[str], Face, int]:
    """Whole titles, or their first words, or those in small letters; with the gap between them."""
    words, wide, close = [title.split()[0] for title in titles], theme.px(16), theme.px(8)
    ways: list[tuple[list[str], Face, int]] = [
        (titles, "heading", wide),
        (words, "heading", wide),
        (words, "heading", close),
        (words, "small", close),
    ]
    for texts, face, gap in ways:
        if sum(theme.width(text, face) + gap for text in texts) <= room:
            return texts, face, gap
    elide, each = theme.metrics("small").elidedText, room // len(words) - close
    return [elide(word, Qt.TextElideMode.ElideRight, each) for word in words], "small", close
