"""Draws the icon in each system's format: `icons.py FOLDER`."""

import struct
import sys
from pathlib import Path

from product import ICON
from PySide6.QtCore import QBuffer, Qt
from PySide6.QtGui import QImage, QImageWriter, QPainter
from PySide6.QtSvg import QSvgRenderer

_SIZES = (16, 24, 32, 48, 64, 128, 256)
_ICNS_KINDS = {b"ic11": 32, b"ic12": 64, b"ic07": 128, b"ic08": 256, b"ic09": 512, b"ic10": 1024}


def write_icons(folder: Path) -> None:
    pictures = {size: _png(size) for size in _SIZES}
    for size, picture in pictures.items():
        (folder / f"{size}x{size}.png").write_bytes(picture)
    (folder / "icon.ico").write_bytes(_ico(pictures))
    (folder / "icon.icns").write_bytes(_icns())


def _png(size: int) -> bytes:
    image = QImage(size, size, QImage.Format.Format_ARGB32_Premultiplied)
    image.fill(Qt.GlobalColor.transparent)
    with QPainter(image) as painter:
        QSvgRenderer(str(ICON)).render(painter)
    buffer = QBuffer()
    QImageWriter(buffer, b"png").write(image)
    return bytes(buffer.data().data())


def _ico(pictures: dict[int, bytes]) -> bytes:
    """Qt's own writer holds only one size."""
    index = struct.pack("<3H", 0, 1, len(pictures))
    offset = len(index) + 16 * len(pictures)
    for size, picture in pictures.items():
        index += struct.pack("<4B2H2I", size % 256, size % 256, 0, 0, 1, 32, len(picture), offset)
        offset += len(picture)
    return index + b"".join(pictures.values())


def _icns() -> bytes:
    def block(kind: bytes, data: bytes) -> bytes:
        return kind + struct.pack(">I", len(data) + 8) + data

    return block(b"icns", b"".join(block(kind, _png(size)) for kind, size in _ICNS_KINDS.items()))


if __name__ == "__main__":
    write_icons(Path(sys.argv[1]))
