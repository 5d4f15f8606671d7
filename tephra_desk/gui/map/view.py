"""The narrator's view of the map: what it shows, panning and zooming. A tool takes the mouse."""

from math import dist
from typing import NamedTuple, Protocol

from msgspec.structs import replace
from PySide6.QtCore import QMarginsF, QPoint, QRect, QRectF, Qt, Signal
from PySide6.QtGui import QMouseEvent, QPainter, QPainterPath, QPen, QResizeEvent, QWheelEvent
from PySide6.QtWidgets import QFrame, QGraphicsScene, QGraphicsView

from tephra_desk.core.grid import Cell, Grid, Point
from tephra_desk.gui import theme
from tephra_desk.gui.map.picture import picture_of
from tephra_desk.gui.map.scenery import UNIT, Scenery, at, bounds, faded, lettering
from tephra_desk.gui.map.tokens import RIDER_SIZE, TokenItem, monograms, perch
from tephra_desk.gui.session import Session
from tephra_desk.gui.theme import Colour
from tephra_desk.table.board.survey import Survey, areas_of, survey_of
from tephra_desk.table.state import Combatant, Fight

Button = Qt.MouseButton
_ZOOMS = (0.04, 4.0)
_TRAY_GAP = 1.15
_RING = 0.4 * UNIT
_TWITCH = 6  # Pixels. A longer drag pans.
_GRASP = 0.55  # Of a cell, from a token's centre.


class Tool(Protocol):
    """Points are in cells."""

    def hover(self, point: Point) -> None: ...

    def press(self, point: Point, held: Qt.KeyboardModifier) -> bool:
        """False lets the drag pan the map."""

    def drag(self, point: Point, held: Qt.KeyboardModifier) -> None: ...

    def release(self, point: Point, held: Qt.KeyboardModifier) -> None: ...


class Way(NamedTuple):
    """A move that waits on its card. Unless it is refused, the token stands at its end."""

    who: int
    cells: tuple[Cell, ...]
    refused: bool


class MapView(QGraphicsView):
    hinted = Signal(str, str)  # Words, and their tone.
    activated = Signal(int)  # A combatant, by a double click.
    pointed = Signal(int, int)  # A cell of empty ground, by a click.
    tool: Tool

    def __init__(self, session: Session) -> None:
        super().__init__()
        self.session = session
        self.survey: Survey | None = None
        self.tokens: dict[int, TokenItem] = {}
        self.way: Way | None = None
        self.proposed: Fight | None = (
            None  # As the open card would lay it out. No tool works on it.
        )
        self._scenery: Scenery | None = None
        self._shown: object = None
        self._drawn: dict[int, object] = {}
        self._tray = QRectF()
        self._follows_size = True  # Until the narrator zooms or pans.
        self._panning_from: QPoint | None = None
        self._pressed_at: QPoint | None = None
        self._working = False
        self.setScene(QGraphicsScene(self))
        self.scene().setItemIndexMethod(QGraphicsScene.ItemIndexMethod.NoIndex)
        self._sketch = self.scene().addPath(QPainterPath())
        self._sketch.setZValue(1.5)
        self.trail = self.scene().addPath(QPainterPath())
        self.trail.setZValue(1.5)
        self.setCacheMode(QGraphicsView.CacheModeFlag.CacheBackground)
        self.setRenderHint(QPainter.RenderHint.Antialiasing)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setFrameShape(QFrame.Shape.NoFrame)
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.setAccessibleName("Battle map")
        self.setMouseTracking(True)

    def refresh(self) -> None:
        session, fight, before = self.session, self.proposed or self.session.fight, self.survey
        survey = self.survey = survey_of(fight, session.desk.house_rules)
        if survey is None:
            return
        look, areas = (theme.css("panel"), theme.px(100)), list(areas_of(fight).values())
        footwork = session.front.footwork
        areas += footwork.areas(fight)
        unbegun = fight.phase == "set-up"
        if (survey, areas, look, unbegun) != self._shown:
            backdrop = survey.board.backdrop
            picture = picture_of(session.desk, backdrop.picture) if backdrop else None
            self._scenery = Scenery(
                survey, areas, picture, footwork.unit, for_players=False, with_entrance=unbegun
            )
            self._shown = survey, areas, look, unbegun
            self._repaint_ground()
        standing = {one.spot.cell for one in fight.combatants if one.spot}
        if self._scenery and self._scenery.keep_labels_clear_of(standing):
            self._repaint_ground()
        tray = self._tray
        self._place_tokens(fight, survey, look)
        self._lay_trail(survey.grid)
        if tray != self._tray:
            self._repaint_ground()
        new_grid = before is None or before.grid != survey.grid
        if new_grid or (self._follows_size and self._tray.height() > tray.height()):
            self.fit()

    def fit(self) -> None:
        if self.survey:
            rim = QMarginsF(8, 8, 8, 8) * _tray_size(self.survey.grid)
            whole = bounds(self.survey.grid).united(self._tray).marginsAdded(rim)
            room = 20 * max(whole.width(), whole.height())
            self.setSceneRect(whole.marginsAdded(QMarginsF(room, room, room, room)))
            self.fitInView(whole, Qt.AspectRatioMode.KeepAspectRatio)
            self._follows_size = True

    def zoom(self, by: float, around: QPoint | None = None) -> None:
        around = around or self.viewport().rect().center()
        fixed, now = self.mapToScene(around), self.transform().m11()
        by = min(max(now * by, _ZOOMS[0]), _ZOOMS[1]) / now
        self.scale(by, by)
        self._pan(around - self.mapFromScene(fixed))

    def sketch(
        self, path: QPainterPath | None = None, ink: Colour = "brass", *, filled: bool = False
    ) -> None:
        """Shows what the tool in hand would do."""
        pen = QPen(theme.colour(ink), 3, c=Qt.PenCapStyle.RoundCap)
        pen.setCosmetic(True)
        self._sketch.setPen(Qt.PenStyle.NoPen if filled else pen)
        self._sketch.setBrush(faded(ink, 110) if filled else Qt.BrushStyle.NoBrush)
        self._sketch.setPath(path or QPainterPath())

    def combatant_at(self, point: Point) -> Combatant | None:
        """The one on top, where tokens share a cell."""
        near = [
            (-item.zValue(), apart, who)
            for who, item in self.tokens.items()
            if (apart := dist(point, (item.x() / UNIT, item.y() / UNIT))) <= _GRASP * item.scale()
        ]
        return self.session.fight.get(min(near)[2]) if near else None

    def pixel_of(self, point: Point) -> QPoint:
        return self.mapFromScene(at(point))

    def let_go(self) -> None:
        """Abandons a drag."""
        self._working = False
        self.sketch()
        self.refresh()

    def drawBackground(self, painter: QPainter, rect: QRectF | QRect) -> None:
        painter.fillRect(rect, theme.colour("window"))
        if self._scenery:
            self._scenery.paint(painter, QRectF(rect))
        if self.survey and not self._tray.isEmpty():
            size = _tray_size(self.survey.grid)
            painter.save()
            painter.translate(self._tray.topLeft())
            painter.scale(size, size)
            painter.setFont(lettering(20))
            painter.setPen(theme.colour("dim"))
            room = QRectF(0, 0, self._tray.width() / size, UNIT)
            painter.drawText(room, "Not on the map yet: drag them on")
            painter.restore()

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        if self._follows_size:
            self.fit()

    def wheelEvent(self, event: QWheelEvent) -> None:
        self.zoom(1.0015 ** event.angleDelta().y(), event.position().toPoint())

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if self._working:
            self.let_go()
        elif event.button() == Button.LeftButton and self.survey and not self.proposed:
            self._working = self.tool.press(self._point(event), event.modifiers())
        self._panning_from = None if self._working else event.position().toPoint()
        self._pressed_at = self._panning_from if event.button() == Button.LeftButton else None

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        if one := self.combatant_at(self._point(event)):
            self.activated.emit(one.id)
        else:
            self.mousePressEvent(event)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        if self._panning_from is not None:
            self._pan(event.position().toPoint() - self._panning_from)
            self._panning_from = event.position().toPoint()
        elif self._working and self.survey:
            self.tool.drag(self._point(event), event.modifiers())
        elif self.survey and not self.proposed:
            self.tool.hover(self._point(event))

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        working, self._working, self._panning_from = self._working, False, None
        if working and self.survey:
            self.sketch()
            self.tool.release(self._point(event), event.modifiers())
            self.refresh()
        elif self.survey and self._pressed_at is not None:
            cell = self.survey.grid.cell_at(self._point(event))
            moved = (event.position().toPoint() - self._pressed_at).manhattanLength()
            if moved <= _TWITCH and cell in self.survey.grid:
                self.pointed.emit(*cell)
        self._pressed_at = None

    def _place_tokens(self, fight: Fight, survey: Survey, look: object) -> None:
        selected = {one.id for one in self.session.selection}
        waiting = [
            one for one in fight.combatants if not one.spot and (one.in_play or one.is_waiting)
        ]
        size, (wide, below) = _tray_size(survey.grid), survey.grid.extent
        gap = _TRAY_GAP * size
        across, letters = max(int(wide / gap), 8), monograms(c.name for c in fight.combatants)
        places = {one.id: survey.grid.centre(one.spot.cell) for one in fight.combatants if one.spot}
        if self.way and not self.way.refused and self.way.who in places:
            places[self.way.who] = survey.grid.centre(self.way.cells[-1])
        front = self.session.front
        riders = [one for one in fight.combatants if one.spot and front.footwork.is_riding(one)]
        for place, one in enumerate(riders):
            (x, y), before = places[one.id], sum(each.spot == one.spot for each in riders[:place])
            places[one.id] = x + perch(before)[0], y + perch(before)[1]
        for place, one in enumerate(waiting):
            row, column = divmod(place, across)
            places[one.id] = (column + 0.5) * gap, below + 1.4 * size + row * gap
        start = 0, below + 0.2 * size
        end = (across * gap, places[waiting[-1].id][1] + 0.6 * size) if waiting else start
        self._tray = QRectF(at(start), at(end))
        for who in self.tokens.keys() - places:
            self.scene().removeItem(self.tokens.pop(who))
            del self._drawn[who]
        for one in (each for each in fight.combatants if each.id in places):
            chosen, unseen = one.id in selected, not self.session.desk.game.is_seen(one, survey)
            wanted = one, fight.running, chosen, unseen, look, letters[one.name]
            if self._drawn.get(one.id) != wanted:
                self._drawn[one.id], token = wanted, front.looks.token(one, running=fight.running)
                token = replace(token, selected=chosen, unseen=unseen, letters=letters[one.name])
                if one.id in self.tokens:
                    self.tokens[one.id].present(token)
                else:
                    self.tokens[one.id] = TokenItem(token)
                    self.scene().addItem(self.tokens[one.id])
            item = self.tokens[one.id]
            item.setScale(size if not one.spot else RIDER_SIZE if item.token.figure.riding else 1)
            item.setPos(at(places[one.id]))

    def _lay_trail(self, grid: Grid) -> None:
        """With a ring at the end where the token is not."""
        way, path = self.way, QPainterPath()
        if way:
            points = [grid.centre(cell) for cell in way.cells]
            path = line_through(points)
            path.addEllipse(at(points[-1 if way.refused else 0]), _RING, _RING)
            pen = QPen(theme.colour("bad" if way.refused else "brass"), 2, Qt.PenStyle.DashLine)
            pen.setCosmetic(True)
            self.trail.setPen(pen)
        self.trail.setPath(path)

    def _repaint_ground(self) -> None:
        self.resetCachedContent()
        self.viewport().update()

    def _pan(self, by: QPoint) -> None:
        self._follows_size = self._follows_size and by.isNull()
        self.horizontalScrollBar().setValue(self.horizontalScrollBar().value() - by.x())
        self.verticalScrollBar().setValue(self.verticalScrollBar().value() - by.y())

    def _point(self, event: QMouseEvent) -> Point:
        point = self.mapToScene(event.position().toPoint())
        return point.x() / UNIT, point.y() / UNIT


def _tray_size(grid: Grid) -> float:
    """In cells to a token, so that it looks the same under any map that is fitted."""
    return max(grid.extent[0] / Grid().columns, grid.extent[1] / Grid().rows)


def line_through(points: list[Point]) -> QPainterPath:
    path = QPainterPath(at(points[0]))
    for point in points[1:]:
        path.lineTo(at(point))
    return path
