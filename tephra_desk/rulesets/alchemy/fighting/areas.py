"""A lasting area on the map. An effect on its maker keeps its time, and names it as its cause."""

from msgspec.structs import replace

from tephra_desk.rulesets.alchemy.fighting import effects
from tephra_desk.rulesets.alchemy.fighting.scene import Scene, in_feet
from tephra_desk.rulesets.alchemy.fighting.usage import Usage
from tephra_desk.rulesets.alchemy.state import Effect, Fight
from tephra_desk.rulesets.alchemy.vocabulary import Flag, Power, Spell
from tephra_desk.table.board.marks import LARGEST_RADIUS, MOST_MARKS, Area

FILLS = Flag(rule="fills-area")
_KEEPER = " area"
_ROOM = 28  # For each name in a label.


def keeper(power: Power) -> Power:
    summary = "It is on the map until this ends. Add or end its effects as people come and go."
    return Power(name=power.name[:_ROOM] + _KEEPER, summary=summary, effects=(FILLS,))


def draw(usage: Usage, timer: Effect) -> None:
    """At the place that was clicked; or, a spell with no range, around its caster."""
    scene, power, one = usage.scene, usage.power, usage.scene[usage.who]
    follows = isinstance(power, Spell) and not power.range and usage.centre is None
    centre = one.spot.cell if follows and one.spot else usage.centre
    board = scene.fight.board
    if not board or centre is None or len(board.marks) >= MOST_MARKS:
        return
    label = f"{power.name[:_ROOM]} ({one.name[:_ROOM]})"
    feet = min(in_feet(power.area), LARGEST_RADIUS)
    area = Area("aura", centre, feet, one.id if follows else None, label)
    scene.change_fight(board=replace(board, marks=(*board.marks, area)))
    effects.gain(scene, one.id, replace(timer, cause=label))


def erase_ended(scene: Scene, before: Fight) -> None:
    board = scene.fight.board
    if board and (ended := _kept_up(before) - _kept_up(scene.fight)):
        marks = (m for m in board.marks if not (isinstance(m, Area) and m.label in ended))
        scene.change_fight(board=replace(board, marks=tuple(marks)))


def public_label(fight: Fight, area: Area) -> str:
    """The players know the names of their own spells, but not what another has conjured."""
    theirs = (e for one in fight.combatants if one.is_played for e in one.effects)
    kept = (e for e in theirs if e.cause == area.label and FILLS in e.rule.effects)
    return next((each.name.removesuffix(_KEEPER) for each in kept), "")


def _kept_up(fight: Fight) -> set[str]:
    return {e.cause for one in fight.combatants for e in one.effects if FILLS in e.rule.effects}
