"""The columns' shares of the window, which Qt forgets when a small window squeezes them."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QDockWidget, QMainWindow

from tephra_desk.gui.widgets.dock import is_in_view


class ColumnWidths:
    def __init__(self, window: QMainWindow) -> None:
        self._window = window
        self._across = 0  # The window's width when it was last followed.
        self._shares: dict[str, float] = {}

    def note(self) -> None:
        """A dock's width has changed. If the window's did too, it was not the narrator's choice."""
        if self._window.width() == self._across:
            self._shares = {
                each.objectName(): dock.width() / self._across
                for dock in self._in_view()
                for each in (dock, *self._window.tabifiedDockWidgets(dock))
            }

    def follow(self) -> None:
        """The window has been resized."""
        window, docks = self._window, self._in_view()
        if window.width() == self._across:
            return
        if docks and all(dock.objectName() in self._shares for dock in docks):
            widths = [round(self._shares[dock.objectName()] * window.width()) for dock in docks]
            window.resizeDocks(docks, widths, Qt.Orientation.Horizontal)
            if layout := window.layout():
                layout.activate()
        self._across = window.width()

    def _in_view(self) -> list[QDockWidget]:
        return [
            each
            for each in self._window.children()
            if isinstance(each, QDockWidget) and is_in_view(each)
        ]
