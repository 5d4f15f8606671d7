"""A fight's map in black on white, as the narrator sees it."""

from base64 import b64encode

from PySide6.QtCore import QLineF, QPointF, QRectF, QSizeF, Qt
from PySide6.QtGui import QBrush, QColor, QImage, QPainter, QPen

from tephra_desk.core.grid import Cell
from tephra_desk.gui.map.picture import Picture, picture_of
from tephra_desk.gui.map.scenery import UNIT, at, bounds, lettering, outline
from tephra_desk.gui.map.tokens import monograms
from tephra_desk.gui.pictures import encoded
from tephra_desk.gui.printing.markup import bold, dotted, paragraph, styled, text
from tephra_desk.gui.session import Session
from tephra_desk.table.board.laying_out import title_of
from tephra_desk.table.board.marks import Area, Fog, Ground, Light, Mark, Obstacle, Rise
from tephra_desk.table.board.survey import Survey, areas_of, survey_of
from tephra_desk.table.board.units import Unit
from tephra_desk.table.state import Fight

_BLACK, _WHITE = QColor("black"), QColor("white")
_SHADE, _SOLID, _RULED = QColor(0, 0, 0, 30), QColor(0, 0, 0, 150), QColor(0, 0, 0, 80)
_LEAST_TOKEN = 48  # In the page's units.


class Plan:
    def __init__(
        self, fight: Fight, survey: Survey, more: list[Area], picture: Picture | None, unit: Unit
    ) -> None:
        self._survey, self._picture, self._unit = survey, picture, unit
        self._placed = [(one, one.spot.cell) for one in fight.combatants if one.spot]
        self._letters = monograms(one.name for one in fight.combatants)
        self._regions: list[tuple[Mark, list[Cell]]] = []
        for mark in survey.board.marks:
            if isinstance(mark, Rise | Ground | Obstacle | Light):
                layer = survey.layer(type(mark))
                cells = [cell for cell in mark.cells() if layer[cell] is mark]
                self._regions += [(mark, cells)] if cells else []
        areas = (*areas_of(fight).values(), *more)
        self._regions += [(area, survey.cells_of(area) or [area.centre]) for area in areas]

    def markup(self, most: QSizeF) -> str:
        """The drawing, and its key."""
        size = bounds(self._survey.grid).size().scaled(most, Qt.AspectRatioMode.KeepAspectRatio)
        image = QImage(size.toSize(), QImage.Format.Format_ARGB32)
        image.fill(_WHITE)
        with QPainter(image) as painter:
            self._paint(painter, size.width() / bounds(self._survey.grid).width())
        source = f"data:image/png;base64,{b64encode(encoded(image)).decode()}"
        drawing = f'<img src="{source}" width="{image.width()}" height="{image.height()}">'
        key = [f"A cell is {self._unit.to_a_cell} {self._unit.name}"]
        key += ["hatched: hidden from the players"] * bool(self._fogged())
        key += [f"{bold(text(self._letters[c.name]))} {text(c.name)}" for c, _ in self._placed]
        return paragraph(drawing, 14) + paragraph(styled("aside", dotted(key)), 10)

    def _fogged(self) -> list[Cell]:
        return list(filter(self._survey.is_fogged, self._survey.layer(Fog)))

    def _paint(self, painter: QPainter, scale: float) -> None:
        grid, backdrop = self._survey.grid, self._survey.board.backdrop
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.scale(scale, scale)
        if self._picture and backdrop:
            self._picture.paint(painter, backdrop, UNIT)
        for mark, cells in self._regions:
            solid = isinstance(mark, Obstacle) and mark.cover == "total"
            painter.fillPath(outline(grid, cells), _SOLID if solid else _SHADE)
        hatch = QBrush(_RULED, Qt.BrushStyle.BDiagPattern)
        painter.fillPath(outline(grid, self._fogged()), hatch)
        painter.setPen(QPen(_RULED, 1))
        for cell in grid.cells():
            painter.drawPolygon([at(corner) for corner in grid.corners(cell)])
        for wall in self._survey.lines:
            style = Qt.PenStyle.SolidLine if wall.cover == "total" else Qt.PenStyle.DotLine
            painter.setPen(QPen(_BLACK, 6, style))
            painter.drawLine(QLineF(at(wall.start), at(wall.end)))
        painter.resetTransform()
        self._letter(painter, scale)

    def _letter(self, painter: QPainter, scale: float) -> None:
        """Legible at any scale."""
        centre, wide = self._survey.grid.centre, max(UNIT * scale * 0.8, _LEAST_TOKEN)
        painter.setPen(QPen(_BLACK, 3))
        painter.setBrush(_WHITE)
        painter.setFont(lettering(24))
        for mark, cells in self._regions:
            first = at(centre(min(cells, key=lambda cell: cell[::-1])))
            corner = (first - QPointF(UNIT, UNIT) / 2) * scale
            painter.drawText(corner + QPointF(4, 24), title_of(mark, self._unit))
        painter.setFont(lettering(round(wide * 0.42)))
        for one, cell in sorted(self._placed, key=lambda pair: pair[0].in_play):
            body, rounding = QRectF(0, 0, wide, wide), wide / 2 * one.with_party
            body.moveCenter(at(centre(cell)) * scale)
            painter.drawRoundedRect(body, rounding, rounding)
            painter.drawText(body, Qt.AlignmentFlag.AlignCenter, self._letters[one.name])
            if one.dead:
                painter.drawLine(body.topLeft(), body.bottomRight())


def plan_of(session: Session, fight: Fight) -> Plan | None:
    survey, footwork = survey_of(fight, session.desk.house_rules), session.front.footwork
    if survey is None:
        return None
    backdrop = survey.board.backdrop
    picture = picture_of(session.desk, backdrop.picture) if backdrop else None
    return Plan(fight, survey, list(footwork.areas(fight)), picture, footwork.unit)
