"""Painting all of a map that is not a token."""

from collections.abc import Callable, Collection, Iterable
from itertools import groupby
from math import ceil
from typing import TypeVar

from PySide6.QtCore import QLineF, QPointF, QRectF, Qt
from PySide6.QtGui import (
    QBrush,
    QColor,
    QFont,
    QFontMetricsF,
    QPainter,
    QPainterPath,
    QPen,
    QPolygonF,
)

from tephra_desk.core.grid import Cell, Grid, Point
from tephra_desk.gui import theme
from tephra_desk.gui.map.picture import Picture
from tephra_desk.gui.theme import Colour
from tephra_desk.table.board.marks import (
    Area,
    AreaKind,
    Entrance,
    Fog,
    Ground,
    Light,
    Obstacle,
    Patch,
    Rise,
)
from tephra_desk.table.board.survey import Survey
from tephra_desk.table.board.units import Unit
from tephra_desk.table.terms import DEGREES, TERRAINS

P = TypeVar("P", bound=Patch)
UNIT = 50  # Scene units across a cell.
Style = Qt.BrushStyle
_AREA_INKS: dict[AreaKind, Colour] = {"blast": "bad", "fire": "bad", "gas": "good", "aura": "brass"}
_SHADES = {
    "clear": QColor(255, 225, 150, 45),
    "dim": QColor(0, 0, 20, 80),
    "dark": QColor(0, 0, 20, 165),
}
_BACKING = 120
_LABEL_SIZE = 15
_SMALLEST_RULED = 6  # Pixels across a cell, below which the grid is not drawn.


def at(point: Point) -> QPointF:
    return QPointF(point[0] * UNIT, point[1] * UNIT)


def bounds(grid: Grid) -> QRectF:
    return QRectF(QPointF(0, 0), at(grid.extent))


def faded(name: Colour, alpha: int) -> QColor:
    colour = QColor(theme.colour(name))
    colour.setAlpha(alpha)
    return colour


def lettering(size: int) -> QFont:
    font = QFont(theme.font("bold"))
    font.setPixelSize(size)
    font.setHintingPreference(QFont.HintingPreference.PreferNoHinting)
    return font


def outline(grid: Grid, cells: Iterable[Cell]) -> QPainterPath:
    path = QPainterPath()
    path.setFillRule(Qt.FillRule.WindingFill)
    if grid.shape != "squares":
        for cell in cells:
            path.addPolygon(QPolygonF([at(corner) for corner in grid.corners(cell)]))
        return path
    in_order = enumerate(sorted(cells, key=lambda cell: cell[::-1]))
    for _, run in groupby(in_order, lambda pair: (pair[1][1], pair[1][0] - pair[0])):
        first, *rest = (cell for _, cell in run)
        path.addRect(QRectF(at(first), at((first[0] + len(rest) + 1, first[1] + 1))))
    return path


class Scenery:
    """Laid out once for a map, and then painted at any scale."""

    def __init__(
        self,
        survey: Survey,
        areas: Iterable[Area],
        picture: Picture | None,
        unit: Unit,
        *,
        for_players: bool,
        with_entrance: bool = False,
    ) -> None:
        self._unit = unit
        self._label_size = _LABEL_SIZE if for_players else theme.px(_LABEL_SIZE)
        self._survey, self._picture, self._for_players = survey, picture, for_players
        self._fills: list[tuple[QPainterPath, QBrush]] = []
        self._labels: list[tuple[Cell, str]] = []
        self._area_names: list[tuple[str, list[Cell]]] = []  # With their cells, the best first.
        self.area_labels: list[tuple[Cell, str]] = []
        self._lay(
            Rise,
            lambda rise: f"{self._unit.of(rise.feet):+} {self._unit.short}" * bool(rise.feet),
            _rise_brush,
        )
        self._lay(Ground, lambda ground: ground.terrain, _ground_brush)
        self._lay(
            Obstacle, lambda block: block.cover * (block.cover in DEGREES[1:-1]), _cover_brush
        )
        self._lay(Light, lambda light: "", lambda light: QBrush(_SHADES[light.lighting]))
        if with_entrance:
            dotted = QBrush(faded("text", 130), Style.Dense6Pattern)
            self._lay(Entrance, lambda _: "party starts", lambda _: dotted)
        for area in areas:
            brush = QBrush(faded(_AREA_INKS[area.of], 45 if area.of == "aura" else 95))
            cells = survey.cells_of(area) or [area.centre]
            self._fill(cells, brush, backed=area.of != "aura")
            ranked = sorted(cells, key=lambda cell: (cell[1], abs(cell[0] - area.centre[0])))
            self._area_names.append(((area.label or area.of).strip(), ranked))
        self.keep_labels_clear_of(())
        self._fog = outline(survey.grid, filter(survey.is_fogged, survey.layer(Fog)))

    def keep_labels_clear_of(self, tokens: Collection[Cell]) -> bool:
        """Names each area where no token hides the name. True if any name has moved."""
        before, self.area_labels = self.area_labels, []
        for words, cells in self._area_names:
            span = range(ceil(self._tag_width(words) / UNIT))
            clear = ((x, y) for x, y in cells if all((x + on, y) not in tokens for on in span))
            self.area_labels.append((next(clear, cells[0]), words))
        return self.area_labels != before

    def paint(self, painter: QPainter, exposed: QRectF) -> None:
        grid, board = self._survey.grid, self._survey.board
        painter.save()
        painter.setClipRect(bounds(grid), Qt.ClipOperation.IntersectClip)
        painter.fillRect(bounds(grid), theme.colour("raised"))
        if self._picture and board.backdrop:
            self._picture.paint(painter, board.backdrop, UNIT)
        painter.setRenderHint(QPainter.RenderHint.Antialiasing, False)
        for path, brush in self._fills:
            painter.fillPath(path, _unscaled(brush, painter))
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        if painter.transform().m11() * UNIT >= _SMALLEST_RULED:
            self._rule(painter, exposed.intersected(bounds(grid)))
        self._draw_walls(painter)
        self._write_labels(painter)
        painter.setRenderHint(QPainter.RenderHint.Antialiasing, False)
        if self._for_players:
            painter.fillPath(self._fog, theme.colour("window"))
        else:
            painter.fillPath(self._fog, faded("window", 130))
            hatch = QBrush(faded("dim", 110), Style.BDiagPattern)
            painter.fillPath(self._fog, _unscaled(hatch, painter))
        painter.restore()

    def _lay(self, kind: type[P], label: Callable[[P], str], brush: Callable[[P], QBrush]) -> None:
        cells: dict[P, list[Cell]] = {}
        for cell, patch in self._survey.layer(kind).items():
            cells.setdefault(patch, []).append(cell)
        for patch, its in cells.items():
            self._fill(its, brush(patch), backed=kind is not Light)
            self._labels.append((min(its, key=lambda cell: cell[::-1]), label(patch)))

    def _fill(self, cells: list[Cell], brush: QBrush, *, backed: bool) -> None:
        """On an image, which may be of a mark's own colour, the mark has the theme's ground."""
        path, shows = outline(self._survey.grid, cells), brush.style() != Style.NoBrush
        if backed and self._picture and shows and brush.color().alpha():
            self._fills.append((path, QBrush(faded("raised", _BACKING))))
        self._fills.append((path, brush))

    def _rule(self, painter: QPainter, exposed: QRectF) -> None:
        grid, (across, down) = self._survey.grid, self._survey.grid.pitch
        painter.setPen(QPen(QColor(0, 0, 0, 90) if self._picture else theme.colour("line"), 0))
        columns = range(
            max(int(exposed.left() / UNIT / across) - 1, 0),
            min(int(exposed.right() / UNIT / across) + 2, grid.columns),
        )
        rows = range(
            max(int(exposed.top() / UNIT / down) - 1, 0),
            min(int(exposed.bottom() / UNIT / down) + 2, grid.rows),
        )
        if grid.shape == "squares":
            lines = [QLineF(at((x, 0)), at((x, grid.rows))) for x in columns]
            painter.drawLines(lines + [QLineF(at((0, y)), at((grid.columns, y))) for y in rows])
            return
        centre = at(grid.centre((0, 0)))
        hexagon = QPolygonF([at(corner) - centre for corner in grid.corners((0, 0))])
        painter.setBrush(Style.NoBrush)
        for cell in ((x, y) for y in rows for x in columns):
            painter.drawPolygon(hexagon.translated(at(grid.centre(cell))))

    def _draw_walls(self, painter: QPainter) -> None:
        """A low wall is dashed, and thicker for better cover."""
        for wall in self._survey.lines:
            whole, line = wall.cover == "total", QLineF(at(wall.start), at(wall.end))
            thick = 2 + DEGREES.index(wall.cover)
            for ink, wide in (("window", thick + 3), ("text" if whole else "brass", thick)):
                pen = QPen(theme.colour(ink), wide, c=Qt.PenCapStyle.RoundCap)  # type: ignore[arg-type]
                if not whole and ink != "window":
                    pen.setDashPattern([1, 2])
                painter.setPen(pen)
                painter.drawLine(line)

    def _write_labels(self, painter: QPainter) -> None:
        painter.setFont(lettering(self._label_size))
        for cell, words in (*self._labels, *self.area_labels):
            if words:
                corner = at(self._survey.grid.centre(cell)) - QPointF(UNIT / 2 - 1, UNIT / 2 - 1)
                tag = QRectF(corner.x(), corner.y(), self._tag_width(words), self._label_size + 3)
                painter.fillRect(tag, faded("panel", 200))
                painter.setPen(theme.colour("text"))
                painter.drawText(tag, Qt.AlignmentFlag.AlignCenter, words)

    def _tag_width(self, words: str) -> float:
        return QFontMetricsF(lettering(self._label_size)).horizontalAdvance(words) + 6


def _unscaled(brush: QBrush, painter: QPainter) -> QBrush:
    """Hatching keeps its spacing at any zoom."""
    kept = QBrush(brush)
    kept.setTransform(painter.transform().inverted()[0])
    return kept


def _rise_brush(rise: Rise) -> QBrush:
    return QBrush(faded("text", 35) if rise.feet > 0 else QColor(0, 0, 0, 60 * (rise.feet < 0)))


def _ground_brush(ground: Ground) -> QBrush:
    styles = (
        Style.NoBrush,
        Style.Dense7Pattern,
        Style.Dense6Pattern,
        Style.FDiagPattern,
        Style.DiagCrossPattern,
    )
    return QBrush(faded("brass", 150), styles[TERRAINS.index(ground.terrain)])


def _cover_brush(block: Obstacle) -> QBrush:
    if block.cover == "total":
        return QBrush(faded("dim", 230))
    return QBrush(faded("brass", 35 * DEGREES.index(block.cover)))
