"""The cover that the map puts between two combatants (p. 20)."""

from functools import reduce
from math import dist

from tephra_desk.core.grid import Cell, Point, between, crossing, gap
from tephra_desk.table.board.marks import Spot
from tephra_desk.table.board.survey import Sightline, Survey
from tephra_desk.table.state import Combatant, Fight
from tephra_desk.table.terms import DEGREES, Degree

_BY_RAYS_BLOCKED: tuple[Degree, ...] = ("none", "medium", "heavy", "total")
_LEAN = 0.55  # Just enough to see round a corner.
_SHOULDER = 0.45
_BESIDE = 1.6  # Cover this near is one's own.
_AT_HAND = 0.75  # A wall this near runs along the cell, or ends at its corner.
_MOST_REMEMBERED = 20_000
_OVERHEAD = 10  # From this many feet higher or lower, only the target's own cover counts.


def better(one: Degree, other: Degree) -> Degree:
    return max(one, other, key=DEGREES.index)


def cover_between(survey: Survey, eye: Spot, target: Spot, others: list[Spot]) -> Degree:
    """`others` are people who may be in the way."""
    known = survey.sightlines
    if (eye, target) not in known:
        if len(known) >= _MOST_REMEMBERED:
            known.clear()
        known[eye, target] = _sightline(survey, eye, target)
    degree, screening = known[eye, target]
    in_the_way = degree == "none" and any(not s.up and s.cell in screening for s in others)
    return "poor" if in_the_way else degree


def _sightline(survey: Survey, eye: Spot, target: Spot) -> Sightline:
    start, end = survey.grid.centre(eye.cell), survey.grid.centre(target.cell)
    if start == end:
        return "none", ()
    leans, aims = _abreast(survey, start, end, _LEAN), _abreast(survey, end, start, _SHOULDER)
    rays = min(sum(survey.is_blocked(lean, aim) for aim in aims) for lean in leans)
    peeks = _abreast(survey, end, start, _LEAN) if rays == len(aims) else ()
    rays -= any(not survey.is_blocked(lean, peek) for lean in leans for peek in peeks)
    low: list[tuple[Point, Degree]] = [
        (between(start, end, share), line.cover)
        for line in survey.lines
        if line.cover != "total" and (share := crossing(start, end, line.start, line.end))
    ]
    steep = abs(survey.height(eye) - survey.height(target)) >= _OVERHEAD

    def shelters(point: Point) -> bool:
        from_eye, from_target = dist(point, start), dist(point, end)
        eyes_own = from_eye < min(from_target, _BESIDE)
        return not (target.up or eyes_own or (steep and from_target > _BESIDE))

    passed = [c for c in survey.grid.cells_along(start, end)[1:] if shelters(survey.grid.centre(c))]
    pile = _own_pile(survey, start, end)
    degrees = [degree for point, degree in low if shelters(point)]
    degrees += [survey.cover(c) for c in passed if survey.cover(c) != "total" and c not in pile]
    found = reduce(better, degrees, _BY_RAYS_BLOCKED[rays])
    return found, tuple(cell for cell in passed if cell != target.cell)


def _own_pile(survey: Survey, start: Point, end: Point) -> list[Cell]:
    """Like cover that runs on from beside the eye, until it is as near to the target."""
    pile: list[Cell] = []
    for cell in survey.grid.cells_along(start, end)[1:]:
        centre = survey.grid.centre(cell)
        near, far = dist(centre, start), dist(centre, end)
        runs_on = pile and survey.cover(cell) == survey.cover(pile[-1])
        if near >= far or not (near < _BESIDE or runs_on):
            break
        pile.append(cell)
    return pile


def cover_of(survey: Survey | None, fight: Fight, eye: Combatant, target: Combatant) -> Degree:
    if not (survey and eye.spot and target.spot):
        return "none"
    others = [each.spot for each in fight.combatants if each.spot and each.in_play]
    return cover_between(survey, eye.spot, target.spot, others)


def shelter_at(survey: Survey | None, fight: Fight, one: Combatant, spot: Spot | None) -> Degree:
    """The best cover in or beside a cell. What is solid counts as far as it hides from a foe."""
    if not (survey and spot) or spot.up:
        return "none"
    centre = survey.grid.centre(spot.cell)
    near = [line.cover for line in survey.lines if gap(centre, line.start, line.end) < _AT_HAND]
    near += [
        survey.cover(cell)
        for cell in (spot.cell, *survey.grid.neighbours(spot.cell))
        if not survey.is_blocked(centre, survey.grid.centre(cell))
    ]
    if "total" in near:
        near = [degree for degree in near if degree != "total"]
        for foe in fight.combatants:
            if foe.spot and foe.in_play and foe.is_against(one):
                degree = cover_between(survey, foe.spot, spot, [])
                near.append("heavy" if degree == "total" else degree)
    return max(near, key=DEGREES.index, default="none")


def _abreast(survey: Survey, centre: Point, facing: Point, half: float) -> list[Point]:
    """A body's middle and its two sides, as far as walls leave room for them."""
    share = half / dist(centre, facing)
    x, y = (facing[1] - centre[1]) * share, (centre[0] - facing[0]) * share
    sides = [(centre[0] + x, centre[1] + y), (centre[0] - x, centre[1] - y)]
    free = [side for side in sides if survey.cover(survey.grid.cell_at(side)) != "total"]
    free = [
        side
        for side in free
        if survey.grid.cell_at(side) in survey.grid and not survey.is_blocked(centre, side)
    ]
    return [*free, centre, centre, centre][:3]
