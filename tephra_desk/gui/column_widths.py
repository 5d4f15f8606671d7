"""The columns' shares of the window, which Qt forgets when a small window squeezes them."""

from PySide6.QtCore import Qt, QTimer
from PySide6.QtWidgets import QDockWidget, QMainWindow

from tephra_desk.gui.widgets.dock import is_in_view


class ColumnWidths:
    def __init__(self, window: QMainWindow) -> None:
        self._window = window
        self._across = 0  # The window's width when it was last followed.
        self._layout = ""
        self._shares: dict[str, dict[str, float]] = {}  # By layout, then by dock.

    def turn_to(self, layout: str) -> None:
        """It may have been left, and is now being restored, in a window of another size."""
        self._layout, self._across = layout, 0
        QTimer.singleShot(0, self._window, self._take_up)

    def note(self) -> None:
        """A dock's width has changed. If the window's did too, it was not the narrator's choice."""
        if self._window.width() == self._across:
            self._shares[self._layout] = {
                each.objectName(): dock.width() / self._across
                for dock in self._in_view()
                for each in (dock, *self._window.tabifiedDockWidgets(dock))
            }

    def follow(self) -> None:
        """The window has been resized."""
        window, docks = self._window, self._in_view()
        if window.width() == self._across:
            return
        shares = self._shares.get(self._layout, {})
        if docks and all(dock.objectName() in shares for dock in docks):
            widths = [round(shares[dock.objectName()] * window.width()) for dock in docks]
            window.resizeDocks(docks, widths, Qt.Orientation.Horizontal)
            if layout := window.layout():
                layout.activate()
        self._across = window.width()

    def _take_up(self) -> None:
        self.follow()
        if self._layout not in self._shares:
            self.note()

    def _in_view(self) -> list[QDockWidget]:
        return [
            each
            for each in self._window.children()
            if isinstance(each, QDockWidget) and is_in_view(each)
        ]
