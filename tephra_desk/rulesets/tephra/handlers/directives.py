"""What a clockwork does by itself (pp. 207-210)."""

from math import ceil

from msgspec.structs import replace

from tephra_desk.core.errors import RefusedError
from tephra_desk.core.wording import listed
from tephra_desk.rulesets.tephra import attack, effects, gear, points, walking
from tephra_desk.rulesets.tephra.cases import Case
from tephra_desk.rulesets.tephra.commands import Attack
from tephra_desk.rulesets.tephra.crafts import operating
from tephra_desk.rulesets.tephra.crafts.automatons import marque_of
from tephra_desk.rulesets.tephra.handlers import brute
from tephra_desk.rulesets.tephra.influences import abilities_of, body_of, details_of, status_name
from tephra_desk.rulesets.tephra.moments import Exchange
from tephra_desk.rulesets.tephra.numbers import speed
from tephra_desk.rulesets.tephra.scene import Scene
from tephra_desk.rulesets.tephra.state import Combatant, Effect, Field
from tephra_desk.rulesets.tephra.using import Use
from tephra_desk.table.board.marks import FEET, Spot
from tephra_desk.table.board.routes import Walker
from tephra_desk.table.board.survey import Survey, taken_cells
from tephra_desk.table.terms import TERRAINS

AVENGE, DEFEND = "Avenge-Me Directive", "Defend-Your-Area Directive"
ATTACKS = (0, 1, 2, 2, 3)  # A round, by marque.
_FURTHEST_SOUGHT = 300  # Feet of a way to its master.


def avenge(use: Use, _who: int) -> None:
    exchange = use.moment.attack
    if exchange and use.me.handler == exchange.memory.get("meant for", exchange.target):
        _strike(use, AVENGE, exchange.attacker)


def note_origin(use: Use, mover: int) -> None:
    use.scene.memory["set out from", mover] = use.scene[mover].spot


def defend(use: Use, mover: int) -> None:
    if _is_intruder(use.me, use.scene[mover]) and _attacks_left(use.scene, use.me, DEFEND):
        for _ in range(_spaces_entered(use, use.scene[mover])):
            _strike(use, DEFEND, mover, adjacent=True)


def repel(use: Use, intruder: int) -> None:
    if not _strike(use, DEFEND, intruder):
        name = use.scene[intruder].name
        raise RefusedError(f"{use.me.name} has no attack left for {name}, or no way to make it.")


def secure(use: Use, _who: int) -> None:
    scene, exchange = use.scene, use.moment.attack
    if not (exchange and _attacks_left(scene, use.me, DEFEND)):
        return
    foe = scene[exchange.attacker]
    if foe.allegiance != use.me.allegiance and use.is_within(foe.id, FEET):
        _strike(use, DEFEND, foe.id, adjacent=True)


def protect(use: Use, who: int) -> None:
    scene, exchange, name = use.scene, use.attack, use.rule.name
    wards = operating.served(scene.fight, use.me, "Protect-Us Subdirective")
    if not (
        isinstance(exchange.command, Attack)
        and exchange.hit
        and who != exchange.attacker
        and exchange.target == use.moment.who
        and scene[exchange.target] in wards
        and use.me.tallies.get(name, 0) < use.effect.tier
        and _is_running(scene, use.me)
        and use.is_within(exchange.target, FEET)
    ):
        return
    scene.count(who, name)
    use.say(who, f"takes the blow meant for {scene[exchange.target].name}")
    exchange.memory["meant for"] = exchange.target
    exchange.part = exchange.part and body_of(use.me).part(exchange.part.name)
    exchange.command, exchange.target = replace(exchange.command, target=use.me.name), who


def is_protecting(case: Case) -> bool:
    exchange = case.moment.attack
    return bool(exchange and "meant for" in exchange.memory and exchange.target == case.owner.id)


def follow(use: Use, who: int) -> None:
    scene, name, master = use.scene, use.rule.name, use.scene[use.moment.who]
    allowed = use.effect.tier + bool(marque_of(use.me, "Shadow-Me Subdirective"))
    left = allowed - use.me.tallies.get(name, 0)
    able = _is_running(scene, use.me) and brute.is_free(scene, who)
    if master.id != use.me.handler or left <= 0 or not able:
        return
    if scene.survey and use.me.spot and master.spot:
        moves, feet = _close_in(use, scene.survey, master.spot, left)
    else:
        pace = _pace(use, scene.fight.field)
        moves = min(ceil(use.moment.amount / pace), left) if pace else 0
        feet = min(moves * pace, use.moment.amount)
    if feet:
        scene.count(who, name, moves)
        use.say(who, f"follows {master.name} for {feet} feet")
        scene.announce("moved", who, amount=feet, about=("step", "following"))


def name_them(use: Use, who: int) -> None:
    """With nobody chosen, it goes back to the first allies."""
    scene, name = use.scene, use.rule.name
    for one in scene.fight.combatants:
        mine = [e for e in one.effects if (e.part, e.source) == (name, who)]
        effects.lose(scene, one.id, mine)
    for each in use.chosen:
        cause = Effect("", part=name, source=who)
        effects.gain(scene, each, effects.new_effect(operating.PROGRAMMED, cause))
    served = listed(one.name for one in operating.served(scene.fight, use.me, name))
    use.say(who, f"now answers to {served or 'nobody'}")


def _is_running(scene: Scene, clockwork: Combatant) -> bool:
    return scene.fight.running and not points.why_not(scene.fight, clockwork, 0, "react")


def _attacks_left(scene: Scene, clockwork: Combatant, directive: str) -> bool:
    spent = clockwork.tallies.get(directive, 0)
    return spent < ATTACKS[marque_of(clockwork, directive)] and _is_running(scene, clockwork)


def _is_intruder(clockwork: Combatant, mover: Combatant) -> bool:
    blinded = any(status_name(effect) == "blinded" for effect in clockwork.effects)
    return mover.in_play and (blinded or mover.allegiance != clockwork.allegiance)


def _spaces_entered(use: Use, mover: Combatant) -> int:
    """Of those next to the clockwork. Without a map, the narrator says."""
    scene, here = use.scene, use.me.spot
    survey, origin = scene.survey, scene.memory.get(("set out from", mover.id))
    if not (survey and here and mover.spot):
        return int(scene.fact(use.owner, f"{mover.name} comes next to it", default=False))
    cells: tuple[tuple[int, int], ...] = (mover.spot.cell,)
    if origin:
        setting_out = replace(mover, spot=origin, ap=mover.ap + mover.tallies.get("moves", 0))
        trip = walking.plan(
            survey, scene.fight, setting_out, cells[0], flying=walking.is_aloft(mover)
        )
        cells = trip.route.cells[1:]
    return sum(survey.distance(here, Spot(cell, mover.spot.up)) <= FEET for cell in cells)


def _strike(use: Use, directive: str, target: int, *, adjacent: bool = False) -> Exchange | None:
    """Somebody who has passed by is struck where they were."""
    scene, who = use.scene, use.owner
    arm = gear.weapon_for(use.me, "any")
    if not (arm and _attacks_left(scene, use.me, directive) and scene[target].in_play):
        return None
    if adjacent and who != target and not scene[target].cover.total:
        aimed = Attack(target=scene[target].name, distance=FEET, cover=scene[target].cover.degree)
    elif brute.can_strike(scene, who, target, arm) and use.is_within(
        target, brute.reach_of(scene, who, arm) if arm.is_melee else arm.kind.range
    ):
        aimed = Attack(target=scene[target].name)
    else:
        return None
    if any(effect.status == "inside" for effect in use.me.effects):
        return None
    scene.count(who, directive)
    scene.say(who, f"acts out its {directive}.", "result")
    rule, effect = abilities_of(use.me)[directive], details_of(use.me, directive)
    acting = scene.use(who, replace(rule, effects=()), effect, use.moment)
    command = replace(aimed, who=use.me.name, weapon=arm.label)
    return attack.attack(scene, command, cost=0, uses=[acting])


def _pace(use: Use, field: Field) -> int:
    moment = use.scene.moment(use.owner, about=("following",))
    flying = walking.is_aloft(use.me)
    base = use.me.sheet.flight if flying else use.me.sheet.speed
    return base and speed(use.me, field, flying=flying, moment=moment).value


def _close_in(use: Use, survey: Survey, goal: Spot, moves: int) -> tuple[int, int]:
    """Goes as far as so many moves allow. Returns the moves and the feet that it took."""
    scene, me, pace = use.scene, use.me, _pace(use, Field())
    assert me.spot
    if not pace or survey.distance(me.spot, goal) <= FEET:
        return 0, 0
    taken = taken_cells(scene.fight, me)
    slowness = {terrain: pace / _pace(use, Field(terrain=terrain)) for terrain in TERRAINS}
    foes = {cell for cell, one in taken.items() if one.is_against(me)}
    flying = walking.is_aloft(me)
    walker = Walker(survey, me.spot.cell, scene.fight.field.terrain, slowness, foes, flying)
    beside = {cell for cell in survey.exits(goal.cell) if cell not in taken}
    way = walker.route_until(
        beside.__contains__, _FURTHEST_SOUGHT, lambda cell: survey.feet(cell, goal.cell) - FEET
    )
    for cell in reversed(way.cells[1:]) if way else ():
        if cell not in taken and (route := walker.route_to(cell, pace * moves)):
            scene.change(me.id, spot=replace(me.spot, cell=cell))
            return min(ceil(route.effort / pace), moves), route.feet
    return 0, 0
