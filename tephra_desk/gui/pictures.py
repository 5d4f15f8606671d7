"""Reading the narrator's images."""

from pathlib import Path

from PySide6.QtCore import QBuffer, QSize, Qt
from PySide6.QtGui import QImage, QImageReader, QImageWriter

from tephra_desk.core.errors import BadInputError
from tephra_desk.exchange.text import read_bytes

IMAGES = "Images (*.png *.jpg *.jpeg *.webp *.gif *.bmp)"
LARGEST_IMAGE = 30  # Megabytes.
MOST_MEGAPIXELS = 50
_PORTRAIT = QSize(256, 256)


def read_image(path: Path) -> QImage:
    buffer, reader = QBuffer(), QImageReader()
    try:
        buffer.setData(read_bytes(path, LARGEST_IMAGE))
        reader.setDevice(buffer)
        reader.setAutoTransform(True)
        size = reader.size()
        if size.width() * size.height() > MOST_MEGAPIXELS * 1_000_000:
            raise BadInputError(f"it has more than the limit of {MOST_MEGAPIXELS} megapixels")
        image = reader.read()
        if image.isNull():
            raise BadInputError("it is not an image, or it is damaged")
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


def read_portrait(path: Path) -> bytes:
    keep, smooth = Qt.AspectRatioMode.KeepAspectRatio, Qt.TransformationMode.SmoothTransformation
    return encoded(read_image(path).scaled(_PORTRAIT, keep, smooth))
