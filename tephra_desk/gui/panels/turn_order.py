"""The Turn order panel: who acts, with everybody's points, pools and statuses."""

from collections.abc import Iterable

from PySide6.QtCore import QEvent, QModelIndex, QPoint, QRect, QSize, Qt
from PySide6.QtGui import (
    QContextMenuEvent,
    QDragEnterEvent,
    QDragMoveEvent,
    QDropEvent,
    QHelpEvent,
    QMouseEvent,
    QPainter,
    QPaintEvent,
    QResizeEvent,
    QShowEvent,
)
from PySide6.QtWidgets import QAbstractItemView, QApplication, QListView

from tephra_desk.gui import theme
from tephra_desk.gui.action_set import ActionSet
from tephra_desk.gui.actions import ADD
from tephra_desk.gui.panels.action import ActionPanel
from tephra_desk.gui.panels.turn_model import TurnDelegate, TurnModel
from tephra_desk.gui.panels.turn_rows import Hit, Row
from tephra_desk.gui.session import Session
from tephra_desk.gui.widgets import popup
from tephra_desk.gui.widgets.drawing import Spot, explain_spot
from tephra_desk.prep import library
from tephra_desk.table import commands

LIBRARY_ENTRY = "application/x-tephra-desk-entry"


class TurnOrderPanel(QListView):
    def __init__(self, session: Session, actions: ActionSet, cards: ActionPanel) -> None:
        super().__init__()
        self._session, self._actions, self._cards = session, actions, cards
        self.rows = TurnModel(session)
        self.setModel(self.rows)
        self.setItemDelegate(TurnDelegate(self.rows))
        self.setAccessibleName("Turn order")
        self.setSelectionMode(QAbstractItemView.SelectionMode.NoSelection)
        self.setVerticalScrollMode(QAbstractItemView.ScrollMode.ScrollPerPixel)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.setMinimumWidth(300)
        self.setAcceptDrops(True)
        self.viewport().setAcceptDrops(True)
        self._pressed: tuple[QPoint, Row] | None = None
        self._drop_at: int | None = None
        self._followed: tuple[int | None, int | None] = None, None  # The actor and the selected.
        session.changed.connect(self.refresh)

    def refresh(self) -> None:
        if not self.isVisible():
            return
        selection = [each.id for each in self._session.selection]
        actor = self._session.actor()
        bar, scrolled = self.verticalScrollBar(), self.verticalScrollBar().value()
        in_view = [who for who in self._followed if self._is_in_view(who)]
        acting = actor.id if actor else None
        room = self.maximumViewportSize() - QSize(bar.width() * bar.isVisible(), 0)
        if self.rows.present(self._session.fight, set(selection), acting, room):
            self.doItemsLayout()
            bar.setValue(scrolled)
            self._scroll_to(in_view)  # A new chip must not push them out.
        before, self._followed = self._followed, (acting, selection[-1] if selection else None)
        self._scroll_to(now for now, was in zip(self._followed, before, strict=True) if now != was)

    def _index_of(self, who: int | None) -> QModelIndex:
        places = [place for place, row in enumerate(self.rows.rows) if who in row.ids]
        return self.rows.index(places[-1]) if places else QModelIndex()

    def _is_in_view(self, who: int | None) -> bool:
        return self.visualRect(self._index_of(who)).intersects(self.viewport().rect())

    def _scroll_to(self, ids: Iterable[int | None]) -> None:
        for index in map(self._index_of, ids):
            if index.isValid():
                self.scrollTo(index)

    def fold(self, squad: str) -> None:
        self.rows.folds[squad] = not any(row.folded for row in self.rows.rows if row.key == squad)
        self.refresh()

    def changeEvent(self, event: QEvent) -> None:
        if event.type() == QEvent.Type.StyleChange:
            self.rows.forget_drawings()
        super().changeEvent(event)

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self.refresh()

    def showEvent(self, event: QShowEvent) -> None:
        super().showEvent(event)
        self.refresh()

    def viewportEvent(self, event: QEvent) -> bool:
        if isinstance(event, QHelpEvent):
            return explain_spot(self._under(event.pos())[1], event, self)
        return super().viewportEvent(event)

    def paintEvent(self, event: QPaintEvent) -> None:
        super().paintEvent(event)
        if not self.rows.rows:
            painter = QPainter(self.viewport())
            painter.setPen(theme.colour("dim"))
            advice = self._actions.with_key("Add a combatant", ADD)
            painter.drawText(
                self.viewport().rect(),
                Qt.AlignmentFlag.AlignCenter,
                f"Nobody is here yet.\n{advice}.",
            )
        elif self._drop_at is not None:
            line = QRect(
                theme.px(6), max(self._top_of(self._drop_at) - 1, 0), self.width() - theme.px(12), 3
            )
            QPainter(self.viewport()).fillRect(line, theme.colour("brass"))

    def mousePressEvent(self, event: QMouseEvent) -> None:
        point = event.position().toPoint()
        row, spot = self._under(point)
        if row is None or event.button() != Qt.MouseButton.LeftButton:
            return
        hit = spot.meaning if spot and isinstance(spot.meaning, Hit) else None
        if hit:
            self._cards.finish_walk()
        if event.modifiers() & Qt.KeyboardModifier.ShiftModifier:
            self._select_through(row)
        elif event.modifiers():
            self._session.toggle(row.ids)
        elif hit and hit.part == "fold":
            self.fold(row.members[0].squad)
        elif hit and hit.part == "pip":
            self._session.perform(self._session.front.pip_clicked(row.members[0], int(hit.detail)))
        else:
            self._pressed = point, row
            # While a card is open, a click anywhere on a row picks its target.
            card_open = self._cards.draft is not None
            self._session.select(row.ids)
            if hit and not card_open and hit.part == "looks":
                self._pressed = None
                self._session.perform(commands.Set(target=row.members[0].name, true_looks=True))
            elif hit and not card_open:
                self._pressed = None
                self._cards.open(*self._session.front.card_for(row.members[0], hit))

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        point = event.position().toPoint()
        if (
            self._pressed
            and abs(point.y() - self._pressed[0].y()) >= QApplication.startDragDistance()
        ):
            self._drop_at = min(self._gaps(), key=lambda gap: abs(self._top_of(gap) - point.y()))
            self.scrollTo(self.indexAt(QPoint(1, min(max(point.y(), 0), self.viewport().height()))))
            self.viewport().update()

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        pressed, gap, self._pressed, self._drop_at = self._pressed, self._drop_at, None, None
        if pressed and gap is not None:
            rows = self.rows.rows
            before = rows[gap].members[0].name if gap < len(rows) else None
            self.viewport().update()
            self._session.perform(
                commands.Reorder(target=pressed[1].members[0].name, before=before)
            )

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        """A quick second click on a pip is just another click."""
        self.mousePressEvent(event)

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        event.setAccepted(event.mimeData().hasFormat(LIBRARY_ENTRY))

    def dragMoveEvent(self, event: QDragMoveEvent) -> None:
        event.accept()

    def dropEvent(self, event: QDropEvent) -> None:
        """An entry dropped on a squad joins it."""
        key = event.mimeData().data(LIBRARY_ENTRY).toStdString()
        row, _ = self._under(event.position().toPoint())
        if sheet := library.entry(self._session.desk.documents, key):
            squad = row.members[0].squad if row else ""
            self._session.perform(commands.Add(sheet=sheet, origin=key, squad=squad))
            event.accept()

    def contextMenuEvent(self, event: QContextMenuEvent) -> None:
        row, _ = self._under(event.pos())
        # Selecting the row would turn a card that is begun on somebody else.
        if row is None or (not row.selected and self._cards.insists(another_card=True)):
            return
        if not row.selected:
            self._session.select(row.ids)
        menu = popup.new_menu(self)
        self._actions.fill(menu, "Combatant")
        menu.popup(event.globalPos())

    def _select_through(self, row: Row) -> None:
        ids = [each.id for each in self._session.fight.combatants]
        anchor = self._session.selected
        ends = [ids.index(each) for each in (*row.ids, anchor.id if anchor else row.ids[0])]
        self._session.select(ids[min(ends) : max(ends) + 1])

    def _under(self, point: QPoint) -> tuple[Row | None, Spot | None]:
        index = self.indexAt(point)
        if not index.isValid():
            return None, None
        inside = point - self.visualRect(index).topLeft()
        return self.rows.rows[index.row()], self.rows.drawings[index.row()].spot_at(inside)

    def _gaps(self) -> list[int]:
        """A row can be dropped before any turn, or after the last."""
        slots = [row.members[0].slot for row in self.rows.rows]
        return [place for place, slot in enumerate(slots) if slots.index(slot) == place] + [
            len(slots)
        ]

    def _top_of(self, place: int) -> int:
        if place < len(self.rows.rows):
            return self.visualRect(self.rows.index(place)).top()
        return self.visualRect(self.rows.index(place - 1)).bottom()
