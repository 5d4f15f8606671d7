"""Colours and fonts: ink and brass, or parchment."""

from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache, lru_cache
from string import Template
from typing import Literal

import msgspec
from PySide6.QtCore import Qt
from PySide6.QtGui import QColor, QFont, QFontDatabase, QFontMetrics, QGuiApplication, QPalette
from PySide6.QtWidgets import QApplication

from tephra_desk import paths

Colour = Literal[
    "window",
    "panel",
    "raised",
    "well",
    "line",
    "text",
    "dim",
    "brass",
    "on_brass",
    "good",
    "bad",
    "on_bad",
]
Face = Literal["plain", "bold", "small", "small-bold", "tiny", "figure", "heading", "title"]

USUAL_TEXT_SIZE = 13
_SANS, _SERIF = "Inter", "Old Standard TT"
_FACES: dict[Face, tuple[str, int, QFont.Weight]] = {
    "plain": (_SANS, 13, QFont.Weight.Normal),
    "bold": (_SANS, 13, QFont.Weight.DemiBold),
    "small": (_SANS, 12, QFont.Weight.Normal),
    "small-bold": (_SANS, 12, QFont.Weight.DemiBold),
    "tiny": (_SANS, 8, QFont.Weight.Normal),
    "figure": (_SANS, 17, QFont.Weight.DemiBold),
    "heading": (_SERIF, 16, QFont.Weight.Bold),
    "title": (_SERIF, 21, QFont.Weight.Bold),
}
_ROLES: dict[QPalette.ColorRole, Colour] = {
    QPalette.ColorRole.Window: "panel",
    QPalette.ColorRole.WindowText: "text",
    QPalette.ColorRole.Base: "well",
    QPalette.ColorRole.AlternateBase: "raised",
    QPalette.ColorRole.Text: "text",
    QPalette.ColorRole.PlaceholderText: "dim",
    QPalette.ColorRole.Button: "raised",
    QPalette.ColorRole.ButtonText: "text",
    QPalette.ColorRole.Highlight: "brass",
    QPalette.ColorRole.HighlightedText: "on_brass",
    QPalette.ColorRole.Link: "brass",
    QPalette.ColorRole.ToolTipBase: "raised",
    QPalette.ColorRole.ToolTipText: "text",
}

_colours: dict[str, QColor] = {}
_text_size = USUAL_TEXT_SIZE


def read_theme(name: str) -> dict[str, str]:
    colours = paths.ui_file("themes", f"{name}.json").read_bytes()
    return msgspec.json.decode(colours, type=dict[str, str])


def apply(app: QApplication, name: str, text_size: int) -> None:
    """`name` is "ink", "parchment" or "system"."""
    with applying(app, name, text_size):
        pass


@contextmanager
def applying(app: QApplication, name: str, text_size: int) -> Iterator[None]:
    """Widgets that are made within it are styled once, at its end, and not at each new parent."""
    global _text_size
    if not _colours:
        for path in paths.resource("fonts").glob("*.?tf"):
            QFontDatabase.addApplicationFont(str(path))
    if name == "system":
        light = QGuiApplication.styleHints().colorScheme() == Qt.ColorScheme.Light
        name = "parchment" if light else "ink"
    values = read_theme(name)
    wanted = {role: QColor(value) for role, value in values.items()}
    if (wanted, text_size) == (_colours, _text_size):
        yield
        return
    _colours.update(wanted)
    _text_size = text_size
    font.cache_clear()
    metrics.cache_clear()
    width.cache_clear()
    palette = QPalette(colour("raised"), colour("panel"))
    for role, shade in _ROLES.items():
        palette.setColor(role, colour(shade))
    app.setPalette(palette)
    app.setFont(font("plain"))
    yield
    sheet = Template(paths.ui_file("themes", "desk.qss").read_text(encoding="utf-8"))
    app.setStyleSheet(
        sheet.substitute(values, arrow=paths.ui_file("themes", "arrow.svg").as_posix())
    )


def colour(name: Colour) -> QColor:
    return _colours[name]


def css(name: Colour) -> str:
    return _colours[name].name()


def px(usual: float) -> int:
    """A length that grows with the text size."""
    return round(usual * _text_size / USUAL_TEXT_SIZE)


@cache
def font(face: Face) -> QFont:
    family, size, weight = _FACES[face]
    made = QFont([family, _SANS])
    made.setPixelSize(px(size))
    made.setWeight(weight)
    made.setHintingPreference(QFont.HintingPreference.PreferVerticalHinting)
    return made


@cache
def metrics(face: Face) -> QFontMetrics:
    return QFontMetrics(font(face))


@lru_cache(maxsize=2048)
def width(text: str, face: Face) -> int:
    return metrics(face).horizontalAdvance(text) + 1
