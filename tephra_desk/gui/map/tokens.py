"""How a combatant looks on the map."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from math import cos, pi, sin
from string import ascii_lowercase

from msgspec import Struct
from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QPainter, QPen
from PySide6.QtWidgets import QGraphicsItem, QStyleOptionGraphicsItem, QWidget

from tephra_desk.core.grid import Point
from tephra_desk.core.showing import Figure
from tephra_desk.core.wording import capital
from tephra_desk.gui import theme
from tephra_desk.gui.map.scenery import lettering
from tephra_desk.gui.theme import Colour
from tephra_desk.gui.widgets.text import tip

SIDE_INKS: dict[str, Colour] = {"ally": "good", "neutral": "dim", "foe": "bad"}
_ROUNDING = {"ally": 19, "neutral": 11, "foe": 3}  # Shape tells the side, as colour does.
_BODY = QRectF(-19, -19, 38, 38)
_MOST_PIPS = 6
_BADGE_SIZE = 12
_REACH = 25  # Badges at the foot keep within the cell, and the bar runs between them.
RIDER_SIZE = 0.6
_RIM, _FIRST_PERCH, _NEXT_PERCH = 0.55, -pi * 3 / 4, pi / 3
_CENTRED = Qt.AlignmentFlag.AlignCenter


class Token(Struct, frozen=True):
    figure: Figure
    pools: tuple[float, float] | None = None  # Shares: of health, and of what is left after it.
    selected: bool = False
    unseen: bool = False
    letters: str = ""


def perch(place: int) -> Point:
    """From the centre of what is ridden to that of its first, second or later rider, in cells."""
    angle = _FIRST_PERCH + place * _NEXT_PERCH
    return _RIM * cos(angle), _RIM * sin(angle)


def kind_and_number(name: str) -> tuple[str, str]:
    numbered = re.fullmatch(r"(.*\S)\s+([0-9]{1,3})", name)
    return (numbered[1], numbered[2]) if numbered else (name, "")


def monograms(names: Iterable[str]) -> dict[str, str]:
    """Thug 3 is T3, or Th3 beside a Tin Footman. Ilsa Thorne is IT, and Borrum is Bo."""
    parts = {name: kind_and_number(name) for name in names}
    kinds = sorted({(kind, bool(number)) for kind, number in parts.values()})
    initials = Counter(kind[:1] for kind, numbered in kinds if numbered)
    stems: dict[tuple[str, bool], str] = {}
    for kind, numbered in kinds:
        first, *rest = kind.split() or [""]
        seconds = [word[0] for word in reversed(rest)] + list("".join([first[1:], *rest]) or [""])
        wishes = [first[:1]] * (numbered and initials[kind[:1]] == 1)
        wishes += [first[:1] + second for second in (*seconds, *ascii_lowercase)]
        taken = {stem for (_, theirs), stem in stems.items() if theirs == numbered}
        stems[kind, numbered] = next((each for each in wishes if each not in taken), wishes[0])
    return {name: stems[kind, bool(number)] + number for name, (kind, number) in parts.items()}


def status_badge(statuses: Sequence[str]) -> str:
    """How many; or of one, two letters of the word that tells: "In gas" is Ga."""
    if len(statuses) != 1:
        return str(len(statuses) or "")
    return capital(re.sub(r"^(By|In|Near) (an? |the )?", "", statuses[0])[:2])


def paint_token(painter: QPainter, token: Token) -> None:
    """Around the origin, in scene units."""
    figure, rounding = token.figure, _ROUNDING[token.figure.side]
    painter.setRenderHint(QPainter.RenderHint.Antialiasing)
    painter.setOpacity(
        0.45 if figure.down else 0.6 if figure.fallen else 0.75 if token.unseen else 1
    )
    if figure.now or token.selected:
        painter.setBrush(theme.colour("brass") if figure.now else Qt.BrushStyle.NoBrush)
        painter.setPen(QPen(theme.colour("text"), 3) if token.selected else Qt.PenStyle.NoPen)
        painter.drawRoundedRect(_BODY.adjusted(-6, -6, 6, 6), rounding + 6, rounding + 6)
    edge = QPen(theme.colour(SIDE_INKS[figure.side]), 3)
    edge.setStyle(Qt.PenStyle.DotLine if token.unseen else Qt.PenStyle.SolidLine)
    painter.setPen(edge)
    painter.setBrush(theme.colour("panel"))
    painter.drawRoundedRect(_BODY, rounding, rounding)
    if figure.down:
        painter.drawLine(QPointF(-13, -13), QPointF(13, 13))
    if figure.down or figure.fallen:
        painter.drawLine(QPointF(-13, 13), QPointF(13, -13))
    letters = token.letters
    painter.setFont(lettering(20 if len(letters) < 3 else 15))
    painter.setPen(theme.colour("text"))
    painter.drawText(_BODY, _CENTRED, letters)
    if not figure.down:
        _overlays(painter, token)
    painter.setOpacity(1)


def _overlays(painter: QPainter, token: Token) -> None:
    figure = token.figure
    size = theme.px(_BADGE_SIZE)
    painter.setFont(lettering(size))

    def badge(words: str, side: int, y: float) -> QRectF:
        wide = max(painter.fontMetrics().horizontalAdvance(words) + 3, size + 2) * bool(words)
        return QRectF(side * _REACH - wide * (side > 0), y - size / 2 - 1, wide, size + 2)

    cover = figure.cover[:1] if figure.cover != "Hiding" else "?"
    status, up = status_badge(figure.statuses), f"{figure.up:+}" * bool(figure.up)
    left, right = badge(cover, -1, 17), badge(status, 1, 17)
    if token.pools:
        hp, wounds = token.pools
        start, end = max(left.right(), -18), min(right.left(), 18)
        painter.fillRect(QRectF(start, 15, end - start, 7), theme.colour("window"))
        share, ink = (hp, theme.colour("good")) if hp else (wounds, theme.colour("bad"))
        painter.fillRect(QRectF(start + 1, 16, (end - start - 2) * min(share, 1), 5), ink)
    if figure.points:
        held, pips = figure.points[0], min(max(figure.points), _MOST_PIPS)
        for pip, sign in enumerate((figure.pips or "●" * held + "○" * pips)[:pips]):
            in_hand, rounding = sign in "●■", 3.4 * (sign in "●○")
            painter.setPen(QPen(theme.colour("window" if in_hand else "brass"), 1.2))
            painter.setBrush(theme.colour("brass" if in_hand else "window"))
            place = QRectF((pip - (pips - 1) / 2) * 8 - 3.4, -22.4, 6.8, 6.8)
            painter.drawRoundedRect(place, rounding, rounding)
    badges: list[tuple[str, Colour, QRectF]] = [
        (cover, "good", left),
        (status, "bad", right),
        (up, "text", badge(up, 1, -12).translated(8, 0)),
    ]
    for words, tone, place in badges:
        if words:
            painter.setPen(Qt.PenStyle.NoPen)
            painter.setBrush(theme.colour(tone))
            painter.drawRoundedRect(place, 5, 5)
            painter.setPen(theme.colour("window"))
            painter.drawText(place, _CENTRED, words)


class TokenItem(QGraphicsItem):
    def __init__(self, token: Token) -> None:
        super().__init__()
        self.setCacheMode(QGraphicsItem.CacheMode.DeviceCoordinateCache)
        self.present(token)

    def present(self, token: Token) -> None:
        self.token, figure = token, token.figure
        self.setZValue(0 if figure.down else 2 if figure.now or token.selected else 1)
        if figure.riding:
            self.setZValue(3)
        unseen = "The players do not see this token." * token.unseen
        self.setToolTip(tip([figure.name, figure.health, figure.cover, *figure.statuses, unseen]))
        self.update()

    def boundingRect(self) -> QRectF:
        return QRectF(-30, -28, 70, 56)

    def paint(
        self, painter: QPainter, option: QStyleOptionGraphicsItem, widget: QWidget | None = None
    ) -> None:
        paint_token(painter, self.token)
