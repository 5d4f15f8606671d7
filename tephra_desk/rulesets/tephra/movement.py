"""Moving, standing up, and spending points on anything else (pp. 14, 21, 23)."""

from msgspec.structs import replace

from tephra_desk.core.errors import RefusedError
from tephra_desk.rulesets.tephra import cover, effects, grips, points, walking
from tephra_desk.rulesets.tephra.commands import Move, Spend, Stand
from tephra_desk.rulesets.tephra.crafts import driving, seats
from tephra_desk.rulesets.tephra.influences import flagged
from tephra_desk.rulesets.tephra.moments import Moment
from tephra_desk.rulesets.tephra.numbers import full_pool, speed
from tephra_desk.rulesets.tephra.reflexes import announce_item, announce_opening
from tephra_desk.rulesets.tephra.scene import Scene
from tephra_desk.rulesets.tephra.state import (
    JUST_MOVED,
    STRIDE,
    Combatant,
    Cover,
    Field,
    find_status,
)
from tephra_desk.rulesets.tephra.terms import MOST_POINTS
from tephra_desk.table.board.sight import cover_between, shelter_at

STAND_COST = 1
CRAWL = 5  # The feet in a turn that Contortion allows (p. 174).
_CONTORTED, _CRAWLED = "contorted", "crawled"


def move(scene: Scene, command: Move) -> None:
    """A rider's move is their mount's or their vehicle's."""
    who = driving.moved_by(scene, scene.actor(command.who))
    rider = seats.pilot_of(scene.fight, scene[who])
    if rider and not seats.is_auto(scene[who]):  # An auto runs on, whoever is held.
        _require_a_free_rider(scene, rider, scene[who])
    if scene[who].is_vehicle:
        driving.move(scene, who, command)
    elif rider:
        if driving.take_the_reins(scene, rider.id, who):
            flying = walking.is_aloft(scene[who]) or bool(
                command.flying and scene[who].sheet.flight
            )
            _move_oneself(scene, who, replace(command, flying=flying))
            driving.tell_the_pilot(scene, rider.id)
    else:
        _move_oneself(scene, who, command)


def _move_oneself(scene: Scene, who: int, command: Move) -> None:
    mover = scene[who]
    _require_freedom(scene, mover, command)
    moment = scene.moment(who, about=("flight",) * command.flying, amount=command.times)
    trip = _trip(scene, who, command, moment)
    times = moment.amount = trip.moves if trip else command.times
    if mover.effects and find_status(mover, _CONTORTED):
        _require_a_crawl(scene, mover, trip.route.feet if trip else CRAWL * times)
    cost = sum(points.cost_of(scene, who, "move-cost", 1) for _ in range(min(times, MOST_POINTS)))
    scene.memory[walking.BOUND_FOR, who] = command.to
    if not points.spend(scene, who, cost, "move"):
        return
    price = points.price(scene, who, cost, "move") if times else ""
    if times and (scene.refire("move", moment).cancelled or not scene[who].in_play):
        scene.say(who, f"is stopped short{price}.")
        return
    if scene[who].effects is not mover.effects:
        if not points.carries_on(scene, mover, "move", cost):
            return
        trip, times = _cut_short(scene, mover, trip, moment, flying=command.flying)
        if command.to is not None and trip is None:
            scene.say(who, f"is stopped short{price}.")
            return
    moment.flat_out = cost >= full_pool(mover).value
    _travel(scene, command, trip, moment, price, times)


def _travel(
    scene: Scene, command: Move, trip: walking.Trip | None, moment: Moment, price: str, times: int
) -> None:
    who, mover = moment.who, scene[moment.who]
    ending = {"keep": "", "leave": ", out of cover", "duck": ", into total cover"}[command.cover]
    deed = "flies" if command.flying else "moves"
    if trip and mover.spot:
        feet, end = trip.route.feet, replace(mover.spot, cell=trip.route.cells[-1])
        if command.cover == "leave":
            found = shelter_at(scene.survey, scene.fight, mover, end)
            ending = ending if found == "none" else f", to {found} cover"
        scene.say(who, f"{deed} {feet} feet{ending}{price}.")
        scene.change(who, spot=end)
        seats.carry_crew(scene, who)
        walking.grant_stride(scene, who, trip.left - scene[who].tallies.get(STRIDE, 0))
        feet -= walking.meet_hazards(scene, who, trip.route.cells)
    else:
        ground = scene.fight.field.over(command.terrain)
        feet = speed(mover, ground, flying=command.flying, moment=moment).value * times
        scene.say(who, f"{deed} up to {feet} feet{ending}{price}.")
        open_ground = speed(mover, Field(), flying=command.flying, moment=moment).value
        walking.grant_stride(scene, who, open_ground * times)
    if not mover.spot:
        grips.tear_away(scene, [who])
    _end_in_cover(scene, mover, command)
    if times:
        scene.count(who, "moves", times)
    if trip or not mover.spot:  # A token has moved only when it is dragged.
        if find_status(mover, _CONTORTED):
            scene.count(who, _CRAWLED, feet)
        scene.announce("moved", who, amount=feet, about=("step",) * (not times))
    seats.set_tally(scene, who, JUST_MOVED, 1)


def _require_freedom(scene: Scene, mover: Combatant, command: Move) -> None:
    if flagged(mover, "held-fast"):
        scene.forbid(f"{mover.name} is grabbed and must break free to move.")
    if effects.held_by(scene, mover.id):
        scene.forbid(f"{mover.name} must let go to move.")
    if command.flying and not mover.sheet.flight:
        raise RefusedError(f"{mover.name} cannot fly.")
    if command.cover == "duck":
        goal = mover.spot and command.to and replace(mover.spot, cell=command.to)
        cover.require_somewhere_to_duck(scene, mover.id, goal)


def _require_a_free_rider(scene: Scene, rider: Combatant, ride: Combatant) -> None:
    """A holder who is aboard comes along."""
    going = {ride.id, *(one.id for one in seats.crew_of(scene.fight, ride))}
    if any(each.status == "grabbed" and each.source not in going for each in rider.effects):
        scene.forbid(f"{rider.name} is grabbed and must break free to move.")


def _require_a_crawl(scene: Scene, mover: Combatant, feet: int) -> None:
    if mover.tallies.get(_CRAWLED, 0) + feet > CRAWL:
        scene.forbid(f"{mover.name} is contorted, and can move only {CRAWL} feet a turn.")


def _cut_short(
    scene: Scene, before: Combatant, trip: walking.Trip | None, moment: Moment, *, flying: bool
) -> tuple[walking.Trip | None, int]:
    """How far the moves that are paid for go, and how many count, if the mover has been slowed."""
    now, survey, times = scene[before.id], scene.survey, moment.amount
    seized = find_status(now, _CONTORTED) and not find_status(before, _CONTORTED)
    old, new = (speed(one, Field(), flying=flying, moment=moment).value for one in (before, now))
    if new >= old and not seized:
        return trip, times
    times = min(times, 1) if seized else times
    for cell in reversed(trip.route.cells[1:]) if trip else ():
        assert survey
        shorter = walking.plan(survey, scene.fight, now, cell, flying=flying, moment=moment)
        too_far = shorter.moves > times or (seized and shorter.route.feet > CRAWL)
        if not (shorter.obstacle or too_far):
            return shorter, times
    return None, times


def _trip(scene: Scene, who: int, command: Move, moment: Moment) -> walking.Trip | None:
    survey, mover = scene.survey, scene[who]
    if command.to is None:
        return None
    if not (survey and mover.spot and command.to in survey.grid):
        raise RefusedError(f"{mover.name} is not on the map, or that is off it.")
    if command.to == mover.spot.cell:
        raise RefusedError(f"{mover.name} is already there.")
    trip = walking.plan(
        survey, scene.fight, mover, command.to, flying=command.flying, moment=moment
    )
    scene.forbid(trip.obstacle)
    return trip


def _end_in_cover(scene: Scene, before: Combatant, command: Move) -> None:
    who, survey, now = before.id, scene.survey, scene[before.id].spot
    if command.cover == "duck":
        cover.duck(scene, who, hiding=before.cover.hiding)
        return
    if command.cover == "leave":
        scene.change(who, cover=Cover())
    if command.cover == "leave" and before.cover.degree != "none":
        announce_opening(scene, who, "cover")
    elif survey and before.spot and now and now != before.spot:
        watchers = [
            foe.id
            for foe in scene.fight.combatants
            if foe.spot and foe.in_play and foe.is_against(before)
            if cover_between(survey, foe.spot, now, []) == "none"
            if cover_between(survey, foe.spot, before.spot, []) != "none"
        ]
        if watchers:
            announce_opening(scene, who, "cover", watchers)


def stand(scene: Scene, command: Stand) -> None:
    who = scene.actor(command.who)
    prone = find_status(scene[who], "prone")
    if prone is None:
        raise RefusedError(f"{scene[who].name} is not prone.")
    if flagged(scene[who], "held-fast"):
        scene.forbid(f"{scene[who].name} is grabbed and must break free to stand.")
    cost = points.cost_of(scene, who, "stand-cost", STAND_COST)
    if points.spend(scene, who, cost):
        effects.lose(scene, who, [prone])
        scene.say(who, f"stands up{points.price(scene, who, cost)}.")
        announce_opening(scene, who, "stand")


def spend(scene: Scene, command: Spend) -> None:
    who = scene.actor(command.who)
    if not (command.ap or command.on):
        raise RefusedError("Say how many points are spent, or on what.")
    if points.spend(scene, who, command.ap):
        deed = f"acts: {command.on}" if command.on else "spends points"
        scene.say(who, f"{deed}{points.price(scene, who, command.ap)}.")
        if command.item:
            announce_item(scene, who, "the item")
