"""Pages on the screen, one below another, as wide as there is room for."""

from PySide6.QtCore import QRectF, QSizeF, Qt
from PySide6.QtGui import QPainter, QPaintEvent, QResizeEvent
from PySide6.QtWidgets import QAbstractScrollArea

from tephra_desk.gui import theme
from tephra_desk.gui.printing.flow import Page

_GAP = 14


class PageView(QAbstractScrollArea):
    def __init__(self) -> None:
        super().__init__()
        self.pages: list[Page] = []
        self._paper = QSizeF(1, 1)
        self.setAccessibleName("Pages")
        self.setFrameShape(QAbstractScrollArea.Shape.NoFrame)
        # A bar that came and went would change the pages' size, and so whether it is needed.
        self.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOn)
        self.verticalScrollBar().setSingleStep(theme.px(40))

    def present(self, pages: list[Page], paper: QSizeF) -> None:
        self.pages, self._paper = pages, paper
        self._measure()
        self.viewport().update()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._measure()

    def paintEvent(self, event: QPaintEvent) -> None:
        painter = QPainter(self.viewport())
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.fillRect(event.rect(), theme.colour("window"))
        for place, page in enumerate(self.pages):
            sheet = self._sheet(place).translated(0, -self.verticalScrollBar().value())
            if sheet.intersects(event.rect()):
                painter.fillRect(sheet, Qt.GlobalColor.white)
                painter.save()
                painter.translate(sheet.topLeft())
                painter.scale(self._scale, self._scale)
                for placed in page:
                    placed.paint(painter)
                painter.restore()

    @property
    def _scale(self) -> float:
        return max(self.viewport().width() - 2 * _GAP, 1) / self._paper.width()

    def _sheet(self, place: int) -> QRectF:
        size = self._paper * self._scale
        return QRectF(_GAP, _GAP + place * (size.height() + _GAP), size.width(), size.height())

    def _measure(self) -> None:
        bar, seen = self.verticalScrollBar(), self.viewport().height()
        bar.setRange(0, max(round(self._sheet(len(self.pages)).top()) - seen, 0))
        bar.setPageStep(seen)
