"""Putting hazards on the field, and keeping up with who is in them."""

from collections.abc import Sequence
from itertools import count

from msgspec import Struct
from msgspec.structs import replace

from tephra_desk.core.errors import RefusedError
from tephra_desk.core.grid import Cell
from tephra_desk.rulesets.tephra import effects
from tephra_desk.rulesets.tephra.crafts.doses import marque_of
from tephra_desk.rulesets.tephra.crafts.exposure import Exposure
from tephra_desk.rulesets.tephra.crafts.hazard import Hazard
from tephra_desk.rulesets.tephra.crafts.hazard_places import (
    WATCH,
    caught_by,
    centre_of,
    hazard_line,
    mark_of,
)
from tephra_desk.rulesets.tephra.influences import rule_of
from tephra_desk.rulesets.tephra.scene import Scene
from tephra_desk.rulesets.tephra.state import Effect, Fight
from tephra_desk.table.board.marks import FEET

_MOST_HAZARDS = 200
_CLINGING = {"gas-blinded": "Blinding", "confused": "Confusing"}  # Counted from leaving (p. 169).


class Landing(Struct, frozen=True):
    """Where something comes down."""

    cell: Cell | None = None
    among: tuple[int, ...] = ()  # Who is there, the nearest first, if the map cannot tell.


def landing_at(scene: Scene, among: Sequence[int], cell: Cell | None = None) -> Landing:
    """At the cell, or else where the first of these stands."""
    if cell is not None and not (scene.survey and cell in scene.survey.grid):
        raise RefusedError("That is off the map.")
    if cell is None and not among:
        raise RefusedError("Choose a target, or a place on the map.")
    spot = None if cell else scene[among[0]].spot
    return Landing(spot.cell if spot else cell, tuple(among))


def hazard_named(fight: Fight, name: str) -> Hazard | None:
    return next((each for each in fight.hazards if each.name == name), None)


def let_loose(scene: Scene, hazard: Hazard, landing: Landing) -> None:
    """It counts its owner's turns from the next one."""
    fight, owner = scene.fight, scene.fight.get(hazard.owner)
    if len(fight.hazards) >= _MOST_HAZARDS:
        raise RefusedError(f"A fight holds at most {_MOST_HAZARDS} hazards.")
    names = (hazard.name if number == 1 else f"{hazard.name} {number}" for number in count(1))
    name = next(each for each in names if hazard_named(fight, each) is None)
    to_come = owner is not None and owner.turn == "to-come"
    hazard = replace(hazard, name=name, round=fight.round - to_come if fight.running else 0)
    scene.change_fight(hazards=(*fight.hazards, hazard))
    come_down(scene, name, landing)


def come_down(scene: Scene, name: str, landing: Landing) -> None:
    if (before := hazard_named(scene.fight, name)) is None:
        return
    hazard = replace(before, cell=landing.cell, inside=landing.among)
    hazard = replace(hazard, inside=caught_by(scene.survey, scene.fight, hazard))
    amend(scene, name, cell=hazard.cell, inside=hazard.inside)
    scene.say(None, hazard_line(scene.fight, hazard), "alarm")
    _cross_the_edge(scene, hazard, before.inside)
    settle(scene)


def amend(scene: Scene, name: str, **changes: object) -> None:
    hazards = (replace(h, **changes) if h.name == name else h for h in scene.fight.hazards)
    scene.change_fight(hazards=tuple(hazards))


def remove(scene: Scene, hazard: Hazard) -> None:
    scene.change_fight(hazards=tuple(h for h in scene.fight.hazards if h.name != hazard.name))
    _cross_the_edge(scene, replace(hazard, inside=()), hazard.inside)


def set_inside(scene: Scene, name: str, inside: Sequence[int]) -> None:
    if hazard := hazard_named(scene.fight, name):
        inside = tuple(dict.fromkeys(inside))
        amend(scene, name, inside=inside, fringe=tuple(e for e in hazard.fringe if e in inside))
        _cross_the_edge(scene, replace(hazard, inside=inside), hazard.inside)


def settle(scene: Scene) -> None:
    """Brings every hazard up to date with where everybody is, and who has died."""
    for name in [hazard.name for hazard in scene.fight.hazards]:
        if hazard := hazard_named(scene.fight, name):
            hazard = _replicated(scene, hazard)
            on = hazard.on if scene.fight.get(hazard.on) else None
            amend(scene, name, cell=centre_of(scene.fight, hazard), on=on, pockets=hazard.pockets)
            set_inside(scene, name, caught_by(scene.survey, scene.fight, hazard))
    _mark_everyone(scene)


def hold_the_clock(scene: Scene, hazard: Hazard, who: int) -> None:
    """A turn spent partly in a gas does not count toward the end of what clings from it."""
    for effect in scene[who].effects:
        if hazard.kind == "gas" and marque_of(hazard.device, _CLINGING.get(effect.status, "")):
            effects.amend(scene, who, effect, counting=False)


def _cross_the_edge(scene: Scene, hazard: Hazard, before: Sequence[int]) -> None:
    if {*before} == {*hazard.inside}:
        _mark_everyone(scene)
        return
    for who in before:
        if who not in hazard.inside and scene.fight.get(who):
            hold_the_clock(scene, hazard, who)
    _mark_everyone(scene)
    for who in hazard.inside if hazard.kind == "gas" else ():
        if who not in before:
            Exposure(scene, hazard.device, hazard.owner, who).run()


def _replicated(scene: Scene, hazard: Hazard) -> Hazard:
    """Around each who has died in it (p. 170)."""
    feet = FEET * marque_of(hazard.device, "Replicating")
    for body in (one for one in scene.fight.combatants if feet and one.id in hazard.inside):
        if not body.dead:
            continue
        scene.say(None, f"{hazard.name} spreads {feet} feet around {body.name}.", "alarm")
        placed = body.spot is not None and centre_of(scene.fight, hazard) is not None
        if body.spot and placed:
            hazard = replace(hazard, pockets=(*hazard.pockets, (body.spot.cell, feet)))
        for one in scene.fight.combatants:
            unknown = one.in_play and one.id not in hazard.inside and not (placed and one.spot)
            if unknown and scene.fact(one.id, f"within {feet} ft of {body.name}", default=False):
                hazard = replace(hazard, inside=(*hazard.inside, one.id))
    return hazard


def _mark_everyone(scene: Scene) -> None:
    """These statuses only mirror the hazards, so nothing can answer or refuse them."""
    fight = scene.fight
    for one in fight.combatants:
        marks = [WATCH] * bool(fight.hazards)
        marks += [mark_of(fight, h, one.id) for h in fight.hazards]
        wanted = [Effect(mark) for mark in dict.fromkeys(marks) if mark]
        others = [effect for effect in one.effects if rule_of(effect).held_by != WATCH]
        if {e.status for e in wanted} != {e.status for e in one.effects if e not in others}:
            scene.change(one.id, effects=(*others, *wanted))
