"""A read-only table of plain text, in which one row is chosen."""

from collections.abc import Sequence
from heapq import nlargest
from typing import Any

from PySide6.QtCore import (
    QAbstractTableModel,
    QEvent,
    QModelIndex,
    QPersistentModelIndex,
    Qt,
    Signal,
)
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QAbstractItemView, QHeaderView, QTableView

from tephra_desk.gui import theme
from tephra_desk.gui.widgets.text import tip

Index = QModelIndex | QPersistentModelIndex
_ROOT = QModelIndex()
_DISPLAY = Qt.ItemDataRole.DisplayRole
_ROW_PADDING, _CELL_PADDING = 11, 22
_MEASURED = 4  # Of a column's texts, the longest. To measure them all would slow a search.


class TextRows(QAbstractTableModel):
    def __init__(self, headings: Sequence[str]) -> None:
        super().__init__()
        self.headings = headings
        self.cells: Sequence[Sequence[str]] = []

    def rowCount(self, parent: Index = _ROOT) -> int:
        return 0 if parent.isValid() else len(self.cells)

    def columnCount(self, parent: Index = _ROOT) -> int:
        return 0 if parent.isValid() else len(self.headings)

    def data(self, index: Index, role: int = _DISPLAY) -> Any:
        if role == _DISPLAY and index.isValid():
            return self.cells[index.row()][index.column()]
        if role == Qt.ItemDataRole.ToolTipRole and index.isValid():
            return tip([self.cells[index.row()][index.column()]])
        return None

    def headerData(self, section: int, orientation: Qt.Orientation, role: int = _DISPLAY) -> Any:
        across = orientation == Qt.Orientation.Horizontal
        return self.headings[section] if across and role == _DISPLAY else None


class Table(QTableView):
    """`columns` gives each heading's greatest width; 0 takes a share of what is left."""

    chosen = Signal(int)

    def __init__(self, name: str, columns: dict[str, int]) -> None:
        super().__init__()
        self.rows = TextRows(list(columns))
        self.setModel(self.rows)
        self.setAccessibleName(name)
        self.setSelectionBehavior(QAbstractItemView.SelectionBehavior.SelectRows)
        self.setSelectionMode(QAbstractItemView.SelectionMode.SingleSelection)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setShowGrid(False)
        self.setWordWrap(False)
        self.setTabKeyNavigation(False)
        self.verticalHeader().hide()
        self._fit_rows()
        header = self.horizontalHeader()
        header.setDefaultAlignment(Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignVCenter)
        header.setSectionsClickable(False)
        header.setHighlightSections(False)
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self._widths, self._columns_shown = list(columns.values()), 0
        self._longest: list[list[str]] = [[] for _ in columns]
        self.show_columns(len(columns))
        self.selectionModel().currentRowChanged.connect(self._announce)

    @property
    def place(self) -> int:
        """The chosen row; −1 if there is none."""
        return self.currentIndex().row()

    def show_columns(self, count: int) -> None:
        """The first so many. If all of those have a width, the first takes what is left."""
        if count == self._columns_shown:
            return
        self._columns_shown, header = count, self.horizontalHeader()
        for place, wide in enumerate(self._widths):
            stretches = not wide or (place == 0 and all(self._widths[:count]))
            mode = QHeaderView.ResizeMode.Stretch if stretches else QHeaderView.ResizeMode.Fixed
            header.setSectionResizeMode(place, mode)
            self.setColumnHidden(place, place >= count)
        self._fit_columns()

    def _fit_rows(self) -> None:
        self.verticalHeader().setMinimumSectionSize(1)
        self.verticalHeader().setDefaultSectionSize(theme.px(16) + _ROW_PADDING)

    def _fit_columns(self) -> None:
        """Each is as wide as the most that it has held, so that a search moves nothing."""
        header = self.horizontalHeader()
        header.setMinimumSectionSize(1)
        for place, wide in enumerate(self._widths[: self._columns_shown]):
            if header.sectionResizeMode(place) == QHeaderView.ResizeMode.Fixed:
                texts = {*self._longest[place], *(cells[place] for cells in self.rows.cells)}
                longest = self._longest[place] = nlargest(_MEASURED, texts, key=len)
                heading = "" if header.isHidden() else self.rows.headings[place].strip()
                needed = max(theme.width(text, "plain") for text in (*longest, heading))
                padded = needed + theme.px(_CELL_PADDING) if any(longest) or not longest else 1
                header.resizeSection(place, min(padded, theme.px(wide)))

    def event(self, event: QEvent) -> bool:
        arrow = isinstance(event, QKeyEvent) and event.key() in (Qt.Key.Key_Up, Qt.Key.Key_Down)
        if arrow and event.type() == QEvent.Type.ShortcutOverride:
            event.accept()
            return True
        return super().event(event)

    def changeEvent(self, event: QEvent) -> None:
        super().changeEvent(event)
        if event.type() == QEvent.Type.StyleChange and self.model():
            self._fit_rows()
            self._fit_columns()

    def present(self, cells: Sequence[Sequence[str]], place: int = 0) -> None:
        """Sends no `chosen`."""
        if cells != self.rows.cells:
            scrolled = self.verticalScrollBar().value()
            self.rows.beginResetModel()
            self.rows.cells = cells
            self.rows.endResetModel()
            self._fit_columns()
            self.updateGeometries()  # Or a new last row would lie beyond the scroll bar's end.
            self.verticalScrollBar().setValue(scrolled)
        self.blockSignals(True)
        self.setCurrentIndex(self.rows.index(place, 0))
        self.blockSignals(False)

    def step(self, by: int) -> None:
        if self.rows.cells:
            place = min(max(self.place + by, 0), len(self.rows.cells) - 1)
            self.setCurrentIndex(self.rows.index(place, 0))

    def _announce(self, index: QModelIndex) -> None:
        if index.isValid():
            self.chosen.emit(index.row())
