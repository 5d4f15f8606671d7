"""A figure that shows which locations are covered, hurt and lost."""

from functools import cache

from PySide6.QtCore import QEvent, QPointF, QRectF, QSize, Qt, Signal
from PySide6.QtGui import QBrush, QFont, QHelpEvent, QMouseEvent, QPainter, QPaintEvent, QPen
from PySide6.QtWidgets import QSizePolicy, QToolTip, QWidget

from tephra_desk import paths
from tephra_desk.core.content import Tables, shipped_tables
from tephra_desk.core.wording import capital
from tephra_desk.gui import theme
from tephra_desk.gui.theme import Colour
from tephra_desk.gui.widgets.text import tip
from tephra_desk.rulesets.tephra.book import Part
from tephra_desk.rulesets.tephra.cover import covered_parts
from tephra_desk.rulesets.tephra.describe import effect_title
from tephra_desk.rulesets.tephra.gear import has_hands
from tephra_desk.rulesets.tephra.influences import body_of, lost_parts
from tephra_desk.rulesets.tephra.state import Combatant

_FIGURE = QSize(160, 300)
_TALLEST_NUMBER = 17  # In the figure's own measure: any taller would overprint.


@cache
def _shapes() -> Tables:
    return shipped_tables(paths.ui_file("body"))


class BodyDiagram(QWidget):
    """Covered parts are hatched, hurt ones filled, lost ones crossed out."""

    clicked = Signal(str)
    aimed = Signal(str)
    hovered = Signal(str)

    def __init__(self) -> None:
        super().__init__()
        self._bearer: Combatant | None = None
        self._marked = ""
        self.setAccessibleName("Body diagram")
        self.setMouseTracking(True)
        self.setSizePolicy(QSizePolicy.Policy.Fixed, QSizePolicy.Policy.Expanding)
        self.setContextMenuPolicy(Qt.ContextMenuPolicy.PreventContextMenu)

    def present(self, bearer: Combatant | None, marked: str) -> None:
        if _looks(bearer) != _looks(self._bearer) or marked != self._marked:
            self.update()
        self._bearer, self._marked = bearer, marked

    def sizeHint(self) -> QSize:
        return QSize(146, 150)

    def places(self) -> list[tuple[Part, QRectF, float]]:
        """Each part with its rectangle and corner radius, in the order painted."""
        if self._bearer is None:
            return []
        shapes = _shapes()
        table = shapes["parts"] | (shapes["beside_arms"] if has_hands(self._bearer) else {})
        scale = self._scale()
        left = (self.width() - _FIGURE.width() * scale) / 2
        return [
            (part, QRectF(left + x * scale, y * scale, wide * scale, high * scale), radius * scale)
            for part in body_of(self._bearer).parts
            for x, y, wide, high, radius in filter(
                None, (table[part.name], shapes["twins"].get(part.name))
            )
        ]

    def event(self, event: QEvent) -> bool:
        if isinstance(event, QHelpEvent):
            QToolTip.showText(event.globalPos(), tip(self._about(QPointF(event.pos()))), self)
            return True
        return super().event(event)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        if part := self._part_at(event.position()):
            self.hovered.emit(part.name)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if part := self._part_at(event.position()):
            (self.clicked if event.button() == Qt.MouseButton.LeftButton else self.aimed).emit(
                part.name
            )

    def paintEvent(self, event: QPaintEvent) -> None:
        if self._bearer is None:
            return
        painter = QPainter(self)
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        font = QFont(theme.font("small-bold"))
        font.setPixelSize(max(min(font.pixelSize(), round(self._scale() * _TALLEST_NUMBER)), 1))
        painter.setFont(font)
        covered, lost = covered_parts(self._bearer), lost_parts(self._bearer)
        hurt = {effect.part for effect in self._bearer.effects}
        for part, rect, radius in self.places():
            name = part.name
            gone, sore = name in lost, name in hurt and name not in lost
            edge: Colour = "bad" if gone or sore else "good" if name in covered else "dim"
            pen = QPen(
                theme.colour(edge), 1, Qt.PenStyle.DashLine if gone else Qt.PenStyle.SolidLine
            )
            painter.setPen(QPen(theme.colour("brass"), 2) if name == self._marked else pen)
            painter.setBrush(theme.colour("bad" if sore else "panel" if gone else "raised"))
            painter.drawRoundedRect(rect, radius, radius)
            if name in covered:
                painter.setBrush(QBrush(theme.colour("good"), Qt.BrushStyle.BDiagPattern))
                painter.drawRoundedRect(rect, radius, radius)
            painter.setPen(theme.colour("on_bad" if sore else "bad" if gone else "text"))
            label = "×" if gone else _faces(part)
            at_top = QRectF(rect.x(), rect.y(), rect.width(), rect.height() * 0.5)
            flags = Qt.AlignmentFlag.AlignCenter | Qt.TextFlag.TextDontClip
            painter.drawText(at_top if name == "head" else rect, flags, label)

    def _scale(self) -> float:
        return min(self.width() / _FIGURE.width(), self.height() / _FIGURE.height())

    def _part_at(self, point: QPointF) -> Part | None:
        return next(
            (part for part, rect, _ in reversed(self.places()) if rect.contains(point)), None
        )

    def _about(self, point: QPointF) -> list[str]:
        part = self._part_at(point)
        if part is None or self._bearer is None:
            return []
        covered = ", covered" * (part.name in covered_parts(self._bearer))
        hurts = [
            effect_title(effect) for effect in self._bearer.effects if effect.part == part.name
        ]
        return [
            capital(part.name) + covered,
            *hurts,
            "Click to cover it; right-click to aim at it.",
        ]


def _faces(part: Part) -> str:
    faces = [str(face) for face in part.faces]
    return f"{faces[0]}\n{faces[1]}–{faces[-1]}" if faces[3:] else "\n".join(faces)


def _looks(bearer: Combatant | None) -> object:
    return bearer and (bearer.sheet.body, bearer.cover, bearer.effects)
