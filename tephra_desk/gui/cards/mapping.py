"""Cards for laying out a map."""

from math import ceil, dist

from msgspec.structs import replace

from tephra_desk.core.grid import MOST_CELLS, Grid, Shape
from tephra_desk.gui.cards.form import Form, IncompleteError, titled
from tephra_desk.table import commands
from tephra_desk.table.board.marks import Backdrop, Board, Rise

PATCH, SPAN, IMAGE = "patch", "span", "image"
_SHAPES: tuple[Shape, ...] = ("squares", "hexes", "flat hexes")
_SMALLEST_CELL = 4


def lay_out(form: Form) -> commands.SetMap:
    """`IMAGE` is a picture's id, if one has just been chosen."""
    form.title("The map")
    board = form.fight.board or Board()
    grid, backdrop = board.grid, board.backdrop
    shape = form.pick("Grid", "G", titled(_SHAPES), grid.shape)
    key = form.values.get(IMAGE) or (backdrop.picture if backdrop else "")
    columns = _cells(form, "Across", grid.columns, first=True)
    if not key or form.switch("Without the image", "I"):
        unit = form.session.front.footwork.unit
        form.note = (
            f"Each cell is {unit.to_a_cell} {unit.name}. "
            "The Map menu puts an image of your own under the grid."
        )
        return commands.SetMap(columns=columns, rows=_cells(form, "Down", grid.rows), shape=shape)
    form.note = (
        "Count the cells across the image. Afterwards, Align in the map's More menu fits the "
        "grid to its own."
    )
    if not backdrop or (backdrop.picture, grid.columns, grid.shape) != (key, columns, shape):
        wide = _size(form, key)[0]
        backdrop = Backdrop(key, wide / Grid(columns, 2, shape).extent[0])
    return _covering(form, backdrop, shape)


def align(form: Form) -> commands.SetMap:
    form.title("Align the grid")
    board = form.fight.board
    if not (board and board.backdrop):
        raise IncompleteError("This map has no image to align the grid to.")
    old, grid, (start, end) = board.backdrop, board.grid, form.values[SPAN]
    cells = _cells(form, "Cells along the line", max(round(dist(start, end)), 1), first=True)
    cell = dist(start, end) * old.cell / cells
    origin = (0, 0) if grid.shape == "squares" else grid.centre((0, 0))
    repeat = [1 if pitch == 1 else 2 * pitch for pitch in grid.pitch]
    left, top = (
        _least(edge + begun * old.cell - anchor * cell, cell * every)
        for edge, begun, anchor, every in zip(
            (old.left, old.top), start, origin, repeat, strict=True
        )
    )
    return _covering(form, replace(old, cell=cell, left=left, top=top), grid.shape)


def rise(form: Form) -> commands.Sketch:
    form.title("Height of the ground")
    patch, feet = form.values[PATCH], _height(form, ", below 0 for a ditch")
    return commands.Sketch(mark=Rise(patch.first, patch.last, feet))


def height(form: Form) -> commands.Put:
    form.title("Height above the ground for")
    targets = form.targets()
    feet = _height(form, "")
    return commands.Put(target=form.names(targets), up=feet)


def _height(form: Form, advice: str) -> int:
    unit = form.session.front.footwork.unit
    typed = form.number(unit.name.capitalize(), signed=True, first=True)
    return unit.in_feet(form.need(typed, f"Type the height in {unit.name}{advice}."))


def _cells(form: Form, label: str, usual: int, *, first: bool = False) -> int:
    cells = form.number(label, default=usual, first=first) or 0
    if not 1 <= cells <= MOST_CELLS:
        raise IncompleteError(f"A map is 1 to {MOST_CELLS} cells each way.")
    return cells


def _least(offset: float, period: float) -> float:
    """The grid begins at the image's edge, or just before it."""
    return -((period / 10 - offset) % period) + period / 10


def _size(form: Form, key: str) -> tuple[int, int]:
    from tephra_desk.gui.map.picture import picture_of

    size = form.need(picture_of(form.session.desk, key), "The image is missing from the saga.").size
    return size.width(), size.height()


def _covering(form: Form, backdrop: Backdrop, shape: Shape) -> commands.SetMap:
    if backdrop.cell < _SMALLEST_CELL:
        raise IncompleteError("The image is too small for so many cells.")
    sides = zip(
        _size(form, backdrop.picture),
        (backdrop.left, backdrop.top),
        Grid(shape=shape).pitch,
        strict=True,
    )
    slack = 0.1 if shape == "squares" else 0.6
    columns, rows = (
        min(max(ceil((side - edge) / backdrop.cell / pitch - slack), 1), MOST_CELLS)
        for side, edge, pitch in sides
    )
    return commands.SetMap(columns=columns, rows=rows, shape=shape, backdrop=backdrop)
