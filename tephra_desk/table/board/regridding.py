"""Carrying what is on a map over to another grid."""

from math import ceil, floor

from msgspec.structs import replace

from tephra_desk.core.grid import MOST_CELLS, Cell, Grid, Point
from tephra_desk.table.board.marks import Area, Board, Fog, Mark, Patch, Wall

_RAGGED = 0.25  # Of a cell: how far a block of hexes juts out of its rectangle.
_HAIR = 1e-6


class Regridding:
    """Over the same image, things keep their place on it. Otherwise they keep their cells."""

    def __init__(self, old: Board, new: Board) -> None:
        self._old, self._new = old.grid, new.grid
        was, now = old.backdrop, new.backdrop
        moved = (was, old.grid.shape) != (now, new.grid.shape)
        self._images = (was, now) if was and now and was.picture == now.picture and moved else None

    def cell(self, cell: Cell) -> Cell:
        if not self._images:
            return cell
        x, y = self._new.cell_at(self._point(self._old.centre(cell)))
        return min(max(x, 0), self._new.columns - 1), min(max(y, 0), self._new.rows - 1)

    def mark(self, mark: Mark) -> Mark | None:
        if isinstance(mark, Wall):
            return replace(mark, start=self._end(mark.start), end=self._end(mark.end))
        if isinstance(mark, Area):
            return replace(mark, centre=self.cell(mark.centre))
        first, last = self._block(mark) if self._images else (mark.first, mark.last)
        if isinstance(mark, Fog) and mark.hides:  # What reached an edge still does.
            old, new = self._old, self._new
            first = first[0] * (mark.first[0] > 0), first[1] * (mark.first[1] > 0)
            last = (
                new.columns - 1 if mark.last[0] == old.columns - 1 else last[0],
                new.rows - 1 if mark.last[1] == old.rows - 1 else last[1],
            )
        is_empty = first[0] > last[0] or first[1] > last[1]
        return None if is_empty else replace(mark, first=first, last=last)

    def _block(self, patch: Patch) -> tuple[Cell, Cell]:
        """Fog errs on the side of hiding."""
        corners = patch.first, (patch.last[0] + 1, patch.last[1] + 1)
        low, high = (_in_cells(self._new, self._point(_on(self._old, each))) for each in corners)
        if not isinstance(patch, Fog):
            left, top = round(low[0]), round(low[1])
            return (left, top), (max(round(high[0]) - 1, left), max(round(high[1]) - 1, top))
        ragged = _RAGGED * (self._new.shape != "squares")
        if self._old.shape != "squares":
            ragged += _RAGGED * (high[0] - low[0]) / (patch.last[0] + 1 - patch.first[0])
        down, up, by = (
            (floor, ceil, ragged - _HAIR) if patch.hides else (ceil, floor, _HAIR - ragged)
        )
        return (down(low[0] - by), down(low[1] - by)), (up(high[0] + by) - 1, up(high[1] + by) - 1)

    def _end(self, point: Point) -> Point:
        if not self._images and self._old.shape == self._new.shape:
            return point
        x, y = (round(min(max(each, -1), MOST_CELLS + 1), 4) for each in self._point(point))
        return x, y

    def _point(self, point: Point) -> Point:
        if not self._images:
            return _on(self._new, _in_cells(self._old, point))
        was, now = self._images
        x, y = was.left + point[0] * was.cell, was.top + point[1] * was.cell
        return (x - now.left) / now.cell, (y - now.top) / now.cell


def _origin(grid: Grid) -> Point:
    """The corner of the even lattice from which hexes stray as far to either side."""
    first, second = grid.centre((0, 0)), grid.centre((1, 1))
    return (first[0] + second[0]) / 2 - grid.pitch[0], (first[1] + second[1]) / 2 - grid.pitch[1]


def _on(grid: Grid, place: Point) -> Point:
    (x, y), (across, down) = _origin(grid), grid.pitch
    return x + place[0] * across, y + place[1] * down


def _in_cells(grid: Grid, point: Point) -> Point:
    (x, y), (across, down) = _origin(grid), grid.pitch
    return (point[0] - x) / across, (point[1] - y) / down
