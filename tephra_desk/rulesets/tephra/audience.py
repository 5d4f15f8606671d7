"""All that the players may see of a fight. The player screen is given nothing else."""

from msgspec.structs import replace

from tephra_desk.core.showing import Figure, Showing
from tephra_desk.rulesets.tephra.crafts.hazard_places import areas_of_hazard
from tephra_desk.rulesets.tephra.describe import cover_title, effect_chip, shown_effects
from tephra_desk.rulesets.tephra.health import HEALTH, apparent_health
from tephra_desk.rulesets.tephra.house_rules import HouseRules
from tephra_desk.rulesets.tephra.influences import rule_of
from tephra_desk.rulesets.tephra.numbers import full_pool, max_hp, max_wounds
from tephra_desk.rulesets.tephra.state import Combatant, Fight
from tephra_desk.table.board.marks import Area, Board, Entrance, Fog, Mark, Patch, Wall
from tephra_desk.table.board.survey import Survey, areas_of, survey_of

_PLAIN_TO_SEE = ("", "Hazards")  # What a status is `of`.
_UNFELT = ("poisoned", "slow-poison", "confused")  # Their bearers do not know.


def project(fight: Fight, house_rules: HouseRules) -> Showing[Board]:
    survey = survey_of(fight, house_rules)
    seen = [one for one in fight.combatants if is_seen(one, survey)]
    slots: dict[int | str, int] = {}
    turns = [slots.setdefault(one.slot, len(slots)) for one in seen]
    waiting = [one for one in seen if one.in_play and one.turn != "now"]
    following = min(waiting, key=lambda one: one.turn != "to-come", default=None)
    figures = tuple(
        replace(
            _figure(one),
            turn=turn,
            now=fight.running and one.turn == "now",
            next=bool(fight.running and following and one.slot == following.slot),
        )
        for one, turn in zip(seen, turns, strict=True)
    )
    if survey is None:
        return Showing(fight.round * fight.running, figures)
    areas = (a for a in areas_of(fight).values() if a.on in (None, *(one.id for one in seen)))
    marks: list[Mark] = [mark for mark in survey.board.marks if not isinstance(mark, Area)]
    marks += [replace(area, on=None, label="") for area in areas if area.of != "blast"]
    for hazard in fight.hazards:
        if not hazard.hidden and hazard.on in (None, *(one.id for one in seen)):
            marks += areas_of_hazard(fight, hazard, hazard.kind)
    board = replace(survey.board, marks=tuple(mark for mark in marks if _shows(mark, survey)))
    return Showing(fight.round * fight.running, figures, board, survey.long_diagonals)


def is_seen(one: Combatant, survey: Survey | None) -> bool:
    if one.hidden or one.arrives is not None or (one.out and one.is_adventurer):
        return False
    fogged = survey and one.spot and survey.is_fogged(one.spot.cell)
    return one.is_adventurer or not (fogged or (one.cover.hiding and not one.with_party))


def _figure(one: Combatant) -> Figure:
    plain = [e for e in shown_effects(one) if e.homemade is None and e.status not in _UNFELT]
    health = "Dead" if one.dead else "Out" if one.out else HEALTH[apparent_health(one)]
    figure = Figure(
        name=one.name,
        side=one.allegiance,
        health=health,
        down=not one.in_play,
        statuses=tuple(dict.fromkeys(r.name for r in map(rule_of, plain) if r.of in _PLAIN_TO_SEE)),
        cover=cover_title(one.cover),
        cell=one.spot.cell if one.spot else None,
        up=one.spot.up if one.spot else 0,
        riding=one.seat is not None,
    )
    if not one.is_adventurer or one.dead:
        return figure
    return replace(
        figure,
        health=f"{one.hp}/{max_hp(one).value} HP · {one.wounds}/{max_wounds(one).value} wounds",
        points=(one.ap, full_pool(one).value),
        statuses=tuple(map(effect_chip, plain)),
    )


def _shows(mark: Mark, survey: Survey) -> bool:
    if isinstance(mark, Fog | Entrance):
        return isinstance(mark, Fog)
    if isinstance(mark, Wall):
        passed = survey.grid.cells_along(mark.start, mark.end)
        cells = [near for cell in passed for near in survey.grid.neighbours(cell)]
    else:
        cells = mark.cells() if isinstance(mark, Patch) else survey.cells_of(mark)
    return not all(map(survey.is_fogged, cells))
