"""Dense read-outs, laid out once and then painted, hovered and clicked."""

from collections.abc import Callable, Sequence

from msgspec import Struct
from PySide6.QtCore import QEvent, QPoint, QRect, QRectF, QSize, Qt, Signal
from PySide6.QtGui import QHelpEvent, QMouseEvent, QPainter, QPaintEvent, QResizeEvent
from PySide6.QtWidgets import QSizePolicy, QToolTip, QWidget

from tephra_desk.gui import theme
from tephra_desk.gui.theme import Colour, Face
from tephra_desk.gui.widgets.text import tip

_ONE_LINE = Qt.AlignmentFlag.AlignVCenter | Qt.TextFlag.TextSingleLine
LEFT = Qt.AlignmentFlag.AlignLeft | _ONE_LINE
RIGHT = Qt.AlignmentFlag.AlignRight | _ONE_LINE
CENTRE = Qt.AlignmentFlag.AlignHCenter | _ONE_LINE
_WRAPPED = Qt.AlignmentFlag.AlignTop | Qt.TextFlag.TextWordWrap


class Spot(Struct, frozen=True):
    rect: QRect
    lines: Sequence[str]
    meaning: object = None


class Drawing:
    def __init__(self) -> None:
        self.height = 0
        self.spots: list[Spot] = []
        self.words: list[str] = []  # In full, for screen readers.
        self._boxes: list[tuple[QRectF, Colour | None, Colour | None, float]] = []
        self.sketches: list[Callable[[QPainter], object]] = []  # What is neither box nor text.
        self._texts: list[tuple[QRect, int, str, Face, Colour]] = []

    def box(self, rect: QRect, fill: Colour | None, border: Colour | None, radius: float) -> None:
        inset = 0.5 if border else 0
        self._boxes.append(
            (QRectF(rect).adjusted(inset, inset, -inset, -inset), fill, border, radius)
        )

    def backdrop(self, rect: QRect, fill: Colour | None, border: Colour | None) -> None:
        """A box behind all that has been drawn."""
        self.box(rect, fill, border, 5)
        self._boxes.insert(0, self._boxes.pop())

    def text(self, rect: QRect, text: str, face: Face, ink: Colour, align: int = LEFT) -> int:
        """One line, cut short to fit. Returns the width that it takes."""
        self.words.append(text)
        wide = theme.width(text, face)
        if wide > rect.width():
            self.spot(rect, [text])
            text = theme.metrics(face).elidedText(text, Qt.TextElideMode.ElideMiddle, rect.width())
        self._texts.append((rect, align, text, face, ink))
        return min(wide, rect.width())

    def paragraph(self, x: int, wide: int, text: str, face: Face, ink: Colour) -> QRect:
        """Wrapped text at the bottom of the drawing, which grows to hold it."""
        self.words.append(text)
        needed = theme.metrics(face).boundingRect(QRect(0, 0, wide, 0), _WRAPPED, text)
        rect = QRect(x, self.height, wide, needed.height())
        self._texts.append((rect, _WRAPPED, text, face, ink))
        self.height += rect.height() + theme.px(2)
        return rect

    def spot(self, rect: QRect, lines: Sequence[str], meaning: object = None) -> None:
        self.spots.append(Spot(rect, lines, meaning))

    def spot_at(self, point: QPoint) -> Spot | None:
        return next((spot for spot in reversed(self.spots) if spot.rect.contains(point)), None)

    def paint(self, painter: QPainter) -> None:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform)
        for shape, fill, border, radius in self._boxes:
            painter.setBrush(theme.colour(fill) if fill else Qt.BrushStyle.NoBrush)
            if border:
                painter.setPen(theme.colour(border))
            else:
                painter.setPen(Qt.PenStyle.NoPen)
            painter.drawRoundedRect(shape, radius, radius)
        for sketch in self.sketches:
            sketch(painter)
        for rect, flags, text, face, ink in self._texts:
            painter.setFont(theme.font(face))
            painter.setPen(theme.colour(ink))
            painter.drawText(rect, flags, text)


def explain_spot(spot: Spot | None, event: QHelpEvent, widget: QWidget) -> bool:
    QToolTip.showText(event.globalPos(), tip(spot.lines) if spot else "", widget)
    return True


class Canvas(QWidget):
    """Shows what `draw` makes of the width that there is."""

    clicked = Signal(object)

    def __init__(self, name: str, draw: Callable[[int], Drawing]) -> None:
        super().__init__()
        self._draw = draw
        self.drawing = Drawing()
        self.setAccessibleName(name)
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Minimum)

    def redraw(self) -> None:
        old_height, self.drawing = self.drawing.height, self._draw(self.width())
        self.setAccessibleDescription(" ".join(self.drawing.words))
        if self.drawing.height != old_height:
            self.updateGeometry()
        self.update()

    def sizeHint(self) -> QSize:
        return QSize(0, self.drawing.height)

    def event(self, event: QEvent) -> bool:
        if isinstance(event, QHelpEvent):
            return explain_spot(self.drawing.spot_at(event.pos()), event, self)
        return super().event(event)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        spot = self.drawing.spot_at(event.position().toPoint())
        if spot and spot.meaning is not None and event.button() == Qt.MouseButton.LeftButton:
            self.clicked.emit(spot.meaning)

    def paintEvent(self, event: QPaintEvent) -> None:
        self.drawing.paint(QPainter(self))

    def resizeEvent(self, event: QResizeEvent) -> None:
        if event.size().width() != event.oldSize().width():
            self.redraw()
