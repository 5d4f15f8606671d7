"""The usual tool: selecting tokens, and dragging them."""

from collections.abc import Callable
from math import dist

from PySide6.QtCore import Qt

from tephra_desk.core.grid import Cell, Point
from tephra_desk.gui.map.scenery import at
from tephra_desk.gui.map.view import MapView, line_through
from tephra_desk.gui.session import Session
from tephra_desk.gui.theme import Colour
from tephra_desk.table import commands
from tephra_desk.table.board import sight
from tephra_desk.table.board.laying_out import title_of
from tephra_desk.table.board.marks import Spot
from tephra_desk.table.board.survey import marks_at
from tephra_desk.table.state import Combatant

Held = Qt.KeyboardModifier
_TWITCH = 0.3  # Of a cell. Less than this is a click.


def pays_to_move(session: Session, one: Combatant) -> bool:
    """Anybody else is simply put where the narrator likes."""
    in_turn = one.turn == "now" or session.front.footwork.is_under_way(one)
    return bool(session.fight.running and one.spot and one.in_play and in_turn)


def move(session: Session, one: Combatant, to: Cell) -> None:
    if pays_to_move(session, one):
        session.perform(session.front.footwork.walk(one, to), offering=True)
    else:
        session.perform(commands.Put(target=one.name, at=to))


class Mover:
    advice = "Drag a token (with Shift, for free). Double-click to attack it."

    def __init__(self, view: MapView, may_move: Callable[[], bool]) -> None:
        self._view, self._session, self._may_move = view, view.session, may_move
        self._held, self._from, self._dragged = 0, (0.0, 0.0), False
        self._planned: object = None
        self._dragged_in: object = None  # The fight as it stood when the drag began.

    def hover(self, point: Point) -> None:
        survey, fight, actor = self._view.survey, self._session.fight, self._session.actor()
        footwork = self._session.front.footwork
        assert survey
        one, cell = self._view.combatant_at(point), survey.grid.cell_at(point)
        spot = one.spot if one else Spot(cell) if cell in survey.grid else None
        words = (
            [one.name]
            if one
            else [title_of(m, footwork.unit) for m in marks_at(survey, fight, point).values()]
        )
        words += footwork.about(survey, fight, spot) if spot else ()
        if spot and actor and actor.spot and actor != one:
            words.append(
                f"{footwork.unit.words(survey.distance(actor.spot, spot))} from {actor.name}"
            )
            cover = sight.cover_of(survey, fight, actor, one) if one else "none"
            words += [f"{cover} cover"] * (cover != "none")
        self._view.hinted.emit(" · ".join(words) or self.advice, "dim")

    def press(self, point: Point, held: Held) -> bool:
        one = self._view.combatant_at(point)
        if one:
            self._held, self._from, self._dragged, self._planned = one.id, point, False, None
        return one is not None

    def drag(self, point: Point, held: Held) -> None:
        if self._held and not self._dragged and dist(point, self._from) > _TWITCH:
            self._dragged = True
            self._held = self._held if self._may_move() else 0
            self._dragged_in = self._session.fight
        if self._is_overtaken():
            self._view.let_go()
            return
        view, one = self._view, self._session.fight.get(self._held)
        if not (one and self._dragged and view.survey and one.id in view.tokens):
            return
        view.tokens[one.id].setPos(at(point))
        cell, free = view.survey.grid.cell_at(point), bool(held & Held.ShiftModifier)
        if self._planned != (cell, free):
            self._planned = cell, free
            self._show_trip(one, cell, free=free)

    def release(self, point: Point, held: Held) -> None:
        session, survey, one = self._session, self._view.survey, self._session.fight.get(self._held)
        if not (one and survey) or self._is_overtaken():
            self._view.hinted.emit(self.advice, "dim")
            return
        cell, group = survey.grid.cell_at(point), [each.name for each in session.selection]
        free = held & Held.ShiftModifier or not pays_to_move(session, one)
        names = (one.name, *group) if one.name in group and not one.spot else (one.name,)
        if not self._dragged:
            adding = held & (Held.ControlModifier | Held.AltModifier)
            (session.toggle if adding else session.select)([one.id])
        elif cell not in survey.grid:
            if one.spot and free:
                session.perform(commands.Put(target=one.name, off=True))
        elif not one.spot or cell != one.spot.cell:
            if free:
                session.perform(commands.Put(target=names, at=cell))
            else:
                move(session, one, cell)
        self._view.hinted.emit(self.advice, "dim")

    def _is_overtaken(self) -> bool:
        """By a key that was pressed in mid-drag, after which the move would cost something else."""
        return self._dragged and self._dragged_in is not self._session.fight

    def _show_trip(self, one: Combatant, cell: Cell, *, free: bool) -> None:
        view, survey, footwork = self._view, self._view.survey, self._session.front.footwork
        assert survey
        if not one.spot or cell not in survey.grid or cell == one.spot.cell:
            view.sketch()
            view.hinted.emit(one.name + " · off the map" * (cell not in survey.grid), "dim")
        elif free or not pays_to_move(self._session, one):
            view.sketch(line_through([survey.grid.centre(c) for c in (one.spot.cell, cell)]), "dim")
            length = footwork.unit.words(survey.feet(one.spot.cell, cell))
            view.hinted.emit(f"{one.name} · {length} · placed for free", "dim")
        else:
            cells, words, possible = footwork.trip(survey, self._session.fight, one, cell)
            tone: Colour = "brass" if possible else "bad"
            view.sketch(line_through([survey.grid.centre(each) for each in cells]), tone)
            view.hinted.emit(words, tone)
