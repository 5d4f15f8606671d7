"""Carrying out the commands about hazards that are already on the field."""

from msgspec.structs import replace

from tephra_desk.core.errors import RefusedError
from tephra_desk.core.modifiers import plain
from tephra_desk.core.report import Verdict
from tephra_desk.core.wording import listed
from tephra_desk.rulesets.tephra import dice, points, resists
from tephra_desk.rulesets.tephra.crafts import explosions, fuses, hazard_clocks, throwing
from tephra_desk.rulesets.tephra.crafts import hazard_field as field
from tephra_desk.rulesets.tephra.crafts.doses import marque_of
from tephra_desk.rulesets.tephra.crafts.hazard import Hazard
from tephra_desk.rulesets.tephra.crafts.hazard_commands import HandleExplosive, SetHazard
from tephra_desk.rulesets.tephra.crafts.hazard_field import Landing
from tephra_desk.rulesets.tephra.crafts.hazard_places import WINDS, centre_of
from tephra_desk.rulesets.tephra.moments import Moment
from tephra_desk.rulesets.tephra.scene import Scene
from tephra_desk.rulesets.tephra.terms import tier_of
from tephra_desk.table.board.marks import FEET

TRIGGER_COST = 1
REMOTE_FEET_PER_MARQUE = 25
PICK_UP_COST, SLIPPERY_COST = 1, 2
UNLATCH_COST, UNSTICK_COST = 1, 2


def handle(scene: Scene, command: HandleExplosive) -> None:
    who, bomb = scene.actor(command.who), _find(scene, command.name)
    if bomb.kind not in ("explosive", "vial"):
        raise RefusedError(f"{bomb.name} cannot be handled.")
    if command.deed == "trigger":
        _trigger(scene, who, bomb)
    elif command.deed == "pull-off":
        _pull_off(scene, who, bomb)
    else:
        among = scene.living_among(command.target) if command.target else []
        _throw_on(scene, who, bomb, field.landing_at(scene, among, command.at))
    field.settle(scene)


def rule_on(scene: Scene, command: SetHazard) -> None:
    hazard = _find(scene, command.name)
    match command.deed:
        case "place":
            among = scene.find_all(command.target) if command.target else []
            landing = field.landing_at(scene, among, command.at) if among or command.at else None
            scene.narrate(f"places {hazard.name}.")
            _put_down(scene, hazard, landing or Landing())
        case "set-off":
            if not scene.fight.combatants:
                raise RefusedError("Nobody is here to see it. End it instead.")
            scene.narrate(f"sets off {hazard.name}.")
            hazard_clocks.set_off(scene, hazard, scene.fight.active or scene.everyone()[0])
        case "end":
            scene.narrate(f"ends {hazard.name}.")
            field.remove(scene, hazard)
        case "wind":
            scene.narrate(f"sets the wind to {WINDS[command.wind]}.")
            for each in scene.fight.hazards:
                field.amend(scene, each.name, wind=command.wind)
        case "hide" | "show":
            hidden = command.deed == "hide"
            scene.narrate(f"{'hides' if hidden else 'shows'} {hazard.name}.")
            field.amend(scene, hazard.name, hidden=hidden)
    field.settle(scene)


def _find(scene: Scene, name: str) -> Hazard:
    if hazard := field.hazard_named(scene.fight, name):
        return hazard
    there = listed(each.name for each in scene.fight.hazards) or "nothing"
    raise RefusedError(f"No {name} is on the field, which has {there}.")


def _trigger(scene: Scene, who: int, bomb: Hazard) -> None:
    if bomb.fuse != "remote":
        raise RefusedError(f"{bomb.name} has no remote fuse.")
    if bomb.owner != who:
        scene.forbid(f"{scene[who].name} does not hold {bomb.name}'s trigger.")
    if scene.fight.running and not bomb.live:
        scene.forbid(f"{bomb.name} must have been set for a turn.")
    feet = REMOTE_FEET_PER_MARQUE * marque_of(bomb.device, "Remote Activation")
    _require_within(scene, who, bomb, feet)
    if points.spend(scene, who, TRIGGER_COST):
        scene.say(who, f"triggers {bomb.name}{points.price(scene, who, TRIGGER_COST)}.")
        explosions.detonate(scene, bomb.name, who)


def _pull_off(scene: Scene, who: int, bomb: Hazard) -> None:
    """A latch only takes a point. Glue and magnets must also be wholly resisted (pp. 249-250)."""
    if scene.fight.get(bomb.on) is None:
        raise RefusedError(f"{bomb.name} is stuck to nobody.")
    _require_within(scene, who, bomb, FEET)
    grip = max(marque_of(bomb.device, "Flypaper"), marque_of(bomb.device, "Magnetic"))
    cost = UNSTICK_COST if grip else UNLATCH_COST
    if not points.spend(scene, who, cost):
        return
    cause = Moment(about=("explosive",))
    stuck = grip and resists.tiers_down(scene, who, "dexterity", grip, cause)
    deed = "fails to pull" if stuck else "pulls"
    scene.say(who, f"{deed} {bomb.name} off{points.price(scene, who, cost)}.")
    if not stuck:
        field.amend(scene, bomb.name, on=None, part="", cell=centre_of(scene.fight, bomb))


def _throw_on(scene: Scene, who: int, bomb: Hazard, landing: Landing) -> None:
    """It keeps its fuse, and its owner's turns."""
    if bearer := scene.fight.get(bomb.on):
        scene.forbid(f"{bomb.name} must first be pulled off {bearer.name}.")
    _require_within(scene, who, bomb, FEET)
    slippery = marque_of(bomb.device, "Slippery")
    cost = SLIPPERY_COST if slippery else PICK_UP_COST
    throwing.check_the_way(scene, who, landing, throwing.range_of(bomb.device))
    if not points.spend(scene, who, cost):
        return
    price = points.price(scene, who, cost)
    if slippery and not _gets_a_grip(scene, who, slippery + 1):
        scene.say(who, f"cannot get a grip on {bomb.name}{price}.")
        return
    scene.say(who, f"picks up {bomb.name}{price}.")
    if points.why_not(scene.fight, scene[who], throwing.THROW_COST):
        scene.say(who, "has too few points left to throw it, and holds it.", "result")
    elif throwing.lob(scene, who, bomb.device, landing):
        _put_down(scene, bomb, landing)


def _gets_a_grip(scene: Scene, who: int, needed: int) -> bool:
    row, title = scene.key(who, "grip-row"), f"Dexterity, to pick it up: tier {needed}"
    total = dice.roll(scene, dice.question(scene, who, "dexterity", row, title=title)).total
    holds = tier_of(total) >= needed
    scene.ask.tell(Verdict(row, "Holds it", "good") if holds else Verdict(row, "Slips", "bad"))
    scene.say(who, f"rolls dexterity {plain(total)} against tier {needed}.", "result")
    return holds


def _put_down(scene: Scene, hazard: Hazard, landing: Landing) -> None:
    fringe = fuses.fringe_of(scene, replace(hazard, on=None), landing)
    field.amend(scene, hazard.name, on=None, part="", fringe=fringe)
    field.come_down(scene, hazard.name, landing)


def _require_within(scene: Scene, who: int, hazard: Hazard, feet: int) -> None:
    survey, spot, centre = scene.survey, scene[who].spot, centre_of(scene.fight, hazard)
    if survey and spot and centre:
        near = survey.feet(spot.cell, centre) <= feet
    else:
        near = hazard.on == who or scene.fact(who, f"within {feet} ft of it", default=True)
    if not near:
        scene.forbid(f"{scene[who].name} is not within {feet} feet of {hazard.name}.")
