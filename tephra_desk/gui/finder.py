"""The bar at the top: it takes a command in one line, and finds any action, rule or text."""

from contextlib import suppress
from typing import TYPE_CHECKING, cast

from PySide6.QtCore import QEvent, Qt, Signal
from PySide6.QtGui import QFocusEvent, QKeyEvent, QResizeEvent
from PySide6.QtWidgets import QLineEdit

from tephra_desk.gui.action_set import ActionSet
from tephra_desk.gui.actions import SEARCH
from tephra_desk.gui.session import Session
from tephra_desk.gui.widgets.button import key_of
from tephra_desk.saga.errors import SagaError

if TYPE_CHECKING:
    from tephra_desk.gui.finding import Finding
    from tephra_desk.gui.window import Window

_OWN_KEYS = (Qt.Key.Key_Up, Qt.Key.Key_Down)
_INVITATIONS = ("Type a command or look up a rule", "Type a command or a rule", "Command")
_ONLY_SEARCH = ("Find an action or look up a rule", "Find an action or a rule", "Find")
_MARGINS = 20


class Finder(QLineEdit):
    rule_found = Signal(str)

    left = Signal()

    def __init__(self, actions: ActionSet, session: Session) -> None:
        super().__init__()
        self._session = session
        self._finding: Finding | None = None
        self._opener = actions[SEARCH]
        self._opener.changed.connect(self._show_key)
        session.recast.connect(self._show_key)
        self._show_key()
        self.setAccessibleName("Command or search")
        self.setFocusPolicy(Qt.FocusPolicy.ClickFocus)
        self.textEdited.connect(self._refresh)
        session.changed.connect(self._refresh)

    @property
    def finding(self) -> "Finding":
        if self._finding is None:
            from tephra_desk.gui.finding import Finding

            self._finding = Finding(cast("Window", self.window()), self)
        return self._finding

    def leave(self) -> None:
        self.clear()
        self.clearFocus()
        self.finding.close()
        self.left.emit()

    def event(self, event: QEvent) -> bool:
        """The arrows are not the window's here, and Tab does not move the cursor on."""
        if isinstance(event, QKeyEvent):
            if event.type() == QEvent.Type.ShortcutOverride and event.key() in _OWN_KEYS:
                event.accept()
                return True
            tabbed = event.key() in (Qt.Key.Key_Tab, Qt.Key.Key_Backtab)
            if event.type() == QEvent.Type.KeyPress and tabbed:
                self.finding.complete(1 if event.key() == Qt.Key.Key_Tab else -1)
                return True
        return super().event(event)

    def focusInEvent(self, event: QFocusEvent) -> None:
        super().focusInEvent(event)
        if self._session.is_open and event.reason() != Qt.FocusReason.PopupFocusReason:
            self._session.leaving.emit()
            with suppress(SagaError):  # A search tells of it.
                self._session.search.warm_up()
            self.finding.refresh()

    def focusOutEvent(self, event: QFocusEvent) -> None:
        super().focusOutEvent(event)
        if self._finding and event.reason() != Qt.FocusReason.PopupFocusReason:
            self._finding.close()

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self._show_key()
        if self._finding:
            self._finding.listing.place()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_Escape:
            self.leave()
        elif event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            self.finding.take()
        elif event.key() in _OWN_KEYS:
            self.finding.step(1 if event.key() == Qt.Key.Key_Down else -1)
        else:
            super().keyPressEvent(event)

    def _refresh(self) -> None:
        if self.hasFocus() and self._session.is_open:
            self.finding.refresh()

    def _show_key(self) -> None:
        """With the longest invitation that fits."""
        key, room = key_of(self._opener), self.width() - _MARGINS
        invitations = _INVITATIONS if self._session.front.examples else _ONLY_SEARCH
        texts = [f"{words}…  {key}" for words in invitations]
        fitting = (each for each in texts if self.fontMetrics().horizontalAdvance(each) <= room)
        self.setPlaceholderText(next(fitting, texts[-1]))
