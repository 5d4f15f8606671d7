"""A dock that takes height from its neighbour while it needs it, and gives it back after."""

from collections.abc import Callable

from PySide6.QtCore import QObject, Qt, QTimer
from PySide6.QtWidgets import QDockWidget, QMainWindow

from tephra_desk.gui.theme import px
from tephra_desk.gui.widgets.dock import is_in_view

_LEAST_OF_USE = 130  # A neighbour that would be left less keeps only its tabs.


class Borrower(QObject):
    """`wanted` is the height at which the dock's panel would not scroll."""

    def __init__(self, window: QMainWindow, dock: QDockWidget, wanted: Callable[[], int]) -> None:
        super().__init__(dock)
        self._window, self._dock, self._wanted = window, dock, wanted
        self._own_share: float | None = None  # Of the two docks' height, before it borrowed.
        self._left_at = (0, (0, 0))  # Its height and the setting, by which to tell a drag.
        self._grown = (0, 0, 0)  # Afloat: its height, by how much it grew, and how far it rose.
        self._afresh = False
        self._soon = QTimer(self, singleShot=True, interval=0)
        self._soon.timeout.connect(self._fit)

    def grow(self) -> None:
        """It never shrinks under the narrator's hands."""
        self._soon.start()

    def start_afresh(self) -> None:
        self._afresh = True
        self._soon.start()

    def give_back(self) -> None:
        if self._own_share is not None and (lender := self.lender()) and not self._was_dragged():
            self._resize(lender, round(self._own_share * self._room(lender)))
        self._own_share = None
        self._shrink_on_the_screen()

    def lender(self) -> QDockWidget | None:
        """The dock below it, or else the one above."""
        own = self._dock.geometry()
        if not is_in_view(self._dock):
            return None
        in_column = (
            each
            for each in self._window.children()
            if isinstance(each, QDockWidget)
            and each is not self._dock
            and is_in_view(each)
            and (each.x(), each.width()) == (own.x(), own.width())
        )
        return min(in_column, key=lambda d: (d.y() < own.y(), abs(d.y() - own.y())), default=None)

    def _fit(self) -> None:
        afresh, self._afresh = self._afresh, False
        if self._dock.isFloating():
            self._grow_on_the_screen(afresh=afresh)
        if (lender := self.lender()) is None:
            return
        if self._was_dragged():
            self._own_share = None
        now, room = self._dock.height(), self._room(lender)
        own = now if self._own_share is None else round(self._own_share * room)
        wanted = self._wanted()
        if wanted > max(own, room - px(_LEAST_OF_USE)):
            wanted = room - lender.minimumSizeHint().height()
        high = max(wanted, own if afresh else now)
        self._own_share = own / room if high > own else None
        if high != now:
            self._resize(lender, high)

    def _grow_on_the_screen(self, *, afresh: bool) -> None:
        from PySide6.QtWidgets import QStyle  # Its enums would cost start-up 7 ms.

        dock, screen = self._dock, self._dock.screen().availableGeometry()
        frame = 2 * dock.style().pixelMetric(QStyle.PixelMetric.PM_DockWidgetFrameWidth)
        high = min(self._wanted() + frame, screen.height())
        if afresh or high > dock.height():
            self._shrink_on_the_screen()
        if high > dock.height():
            own, place = dock.geometry(), dock.geometry()
            place.setHeight(high)
            place.moveBottom(min(place.bottom(), screen.bottom()))
            dock.setGeometry(place)
            self._grown = high, high - own.height(), own.y() - place.y()

    def _shrink_on_the_screen(self) -> None:
        """Unless the narrator has given it another height since."""
        (high, more, risen), self._grown = self._grown, (0, 0, 0)
        if self._dock.isFloating() and self._dock.height() == high:
            self._dock.setGeometry(self._dock.geometry().adjusted(0, risen, 0, risen - more))

    def _resize(self, lender: QDockWidget, high: int) -> None:
        heights = [high, self._room(lender) - high]
        self._window.resizeDocks([self._dock, lender], heights, Qt.Orientation.Vertical)
        if layout := self._window.layout():
            layout.activate()
        self._left_at = self._dock.height(), self._setting()

    def _was_dragged(self) -> bool:
        own, setting = self._left_at
        return self._setting() == setting and self._dock.height() != own

    def _setting(self) -> tuple[int, int]:
        """What else changes a dock's height: the window's, and the size of the text."""
        return self._window.height(), px(100)

    def _room(self, lender: QDockWidget) -> int:
        return self._dock.height() + lender.height()
