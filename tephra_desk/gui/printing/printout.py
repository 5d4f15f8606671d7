"""Something to print, and its pages on a given paper."""

from collections.abc import Callable
from dataclasses import dataclass

from PySide6.QtCore import QBuffer, QIODevice, QLocale, QMarginsF, QRectF, QSizeF
from PySide6.QtGui import QPagedPaintDevice, QPageLayout, QPageSize, QPainter, QPdfWriter

from tephra_desk import paths
from tephra_desk.gui.printing.block import Block, Placed
from tephra_desk.gui.printing.flow import Flow, Page
from tephra_desk.gui.printing.markup import PER_INCH, styled, table, text

PAPERS = {"A4": QPageSize.PageSizeId.A4, "Letter": QPageSize.PageSizeId.Letter}
_LETTER_LANDS = {"BZ", "CA", "CL", "CO", "CR", "GT", "MX", "NI", "PA", "PH", "PR", "SV", "US", "VE"}
_MARGIN = PER_INCH * 0.45
_FOOTER = 48


@dataclass(frozen=True)
class Printout:
    title: str
    compose: Callable[[Flow], None]
    landscape: bool = False

    def layout(self, paper: str) -> QPageLayout:
        turned = QPageLayout.Orientation
        orientation = turned.Landscape if self.landscape else turned.Portrait
        return QPageLayout(QPageSize(PAPERS[paper]), orientation, QMarginsF())

    def pages(self, layout: QPageLayout) -> list[Page]:
        room = QRectF(_MARGIN, _MARGIN, 0, 0)
        room.setSize(size_of(layout) - QSizeF(2 * _MARGIN, 2 * _MARGIN + _FOOTER))
        flow = Flow(room)
        self.compose(flow)
        for number, page in enumerate(flow.pages, 1):
            words = [" ".join(self.title.split()), f"Page {number} of {len(flow.pages)}"]
            cells = [styled("label", text(each)) for each in words]
            footer = Block(table([cells], [85, 15], align=["left", "right"]), room.width())
            page.append(Placed(footer, room.left(), room.bottom() + _FOOTER / 2))
        return flow.pages

    def send_to(self, device: QPagedPaintDevice) -> bool:
        """Onto the whole of the device's own paper. False if it would not take the pages."""
        painter, wanted = QPainter(), device.pageRanges()
        pages = [
            page
            for number, page in enumerate(self.pages(device.pageLayout()), 1)
            if wanted.isEmpty() or wanted.contains(number)
        ]
        if not (pages and painter.begin(device)):
            return False
        painter.scale(device.logicalDpiX() / PER_INCH, device.logicalDpiY() / PER_INCH)
        for page in pages:
            if page is not pages[0]:
                device.newPage()
            for placed in page:
                placed.paint(painter)
        return painter.end()

    def pdf(self, paper: str) -> bytes:
        buffer = QBuffer()
        buffer.open(QIODevice.OpenModeFlag.WriteOnly)
        writer = QPdfWriter(buffer)
        writer.setTitle(self.title)
        writer.setCreator(paths.APP_NAME)
        writer.setPageLayout(self.layout(paper))
        self.send_to(writer)
        return bytes(buffer.data().data())


def size_of(layout: QPageLayout) -> QSizeF:
    return layout.fullRect(QPageLayout.Unit.Inch).size() * PER_INCH


def usual_paper() -> str:
    return "Letter" if QLocale.territoryToCode(QLocale().territory()) in _LETTER_LANDS else "A4"
