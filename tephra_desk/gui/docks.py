"""Docks that move, float and close, with their tabs drawn in the title bar."""

from functools import partial
from itertools import pairwise

from PySide6.QtCore import QByteArray, QRect, QSize, Qt, QTimer
from PySide6.QtGui import QMouseEvent, QPainter, QPaintEvent
from PySide6.QtWidgets import QDockWidget, QFrame, QMainWindow, QTabWidget, QWidget

from tephra_desk.gui import theme
from tephra_desk.gui.widgets.boxes import STRETCH, column, row
from tephra_desk.gui.widgets.button import KeyButton

_LAYOUT_VERSION = 1


class Dock(QDockWidget):
    def __init__(self, window: QMainWindow, title: str, panel: QWidget) -> None:
        super().__init__(title, window)
        self.setObjectName(title)
        body = QFrame()
        body.setObjectName("dock-body")
        body.setLayout(column(panel, margins=(1, 0, 1, 4)))
        self.setWidget(body)
        self.title_bar = _TitleBar(window, self)
        self.setTitleBarWidget(self.title_bar)

    def bring_forward(self) -> None:
        self.show()
        self.raise_()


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
        floating.clicked.connect(lambda: dock.setFloating(not dock.isFloating()))
        closing.clicked.connect(dock.close)
        self.setLayout(row(STRETCH, floating, closing, gap=0, margins=(0, 2, 4, 0)))

    def sizeHint(self) -> QSize:
        return QSize(theme.px(120), theme.px(32))

    def minimumSizeHint(self) -> QSize:
        return self.sizeHint()

    def tabs(self) -> list[tuple[QDockWidget, str, QRect]]:
        """Where whole titles would reach the buttons, each has only its first word."""
        together = [self._dock, *self._window.tabifiedDockWidgets(self._dock)]
        docks = sorted((d for d in together if not d.isHidden()), key=lambda d: d.property("place"))
        titles, gap = [dock.windowTitle() for dock in docks], theme.px(16)
        if sum(theme.width(title, "heading") + gap for title in titles) > self.width() - 3 * gap:
            titles = [title.split()[0] for title in titles]
        found, x = [], theme.px(13)
        for dock, title in zip(docks, titles, strict=True):
            wide = theme.width(title, "heading")
            found.append((dock, title, QRect(x, theme.px(5), wide, theme.px(22))))
            x += wide + gap
        return found

    def mousePressEvent(self, event: QMouseEvent) -> None:
        for dock, _, rect in self.tabs():
            if dock is not self._dock and rect.adjusted(-8, -6, 8, 6).contains(
                event.position().toPoint()
            ):
                dock.raise_()
                return
        event.ignore()

    def paintEvent(self, event: QPaintEvent) -> None:
        painter = QPainter(self)
        painter.setFont(theme.font("heading"))
        for dock, title, rect in self.tabs():
            own = dock is self._dock
            painter.setPen(theme.colour("brass" if own else "dim"))
            painter.drawText(rect, Qt.AlignmentFlag.AlignVCenter, title)
            if own:
                painter.drawLine(rect.bottomLeft(), rect.bottomRight())


class Docks:
    """Three columns, each a stack of tab groups."""

    def __init__(self, window: QMainWindow, columns: list[list[dict[str, QWidget]]]) -> None:
        self._window = window
        self._columns = [
            [[Dock(window, title, panel) for title, panel in group.items()] for group in groups]
            for groups in columns
        ]
        self.all = {
            dock.windowTitle(): dock
            for groups in self._columns
            for group in groups
            for dock in group
        }
        window.setDockNestingEnabled(True)
        window.setAnimated(False)
        window.setTabPosition(Qt.DockWidgetArea.AllDockWidgetAreas, QTabWidget.TabPosition.North)
        for place, dock in enumerate(self.all.values()):
            dock.setProperty("place", place)
            dock.dockLocationChanged.connect(self._redraw_tabs)
            dock.visibilityChanged.connect(self._redraw_tabs)

    def state(self) -> QByteArray:
        return self._window.saveState(_LAYOUT_VERSION)

    def restore(self, state: QByteArray) -> None:
        if not self._window.restoreState(state, _LAYOUT_VERSION):
            self.restore_usual()

    def restore_usual(self) -> None:
        window = self._window
        for dock in self.all.values():
            dock.setFloating(False)
            window.removeDockWidget(dock)
        tops = [groups[0][0] for groups in self._columns]
        for top in tops:
            window.addDockWidget(
                Qt.DockWidgetArea.LeftDockWidgetArea, top, Qt.Orientation.Horizontal
            )
            top.show()
        for groups in self._columns:
            for above, group in pairwise(groups):
                window.splitDockWidget(above[0], group[0], Qt.Orientation.Vertical)
                group[0].show()
            for first, *others in groups:
                for other in others:
                    window.tabifyDockWidget(first, other)
                    other.show()
                first.raise_()
        self._share_out()
        QTimer.singleShot(0, window, self._share_out)

    def _share_out(self) -> None:
        window = self._window
        resize = partial(QMainWindow.resizeDocks, window)
        tops = [groups[0][0] for groups in self._columns]
        resize(
            tops,
            [round(window.width() * share) for share in (0.275, 0.425, 0.3)],
            Qt.Orientation.Horizontal,
        )
        for groups, shares in zip(self._columns[1:], ((0.68, 0.32), (0.45, 0.55)), strict=True):
            heights = [round(window.height() * share) for share in shares]
            resize([group[0] for group in groups], heights, Qt.Orientation.Vertical)

    def _redraw_tabs(self) -> None:
        for dock in self.all.values():
            dock.title_bar.update()
