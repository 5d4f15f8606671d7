"""The turn order in letters that carry across a room. Sizes are shares of the screen's height."""

from collections import Counter
from dataclasses import dataclass
from itertools import groupby
from math import ceil
from typing import Any

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QFont, QFontMetricsF, QPainter, QPen

from tephra_desk.core.showing import Figure, Showing
from tephra_desk.gui import theme
from tephra_desk.gui.map.tokens import SIDE_INKS
from tephra_desk.gui.theme import Colour, Face

HEADING = 0.17
ROWS = 9  # In a column. Fewer would be no larger; more could not be read from three metres.
_LEFT, _RIGHT = Qt.AlignmentFlag.AlignLeft, Qt.AlignmentFlag.AlignRight


@dataclass(frozen=True)
class Line:
    name: str
    detail: str
    figure: Figure


def lines_of(showing: Showing[Any], room_for: int) -> list[Line]:
    """Short of room, squads fold; still short, it starts from whose turn it is."""
    standing = [each for each in showing.figures if not each.down or each.side == "ally"]
    lines = [Line(each.name, " · ".join((each.health, *each.statuses)), each) for each in standing]
    if len(lines) > room_for:
        turns = groupby(lines, lambda line: (line.figure.turn, line.figure.points and line.name))
        lines = [_folded(list(members)) for _, members in turns]
    if len(lines) > room_for:
        first = next((place for place, line in enumerate(lines) if line.figure.now), 0)
        lines = (lines[first:] + lines[:first])[:room_for]
    return lines


def paint_roll_call(painter: QPainter, showing: Showing[Any], room: QRectF) -> None:
    high = room.height()
    now, following = (
        _names([f for f in showing.figures if getattr(f, when)]) for when in ("now", "next")
    )
    top = QRectF(room.x(), room.y(), room.width(), high * 0.1)
    _write(painter, top, now, high * 0.075, "brass", face="title")
    notes = [f"Round {showing.round}"] * bool(showing.round) + [f"next: {following}"] * bool(
        following
    )
    _write(painter, top.translated(0, high * 0.075), " · ".join(notes), high * 0.036, "text")
    most_columns = max(int(room.width() / high / 0.8), 1)
    lines = lines_of(showing, ROWS * most_columns)
    columns = ceil(len(lines) / ROWS) or 1
    rows, wide, step = (
        ceil(len(lines) / columns),
        room.width() / columns,
        high * (1 - HEADING) / ROWS,
    )
    for place, line in enumerate(lines):
        column, row = divmod(place, rows)
        corner = room.topLeft() + QPointF(column * wide, high * HEADING + row * step)
        gap = high * 0.02 * (columns > 1)
        _paint_line(painter, line, QRectF(corner.x(), corner.y(), wide - gap, step * 0.94))


def _paint_line(painter: QPainter, line: Line, box: QRectF) -> None:
    figure, high = line.figure, box.height()
    painter.setPen(QPen(theme.colour("brass"), high * 0.05) if figure.now else Qt.PenStyle.NoPen)
    painter.setBrush(theme.colour("raised" if figure.now else "panel"))
    painter.drawRoundedRect(box, high * 0.1, high * 0.1)
    badge, rounding = QRectF(0, 0, high * 0.24, high * 0.24), high * 0.12 * (figure.side == "ally")
    badge.moveCenter(box.topLeft() + QPointF(high * 0.27, high * 0.32))
    painter.setPen(Qt.PenStyle.NoPen)
    painter.setBrush(theme.colour(SIDE_INKS[figure.side]))
    painter.drawRoundedRect(badge, rounding, rounding)
    first = QRectF(box.x() + high * 0.52, box.y(), box.width() - high * 0.7, high * 0.62)
    held, pool = figure.points or (0, 0)
    pips = "●" * held + "○" * (pool - held) if max(held, pool) <= 6 else f"●×{held}"
    taken = _write(painter, first, pips, high * 0.36, "brass", _RIGHT)
    ink: Colour = "dim" if figure.down else "text"
    _write(painter, first.adjusted(0, 0, -taken, 0), line.name, high * 0.46, ink)
    second = QRectF(first.x(), box.y() + high * 0.54, first.width(), high * 0.44)
    _write(painter, second, line.detail, high * 0.33, "dim", face="plain")


def _folded(members: list[Line]) -> Line:
    if len(members) == 1:
        return members[0]
    figures = [line.figure for line in members]
    healths = Counter(figure.health.lower() for figure in figures)
    return Line(_names(figures), ", ".join(f"{n} {h}" for h, n in healths.items()), figures[0])


def _names(figures: list[Figure]) -> str:
    standing = [each for each in figures if not each.down]
    if len(standing) == 1:
        return standing[0].name
    kinds = Counter(each.name.rstrip("0123456789 ") or each.name for each in standing)
    return ", ".join(kind + f" ×{count}" * (count > 1) for kind, count in kinds.items())


def _write(
    painter: QPainter,
    box: QRectF,
    words: str,
    size: float,
    ink: Colour,
    side: Qt.AlignmentFlag = _LEFT,
    face: Face = "bold",
) -> float:
    """Returns the width taken."""
    font = QFont(theme.font(face))
    font.setPixelSize(max(round(size), 1))
    metrics = QFontMetricsF(font)
    shown = metrics.elidedText(words, Qt.TextElideMode.ElideRight, box.width())
    painter.setFont(font)
    painter.setPen(theme.colour(ink))
    painter.drawText(box, side | Qt.AlignmentFlag.AlignVCenter | Qt.TextFlag.TextSingleLine, shown)
    return metrics.horizontalAdvance(shown)
