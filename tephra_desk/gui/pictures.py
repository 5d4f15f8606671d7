"""Reading the narrator's images."""

from pathlib import Path

from PySide6.QtCore import QBuffer, QSize, Qt
from PySide6.QtGui import QColor, QImage, QImageReader, QImageWriter, QPainter

from tephra_desk.core.errors import BadInputError
from tephra_desk.exchange.text import read_bytes

IMAGES = "Images (*.png *.jpg *.jpeg *.webp *.gif *.bmp)"
LARGEST_IMAGE = 30  # Megabytes.
MOST_MEGAPIXELS = 50
_PORTRAIT = QSize(256, 256)
_PAPER, _SLATE = "#f4f1ea", "#26282c"
_DAMAGED = "it is not an image, or it is damaged"
_JPEG, _SCAN, _END = b"\xff\xd8", 0xDA, b"\xff\xd9"


def read_image(path: Path) -> QImage:
    buffer, reader = QBuffer(), QImageReader()
    try:
        data = read_bytes(path, LARGEST_IMAGE)
        if _is_cut_jpeg(data):
            raise BadInputError(_DAMAGED)
        buffer.setData(data)
        reader.setDevice(buffer)
        reader.setAutoTransform(True)
        size = reader.size()
        if size.width() * size.height() > MOST_MEGAPIXELS * 1_000_000:
            raise BadInputError(f"it has more than the limit of {MOST_MEGAPIXELS} megapixels")
        image = reader.read()
        if image.isNull():
            raise BadInputError(_DAMAGED)
    except BadInputError as error:
        raise BadInputError(f"Could not use {path.name}: {error}.") from error
    finally:
        del reader  # Some formats' readers use the buffer as they close.
    return image


def encoded(image: QImage) -> bytes:
    buffer = QBuffer()
    writer = QImageWriter(buffer, b"png" if image.hasAlphaChannel() else b"jpeg")
    writer.setQuality(88)
    writer.write(image)
    return bytes(buffer.data().data())


def backed(image: QImage) -> QImage:
    """What is transparent gets a ground on which its lines show, whatever the theme."""
    if not image.hasAlphaChannel():
        return image
    smooth = Qt.TransformationMode.SmoothTransformation
    ink = image.scaled(1, 1, Qt.AspectRatioMode.IgnoreAspectRatio, smooth).pixelColor(0, 0)
    is_chalk = ink.lightnessF() > 0.7 and ink.alphaF() < 0.5
    whole = QImage(image.size(), QImage.Format.Format_RGB32)
    whole.fill(QColor(_SLATE if is_chalk else _PAPER))
    with QPainter(whole) as painter:
        painter.drawImage(whole.rect(), image)
    return whole


def read_portrait(path: Path) -> bytes:
    keep, smooth = Qt.AspectRatioMode.KeepAspectRatio, Qt.TransformationMode.SmoothTransformation
    return encoded(read_image(path).scaled(_PORTRAIT, keep, smooth))


def _is_cut_jpeg(data: bytes) -> bool:
    """Qt would fill the missing part with grey. Headers are skipped: a thumbnail has an end too."""
    if not data.startswith(_JPEG):
        return False
    place = len(_JPEG)
    while place + 1 < len(data) and data[place] == 0xFF and data[place + 1] != _SCAN:
        is_padding = data[place + 1] == 0xFF
        place += 1 if is_padding else 2 + int.from_bytes(data[place + 2 : place + 4])
    return data.find(_END, place) < 0
