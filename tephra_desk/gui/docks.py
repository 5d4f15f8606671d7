"""The arrangement of the window's docks."""

from collections.abc import Callable, Mapping
from functools import partial
from itertools import pairwise

from PySide6.QtCore import QByteArray, QPoint, QRect, Qt, QTimer
from PySide6.QtWidgets import (
    QMainWindow,
    QTabWidget,
    QWidget,
)
from shiboken6 import delete

from tephra_desk.gui.borrowing import Borrower
from tephra_desk.gui.column_widths import ColumnWidths
from tephra_desk.gui.preferences import Preferences
from tephra_desk.gui.widgets.dock import Dock
from tephra_desk.gui.workspaces import Column

_LAYOUT_VERSION = 2


class Docks:
    """Each workspace has an arrangement, and another with a map. Panels are made on demand."""

    def __init__(
        self,
        window: QMainWindow,
        preferences: Preferences,
        make_panel: Callable[[str], QWidget],
    ) -> None:
        self._window, self._preferences, self._make_panel = window, preferences, make_panel
        self.all: dict[str, Dock] = {}
        self._borrowers: dict[str, Borrower] = {}
        self._aside: dict[str, tuple[QPoint, QPoint]] = {}  # Where each floated, and floats now.
        self.widths = ColumnWidths(window)
        self.layout = ""
        self._ruleset = ""
        self._layouts: Mapping[str, list[Column]] = {}
        window.setDockNestingEnabled(True)
        window.setAnimated(False)
        window.setTabPosition(Qt.DockWidgetArea.AllDockWidgetAreas, QTabWidget.TabPosition.North)

    def __getitem__(self, title: str) -> Dock:
        if title not in self.all:
            dock = self.all[title] = Dock(self._window, title, self._make_panel(title))
            dock.hide()
            dock.dockLocationChanged.connect(self._redraw_tabs)
            dock.visibilityChanged.connect(self._redraw_tabs)
            dock.sought.connect(partial(self._reclaim, title))
            dock.widened.connect(self.widths.note)
            dock.lifting.connect(self._give_back)
        return self.all[title]

    def let_borrow(self, title: str, wanted: Callable[[], int]) -> Borrower:
        """`wanted` is the height that its panel would like."""
        dock = self[title]
        borrower = self._borrowers[title] = Borrower(
            self._window, dock, lambda: dock.height_around(wanted())
        )
        return borrower

    def take_up(self, ruleset: str, layouts: Mapping[str, list[Column]]) -> None:
        """Another game's arrangements. None is shown yet."""
        self.remember()
        self._clear()
        self._ruleset, self._layouts, self.layout = ruleset, layouts, ""

    def discard(self, title: str) -> None:
        self._borrowers.pop(title, None)
        if dock := self.all.pop(title, None):
            delete(dock)

    def here(self) -> list[Dock]:
        groups = (group for column in self._columns() for group in column.groups)
        return [self[title] for group in groups for title in group]

    def show(self, layout: str) -> None:
        self.remember()
        self.layout = layout
        self.widths.turn_to(f"{self._ruleset} {layout}")
        self._clear()
        saved = self._preferences.layout(f"{self._ruleset} {layout}")
        if not self._restore(saved):
            self._restore_usual()
        here = self.here()
        for dock in self.all.values():
            if dock not in here:
                self._window.removeDockWidget(dock)
        self._borrow_again()

    def put_floating_in_front(self) -> None:
        """One that was shown before its window would stay behind it."""
        for dock in self.all.values():
            if dock.isFloating() and dock.isVisible():
                dock.hide()
                dock.show()

    def uncover(self, dock: Dock) -> None:
        """What floats over it stands above or below it, until `put_back`."""
        place = QRect(dock.mapToGlobal(QPoint()), dock.size())
        for title, each in self.all.items():
            frame, was = each.frameGeometry(), each.pos()
            if each.isFloating() and each.isVisible() and frame.intersects(place):
                room = each.screen().availableGeometry()
                above = max(place.top() - frame.height(), room.top())
                below = min(place.bottom(), room.bottom() - frame.height()) + 1
                each.move(was.x(), above if place.center().y() > room.center().y() else below)
                self._aside.setdefault(title, (was, each.pos()))

    def put_back(self) -> None:
        """Unless the narrator has moved it since."""
        while self._aside:
            title, (was, now) = self._aside.popitem()
            if (dock := self.all.get(title)) and dock.isFloating() and dock.pos() == now:
                dock.move(was)

    def remember(self) -> None:
        self.put_back()
        self._give_back()
        if self.layout:
            state = self._window.saveState(_LAYOUT_VERSION)
            self._preferences.keep_layout(**{f"{self._ruleset} {self.layout}": state})

    def reset(self) -> None:
        self._restore_usual()
        self._preferences.keep_layout(**{f"{self._ruleset} {self.layout}": QByteArray()})

    def _restore_usual(self) -> None:
        window = self._window
        self._give_back()
        self._clear()
        columns = [[[self[t] for t in group] for group in each.groups] for each in self._columns()]
        for groups in columns:
            window.addDockWidget(
                Qt.DockWidgetArea.LeftDockWidgetArea, groups[0][0], Qt.Orientation.Horizontal
            )
            groups[0][0].show()
        for groups in columns:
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

    def _restore(self, saved: QByteArray) -> bool:
        """For a maximized window that is yet to show, Qt keeps the state to apply again later,
        and crashes then if a dock has been removed in between."""
        window, state = self._window, self._window.windowState()
        if window.isVisible():
            return window.restoreState(saved, _LAYOUT_VERSION)
        window.setWindowState(Qt.WindowState.WindowNoState)
        restored = window.restoreState(saved, _LAYOUT_VERSION)
        window.setWindowState(state)
        return restored

    def _columns(self) -> list[Column]:
        return self._layouts[self.layout] if self.layout else []

    def _clear(self) -> None:
        for place, dock in enumerate(self.here()):
            dock.setProperty("place", place)
        for dock in self.all.values():
            dock.hide()
            dock.setFloating(False)
            self._window.removeDockWidget(dock)

    def _share_out(self) -> None:
        self._give_back()
        window, columns = self._window, self._columns()
        firsts = [[self[group[0]] for group in column.groups] for column in columns]
        widths = [round(window.width() * column.width) for column in columns]
        window.resizeDocks([docks[0] for docks in firsts], widths, Qt.Orientation.Horizontal)
        for each, docks in zip(columns, firsts, strict=True):
            heights = [round(window.height() * share) for share in each.groups.values()]
            window.resizeDocks(docks, heights, Qt.Orientation.Vertical)
        self._borrow_again()

    def _give_back(self) -> None:
        for borrower in self._borrowers.values():
            borrower.give_back()

    def _borrow_again(self) -> None:
        for borrower in self._borrowers.values():
            borrower.start_afresh()

    def _reclaim(self, title: str) -> None:
        """A panel that is asked for while it lies flat has its room back."""
        dock = self.all[title]
        together = (dock, *self._window.tabifiedDockWidgets(dock))
        for borrower in self._borrowers.values():
            lender = borrower.lender()
            if lender and lender in together and lender.height() < 2 * dock.title_bar.height():
                borrower.give_back()

    def _redraw_tabs(self) -> None:
        for dock in self.all.values():
            dock.title_bar.update()
