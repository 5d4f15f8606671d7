"""The tools that draw on the map, each by one drag."""

from collections.abc import Callable
from typing import Any

from PySide6.QtCore import Qt

from tephra_desk.core.grid import Cell, Point
from tephra_desk.core.wording import counted
from tephra_desk.gui.cards import mapping
from tephra_desk.gui.cards.form import AREA, Card
from tephra_desk.gui.map.scenery import outline
from tephra_desk.gui.map.view import MapView, line_through
from tephra_desk.table import commands
from tephra_desk.table.board.laying_out import title_of
from tephra_desk.table.board.marks import LARGEST_RADIUS, Area, AreaKind, Mark, Patch, Wall
from tephra_desk.table.board.survey import Survey, areas_of, caught_in, marks_at
from tephra_desk.table.board.units import Unit
from tephra_desk.table.terms import Degree

Held = Qt.KeyboardModifier
OpenCard = Callable[[Card, dict[str, Any]], None]


class Stroke:
    """Says what a drag from `start` would make, and then makes it."""

    advice = ""
    once = False  # The usual tool comes back afterwards.

    def __init__(self, view: MapView, open_card: OpenCard) -> None:
        self.view, self.session, self.open_card = view, view.session, open_card
        self.start: Point = (0, 0)
        self.done: Callable[[], None] = lambda: None

    @property
    def survey(self) -> Survey:
        assert self.view.survey
        return self.view.survey

    @property
    def unit(self) -> Unit:
        return self.session.front.footwork.unit

    def cell(self, point: Point) -> Cell:
        grid = self.survey.grid
        x, y = grid.cell_at(point)
        return min(max(x, 0), grid.columns - 1), min(max(y, 0), grid.rows - 1)

    def preview(self, end: Point) -> str:
        raise NotImplementedError

    def finish(self, end: Point) -> None:
        raise NotImplementedError

    def hover(self, point: Point) -> None:
        """Most tools show nothing until the drag begins."""

    def press(self, point: Point, held: Held) -> bool:
        self.start = point
        self.drag(point, held)
        return True

    def drag(self, point: Point, held: Held) -> None:
        self.view.hinted.emit(self.preview(point), "brass")

    def release(self, point: Point, held: Held) -> None:
        self.view.hinted.emit(self.advice, "dim")
        self.finish(point)
        if self.once:
            self.done()


class WallTool(Stroke):
    advice = "Drag from corner to corner."
    cover: Degree = "total"

    def preview(self, end: Point) -> str:
        wall = self._wall(end)
        self.view.sketch(line_through([wall.start, wall.end]))
        return title_of(wall, self.unit)

    def finish(self, end: Point) -> None:
        if (wall := self._wall(end)).start != wall.end:
            self.session.perform(commands.Sketch(mark=wall))

    def _wall(self, end: Point) -> Wall:
        grid = self.survey.grid
        right, bottom = grid.extent
        start, stop = (
            (min(max(x, 0), right), min(max(y, 0), bottom)) for x, y in (self.start, end)
        )
        return Wall(grid.corner_near(start), grid.corner_near(stop), self.cover)


class PatchTool(Stroke):
    advice = "Click a cell, or drag over several."
    make: Callable[[Cell, Cell], Mark] | None = None  # Without it, a card asks for the height.

    def preview(self, end: Point) -> str:
        patch = self._patch(end)
        self.view.sketch(outline(self.survey.grid, patch.cells()), filled=True)
        wide, deep = (
            (b - a + 1) * self.unit.to_a_cell for a, b in zip(patch.first, patch.last, strict=True)
        )
        return f"{wide} by {deep} {self.unit.short}"

    def finish(self, end: Point) -> None:
        patch = self._patch(end)
        if self.make:
            self.session.perform(commands.Sketch(mark=self.make(patch.first, patch.last)))
        else:
            self.open_card(mapping.rise, {mapping.PATCH: patch})

    def _patch(self, end: Point) -> Patch:
        xs, ys = zip(self.cell(self.start), self.cell(end), strict=True)
        return Patch((min(xs), min(ys)), (max(xs), max(ys)))


class AreaTool(Stroke):
    advice = "Drag from its centre to its edge."
    once = True
    of: AreaKind = "blast"

    def preview(self, end: Point) -> str:
        area = self._area(end)
        self.view.sketch(outline(self.survey.grid, self.survey.cells_of(area)), "bad", filled=True)
        caught = caught_in(self.survey, self.session.fight, area)
        return f"{title_of(area, self.unit)} · {counted(len(caught), 'combatant')}"

    def finish(self, end: Point) -> None:
        area, bearer = self._area(end), self.view.combatant_at(self.start)
        if self.of == "blast" and self.session.workspace == "play":
            strike_area(self, area)
        else:
            on = bearer.name if bearer and self.of == "aura" else None
            self.session.perform(commands.Sketch(mark=area, on=on))

    def _area(self, end: Point) -> Area:
        centre = self.cell(self.start)
        return Area(self.of, centre, min(self.survey.feet(centre, self.cell(end)), LARGEST_RADIUS))


class AreaPicker(Stroke):
    advice = "Click an area to deal damage to everyone in it."
    once = True

    def preview(self, end: Point) -> str:
        return title_of(area, self.unit) if (area := self._area(end)) else self.advice

    def finish(self, end: Point) -> None:
        if area := self._area(end):
            strike_area(self, area)

    def _area(self, point: Point) -> Area | None:
        areas, here = areas_of(self.session.fight), marks_at(self.survey, self.session.fight, point)
        return next((areas[place] for place in reversed(here) if place in areas), None)


class Eraser(Stroke):
    advice = "Click what is to go."

    def hover(self, point: Point) -> None:
        self.view.hinted.emit(self.preview(point), "dim")

    def preview(self, end: Point) -> str:
        found = self._topmost(end)
        return f"Erase: {title_of(found[1], self.unit)}" if found else self.advice

    def finish(self, end: Point) -> None:
        if found := self._topmost(end):
            self.session.perform(commands.Erase(mark=found[0] + 1))

    def _topmost(self, point: Point) -> tuple[int, Mark] | None:
        here = marks_at(self.survey, self.session.fight, point).items()
        return max(here, key=lambda pair: (isinstance(pair[1], Wall), pair[0]), default=None)


class Ruler(Stroke):
    advice = "Drag to measure."

    def preview(self, end: Point) -> str:
        ends = self.cell(self.start), self.cell(end)
        self.view.sketch(line_through([self.survey.grid.centre(cell) for cell in ends]))
        return self.unit.words(self.survey.feet(*ends))

    def finish(self, end: Point) -> None:
        self.view.hinted.emit(self.preview(end), "brass")


class Aligner(Stroke):
    advice = "Drag along a row: corner to corner for squares, centre to centre for hexes."
    once = True

    def preview(self, end: Point) -> str:
        self.view.sketch(line_through([self.start, end]))
        return "The further, the truer."

    def finish(self, end: Point) -> None:
        if end != self.start:
            self.open_card(mapping.align, {mapping.SPAN: (self.start, end)})


def strike_area(tool: Stroke, area: Area) -> None:
    session = tool.session
    if caught := caught_in(tool.survey, session.fight, area):
        session.select([each.id for each in caught])
        tool.open_card(session.front.damage, {AREA: area})
    else:
        session.said.emit("Nobody is in that area.")
