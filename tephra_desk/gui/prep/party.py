"""The Party panel: each adventurer's hurts, experience and belongings."""

from functools import partial
from typing import TYPE_CHECKING

from PySide6.QtCore import QRect, QRectF, Qt
from PySide6.QtGui import QPainter, QPen
from PySide6.QtWidgets import QApplication

from tephra_desk.core.wording import tallied
from tephra_desk.gui import theme
from tephra_desk.gui.actions import ADD, ADD_SHEET
from tephra_desk.gui.panels.turn_rows import chips_of, draw_chips, draw_pools
from tephra_desk.gui.prep.panel import PrepPanel
from tephra_desk.gui.session import Session
from tephra_desk.gui.theme import px
from tephra_desk.gui.widgets.boxes import STRETCH, column, holding, scrolling
from tephra_desk.gui.widgets.drawing import CENTRE, RIGHT, Canvas, Drawing, Spot
from tephra_desk.prep import party
from tephra_desk.table.state import Combatant

if TYPE_CHECKING:
    from tephra_desk.gui.window import Window


class PartyPanel(PrepPanel):
    workspaces = ("party",)

    def __init__(self, window: "Window") -> None:
        super().__init__(window)
        self.canvas = Canvas("Party", self._draw)
        self.canvas.clicked.connect(self._choose)
        self._scroller = scrolling(holding(column(self.canvas, STRETCH)), "Party")
        self.setLayout(column(self._scroller, margins=(8, 2, 8, 4)))
        # A new row is beyond the scroll bar's end until the list has been laid out again.
        self._scroller.verticalScrollBar().rangeChanged.connect(self._show_selected)

    def refresh(self) -> None:
        self.canvas.redraw()
        self._show_selected()

    def _show_selected(self) -> None:
        one, spots = self.session.selected, self.canvas.drawing.spots
        if rect := next((spot.rect for spot in spots if one and spot.meaning == one.id), None):
            self._scroller.ensureVisible(0, rect.center().y(), 0, rect.height() // 2)

    def _choose(self, meaning: object) -> None:
        session = self.session
        if isinstance(meaning, int):
            (session.toggle if QApplication.keyboardModifiers() else session.select)([meaning])

    def _draw(self, wide: int) -> Drawing:
        drawing, selection = Drawing(), self.session.selection
        if self.session.is_open and (paused := party.paused(self.session.desk.documents)):
            drawing.paragraph(px(6), wide - px(12), paused, "bold", "brass")
            drawing.height += px(6)
        if not self.session.fight.combatants:
            keyed = self.main.action_set.with_key
            ways = keyed("by name", ADD), keyed("with a whole stat block", ADD_SHEET)
            advice = f"Nobody is in the party yet. Add somebody {ways[0]}, or {ways[1]}."
            drawing.paragraph(px(6), wide - px(12), advice, "plain", "dim")
        for one in self.session.fight.combatants:
            top, first = drawing.height, len(drawing.spots)
            _member(drawing, self.session, one, wide)
            card = QRect(0, top, wide, drawing.height - top)
            chosen = one in selection
            drawing.backdrop(card, "raised" if chosen else None, "brass" if chosen else "line")
            drawing.spots[first:] = [
                Spot(card, (), one.id),
                *(Spot(spot.rect, _less_advice(spot), one.id) for spot in drawing.spots[first:]),
            ]
            drawing.height += px(6)
        return drawing


def _less_advice(spot: Spot) -> list[str]:
    return [line for line in spot.lines if not line.startswith("Click")]


def _member(drawing: Drawing, session: Session, one: Combatant, wide: int) -> None:
    sheet, top, looks = one.sheet, drawing.height, session.front.looks
    experience, needed = looks.progress(one)
    left, right = px(84), wide - px(12)
    dial = QRect(px(12), top + px(10), px(58), px(58))
    if needed:
        drawing.sketches.append(partial(_clock, dial, experience, needed))
    else:
        drawing.box(dial.adjusted(4, 4, -4, -4), None, "brass", px(25))
    rank, word = looks.rank(one)
    drawing.text(dial.adjusted(0, 0, 0, -px(10)), str(rank), "figure", "text", CENTRE)
    drawing.text(dial.adjusted(0, px(22), 0, 0), word, "tiny", "dim", CENTRE)
    hours = f"{experience} of {needed}" if needed else f"{experience} XP"
    if word == "level":
        drawing.text(QRect(0, dial.bottom() + 2, left - 2, px(17)), hours, "small", "dim", CENTRE)
        drawing.spot(dial, [f"Experience toward the next level: {hours}"])
    line = QRect(left, top + px(8), right - left, px(22))
    state = one.dead_word if one.dead else "absent" if one.out else ""
    for_name = theme.width(one.name, "heading") + px(28)
    rest = line.adjusted(min(for_name, line.width() - px(50)), 0, 0, 0)
    taken = drawing.text(
        rest, state or sheet.description, "small", "bad" if state else "dim", RIGHT
    )
    room = line.adjusted(0, 0, -taken - px(26), 0)
    named = drawing.text(room, one.name, "heading", "dim" if state else "text")
    cap = QRect(left + named + px(5), line.y() + px(3), px(15), px(16))
    drawing.box(cap, None, "line", 3)
    drawing.text(cap, one.letter, "small", "dim", CENTRE)
    draw_pools(
        drawing,
        looks.pools(one),
        QRect(left, line.bottom() + px(3), right - left, px(16)),
        tight=False,
    )
    drawing.height = line.bottom() + px(21)
    draw_chips(drawing, chips_of(looks, one), left, right)
    drawing.height += px(3)
    items, honours = looks.belongings(one)
    game = session.desk.game
    purse = [game.in_coins(sheet.money)] * bool(sheet.money or game.is_person(sheet))
    if carried := " · ".join([*purse, *tallied(sheet.gear), *items]):
        drawing.paragraph(left, right - left, carried, "small", "dim")
    if told := " · ".join(honours):
        drawing.paragraph(left, right - left, told, "small", "brass")
    drawing.height = max(drawing.height + px(5), dial.bottom() + px(23))


def _clock(dial: QRect, experience: int, needed: int, painter: QPainter) -> None:
    """An hour for each point; one that has struck is thick as well as bright."""
    hour, ring = 360 * 16 // needed, QRectF(dial).adjusted(4, 4, -4, -4)
    for place in range(needed):
        struck = place < experience
        ink = theme.colour("brass" if struck else "line")
        painter.setPen(QPen(ink, px(7 if struck else 3), c=Qt.PenCapStyle.FlatCap))
        painter.drawArc(ring, 90 * 16 - place * hour - 40, 80 - hour)
