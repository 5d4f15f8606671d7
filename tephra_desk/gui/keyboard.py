"""Which of the desk's windows has the keyboard."""

import warnings

from PySide6.QtCore import QEvent, QObject, Qt
from PySide6.QtGui import QGuiApplication, QKeyEvent, QKeySequence, QWindow
from PySide6.QtWidgets import QApplication, QDialog, QWidget
from shiboken6 import isValid


class Keyboard(QObject):
    """A dialog that closes hands it back to the window that had it before.

    The system would give it to the dialog's parent, which may be the fight behind an editor.
    """

    def __init__(self, window: QWidget) -> None:
        super().__init__(window)
        self._window = window
        self._holders: list[QWidget] = []  # The latest is last.
        self._keyless: QWidget | None = None
        app = QGuiApplication.instance()
        assert isinstance(app, QGuiApplication)
        app.focusWindowChanged.connect(self._follow)

    def pass_on_from(self, keyless: QWidget) -> None:
        """Its keys go to the window that had the keyboard before.

        If it refused the keyboard, some desktops would leave that with no window at all.
        """
        self._keyless = keyless
        keyless.installEventFilter(self)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if watched is self._keyless:
            if isinstance(event, QKeyEvent) and not self._is_heard_everywhere(event):
                self._pass_on(event)
                return True
        elif event.type() == QEvent.Type.Hide and not event.spontaneous():
            self._hand_back(watched)
        return False

    def _follow(self, window: QWindow | None) -> None:
        holder = QApplication.activeWindow() if window else None
        if holder is None or holder is self._keyless:
            return
        self._holders = [*(e for e in self._holders if e is not holder and isValid(e)), holder]
        if isinstance(holder, QDialog):
            holder.installEventFilter(self)

    def _latest(self) -> QWidget:
        in_view = (each for each in reversed(self._holders) if isValid(each) and each.isVisible())
        return next(in_view, self._window)

    def _is_heard_everywhere(self, event: QKeyEvent) -> bool:
        """Passing a key on raises a window, which blanking the player screen must not do."""
        return any(
            each.shortcutContext() == Qt.ShortcutContext.ApplicationShortcut
            and QKeySequence(event.keyCombination()) in each.shortcuts()
            for each in self._window.actions()
        )

    def _pass_on(self, event: QKeyEvent) -> None:
        """`activateWindow` would be too late for this key."""
        holder = self._latest()
        with warnings.catch_warnings(action="ignore", category=DeprecationWarning):
            QApplication.setActiveWindow(holder)
        QApplication.sendEvent(holder.focusWidget() or holder, event)

    def _hand_back(self, closed: QObject) -> None:
        had_it = self._holders[-1:] == [closed]
        self._holders = [each for each in self._holders if each is not closed]
        is_ours = QGuiApplication.applicationState() == Qt.ApplicationState.ApplicationActive
        if had_it and is_ours and not self._another_is_opening():
            heir = self._latest()
            if heir is not closed.parent():  # Raising that would cover a handout just shown.
                heir.activateWindow()

    def _another_is_opening(self) -> bool:
        return any(
            each.isVisible()
            and each not in self._holders
            and not each.testAttribute(Qt.WidgetAttribute.WA_ShowWithoutActivating)
            for each in self._window.findChildren(QDialog)
        )
