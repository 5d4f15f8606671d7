"""The specialties of Agility whose cost includes a move (pp. 130-133)."""

from math import dist

from msgspec.structs import replace

from tephra_desk.core.grid import Cell
from tephra_desk.rulesets.tephra import cover, effects, movement, walking
from tephra_desk.rulesets.tephra.cases import Case
from tephra_desk.rulesets.tephra.commands import Move
from tephra_desk.rulesets.tephra.handlers import extra_attacks
from tephra_desk.rulesets.tephra.numbers import speed
from tephra_desk.rulesets.tephra.state import Effect
from tephra_desk.rulesets.tephra.using import Use
from tephra_desk.table.board import sight
from tephra_desk.table.board.marks import FEET, Patch, Spot
from tephra_desk.table.board.survey import Survey
from tephra_desk.table.terms import Degree

HIDING_PLACES: dict[str, Degree] = {"medium": "medium", "heavy": "heavy", "total": "total"}
_CHARGE = "Charging Ram"
_MOVED = "feet moved"


def feet_of_a_move(case: Case) -> int:
    """At best: whether the way is open is settled when the move is made."""
    owner, field = case.owner, case.in_use().scene.field_for(case.owner.id)
    ground = replace(field, terrain="open") if owner.spot else field
    return max(speed(owner, ground, flying=flying).value for flying in (False, True))


def move(use: Use, who: int, to: Cell | None = None) -> int:
    """A move whose first point the ability's cost has paid. How far it can go; 0 if stopped."""
    scene, mover = use.scene, use.scene[who]
    flying = walking.is_aloft(mover)
    if mover.sheet.flight and not mover.spot:
        flying = scene.fact(who, "flies", default=False)
    paid = effects.new_effect("paid-move", Effect(""))
    effects.gain(scene, who, paid)
    movement.move(scene, Move(who=mover.name, flying=flying, to=to))
    effects.lose(scene, who, [paid])
    if scene.fight.running and scene[who].tallies.get("moves") == mover.tallies.get("moves"):
        return 0
    return speed(scene[who], scene.field_for(who), flying=flying).value


def close_in(use: Use, who: int) -> None:
    """The one move of an attack. On a map it brings the attacker within reach."""
    scene, exchange = use.scene, use.attack
    if _MOVED in exchange.memory:
        return
    reach, apart = extra_attacks.reach(use.me, exchange.arm), exchange.command.distance or 0
    gap = 0 if exchange.ranged else max(apart - reach, 0)
    survey, start, target = scene.survey, use.me.spot, scene[exchange.target].spot
    straight = any(each.rule.name == _CHARGE for each in exchange.uses)
    if survey and start and target and (gap or straight):
        to = _place_to_strike_from(use, survey, start, target, straight=straight)
        furthest = move(use, who, to)
        feet = survey.feet(start.cell, to) if to and furthest else 0
    else:
        feet = furthest = move(use, who)
        if straight:
            feet = _ask_for_the_charge(use, min(gap, furthest) or furthest)
    exchange.memory[_MOVED] = feet
    if gap and not furthest:
        use.moment.cancelled = True
    elif gap:
        _line_up_again(use, reach)
    if straight:
        scene.say(who, f"charges {feet} feet ({_CHARGE}).", "result")


def feet_charged(case: Case) -> int:
    return int(case.moment.shared_memory.get(_MOVED, 0))


def move_into_hiding(use: Use, who: int) -> None:
    scene = use.scene
    if move(use, who):
        degree = HIDING_PLACES[scene.picks(who, "cover", "Cover to hide in", list(HIDING_PLACES))]
        scene.change(who, cover=replace(scene[who].cover, degree=degree))
        cover.require_somewhere_to_duck(scene, who)
        scene.change(who, cover=replace(scene[who].cover, ducked=True, hiding=True))
        use.say(who, f"hides in {degree} cover")


def slip_away(use: Use, seeker: int) -> None:
    unseen = use.tier_for(seeker) > 0
    if move(use, use.owner) and unseen:
        use.moment.cancelled = True
        use.say(use.owner, f"slips away from where {use.scene[seeker].name} is searching")


def _ask_for_the_charge(use: Use, furthest: int) -> int:
    lengths = [str(feet) for feet in range(furthest // FEET * FEET, -1, -FEET)]
    return int(use.scene.picks(use.owner, "charge", "Feet charged", lengths))


def _place_to_strike_from(
    use: Use, survey: Survey, start: Spot, target: Spot, *, straight: bool
) -> Cell | None:
    """The nearest that one move gets to."""
    scene, reach = use.scene, extra_attacks.reach(use.me, use.attack.arm)
    (x, y), far, centre = target.cell, reach // FEET, survey.grid.centre
    if straight:
        cells = survey.grid.cells_along(centre(start.cell), centre(target.cell))
    else:
        cells = Patch((x - far, y - far), (x + far, y + far)).cells()
    near = [
        cell
        for cell in cells
        if cell in survey.grid
        and survey.distance(Spot(cell, start.up), target) <= reach
        and sight.cover_between(survey, Spot(cell, start.up), target, []) != "total"
    ]
    for cell in sorted(near, key=lambda cell: dist(centre(cell), centre(start.cell))):
        if cell == start.cell:
            break
        trip = walking.plan(survey, scene.fight, use.me, cell, flying=walking.is_aloft(use.me))
        swerves = straight and trip.route.feet > survey.feet(start.cell, cell)
        if trip.moves <= 1 and not (trip.obstacle or swerves):
            return cell
    way = "no straight run" if straight else "no way"
    scene.forbid(f"{use.me.name} has {way} to {scene[use.attack.target].name} in one move.")
    return None


def _line_up_again(use: Use, reach: int) -> None:
    scene, exchange = use.scene, use.attack
    exchange.command = replace(
        exchange.command, distance=scene.distance(use.owner, exchange.target) or reach
    )
    exchange.screen = sight.cover_of(scene.survey, scene.fight, use.me, scene[exchange.target])
