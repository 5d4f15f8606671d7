"""What turns and moves do to hazards."""

from collections.abc import Iterator, Sequence
from math import ceil

from msgspec.structs import replace

from tephra_desk.core.grid import Cell
from tephra_desk.rulesets.tephra import points, resists, walking
from tephra_desk.rulesets.tephra.crafts import explosions, gases, seats
from tephra_desk.rulesets.tephra.crafts import hazard_field as field
from tephra_desk.rulesets.tephra.crafts.exposure import Exposure
from tephra_desk.rulesets.tephra.crafts.hazard import Hazard
from tephra_desk.rulesets.tephra.crafts.hazard_field import Landing
from tephra_desk.rulesets.tephra.crafts.hazard_places import centre_of, reaches
from tephra_desk.rulesets.tephra.damage import Blow
from tephra_desk.rulesets.tephra.moments import Moment
from tephra_desk.rulesets.tephra.numbers import speed
from tephra_desk.rulesets.tephra.scene import Scene
from tephra_desk.table.board.marks import FEET, Spot
from tephra_desk.table.board.survey import taken_cells

CREEPING_FEET = 10
_AT_TURNS_END = ("gas", "vial")


def start_of_turn(scene: Scene, who: int) -> None:
    field.settle(scene)
    for hazard in _each(scene):
        if hazard.owner == who and hazard.kind not in _AT_TURNS_END:
            _count(scene, hazard, who, scene.fight.round)
        elif (missed := _turn_missed(scene, hazard)) is not None:
            _count(scene, hazard, who, missed)


def breathe(scene: Scene, who: int) -> list[tuple[str, Blow]]:
    """What each gas, by name, adds to the damage that ends this turn."""
    field.settle(scene)
    shares: list[tuple[str, Blow]] = []
    for hazard in _each(scene):
        if hazard.kind == "gas" and who in hazard.inside:
            field.hold_the_clock(scene, hazard, who)
            exposure = Exposure(scene, hazard.device, hazard.owner, who)
            shares += [(hazard.name, blow) for blow in exposure.end_turn()]
    return shares


def end_of_turn(scene: Scene, who: int) -> None:
    field.settle(scene)
    for hazard in _each(scene):
        if hazard.owner == who and hazard.fuse == "proximity":
            field.amend(scene, hazard.name, live=True)
        elif hazard.owner == who and hazard.kind in _AT_TURNS_END:
            _count(scene, hazard, who, scene.fight.round)


def set_off(scene: Scene, hazard: Hazard, witness: int) -> None:
    """Whatever its time running out would do."""
    if hazard.kind == "explosive":
        explosions.detonate(scene, hazard.name, witness)
        return
    field.remove(scene, hazard)
    if hazard.kind != "vial":
        scene.say(None, f"{hazard.name} is gone.", "result")
        return
    scene.say(None, f"{hazard.name} bursts.", "alarm")
    by = hazard.owner if hazard.owner and scene.fight.get(hazard.owner) else witness
    if hazard.device.craft == "gases":
        gases.release(scene, hazard.device, by, Landing(hazard.cell, hazard.inside))
    else:
        for who in hazard.inside:
            Exposure(scene, hazard.device, by, who).run()


def walked(scene: Scene, who: int, cells: Sequence[Cell]) -> int:
    """Along these cells, the first being where the move began. Gives the feet cut off it."""
    short, met = 0, {each.name: _met(scene, each, who, cells) for each in scene.fight.hazards}
    on_the_way = (name for name in met if met[name])
    for name in sorted(on_the_way, key=lambda name: cells.index(met[name][0])):
        hazard = field.hazard_named(scene.fight, name)
        within = [cell for cell in met[name] if cell in cells]
        if not (hazard and within and scene[who].in_play):
            continue
        if _is_a_mine(hazard) and not _creeps_by(scene, hazard, who, len(cells) - 1):
            taken = taken_cells(scene.fight, scene[who])
            stop = next((cell for cell in within if cell not in taken), cells[-1])
            if stop != cells[-1]:
                short += _halt(scene, who, hazard, stop, cells[-1])
                cells = cells[: cells.index(stop) + 1]
            explosions.detonate(scene, hazard.name, who)
        elif hazard.kind == "gas":
            _stir(scene, hazard, who)
    field.settle(scene)
    return short


def moved_off_the_map(scene: Scene, who: int) -> None:
    """Asks about each hazard where the map cannot tell."""
    for hazard in _each(scene):
        if not scene[who].in_play or (scene[who].spot and centre_of(scene.fight, hazard)):
            continue
        others = [each for each in hazard.inside if each != who]
        if hazard.on == who:
            near = (e for e in others if scene.fact(e, f"still in {hazard.name}", default=False))
            field.set_inside(scene, hazard.name, list(near))
            continue
        ways = ("Leaves", "Stays") if who in hazard.inside else ("Keeps clear", "Enters", "Crosses")
        way = scene.picks(who, hazard.name, hazard.name, ways)
        inside = way in ("Stays", "Enters")
        if way != ways[0] and _is_a_mine(hazard) and not _creeps_by(scene, hazard, who):
            field.set_inside(scene, hazard.name, [*others, who, *_riders(scene, who, others)])
            explosions.detonate(scene, hazard.name, who)
            continue
        if way != ways[0] and hazard.kind == "gas":
            _stir(scene, hazard, who)
        field.set_inside(scene, hazard.name, [*others, *[who] * inside])
    field.settle(scene)


def clear_the_air(scene: Scene) -> None:
    """Only an explosive that waits to be set off outlasts a breather."""
    for hazard in _each(scene):
        if hazard.fuse == "timed":
            scene.say(None, f"{hazard.name} is gone.", "result")
            field.remove(scene, hazard)


def _each(scene: Scene) -> Iterator[Hazard]:
    """As each is when its turn comes, since one may set off or blow away another."""
    for name in [hazard.name for hazard in scene.fight.hazards]:
        if hazard := field.hazard_named(scene.fight, name):
            yield hazard


def _turn_missed(scene: Scene, hazard: Hazard) -> int | None:
    """The round in which an owner who is out of play has just been passed over."""
    owner, now = scene.fight.get(hazard.owner), scene.fight.round
    if owner and (owner.in_play or owner.is_waiting):
        return None
    if owner is None or owner.turn != "to-come":
        return now
    return now - 1 if hazard.round < now - 1 else None


def _count(scene: Scene, hazard: Hazard, witness: int, in_round: int) -> None:
    if hazard.round == in_round:
        return
    turns = hazard.turns and hazard.turns - 1
    field.amend(scene, hazard.name, round=in_round, live=True, turns=turns)
    if hazard.kind == "gas":
        gases.face_the_wind(scene, hazard, witness)
    elif turns == 0:
        set_off(scene, hazard, witness)


def _stir(scene: Scene, gas: Hazard, who: int) -> None:
    """The mover breathes it before the wake can scatter it."""
    if who not in gas.inside:
        scene.say(who, f"comes into {gas.name}.", "alarm")
        field.set_inside(scene, gas.name, [*gas.inside, who])
    if now := field.hazard_named(scene.fight, gas.name):
        gases.disturb(scene, now, who, gases.STAYS_AFTER_A_MOVE, "a move")


def _met(scene: Scene, hazard: Hazard, who: int, cells: Sequence[Cell]) -> list[Cell]:
    """Those of a move's cells that it reaches."""
    if not (cells and (survey := scene.survey) and (spot := scene[who].spot)) or hazard.on == who:
        return []
    return [c for c in cells[1:] if reaches(survey, scene.fight, hazard, Spot(c, spot.up))]


def _halt(scene: Scene, who: int, mine: Hazard, stop: Cell, goal: Cell) -> int:
    """The rest of the way is paid for, and stays in hand. Gives its feet."""
    survey, spot = scene.survey, scene[who].spot
    assert survey
    assert spot
    scene.change(who, spot=replace(spot, cell=stop))
    seats.carry_crew(scene, who)
    flying = walking.is_aloft(scene[who])
    rest = walking.plan(survey, scene.fight, scene[who], goal, flying=flying).route
    walking.grant_stride(scene, who, ceil(round(rest.effort, 6)))
    scene.say(who, f"is halted by {mine.name}, {rest.feet} feet short.", "alarm")
    return rest.feet


def _riders(scene: Scene, who: int, but: Sequence[int]) -> list[int]:
    return [each.id for each in seats.crew_of(scene.fight, scene[who]) if each.id not in but]


def _is_a_mine(hazard: Hazard) -> bool:
    return hazard.fuse == "proximity" and hazard.live and hazard.on is None


def _creeps_by(scene: Scene, mine: Hazard, who: int, steps: int = 0) -> bool:
    """At 10 feet a point, with a resist that leaves nothing of the explosive's marque (p. 250)."""
    feet, pace = steps * FEET, max(speed(scene[who], scene.field_for(who)).value, 1)
    more = max(ceil(feet / CREEPING_FEET) - ceil(feet / pace), 0)
    title = f"{scene[who].name} creeps past {mine.name}" + f" ({more} AP more)" * bool(more)
    if not scene.decides(who, "creep", title, "", default=False, kind="reaction"):
        return False
    if not points.spend(scene, who, more, "move"):
        return False
    cause = Moment(about=("explosive",))
    unnoticed = not resists.tiers_down(scene, who, "dexterity", mine.device.marque, cause)
    scene.say(who, f"{'creeps past' if unnoticed else 'trips'} {mine.name}.", "result")
    return unnoticed
