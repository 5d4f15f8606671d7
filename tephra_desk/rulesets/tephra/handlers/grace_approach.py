"""Moves toward somebody, and away: Connection, Force of Self (pp. 148-149) and Hex (p. 152)."""

from msgspec import Struct

from tephra_desk.rulesets.tephra import walking
from tephra_desk.rulesets.tephra.cases import Case
from tephra_desk.rulesets.tephra.scene import Scene
from tephra_desk.rulesets.tephra.state import STRIDE
from tephra_desk.rulesets.tephra.using import Use
from tephra_desk.table.board import sight
from tephra_desk.table.board.marks import FEET, Spot
from tephra_desk.table.board.survey import Survey, taken_cells


class _Departure(Struct, frozen=True):
    spot: Spot | None
    flying: bool


class _Approach(Struct, frozen=True):
    """A move that the map has seen, and where the one who watches it stands."""

    survey: Survey
    start: Spot
    end: Spot
    watcher: Spot

    def feet_from(self, spot: Spot) -> int:
        return self.survey.distance(spot, self.watcher)


def note_departure(use: Use, who: int) -> None:
    """Only the end of a move shows where it was going, and by then its start is gone."""
    use.scene.memory[_Departure, who] = _Departure(
        use.scene[who].spot, "flight" in use.moment.about
    )


def is_off_the_map(case: Case) -> bool:
    mover = case.role("subject")
    return not (case.owner.spot and mover and mover.spot)


def stepped_alongside(case: Case) -> bool:
    way = _approach(case)
    return way is not None and way.feet_from(way.end) <= FEET < way.feet_from(way.start)


def hold_off(use: Use, who: int) -> None:
    use.say(who, f"cannot step next to {use.me.name}")
    if way := _approach(use.case()):
        outside = [spot for spot in _line(use.scene, who, way) if way.feet_from(spot) > FEET]
        _stop_at(use.scene, who, outside[-1] if outside else way.start)


def walked_straight_at_me(case: Case) -> bool:
    """Off the map, whoever takes the reaction is the judge of the direction."""
    departure = case.in_use().scene.memory.get((_Departure, case.moment.who))
    if departure and departure.flying:
        return False
    way = _approach(case)
    if way is None:
        return is_off_the_map(case)
    gained = way.feet_from(way.start) - way.feet_from(way.end)
    return gained > 0 and gained >= case.moment.amount - FEET  # A grid bends a line by a cell.


def stop_once_in_range(use: Use, who: int) -> None:
    use.say(who, "is stopped short")
    if way := _approach(use.case()):
        line = _line(use.scene, who, way)
        near = (spot for spot in line if way.feet_from(spot) <= use.ability.within)
        _stop_at(use.scene, who, next(near, way.end))


def backs_away(case: Case) -> bool:
    scene = case.moment.scene
    return scene is None or scene.fact(case.owner.id, "backs away from the gaze", default=True)


def keep_in_sight(use: Use, who: int) -> None:
    scene, gazer = use.scene, use.scene.fight.get(use.effect.source)
    if gazer and sight.cover_of(scene.survey, scene.fight, gazer, scene[who]) == "total":
        scene.forbid(f"{scene[who].name} cannot go out of {gazer.name}'s sight.")


def _approach(case: Case) -> _Approach | None:
    scene, mover = case.in_use().scene, case.moment.who
    departure: _Departure | None = scene.memory.get((_Departure, mover))
    start, end = departure.spot if departure else None, scene[mover].spot
    if "step" in case.moment.about or not (scene.survey and start and end and case.owner.spot):
        return None
    return _Approach(scene.survey, start, end, case.owner.spot)


def _line(scene: Scene, who: int, way: _Approach) -> list[Spot]:
    """Where the mover could have stood, from start to end."""
    grid, taken = way.survey.grid, taken_cells(scene.fight, scene[who])
    cells = grid.cells_along(grid.centre(way.start.cell), grid.centre(way.end.cell))
    free = (cell for cell in cells if cell not in taken and way.survey.cover(cell) != "total")
    return [Spot(cell, way.end.up) for cell in free]


def _stop_at(scene: Scene, who: int, spot: Spot) -> None:
    """The rest of the move is lost."""
    scene.change(who, spot=spot)
    walking.grant_stride(scene, who, -scene[who].tallies.get(STRIDE, 0))
    walking.meet_hazards(scene)
