"""The turn order as a list of drawn rows."""

from typing import Any

from PySide6.QtCore import QAbstractListModel, QModelIndex, QPersistentModelIndex, QSize, Qt
from PySide6.QtGui import QPainter
from PySide6.QtWidgets import QStyledItemDelegate, QStyleOptionViewItem

from tephra_desk.gui.panels.turn_rows import Density, Row, densities, draw_row
from tephra_desk.gui.session import Session
from tephra_desk.gui.theme import px
from tephra_desk.gui.widgets.drawing import Drawing
from tephra_desk.table import order
from tephra_desk.table.state import Fight

Index = QModelIndex | QPersistentModelIndex
_ROOT = QModelIndex()
_LEAST_ROW = 28  # With less room than this for each, only the closest density can do.
FOLDS_FROM = 10  # A squad this large starts folded.


class TurnModel(QAbstractListModel):
    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session = session
        self.rows: list[Row] = []
        self.drawings: list[Drawing] = []
        self.folds: dict[str, bool] = {}
        self._drawn: dict[int | str, tuple[object, Drawing]] = {}
        self._fitted: object = None
        self._density = 0

    def rowCount(self, parent: Index = _ROOT) -> int:
        return 0 if parent.isValid() else len(self.rows)

    def data(self, index: Index, role: int = Qt.ItemDataRole.DisplayRole) -> Any:
        if index.isValid() and role == Qt.ItemDataRole.AccessibleTextRole:
            return " ".join(self.drawings[index.row()].words)
        return None

    def forget_drawings(self) -> None:
        self._drawn, self._fitted = {}, None

    def present(self, fight: Fight, selected: set[int], actor: int | None, room: QSize) -> bool:
        """Returns whether any row's height changed."""
        rows = self._rows_of(fight, selected, actor)
        drawings = self._draw(rows, room)
        keys = {row.key for row in rows}
        self._drawn = {key: kept for key, kept in self._drawn.items() if key in keys}
        if [row.key for row in rows] != [row.key for row in self.rows]:
            self.beginResetModel()
            self.rows, self.drawings = rows, drawings
            self.endResetModel()
            return True
        old, self.rows, self.drawings = self.drawings, rows, drawings
        changed = [place for place, drawing in enumerate(drawings) if drawing is not old[place]]
        for place in changed:
            self.dataChanged.emit(self.index(place), self.index(place))
        return any(drawings[place].height != old[place].height for place in changed)

    def _draw(self, rows: list[Row], room: QSize) -> list[Drawing]:
        """Rows close up as statuses crowd them, and open out again only with a new list or size."""
        if (len(rows), room) != self._fitted:
            self._fitted, self._density = (len(rows), room), 0
        choices = densities(room.width())
        if len(rows) * px(_LEAST_ROW) > room.height():
            self._density = len(choices) - 1
        while True:
            drawings = [self._drawing(row, room.width(), choices[self._density]) for row in rows]
            fits = sum(drawing.height for drawing in drawings) <= room.height()
            if fits or self._density == len(choices) - 1:
                return drawings
            self._density += 1

    def _drawing(self, row: Row, wide: int, density: Density) -> Drawing:
        wanted = (self._session.front.looks, row, wide, density)
        kept = self._drawn.get(row.key)
        if kept is None or kept[0] != wanted:
            kept = self._drawn[row.key] = (wanted, draw_row(*wanted))
        return kept[1]

    def _rows_of(self, fight: Fight, selected: set[int], actor: int | None) -> list[Row]:
        rows = []
        for slot in order.slots(fight):
            shown = slot
            if squad := slot[0].squad:
                folded = self.folds.get(squad, len(slot) >= FOLDS_FROM)
                chosen = [member for member in slot if member.id in selected]
                whole = len(chosen) == len(slot)
                rows.append(Row(tuple(slot), True, folded, whole, fight.running))
                shown = ([] if whole else chosen) if folded else slot
            rows += [
                Row(
                    (each,),
                    selected=each.id in selected,
                    running=fight.running,
                    acting=each.id == actor,
                    ties=self._session.front.looks.ties(fight, each),
                )
                for each in shown
            ]
        return rows


class TurnDelegate(QStyledItemDelegate):
    def __init__(self, model: TurnModel) -> None:
        super().__init__(model)
        self._model = model

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        painter.save()
        painter.translate(option.rect.topLeft())
        self._model.drawings[index.row()].paint(painter)
        painter.restore()

    def sizeHint(self, option: QStyleOptionViewItem, index: Index) -> QSize:
        return QSize(1, self._model.drawings[index.row()].height)
