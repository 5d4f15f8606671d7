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
from tephra_desk.gui.map.tokens import SIDE_INKS, kind_and_number
from tephra_desk.gui.theme import Colour, Face

HEADING = 0.17
ROWS = 9  # In a column, at a size that is read from three metres.
MOST_ROWS = 13  # Smaller, sooner than leave anybody out.
_FILLED, _FURTHER = 0.94, 0.36  # Of a row's step: its box, and each further line of details.
_SMALLEST_HEADING = 0.6  # Of its usual size.
_LEFT, _RIGHT = Qt.AlignmentFlag.AlignLeft, Qt.AlignmentFlag.AlignRight


@dataclass(frozen=True)
class Line:
    name: str
    detail: str
    figure: Figure


def lines_of(showing: Showing[Any], room_for: int) -> list[Line]:
    """Short of room, squads fold."""
    standing = [each for each in showing.figures if not each.down or each.side == "ally"]
    lines = [Line(each.name, _detail(each), each) for each in standing]
    if len(lines) > room_for:
        turns = groupby(lines, lambda line: (line.figure.turn, line.figure.points and line.name))
        lines = [_folded(list(members), showing) for _, members in turns]
    return lines


def cut_to(lines: list[Line], most: int) -> list[Line]:
    """Keeps who acts, the adventurers, and then who acts soonest. A last line counts the rest."""
    if len(lines) <= most:
        return lines
    first = next((place for place, line in enumerate(lines) if line.figure.now), 0)
    coming = lines[first:] + lines[:first]
    ranked = sorted(coming, key=lambda line: (not line.figure.now, not line.figure.points))
    kept, rest = ranked[: most - 1], ranked[most - 1 :]
    more = Figure(name=f"and {len(rest)} more", side="neutral", health="")
    names = ", ".join(line.name for line in rest)
    return [*(line for line in coming if line in kept), Line(more.name, names, more)]


def paint_roll_call(painter: QPainter, showing: Showing[Any], room: QRectF) -> None:
    high = room.height()
    now = _names([each for each in showing.figures if each.now], showing)
    following = _names([each for each in showing.figures if each.next], showing)
    top = QRectF(room.x(), room.y(), room.width(), high * 0.1)
    size = size_to_fit(now, "title", high * 0.075, top.width())
    _write(painter, top, now, size, "brass", face="title")
    notes = [f"Round {showing.round}"] * bool(showing.round) + [f"next: {following}"] * bool(
        following
    )
    size = size_to_fit(" · ".join(notes), "bold", high * 0.036, top.width())
    _write(painter, top.translated(0, high * 0.075), " · ".join(notes), size, "text")
    most_columns = max(int(room.width() / high / 0.8), 1)
    lines = cut_to(lines_of(showing, ROWS * most_columns), MOST_ROWS * most_columns)
    columns = min(ceil(len(lines) / ROWS), most_columns) or 1
    rows, wide = ceil(len(lines) / columns), room.width() / columns
    for column in range(columns):
        box = QRectF(
            room.x() + column * wide, room.y() + high * HEADING, wide, high * (1 - HEADING)
        )
        box.adjust(0, 0, -high * 0.02 * (columns > 1), 0)
        for line, details, place, row in laid_out(lines[column * rows :][:rows], box, rows):
            _paint_line(painter, line, details, place, row)


def size_to_fit(words: str, face: Face, usual: float, wide: float) -> int:
    """A heading shrinks before it is cut short."""
    size, least = round(usual), usual * _SMALLEST_HEADING
    while size > least and QFontMetricsF(_font(face, size)).horizontalAdvance(words) >= wide:
        size -= 1
    return size


def laid_out(
    lines: list[Line], box: QRectF, rows: int
) -> list[tuple[Line, list[str], QRectF, float]]:
    """Each with its details in lines, its place, and the height of a row with one such line.

    Rows shrink so that details can wrap, but no further than they would for a crowd.
    """
    fewest = max(rows, ROWS)
    for halves in range(2 * fewest, 2 * max(fewest, MOST_ROWS) + 1):
        step = 2 * box.height() / halves
        details = [_wrapped(line, box.width(), step * _FILLED) for line in lines]
        if len(lines) + _FURTHER * sum(len(each) - 1 for each in details) <= halves / 2:
            break
    else:
        details = [[line.detail] for line in lines]
    found, top = [], box.y()
    for line, told in zip(lines, details, strict=True):
        more = step * _FURTHER * (len(told) - 1)
        found.append(
            (line, told, QRectF(box.x(), top, box.width(), step * _FILLED + more), step * _FILLED)
        )
        top += step + more
    return found


def _wrapped(line: Line, wide: float, high: float) -> list[str]:
    room, plain = wide - high * 0.7, QFontMetricsF(_font("plain", high * 0.33))
    countdown = QFontMetricsF(_font("bold", high * 0.38)).horizontalAdvance(line.figure.countdown)
    lines = [""]
    for part in line.detail.split(" · "):
        taken = countdown + high * 0.2 if countdown and len(lines) == 1 else 0
        longer = f"{lines[-1]} · {part}" if lines[-1] else part
        if plain.horizontalAdvance(longer) + taken < room or not (lines[-1] or taken):
            lines[-1] = longer
        else:
            lines.append(part)
    return lines


def _paint_line(
    painter: QPainter, line: Line, details: list[str], box: QRectF, high: float
) -> None:
    figure = line.figure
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
    taken = _write(painter, first, figure.pips or pips, high * 0.36, "brass", _RIGHT)
    ink: Colour = "dim" if figure.down else "text"
    _write(painter, first.adjusted(0, 0, -taken, 0), line.name, high * 0.46, ink)
    second = QRectF(first.x(), box.y() + high * 0.54, first.width(), high * 0.44)
    for place, words in enumerate(details[1:], 1):
        further = second.translated(0, place * high * _FURTHER / _FILLED)
        _write(painter, further, words, high * 0.33, "dim", face="plain")
    if figure.countdown:
        taken = _write(painter, second, figure.countdown, high * 0.38, "bad")
        second.adjust(taken + high * 0.2, 0, 0, 0)
    _write(painter, second, details[0], high * 0.33, "dim", face="plain")


def _detail(figure: Figure) -> str:
    """A status and its turns are joined by a space that does not break."""
    statuses = (s.replace(" · ", "\xa0· ") for s in figure.statuses if s != figure.countdown)
    return " · ".join((figure.health, *statuses))


def _folded(members: list[Line], showing: Showing[Any]) -> Line:
    if len(members) == 1:
        return members[0]
    figures = [line.figure for line in members]
    healths = Counter(figure.health.lower() for figure in figures)
    detail = ", ".join(f"{count} {health}" for health, count in healths.items())
    return Line(_names(figures, showing), detail, figures[0])


def _names(figures: list[Figure], showing: Showing[Any]) -> str:
    """Such as "Thug ×4"; or "Thug 5–8", where there are other thugs."""
    others = {kind_and_number(f.name)[0] for f in showing.figures if not (f.down or f in figures)}
    kinds: dict[str, list[Figure]] = {}
    for each in (each for each in figures if not each.down):
        kinds.setdefault(kind_and_number(each.name)[0], []).append(each)
    names = []
    for kind, members in kinds.items():
        numbers = [kind_and_number(each.name)[1] for each in members]
        if len(members) == 1:
            names.append(members[0].name)
        elif kind in others and all(numbers):
            names.append(f"{kind} {_spans(sorted(map(int, numbers)))}")
        else:
            names.append(f"{kind} ×{len(members)}")
    return ", ".join(names)


def _spans(numbers: list[int]) -> str:
    runs = groupby(enumerate(numbers), lambda pair: pair[1] - pair[0])
    spans = ([number for _, number in run] for _, run in runs)
    return ", ".join(f"{span[0]}" + f"–{span[-1]}" * (len(span) > 1) for span in spans)


def _font(face: Face, size: float) -> QFont:
    font = QFont(theme.font(face))
    font.setPixelSize(max(round(size), 1))
    return font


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
    font = _font(face, size)
    metrics = QFontMetricsF(font)
    shown = metrics.elidedText(words, Qt.TextElideMode.ElideRight, box.width())
    painter.setFont(font)
    painter.setPen(theme.colour(ink))
    painter.drawText(box, side | Qt.AlignmentFlag.AlignVCenter | Qt.TextFlag.TextSingleLine, shown)
    return metrics.horizontalAdvance(shown)
