"""A piece of markup set to a width, and its place on a page."""

from dataclasses import dataclass

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import (
    QAbstractTextDocumentLayout,
    QFont,
    QPainter,
    QPalette,
    QPen,
    QTextDocument,
)

from tephra_desk.gui import theme
from tephra_desk.gui.printing import markup

_PADDING, _CORNER, _FRAME = 28, 16, 2.5


class Block:
    def __init__(self, html: str, wide: float, *, framed: bool = False) -> None:
        self.framed = framed
        self.document = QTextDocument()
        font = QFont(theme.font("plain").families())
        font.setPixelSize(markup.TEXT_SIZE)
        # Unhinted, a line breaks at the same word on the screen and on any printer.
        font.setHintingPreference(QFont.HintingPreference.PreferNoHinting)
        self.document.setUseDesignMetrics(True)
        self.document.setDefaultFont(font)
        self.document.setDefaultStyleSheet(markup.style_sheet())
        self.document.setDocumentMargin(_PADDING * framed)
        self.document.setHtml(html)
        self.document.setTextWidth(wide)

    @property
    def wide(self) -> float:
        return self.document.textWidth()

    @property
    def high(self) -> float:
        return self.document.size().height()

    def line_ends(self) -> list[float]:
        """The heights at which running text can be cut."""
        ends: list[float] = []
        paragraph = self.document.begin()
        while paragraph.isValid():
            top = self.document.documentLayout().blockBoundingRect(paragraph).top()
            lines = paragraph.layout()
            ends += [top + lines.lineAt(n).rect().bottom() for n in range(lines.lineCount())]
            paragraph = paragraph.next()
        return ends


@dataclass(frozen=True)
class Placed:
    block: Block
    x: float
    y: float
    scale: float = 1
    cut: tuple[float, float] | None = None  # The top and bottom of the part that is shown.

    @property
    def area(self) -> QRectF:
        top, bottom = self.cut or (0, self.block.high)
        return QRectF(self.x, self.y, self.block.wide * self.scale, (bottom - top) * self.scale)

    def paint(self, painter: QPainter) -> None:
        painter.save()
        painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform)
        if self.block.framed:
            painter.setPen(QPen(Qt.GlobalColor.black, _FRAME))
            painter.setBrush(Qt.BrushStyle.NoBrush)
            painter.drawRoundedRect(self.area, _CORNER, _CORNER)
        painter.translate(self.x, self.y)
        painter.scale(self.scale, self.scale)
        context = QAbstractTextDocumentLayout.PaintContext()
        context.palette = QPalette(Qt.GlobalColor.white)  # Black ink, whatever the theme.
        if self.cut:
            top, bottom = self.cut
            painter.translate(0, -top)
            context.clip = QRectF(0, top + 1, self.block.wide, bottom - top - 2)
            painter.setClipRect(context.clip, Qt.ClipOperation.IntersectClip)
        self.block.document.documentLayout().draw(painter, context)
        painter.restore()
