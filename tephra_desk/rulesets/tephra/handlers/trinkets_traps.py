"""The alarm box and the grease guzzler (pp. 255, 257), which answer where others walk."""

from msgspec.structs import replace

from tephra_desk.core.grid import Cell
from tephra_desk.core.wording import counted
from tephra_desk.rulesets.tephra import deeds, effects, resists
from tephra_desk.rulesets.tephra.crafts.device_state import device_of, forget
from tephra_desk.rulesets.tephra.crafts.inventory import altered
from tephra_desk.rulesets.tephra.handlers.trinkets_ground import (
    areas,
    draw,
    erase,
    label_for,
    place_for,
)
from tephra_desk.rulesets.tephra.moments import Moment
from tephra_desk.rulesets.tephra.state import STRIDE, Effect, find_status
from tephra_desk.rulesets.tephra.using import Use
from tephra_desk.rulesets.tephra.vocabulary import AddStatus
from tephra_desk.rulesets.tephra.walking import is_aloft
from tephra_desk.table.board.marks import FEET, Area
from tephra_desk.table.terms import LARGEST_NUMBER

_GREASED = ((1, 1), (2, 1), (2, 2), (3, 2))  # Cells across and down, by marque.
_FILLINGS = 3
_GREASE_TIER = 2


def switch_alarm(use: Use, who: int) -> None:
    if forget(use.scene, who, "alarm-set"):
        use.say(who, "switches the alarm off")
    else:
        deeds.add_status(use, AddStatus(add="alarm-set"), who)


def sound_alarm(use: Use, who: int) -> None:
    scene, way, here = use.scene, _way_walked(use, who), use.me.spot
    if way == [] or use.effect not in use.me.effects:
        return
    if way and here and (survey := scene.survey):
        near = [survey.feet(here.cell, cell) <= FEET for cell in way]
        if near[0] or not any(near):
            return
    elif not scene.fact(who, f"moves up to {use.me.name}", default=False):
        return
    effects.lose(scene, use.owner, [use.effect])
    cause = Moment(against=use.owner, about=("Alarm Box", "ears"))
    turns = resists.tiers_down(scene, who, "cunning", use.effect.tier, cause, "Alarm Box")
    result = f"is deafened for {counted(turns, 'turn')}" if turns else "resists it"
    scene.say(who, f"sets off {use.me.name}'s alarm, and {result}.", "result")
    if turns:
        effects.gain(scene, who, Effect("deafened", turns=turns, until="breather"))


def pour_grease(use: Use, who: int) -> None:
    """The patch runs right and down from the place chosen."""
    scene, guzzler, cell = use.scene, device_of(use.case()), place_for(use)
    if guzzler.used >= _FILLINGS * guzzler.count:
        scene.forbid(f"{guzzler.name} is empty.")
    used = min(guzzler.used + 1, LARGEST_NUMBER)
    scene.change(who, sheet=altered(use.me.sheet, use.effect.part, used=used))
    deeds.add_status(use, AddStatus(add="grease-down"), who)
    if cell and scene.survey:
        across, down = _GREASED[use.tier() - 1]
        cells = [(cell[0] + x, cell[1] + y) for y in range(down) for x in range(across)]
        label, grid = label_for("Grease", use.me), scene.survey.grid
        draw(scene, *(Area("aura", each, 0, label=label) for each in cells if each in grid))


def slip(use: Use, who: int) -> None:
    """The map proposes whether the way led over it."""
    scene, way = use.scene, _way_walked(use, who)
    mover, greased = scene[who], {area.centre for area in areas(use, "Grease")}
    if way == [] or is_aloft(mover) or find_status(mover, "prone"):
        return
    met = [cell for cell in way or () if cell in greased]
    if not scene.fact(who, "walks on the grease", default=bool(met)):
        return
    steady, totals = use.reaches_tier(who, "dexterity", _GREASE_TIER, Moment(about=("grease",)))
    scene.say(who, f"{'keeps upright' if steady else 'slips'} on the grease: {totals}.", "result")
    if steady or not effects.gain(scene, who, effects.new_effect("prone", Effect(""))):
        return
    taken = {one.spot.cell for one in scene.fight.combatants if one.spot and one.id != who}
    free = [cell for cell in met if cell not in taken]
    _note(use, who, None)
    scene.count(who, STRIDE, -scene[who].tallies.get(STRIDE, 0))
    if mover.spot and free:
        scene.change(who, spot=replace(mover.spot, cell=free[0]))


def wipe_grease(use: Use, _who: int) -> None:
    erase(use.scene, *areas(use, "Grease"))


def note_start(use: Use, who: int) -> None:
    spot = use.scene[who].spot
    _note(use, who, spot.cell if spot else None)


def _way_walked(use: Use, who: int) -> list[Cell] | None:
    """The straight line since the last look; None for a move that is not on the map."""
    survey, mover = use.scene.survey, use.scene[who]
    if not (survey and mover.spot):
        return None
    noted = mover.tallies.get(_tally(use))
    _note(use, who, mover.spot.cell if mover.tallies.get(STRIDE) else None)
    if not noted:
        return []
    row, column = divmod(noted - 1, survey.grid.columns)
    start, end = survey.grid.centre((column, row)), survey.grid.centre(mover.spot.cell)
    return [] if start == end else list(survey.grid.cells_along(start, end))


def _note(use: Use, who: int, cell: Cell | None) -> None:
    scene, tally = use.scene, _tally(use)
    tallies = {name: count for name, count in scene[who].tallies.items() if name != tally}
    if cell and scene.survey:
        tallies[tally] = 1 + cell[1] * scene.survey.grid.columns + cell[0]
    scene.change(who, tallies=tallies)


def _tally(use: Use) -> str:
    return f"cell, for {use.effect.status} of {use.owner}"
