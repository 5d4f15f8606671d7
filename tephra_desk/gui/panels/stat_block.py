"""The Stat block panel: whatever the game draws of the selected, and the portrait."""

from collections.abc import Sequence
from functools import partial

from msgspec.structs import replace
from PySide6.QtCore import QPoint, QRect, Qt
from PySide6.QtGui import QAction, QImage
from PySide6.QtWidgets import QWidget

from tephra_desk.core.wording import capital
from tephra_desk.gui import theme
from tephra_desk.gui.session import Session
from tephra_desk.gui.theme import px
from tephra_desk.gui.widgets.boxes import STRETCH, column, holding, row, scrolling
from tephra_desk.gui.widgets.button import button_for
from tephra_desk.gui.widgets.drawing import CENTRE, Canvas, Drawing
from tephra_desk.gui.widgets.text import ShortLabel
from tephra_desk.prep.awards import spoils_of
from tephra_desk.prep.library import pictures_of
from tephra_desk.table.state import Combatant

EDIT = "edit"  # The meaning of a spot that opens the editor.
Tile = tuple[str, str, bool, Sequence[str]]  # A label, a value, whether it is altered, and why.


class StatBlockPanel(QWidget):
    def __init__(self, session: Session, edit: QAction) -> None:
        super().__init__()
        self._session = session
        self._shown: object = None
        self.name = ShortLabel(face="title")
        self.canvas = Canvas("Stat block", self._draw)
        self.canvas.clicked.connect(edit.trigger)
        body = holding(column(self.canvas, STRETCH, margins=(0, 0, 8, 0)))
        top = row(self.name, STRETCH, button_for(edit, "small"), margins=(0, 0, 8, 0))
        self.scroller = scrolling(body, "Stat block")
        self.setLayout(column(top, self.scroller, gap=2, margins=(14, 2, 6, 6)))
        session.changed.connect(self.refresh)

    def refresh(self) -> None:
        one = self._selected()
        around = self._session.front.looks.surroundings(self._session.fight)
        shown = (one, around, self._session.workspace, theme.px(100))
        if shown != self._shown:
            self._shown = shown
            if (name := one.name if one else "") != self.name.text():
                self.name.setText(name)
                self.scroller.verticalScrollBar().setValue(0)
            self.canvas.redraw()

    def _selected(self) -> Combatant | None:
        """Less the money and gear that the party has taken."""
        session, one = self._session, self._session.selected
        if one is None or session.workspace != "play":
            return one
        if one.id not in spoils_of(session.desk.documents, session.desk.fight_id).looted:
            return one
        return replace(one, sheet=replace(one.sheet, money=0, gear=()))

    def _draw(self, wide: int) -> Drawing:
        drawing, one = Drawing(), self._selected()
        if one is None:
            drawing.paragraph(0, wide, "Select somebody in the list.", "plain", "dim")
            return drawing
        session = self._session
        parts = [partial(session.front.looks.stat_block, drawing, session, one)]
        for picture in pictures_of(session.desk.documents, [one.sheet]).values():
            parts.append(partial(_portrait, drawing, QImage.fromData(picture)))
        # In a fight the numbers come first.
        for draw in reversed(parts) if session.workspace == "library" else parts:
            draw(wide)
        return drawing


def new_line(drawing: Drawing, wide: int, high: int = 21) -> QRect:
    drawing.height += px(high)
    return QRect(0, drawing.height - px(high), wide, px(high))


def draw_kind(drawing: Drawing, line: QRect, kind: str, taken: int) -> None:
    """On the latest line, whose right end is `taken`, and on more lines if it needs them."""
    room = line.adjusted(0, 0, -taken - px(8), 0)
    if theme.width(kind, "small") <= room.width():
        drawing.text(room, kind, "small", "dim")
    else:
        drawing.height = line.y() + px(2)
        drawing.paragraph(0, room.width(), kind, "small", "dim")


def draw_rule(drawing: Drawing, wide: int) -> None:
    drawing.box(QRect(0, drawing.height + px(4), wide, 1), "line", None, 0)
    drawing.height += px(9)


def draw_tiles(drawing: Drawing, tiles: Sequence[Tile], wide: int) -> None:
    gap, top = px(5), drawing.height
    each = (wide + gap) // len(tiles)
    for place, (label, value, altered, reasons) in enumerate(tiles):
        tile = QRect(place * each, top, each - gap, px(46))
        drawing.box(tile, "raised", None, 5)
        name = capital(label if theme.width(capital(label), "small") <= each - gap else label[:3])
        drawing.text(
            tile.adjusted(0, px(3), 0, -px(19)),
            value,
            "figure",
            "brass" if altered else "text",
            CENTRE,
        )
        drawing.text(tile.adjusted(0, px(25), 0, -px(3)), name, "small", "dim", CENTRE)
        drawing.spot(tile, [f"{capital(label)} {value}", *reasons], EDIT)
    drawing.height += px(51)


def _portrait(drawing: Drawing, image: QImage, wide: int) -> None:
    from tephra_desk.gui.pictures import backed

    image = backed(image)
    size = image.size().scaled(wide, px(170), Qt.AspectRatioMode.KeepAspectRatio)
    rect = QRect(QPoint(0, drawing.height + px(4)), size)
    drawing.sketches.append(lambda painter: painter.drawImage(rect, image))
    drawing.words.append("Portrait")
    drawing.height = rect.bottom() + px(6)
