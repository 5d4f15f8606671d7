"""A lasting area. An effect on its maker keeps its time, and its cause is the label on the map."""

from collections.abc import Iterator

from msgspec.structs import replace

from tephra_desk.core.grid import Cell
from tephra_desk.rulesets.alchemy.area_names import FILLS, KEEPER, KEPT_UP, ROOM, keeper_name, keeps
from tephra_desk.rulesets.alchemy.fighting import effects
from tephra_desk.rulesets.alchemy.fighting.kit import kit_of
from tephra_desk.rulesets.alchemy.fighting.scene import Scene, in_feet
from tephra_desk.rulesets.alchemy.fighting.usage import Usage
from tephra_desk.rulesets.alchemy.state import Combatant, Effect, Fight
from tephra_desk.rulesets.alchemy.vocabulary import Flag, Power, Spell
from tephra_desk.table.board.marks import LARGEST_RADIUS, MOST_MARKS, Area, Board, Mark
from tephra_desk.table.board.survey import areas_of, caught_in, survey_of

_NAMELESS = " "  # With an empty label, the map would call it an aura.


def keeper(power: Power) -> Power:
    summary = "The area and its effects last until this ends."
    return Power(name=keeper_name(power.name), summary=summary, effects=(FILLS,))


def fills(power: Power) -> bool:
    return any(isinstance(verb, Flag) and verb.rule == FILLS.rule for verb in power.effects)


def begin(usage: Usage, timer: Effect) -> None:
    """It is drawn at the place that was clicked; or, a spell with no range, around its caster."""
    scene, power, one = usage.scene, usage.power, usage.scene[usage.who]
    follows = isinstance(power, Spell) and not power.range and usage.centre is None
    centre = one.spot.cell if follows and one.spot else usage.centre
    label, board = f"{power.name[:ROOM]} ({one.name[:ROOM]})", scene.fight.board
    if board and centre is not None and len(board.marks) < MOST_MARKS:
        feet = min(in_feet(power.area), LARGEST_RADIUS)
        area = Area("aura", centre, feet, one.id if follows else None, label)
        if area not in board.marks:
            marks = _without(board, label) if KEPT_UP in power.effects else board.marks
            scene.change_fight(board=replace(board, marks=(*marks, area)))
    effects.gain(scene, one.id, replace(timer, cause=label))


def clear_ended(scene: Scene) -> None:
    """What an area has left goes with it, but for a condition with no duration, such as Prone."""
    kept = {timer.cause for _, timer in timers(scene.fight)}
    for maker, timer in timers(scene.before):
        if timer.cause in kept:
            continue
        if board := scene.fight.board:
            scene.change_fight(board=replace(board, marks=_without(board, timer.cause)))
        for one in scene.fight.combatants:
            left = left_on(one, maker, timer)
            lasting = (e for e in left if not e.condition or e.rounds or e.until != "ended")
            effects.lose(scene, one.id, lasting)


def left_on(one: Combatant, maker: Combatant, timer: Effect) -> list[Effect]:
    """A maker who has been removed is no source any more."""
    own = (each for each in one.effects if each.source in (maker.id, None))
    return [each for each in own if keeps(timer, each.cause or each.name)]


def timers(fight: Fight) -> Iterator[tuple[Combatant, Effect]]:
    return ((one, e) for one in fight.combatants for e in one.effects if FILLS in e.rule.effects)


def drawn(fight: Fight, timer: Effect) -> list[Area]:
    return [area for area in areas_of(fight).values() if area.label == timer.cause]


def centre_of(fight: Fight, maker: Combatant, power: Power) -> Cell | None:
    """Where it was last drawn, if it is on the map."""
    found = [area for e in maker.effects if keeps(e, power.name) for area in drawn(fight, e)]
    return found[-1].centre if found else None


def inside(scene: Scene, fight: Fight, timer: Effect) -> set[int]:
    survey = survey_of(fight, scene.house_rules)
    return {c.id for area in drawn(fight, timer) if survey for c in caught_in(survey, fight, area)}


def public_label(fight: Fight, area: Area) -> str:
    """The players know a grenade's area, their own spells, and those that lie on one of them."""
    played = [one for one in fight.combatants if one.is_played]
    for maker, timer in timers(fight):
        if timer.cause == area.label:
            thrown = any(keeps(timer, name) for name in kit_of(maker.sheet).content.consumables)
            known = thrown or maker.is_played or any(left_on(one, maker, timer) for one in played)
            return timer.name.removesuffix(KEEPER) if known else _NAMELESS
    return ""


def _without(board: Board, label: str) -> tuple[Mark, ...]:
    return tuple(m for m in board.marks if not (isinstance(m, Area) and m.label == label))
