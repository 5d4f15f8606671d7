"""Tells a key that is being held down from one that is pressed again."""

from PySide6.QtCore import QEvent, QObject
from PySide6.QtGui import QGuiApplication, QKeyEvent, QWindow


class HeldKey(QObject):
    """X11 repeats a key as a release and a press at one instant, which Qt may fail to pair."""

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self.is_repeating = False
        self._released = (0, 0)
        app = QGuiApplication.instance()
        assert isinstance(app, QGuiApplication)
        app.focusWindowChanged.connect(self._watch)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if isinstance(event, QKeyEvent):
            stroke = (event.key(), event.timestamp())
            if event.type() == QEvent.Type.KeyRelease:
                self._released, self.is_repeating = stroke, False
            else:
                self.is_repeating = event.isAutoRepeat() or stroke == self._released
        elif event.type() == QEvent.Type.MouseButtonPress:
            self.is_repeating = False
        return False

    def _watch(self, window: QWindow | None) -> None:
        self.is_repeating = False
        if window:
            window.installEventFilter(self)
