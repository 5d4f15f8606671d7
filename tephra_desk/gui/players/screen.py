"""The window that the players look at. It is given a `Showing`, and never the saga."""

from PySide6.QtCore import QRectF, QSizeF, Qt, Signal
from PySide6.QtGui import QCloseEvent, QImage, QMouseEvent, QPainter, QPaintEvent, QPixmap
from PySide6.QtWidgets import QWidget

from tephra_desk.core.showing import Showing
from tephra_desk.gui import theme
from tephra_desk.gui.map.picture import Picture
from tephra_desk.gui.map.scenery import Scenery, at, bounds
from tephra_desk.gui.map.tokens import RIDER_SIZE, Token, paint_token, perch
from tephra_desk.gui.map.units import Unit
from tephra_desk.gui.players.roll_call import paint_roll_call
from tephra_desk.table.board.marks import Area, Board
from tephra_desk.table.board.survey import Survey

_LIST_SHARE = 0.32  # Of the width, beside a map.
_MARGIN = 0.02


class PlayerScreen(QWidget):
    closed = Signal()

    def __init__(self) -> None:
        super().__init__()
        self.setWindowTitle("Player screen")
        self.setAccessibleName("Player screen")
        self.setAttribute(Qt.WidgetAttribute.WA_ShowWithoutActivating)
        self.setAttribute(Qt.WidgetAttribute.WA_QuitOnClose, False)
        self.setMinimumSize(320, 180)
        self.showing: Showing[Board] = Showing()
        self.handout: QImage | None = None
        self.is_blank = False
        self.unit = Unit()
        self._picture: Picture | None = None
        self._ground: tuple[object, QPixmap] = (None, QPixmap())

    def present(self, showing: Showing[Board], picture: Picture | None) -> None:
        self.showing, self._picture = showing, picture
        self.update()

    def cover(self, handout: QImage | None, *, blank: bool) -> None:
        self.handout, self.is_blank = handout, blank
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        painter, whole = QPainter(self), QRectF(self.rect())
        painter.setRenderHints(
            QPainter.RenderHint.Antialiasing | QPainter.RenderHint.SmoothPixmapTransform
        )
        if self.is_blank or self.handout:
            painter.fillRect(whole, Qt.GlobalColor.black)
            if self.handout:
                painter.drawImage(_fitted(QSizeF(self.handout.size()), whole), self.handout)
            return
        painter.fillRect(whole, theme.colour("window"))
        margin = whole.height() * _MARGIN
        room = whole.adjusted(margin, margin, -margin, -margin)
        if board := self.showing.board:
            beside = room.adjusted(room.width() * _LIST_SHARE + margin, 0, 0, 0)
            room.setWidth(room.width() * _LIST_SHARE)
            self._paint_map(painter, board, _fitted(bounds(board.grid).size(), beside))
        paint_roll_call(painter, self.showing, room)

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        self.setWindowState(self.windowState() ^ Qt.WindowState.WindowFullScreen)

    def closeEvent(self, event: QCloseEvent) -> None:
        self.closed.emit()

    def _paint_map(self, painter: QPainter, board: Board, place: QRectF) -> None:
        scale = place.width() / bounds(board.grid).width()
        key = (board, self.showing.long_diagonals, place, self._picture, theme.css("window"))
        if self._ground[0] != key:
            self._ground = key, self._painted_ground(board, place.size(), scale)
        painter.drawPixmap(place.topLeft(), self._ground[1])
        riders = [each for each in self.showing.figures if each.riding]
        for figure in sorted(self.showing.figures, key=lambda f: (f.riding, not f.down, f.now)):
            if figure.cell:
                painter.save()
                painter.translate(place.topLeft() + at(board.grid.centre(figure.cell)) * scale)
                painter.scale(scale, scale)
                if figure.riding:
                    before = riders[: riders.index(figure)]
                    painter.translate(at(perch(sum(each.cell == figure.cell for each in before))))
                    painter.scale(RIDER_SIZE, RIDER_SIZE)
                paint_token(painter, Token(figure))
                painter.restore()

    def _painted_ground(self, board: Board, size: QSizeF, scale: float) -> QPixmap:
        pixmap = QPixmap((size * self.devicePixelRatio()).toSize())
        pixmap.setDevicePixelRatio(self.devicePixelRatio())
        pixmap.fill(theme.colour("window"))
        survey = Survey(board, long_diagonals=self.showing.long_diagonals)
        areas = [mark for mark in board.marks if isinstance(mark, Area)]
        with QPainter(pixmap) as painter:
            painter.scale(scale, scale)
            Scenery(survey, areas, self._picture, self.unit, for_players=True).paint(
                painter, bounds(board.grid)
            )
        return pixmap


def _fitted(size: QSizeF, room: QRectF) -> QRectF:
    place = QRectF(room.topLeft(), size.scaled(room.size(), Qt.AspectRatioMode.KeepAspectRatio))
    place.moveCenter(room.center())
    return place
