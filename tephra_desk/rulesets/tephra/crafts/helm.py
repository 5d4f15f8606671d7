"""Paying for piloting, with the points that others have lent before the pilot's own."""

from tephra_desk.core.errors import RefusedError
from tephra_desk.rulesets.tephra import effects, points
from tephra_desk.rulesets.tephra.commands import Attack, Command, Stance, Use
from tephra_desk.rulesets.tephra.crafts import seats
from tephra_desk.rulesets.tephra.influences import abilities_of
from tephra_desk.rulesets.tephra.scene import Scene
from tephra_desk.rulesets.tephra.state import Combatant, find_status

ADVISED = "advised"  # Good for an Ace specialty too.
LENT = ("lent-points", ADVISED)
FREE_MOVE = "free-move"
PAID_MOVE = "paid-move"  # By the cost of a specialty.


def at_the_helm(scene: Scene, who: int) -> tuple[int, int]:
    """The pilot and the vehicle, from either of them."""
    one, fight = scene[who], scene.fight
    pilot = seats.pilot_of(fight, one) if one.is_vehicle else one
    if pilot is None:
        raise RefusedError(f"Nobody is at the controls of {one.name}.")
    vehicle = seats.piloted_by(fight, pilot)
    if not (vehicle and vehicle.is_vehicle):
        raise RefusedError(f"{pilot.name} is piloting no vehicle.")
    return pilot.id, vehicle.id


def points_to_pilot(pilot: Combatant) -> int:
    return pilot.ap + sum(effect.amount for effect in pilot.effects if effect.status in LENT)


def steering_cost(pilot: Combatant) -> int:
    strange = find_status(pilot, "strange-controls")
    return 1 + (strange.amount if strange else 0)


def free_moves(pilot: Combatant, ride: Combatant) -> int:
    by_knee = find_status(pilot, FREE_MOVE) and not seats.is_auto(ride)
    return bool(by_knee) + bool(find_status(pilot, PAID_MOVE))


def pay_for_moves(scene: Scene, pilot: int, ride: int, moves: int) -> str | None:
    free = min(free_moves(scene[pilot], scene[ride]), moves)
    knee = find_status(scene[pilot], FREE_MOVE)
    if knee and free > bool(find_status(scene[pilot], PAID_MOVE)):
        effects.lose(scene, pilot, [knee])
    return pay(scene, pilot, (moves - free) * steering_cost(scene[pilot]))


def pay(scene: Scene, pilot: int, cost: int) -> str | None:
    """The price in words; None if the deed fails."""
    lent = min(points_to_pilot(scene[pilot]) - scene[pilot].ap, cost) * scene.fight.running
    if not points.spend(scene, pilot, cost - lent, "move"):
        return None
    price, left = points.price(scene, pilot, cost - lent), lent
    for status in LENT:
        left -= use_up(scene, pilot, status, left)
    return f"{price.removesuffix(')')}, and {lent} lent)" if lent else price


def use_up(scene: Scene, pilot: int, status: str, wanted: int) -> int:
    effect = find_status(scene[pilot], status)
    taken = min(effect.amount, wanted) if effect else 0
    if effect and taken == effect.amount:
        effects.lose(scene, pilot, [effect])
    elif effect:
        effects.amend(scene, pilot, effect, amount=effect.amount - taken)
    return taken


def take_advice(scene: Scene, command: Command) -> None:
    """A backseat driver's point goes into the pool just before an Ace specialty is paid for."""
    if not isinstance(command, Use | Stance | Attack) or getattr(command, "leave", False):
        return
    who = scene.actor(command.who)
    if find_status(scene[who], ADVISED):
        known = abilities_of(scene[who])
        names = command.options if isinstance(command, Attack) else (command.name,)
        if any(name in known and known[name].group == "ace" and known[name].cost for name in names):
            points.give(scene, who, use_up(scene, who, ADVISED, 1))
