"""Getting a potion or an explosive out, working it, and throwing it (pp. 164, 247)."""

from msgspec.structs import replace

from tephra_desk.core.errors import RefusedError
from tephra_desk.rulesets.tephra import aiming, attack, cover, effects, gear, points
from tephra_desk.rulesets.tephra.book import Part, book
from tephra_desk.rulesets.tephra.commands import Attack
from tephra_desk.rulesets.tephra.crafts import betas, doses
from tephra_desk.rulesets.tephra.crafts.hazard_field import Landing
from tephra_desk.rulesets.tephra.crafts.made import Device
from tephra_desk.rulesets.tephra.gear import Arm
from tephra_desk.rulesets.tephra.moments import Exchange
from tephra_desk.rulesets.tephra.reflexes import announce_item
from tephra_desk.rulesets.tephra.scene import Scene
from tephra_desk.rulesets.tephra.sheet import Weapon
from tephra_desk.rulesets.tephra.state import Carried
from tephra_desk.rulesets.tephra.using import Use
from tephra_desk.table.board.marks import Spot
from tephra_desk.table.board.sight import cover_between

THROW_COST = 2
RANGE = 25
FEET_PER_LAUNCHING_MARQUE = 10
_THROWN_AS = "light melee"


def bring_out(use: Use, cost: int, deed: str, *, then: int = 0) -> Device | None:
    """Pays, and takes a dose unless something stops it. `then` points are still to be paid."""
    scene, who, stock = use.scene, use.owner, doses.stock_in(use.case())
    if 0 < stock.left <= effects.doses_dropped(scene[who], stock.name):
        scene.forbid(f"{scene[who].name} has dropped {stock.name}, and must first pick it up.")
    points.require(scene, who, cost + then)
    if not points.pay(scene, who, cost):
        return None
    if deed:
        scene.say(who, f"{deed}{points.price(scene, who, cost)}.")
    if not can_work(scene, who, stock):
        return None
    could_go_on = not points.why_not(scene.fight, scene[who], then)
    if deed and not announce_item(scene, who, stock.name):
        return None
    if could_go_on and (reason := points.why_not(scene.fight, scene[who], then)):
        points.lose_the_action(scene, who, reason)
        return None
    return doses.take_dose(scene, who, use.effect.part)


def can_work(scene: Scene, who: int, device: Device) -> bool:
    """Anybody but a beta's maker needs a sciences tier above its highest marque (p. 166)."""
    if device.grade != "beta" or doses.is_maker(scene[who], device):
        return True
    return betas.masters(scene, who, device.name, max([device.marque, *device.augments.values()]))


def range_of(device: Device) -> int:
    return RANGE + FEET_PER_LAUNCHING_MARQUE * doses.marque_of(device, "Launching")


def check_the_way(scene: Scene, who: int, landing: Landing, feet: int) -> None:
    survey, spot = scene.survey, scene[who].spot
    if not (survey and spot and landing.cell):
        return
    if (apart := survey.feet(spot.cell, landing.cell)) > feet:
        scene.forbid(f"That is {apart} feet away, and it can go {feet}.")
    if cover_between(survey, spot, Spot(landing.cell), []) == "total":
        scene.forbid(f"{scene[who].name} has no line to that place.")


def lob(scene: Scene, who: int, device: Device, landing: Landing) -> bool:
    """A throw that need hit nobody. False if it is never made."""
    check_the_way(scene, who, landing, range_of(device))
    if not points.spend(scene, who, THROW_COST):
        return False
    at = f" at {scene[landing.among[0]].name}" if landing.among else ""
    scene.say(who, f"throws {device.name}{at}{points.price(scene, who, THROW_COST)}.")
    cover.let_fly(scene, who)
    return True


def hurl(
    scene: Scene, who: int, device: Device, target: int, *, called: bool, part: Part | None = None
) -> Exchange | None:
    """A thrown attack, in which a potion hurts as a fist does. None if it is never made."""
    if who == target:
        raise RefusedError(f"{scene[who].name} needs somebody else as a target.")
    command = Attack(who=scene[who].name, target=scene[target].name, thrown=True)
    extra = points.cost_of(scene, who, "called-cost", aiming.CALLED_SHOT_COST) if called else 0
    exchange = aiming.declare(scene, command, _as_a_weapon(device), part, cost=THROW_COST + extra)
    if not aiming.launch(scene, exchange):
        return None
    if aiming.swing(scene, exchange) and not called and device.craft != "explosives":
        attack.land(scene, exchange)
    else:
        deed = f"{'hits' if exchange.hit else 'misses'} {scene[exchange.target].name}"
        price = points.price(scene, who, exchange.cost)
        scene.say(who, f"{deed} with {device.name}{price}: {aiming.totals(exchange)}.")
    aiming.finish(scene, exchange)
    return exchange


def _as_a_weapon(device: Device) -> Arm:
    fist = book().weapons[gear.UNARMED].damage_class
    weapon = Weapon(_THROWN_AS, device.name, variants=("throwing",), damage_class=fist)
    kind = replace(book().weapons[_THROWN_AS], range=range_of(device))
    return Arm(device.name, gear.NOT_CARRIED, Carried(), (), weapon, kind)
