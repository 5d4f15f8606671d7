"""All that the players may see of a fight, given how each combatant appears to them."""

from collections.abc import Callable, Iterable, Sequence
from typing import TypeVar

from msgspec.structs import replace

from tephra_desk.core.showing import Figure, Showing
from tephra_desk.table.board.marks import Area, Board, Entrance, Fog, Mark, Patch, Wall
from tephra_desk.table.board.survey import Survey, areas_of, survey_of
from tephra_desk.table.house_rules import HouseRules
from tephra_desk.table.state import Combatant, Fight, FightOf

C = TypeVar("C", bound=Combatant)


def is_seen(one: Combatant, survey: Survey | None) -> bool:
    if one.hidden or one.arrives is not None or (one.out and one.is_played):
        return False
    fogged = survey and one.spot and survey.is_fogged(one.spot.cell)
    return one.is_adventurer or not fogged


def project(
    fight: FightOf[C],
    house_rules: HouseRules,
    figure_of: Callable[[C], Figure],
    sees: Callable[[C, Survey | None], bool] = is_seen,
    more_areas: Iterable[Area] = (),
    public_label: Callable[[Area], str] = lambda _area: "",
) -> Showing[Board]:
    survey = survey_of(fight, house_rules)
    seen = [one for one in fight.combatants if sees(one, survey)]
    shown_round, acting = _turn_as_seen(fight, seen)
    slots: dict[int | str, int] = {}
    turns = [slots.setdefault(one.slot, len(slots)) for one in seen]
    waiting = [one for one in seen if one.in_play and one.id not in acting]
    following = min(waiting, key=lambda one: one.turn != "to-come", default=None)
    figures = tuple(
        replace(
            figure_of(one),
            turn=turn,
            now=one.id in acting,
            next=bool(fight.running and following and one.slot == following.slot),
        )
        for one, turn in zip(seen, turns, strict=True)
    )
    if survey is None:
        return Showing(shown_round, figures)
    areas = (a for a in areas_of(fight).values() if a.on in (None, *(one.id for one in seen)))
    marks: list[Mark] = [mark for mark in survey.board.marks if not isinstance(mark, Area)]
    marks += [
        replace(area, on=None, label=public_label(area)) for area in areas if area.of != "blast"
    ]
    marks += more_areas
    board = replace(survey.board, marks=tuple(mark for mark in marks if _shows(mark, survey)))
    return Showing(shown_round, figures, board, survey.long_diagonals)


def _turn_as_seen(fight: Fight, seen: Sequence[Combatant]) -> tuple[int, set[int]]:
    """The round and who acts. Through an unseen turn, the last that was seen goes on."""
    if not fight.running:
        return 0, set()
    now = [one for one in seen if one.turn == "now"]
    people = [one for one in seen if one.in_play and not one.is_passive]
    if not people or any(one in people or one.id == fight.active for one in now):
        return fight.round, {one.id for one in now}
    if done := [one for one in people if one.turn == "done"]:
        shown_round, last = fight.round, done[-1]
    else:  # In the first round there is no earlier turn, so the first seems to have begun.
        shown_round, last = (fight.round - 1, people[-1]) if fight.round > 1 else (1, people[0])
    return shown_round, {one.id for one in seen if one.slot == last.slot}


def _shows(mark: Mark, survey: Survey) -> bool:
    if isinstance(mark, Fog | Entrance):
        return isinstance(mark, Fog)
    if isinstance(mark, Wall):
        passed = survey.grid.cells_along(mark.start, mark.end)
        cells = [near for cell in passed for near in survey.grid.neighbours(cell)]
    else:
        cells = mark.cells() if isinstance(mark, Patch) else survey.cells_of(mark)
    return not all(map(survey.is_fogged, cells))
