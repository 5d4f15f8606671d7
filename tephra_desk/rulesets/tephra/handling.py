"""Readying, drawing, dropping and picking up (pp. 13-14, 17, 76-78)."""

from collections.abc import Callable

from tephra_desk.core.errors import RefusedError, look_up
from tephra_desk.core.wording import listed
from tephra_desk.rulesets.tephra import gear, points
from tephra_desk.rulesets.tephra.book import book
from tephra_desk.rulesets.tephra.commands import ChangeAmmo, Draw, Drop, PickUp, Ready
from tephra_desk.rulesets.tephra.crafts.armament import fixed_weapons
from tephra_desk.rulesets.tephra.gear import Arm, Item
from tephra_desk.rulesets.tephra.reflexes import announce_opening
from tephra_desk.rulesets.tephra.scene import Scene
from tephra_desk.rulesets.tephra.state import Combatant
from tephra_desk.rulesets.tephra.terms import SIDES, Side

HANDLING_COST = 1


def ready(scene: Scene, command: Ready) -> None:
    who = scene.actor(command.who)
    arm = _arm(scene[who], command.weapon, lambda arm: arm.needs_readying, "needs readying")
    scene.forbid(gear.why_not_in_hand(scene[who], arm))
    wanted = arm.barrels if arm.is_rapid else command.rounds or arm.barrels
    rounds = min(wanted, arm.carried.fired)
    cost = points.cost_of(scene, who, "ready-cost", arm.ready_cost(rounds), arm=arm)
    if points.spend(scene, who, cost):
        gear.update(scene, who, arm, fired=arm.carried.fired - rounds)
        scene.say(who, f"readies the {arm.label}{points.price(scene, who, cost)}.")


def change_ammo(scene: Scene, command: ChangeAmmo) -> None:
    who, ammo = scene.actor(command.who), command.ammo
    look_up(book().ammunition, ammo, "kind of ammunition")

    def can_change(arm: Arm) -> bool:
        kinds = gear.ammunition_for(arm.kind)
        return ammo in kinds and ammo != (arm.carried.ammo or kinds[0])

    arm = _arm(scene[who], command.weapon, can_change, f"can change to {ammo}")
    cost = 0 if arm.kind.family == "bow" else HANDLING_COST
    if points.spend(scene, who, cost):
        gear.update(scene, who, arm, ammo=ammo)
        scene.say(who, f"changes the {arm.label} to {ammo}{points.price(scene, who, cost)}.")


def draw(scene: Scene, command: Draw) -> None:
    """Draws an item, or moves one to the other hand; what that hand held is stowed."""
    who = scene.actor(command.who)

    def can_draw(item: Item) -> bool:
        at_hand = command.item is not None and item.carried.place == "held" and bool(item.hands)
        return item.carried.place == "stowed" or at_hand

    item = _item(scene[who], command.item, can_draw, "to draw")
    hand = command.hand or gear.working_hand(scene[who], item.carried)
    in_use = item.index in (gear.DEFLECTOR, scene[who].wielding)
    if item.carried.place == "held" and item.carried.hand == hand and in_use:
        raise RefusedError(f"{scene[who].name} is already wielding the {item.label}.")
    cost = points.cost_of(scene, who, "draw-cost", HANDLING_COST)
    if not points.spend(scene, who, cost):
        return
    needed = set(item.hands if len(item.hands) == len(SIDES) else [hand])
    swapped = [
        other
        for other in gear.items(scene[who])
        if other.index not in (item.index, gear.DEFLECTOR, *fixed_weapons(scene[who]))
        and other.carried.place == "held"
        and needed.intersection(other.hands)
    ]
    for other in swapped:
        gear.update(scene, who, other, place="stowed")
    _take_in_hand(scene, who, item, hand)
    stowing = f", stowing the {listed(other.label for other in swapped)}" if swapped else ""
    deed = f"draws the {item.label}"
    if item.carried.place == "held" and item.carried.hand != hand:
        deed = f"moves the {item.label} to the {hand} hand"
    scene.say(who, f"{deed}{stowing}{points.price(scene, who, cost)}.")
    announce_opening(scene, who, "draw")


def pick_up(scene: Scene, command: PickUp) -> None:
    who = scene.actor(command.who)
    item = _item(scene[who], command.item, lambda i: i.carried.place == "dropped", "to pick up")
    if len(gear.useless_hands(scene[who])) == len(SIDES):
        scene.forbid(f"{scene[who].name} has no hand to pick it up with.")
    if points.spend(scene, who, HANDLING_COST):
        _take_in_hand(scene, who, item, gear.working_hand(scene[who], item.carried))
        scene.say(who, f"picks up the {item.label}{points.price(scene, who, HANDLING_COST)}.")


def drop(scene: Scene, command: Drop) -> None:
    who = scene.actor(command.who)
    item = _item(
        scene[who], command.item, lambda i: i.carried.place == "held" and bool(i.hands), "to drop"
    )
    if item.index in fixed_weapons(scene[who]):
        scene.forbid(f"The {item.label} is part of {scene[who].name}'s armor.")
    gear.update(scene, who, item, place="dropped")
    scene.say(who, f"drops the {item.label}.")


def _take_in_hand(scene: Scene, who: int, item: Item, hand: Side) -> None:
    gear.update(scene, who, item, place="held", hand=hand)
    if item.index >= 0:
        scene.change(who, wielding=item.index)


def _item(owner: Combatant, name: str | None, fits: Callable[[Item], bool], what: str) -> Item:
    for item in gear.items(owner):
        if name in (None, item.label, item.weapon and item.weapon.kind) and fits(item):
            return item
    raise RefusedError(f"{owner.name} has {f'no {name}' if name else 'nothing'} {what}.")


def _arm(owner: Combatant, name: str | None, fits: Callable[[Arm], bool], what: str) -> Arm:
    found = [a for a in gear.arms(owner) if name in (None, a.label, a.weapon.kind) and fits(a)]
    if not found:
        raise RefusedError(f"{owner.name} has no {name or 'weapon'} that {what}.")
    return min(found, key=lambda arm: arm.carried.place != "held")
