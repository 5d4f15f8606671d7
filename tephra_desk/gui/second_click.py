"""The second half of a double click, where the first half closed a window."""

from PySide6.QtCore import QEvent, QObject, QPointF
from PySide6.QtGui import QGuiApplication, QMouseEvent, QWindow
from shiboken6 import isValid

_PRESSES = (QEvent.Type.MouseButtonPress, QEvent.Type.MouseButtonDblClick)


class SecondClickGuard(QObject):
    """It would land on whatever was behind, such as somebody's action points."""

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self._window: QWindow | None = None
        self._at, self._time = QPointF(), 0
        app = QGuiApplication.instance()
        assert isinstance(app, QGuiApplication)
        app.focusWindowChanged.connect(self._watch)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if not (isinstance(event, QMouseEvent) and event.type() in _PRESSES):
            return False
        if self._is_stray(event):
            return True
        assert isinstance(watched, QWindow)
        self._window, self._at, self._time = watched, event.globalPosition(), event.timestamp()
        return False

    def _watch(self, window: QWindow | None) -> None:
        if window:
            window.installEventFilter(self)

    def _is_stray(self, press: QMouseEvent) -> bool:
        first, hints = self._window, QGuiApplication.styleHints()
        return (
            first is not None
            and not (isValid(first) and first.isVisible())
            and press.timestamp() - self._time <= hints.mouseDoubleClickInterval()
            and (press.globalPosition() - self._at).manhattanLength() <= hints.startDragDistance()
        )
