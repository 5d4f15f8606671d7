"""Making a map, drawing on it, and putting tokens on it by hand."""

from collections.abc import Iterable

from msgspec.structs import replace

from tephra_desk.core.errors import BadInputError, RefusedError
from tephra_desk.core.grid import Cell, Grid
from tephra_desk.core.wording import counted, listed
from tephra_desk.table.board.marks import (
    MOST_MARKS,
    Area,
    Board,
    Entrance,
    Fog,
    Ground,
    Light,
    Mark,
    Obstacle,
    Patch,
    Rise,
    Spot,
    Wall,
)
from tephra_desk.table.board.regridding import Regridding
from tephra_desk.table.board.survey import Survey, taken_cells
from tephra_desk.table.board.units import Unit
from tephra_desk.table.commands import Erase, Put, SetMap, Sketch
from tephra_desk.table.scene import Scene

_LIGHTS = {"clear": "good light", "dim": "dim light", "dark": "darkness"}


def set_map(scene: Scene, command: SetMap) -> None:
    old = scene.fight.board
    board = Board(Grid(command.columns, command.rows, command.shape), command.backdrop)
    if (old is None) if command.off else (old and replace(old, marks=()) == board):
        raise RefusedError("That changes nothing.")
    if command.off:
        scene.narrate("takes the map away.")
        scene.change_fight(board=None)
        for who in scene.everyone():
            scene.change(who, spot=None)
    else:
        scene.narrate(f"lays out a map of {command.columns} by {command.rows} {command.shape}.")
        _carry_over(scene, old or board, board)
    scene.tokens_moved()


def _carry_over(scene: Scene, old: Board, new: Board) -> None:
    regridding, fallen = Regridding(old, new), []
    moved = (_fitted(mark, new.grid) for mark in map(regridding.mark, old.marks) if mark)
    marks = tuple(mark for mark in moved if mark)
    scene.change_fight(board=replace(new, marks=marks))
    scene.regridded(regridding.cell)
    for one in scene.fight.combatants:
        if one.spot and (cell := regridding.cell(one.spot.cell)) in new.grid:
            scene.change(one.id, spot=replace(one.spot, cell=cell))
        elif one.spot:
            scene.change(one.id, spot=None)
            fallen.append(one.name)
    if fallen:
        scene.write("Narrator", f"takes {listed(fallen)} off the map, as it is smaller.", "alarm")
    if lost := len(old.marks) - len(marks):
        scene.write("Narrator", f"erases {counted(lost, 'mark')} that it cannot hold.", "alarm")


def sketch(scene: Scene, command: Sketch) -> None:
    board, mark = _survey(scene).board, command.mark
    if len(board.marks) >= MOST_MARKS:
        raise RefusedError(f"A map holds at most {MOST_MARKS} marks.")
    fitted = _fitted(mark, board.grid)
    if fitted is None:
        raise RefusedError("That is off the map.")
    if command.on is not None and isinstance(fitted, Area):
        fitted = replace(fitted, on=scene.find(command.on))
    kept = tuple(old for old in board.marks if not _replaces(fitted, old))
    scene.change_fight(board=replace(board, marks=(*kept, fitted)))
    scene.narrate(f"marks the map: {title_of(fitted, scene.unit)}.")


def erase(scene: Scene, command: Erase) -> None:
    board = _survey(scene).board
    if command.mark > len(board.marks):
        raise RefusedError(f"The map has only {counted(len(board.marks), 'mark')}.")
    marks = list(board.marks)
    scene.narrate(f"erases from the map: {title_of(marks.pop(command.mark - 1), scene.unit)}.")
    scene.change_fight(board=replace(board, marks=tuple(marks)))


def put(scene: Scene, command: Put) -> None:
    """Several gather round the cell."""
    survey, targets, before = _survey(scene), scene.find_all(command.target), scene.fight
    if command.at is not None and command.at not in survey.grid:
        raise RefusedError("That is off the map.")
    for who in targets if command.at or command.off else ():
        scene.change(who, spot=None)
    for who in targets:
        old = before.combatants[scene.everyone().index(who)].spot
        up = (old.up if old else 0) if command.up is None else command.up
        if command.at:
            scene.change(who, spot=Spot(command.at, up))
            settle(scene, who, [command.at])
        elif old and not command.off:
            scene.change(who, spot=replace(old, up=up))
    if scene.fight == before:
        raise RefusedError("That changes nothing.")
    names = listed(scene[who].name for who in targets)
    height = "" if command.up is None else f", {scene.unit.in_full(command.up)} up"
    scene.narrate(f"takes {names} off the map." if command.off else f"places {names}{height}.")
    scene.tokens_moved()


def let_in(scene: Scene, party: Iterable[int]) -> None:
    if (survey := scene.survey) and (entrance := list(survey.layer(Entrance))):
        for who in party:
            settle(scene, who, entrance)


def settle(scene: Scene, who: int, wished: list[Cell]) -> None:
    """On the first of these cells that is free, or else on the nearest that is."""
    survey, one = _survey(scene), scene[who]
    waiting = {c.spot.cell for c in scene.fight.combatants if c.spot and c.is_waiting and c != one}
    taken, queue, seen = {*taken_cells(scene.fight, one), *waiting}, list(wished), set(wished)
    for cell in queue:
        if cell not in taken:
            break
        further = [other for other in survey.exits(cell) if other not in seen]
        seen.update(further)
        queue += further
    scene.change(who, spot=Spot(cell, one.spot.up if one.spot else 0))


def check_board(board: Board) -> None:
    if any(_fitted(mark, board.grid) != mark for mark in board.marks):
        raise BadInputError("A map has marks beyond its edge.")


def title_of(mark: Mark, unit: Unit) -> str:
    match mark:
        case Wall():
            words = "a wall" if mark.cover == "total" else f"a low wall, {mark.cover} cover"
        case Obstacle():
            words = {"total": "a solid block", "none": "no cover"}.get(mark.cover, "")
            words = words or f"{mark.cover} cover"
        case Ground():
            words = "open ground" if mark.terrain == "open" else f"{mark.terrain} terrain"
        case Light():
            words = _LIGHTS[mark.lighting]
        case Rise():
            words = f"ground at {unit.of(mark.feet):+} {unit.name}"
        case Fog():
            words = "hidden from the players" if mark.hides else "revealed to the players"
        case Entrance():
            words = "where the party starts"
        case Area():
            words = f"{mark.label or mark.of}, {unit.in_full(mark.feet)}"
    return words


def _survey(scene: Scene) -> Survey:
    if scene.survey is None:
        raise RefusedError("This fight has no map.")
    return scene.survey


def _fitted(mark: Mark, grid: Grid) -> Mark | None:
    """Cut to the grid, and with its corners in order."""
    if isinstance(mark, Wall):
        return mark if mark.start != mark.end else None
    if isinstance(mark, Area):
        return mark if mark.centre in grid else None
    (left, right), (top, bottom) = map(sorted, zip(mark.first, mark.last, strict=True))
    first = max(left, 0), max(top, 0)
    last = min(right, grid.columns - 1), min(bottom, grid.rows - 1)
    return replace(mark, first=first, last=last) if first in grid and last in grid else None


def _replaces(new: Mark, old: Mark) -> bool:
    if isinstance(new, Patch) and isinstance(old, Patch) and type(new) is type(old):
        return isinstance(new, Entrance) or (new.holds(old.first) and new.holds(old.last))
    return new == old
