"""The window that the players look at. It is given a `Showing`, and never the saga."""

from PySide6.QtCore import QRectF, QSizeF, Qt, Signal
from PySide6.QtGui import QCloseEvent, QImage, QMouseEvent, QPainter, QPaintEvent, QPixmap
from PySide6.QtWidgets import QWidget

from tephra_desk.core.grid import Cell, Grid
from tephra_desk.core.showing import Showing
from tephra_desk.gui import theme
from tephra_desk.gui.map.picture import Picture
from tephra_desk.gui.map.scenery import UNIT, Scenery, at, bounds
from tephra_desk.gui.map.tokens import RIDER_SIZE, Token, monograms, paint_token, perch
from tephra_desk.gui.players.roll_call import paint_roll_call
from tephra_desk.table.board.marks import Area, Board
from tephra_desk.table.board.survey import Survey
from tephra_desk.table.board.units import Unit

_LIST_SHARE = 0.32  # Of the width, beside a map.
_MARGIN = 0.02
_MOST_CELLS_HIGH = 28
_CLOSER = 0.7  # Of that, once only a part is shown.
_STEP = 4  # Cells by which that part shifts, so that it does not follow every step.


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
        self.scenery: Scenery | None = None
        self._laid_out: object = None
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
            self._paint_map(painter, board, beside)
        paint_roll_call(painter, self.showing, room)

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        self.setWindowState(self.windowState() ^ Qt.WindowState.WindowFullScreen)

    def closeEvent(self, event: QCloseEvent) -> None:
        self.closed.emit()

    def _paint_map(self, painter: QPainter, board: Board, room: QRectF) -> None:
        standing = [each.cell for each in self.showing.figures if each.cell]
        part = part_in_view(board.grid, standing, room)
        place = _fitted(part.size(), room)
        scale = place.width() / part.width()
        token_scale = max(scale, _least_scale(room))
        letters = monograms(each.name for each in self.showing.figures)
        scenery = self._scenery_of(board)
        scenery.keep_labels_clear_of(standing)
        key = (scenery, scenery.area_labels, place, part)
        if self._ground[0] != key:
            self._ground = key, self._painted_ground(scenery, part, scale)
        painter.drawPixmap(place.topLeft(), self._ground[1])
        riders = [each for each in self.showing.figures if each.riding]
        for figure in sorted(self.showing.figures, key=lambda f: (f.riding, not f.down, f.now)):
            if figure.cell:
                centre = at(board.grid.centre(figure.cell))
                painter.save()
                painter.translate(place.topLeft() + (centre - part.topLeft()) * scale)
                painter.scale(token_scale, token_scale)
                if figure.riding:
                    before = riders[: riders.index(figure)]
                    painter.translate(at(perch(sum(each.cell == figure.cell for each in before))))
                    painter.scale(RIDER_SIZE, RIDER_SIZE)
                paint_token(painter, Token(figure, letters=letters[figure.name]))
                painter.restore()

    def _scenery_of(self, board: Board) -> Scenery:
        key = (board, self.showing.long_diagonals, self._picture, self.unit, theme.css("window"))
        if self.scenery is None or key != self._laid_out:
            survey = Survey(board, long_diagonals=self.showing.long_diagonals)
            areas = [mark for mark in board.marks if isinstance(mark, Area)]
            self.scenery = Scenery(survey, areas, self._picture, self.unit, for_players=True)
            self._laid_out = key
        return self.scenery

    def _painted_ground(self, scenery: Scenery, part: QRectF, scale: float) -> QPixmap:
        pixmap = QPixmap((part.size() * scale * self.devicePixelRatio()).toSize())
        pixmap.setDevicePixelRatio(self.devicePixelRatio())
        pixmap.fill(theme.colour("window"))
        with QPainter(pixmap) as painter:
            painter.scale(scale, scale)
            painter.translate(-part.topLeft())
            scenery.paint(painter, part)
        return pixmap


def part_in_view(grid: Grid, cells: list[Cell], room: QRectF) -> QRectF:
    """All of the map, unless its cells would be specks: then the part where these are."""
    whole, most = bounds(grid), room.size() / _least_scale(room)
    if not cells or (whole.width() <= most.width() and whole.height() <= most.height()):
        return whole
    xs, ys = zip(*(grid.centre(cell) for cell in cells), strict=True)
    left, top = ((min(each) // _STEP - 0.5) * _STEP for each in (xs, ys))
    right, bottom = ((max(each) // _STEP + 1.5) * _STEP for each in (xs, ys))
    held = QRectF(at((left, top)), at((right, bottom)))
    size = room.size().scaled(held.size(), Qt.AspectRatioMode.KeepAspectRatioByExpanding)
    part = QRectF(whole.topLeft(), size.expandedTo(most * _CLOSER).boundedTo(whole.size()))
    part.moveCenter(held.center())
    part.moveLeft(min(max(part.left(), 0), whole.width() - part.width()))
    part.moveTop(min(max(part.top(), 0), whole.height() - part.height()))
    return part


def _least_scale(room: QRectF) -> float:
    return room.height() / _MOST_CELLS_HIGH / UNIT


def _fitted(size: QSizeF, room: QRectF) -> QRectF:
    place = QRectF(room.topLeft(), size.scaled(room.size(), Qt.AspectRatioMode.KeepAspectRatio))
    place.moveCenter(room.center())
    return place
