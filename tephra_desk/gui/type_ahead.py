"""Keys that are typed after a window opens, but before the system has made it the active one."""

from PySide6.QtCore import QCoreApplication, QEvent, QObject, QTimer
from PySide6.QtGui import QGuiApplication, QKeyEvent, QWindow
from PySide6.QtWidgets import QWidget

_LONGEST_WAIT = 2000  # Milliseconds. A window manager may never hand the keys over.


class TypeAhead(QObject):
    """Passes them on, so that the window behind does not take them for commands."""

    def __init__(self, opening: QWidget, behind: QWindow) -> None:
        super().__init__(opening)
        self._opening, self._is_waiting = opening, True
        behind.installEventFilter(self)
        app = QGuiApplication.instance()
        assert isinstance(app, QGuiApplication)
        app.focusWindowChanged.connect(self._follow_focus)
        QTimer.singleShot(_LONGEST_WAIT, self, self._stop)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() == QEvent.Type.MouseButtonPress:
            self._stop()
        if not (isinstance(event, QKeyEvent) and self._is_waiting and self._opening.isVisible()):
            return False
        if event.type() == QEvent.Type.ShortcutOverride:
            event.accept()
        elif event.type() == QEvent.Type.KeyRelease:
            return False
        elif not event.isAutoRepeat():
            QCoreApplication.sendEvent(self._opening.windowHandle(), event)
        return True

    def _follow_focus(self, window: QWindow | None) -> None:
        if window:
            self._stop()

    def _stop(self) -> None:
        self._is_waiting = False
        self.deleteLater()
