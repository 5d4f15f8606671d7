"""The narrator's image under a map."""

from hashlib import sha256
from pathlib import Path

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QImage, QPainter, QPixmap

from tephra_desk.gui.pictures import backed, encoded, read_image
from tephra_desk.prep.campaign import Campaign
from tephra_desk.prep.records import PICTURES
from tephra_desk.table.board.marks import Backdrop

LONGEST_SIDE = 5000  # Pixels. A larger image is scaled down to this.
_KEEP, _SMOOTH = Qt.AspectRatioMode.KeepAspectRatio, Qt.TransformationMode.SmoothTransformation
_MOST_HELD = 3
_held: dict[str, "Picture"] = {}


class Picture:
    def __init__(self, image: QImage) -> None:
        self.size = image.size()
        self._halvings = [QPixmap.fromImage(backed(image))]

    def paint(self, painter: QPainter, backdrop: Backdrop, unit: float) -> None:
        scale = unit / backdrop.cell
        place = QRectF(
            -backdrop.left * scale,
            -backdrop.top * scale,
            self.size.width() * scale,
            self.size.height() * scale,
        )
        pixmap = self._fitting(place.width() * painter.deviceTransform().m11())
        painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform)
        painter.drawPixmap(place, pixmap, QRectF(pixmap.rect()))

    def _fitting(self, wide: float) -> QPixmap:
        """Shrinking by more than half in one go would shimmer."""
        while (last := self._halvings[-1]).width() > 2 * max(wide, 64):
            self._halvings.append(last.scaled(last.size() / 2, _KEEP, _SMOOTH))
        return next((p for p in reversed(self._halvings) if p.width() >= wide), self._halvings[0])


def picture_of(desk: Campaign, key: str) -> Picture | None:
    if key not in _held:
        image = QImage.fromData(desk.documents.get(PICTURES, key) or b"")
        if image.isNull():
            return None
        if len(_held) == _MOST_HELD:
            del _held[next(iter(_held))]
        _held[key] = Picture(image)
    return _held[key]


def keep_picture(desk: Campaign, path: Path) -> str:
    """Its id follows from its content, so a map that is used twice is kept once."""
    image = read_image(path)
    if max(image.width(), image.height()) > LONGEST_SIDE:
        image = image.scaled(LONGEST_SIDE, LONGEST_SIDE, _KEEP, _SMOOTH)
    data = encoded(image)
    key = f"map-{sha256(data).hexdigest()[:24]}"
    if desk.documents.get(PICTURES, key) is None:
        desk.keep_for_good(desk.documents.change(PICTURES, key, data))
    return key
