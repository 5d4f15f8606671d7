"""Attacking what somebody holds (p. 14)."""

from tephra_desk.core.errors import RefusedError
from tephra_desk.core.report import Verdict
from tephra_desk.rulesets.tephra import aiming, dice, gear, points, resists
from tephra_desk.rulesets.tephra.book import book
from tephra_desk.rulesets.tephra.commands import Sunder
from tephra_desk.rulesets.tephra.crafts.inventory import altered
from tephra_desk.rulesets.tephra.crafts.made import Device
from tephra_desk.rulesets.tephra.gear import Arm, Item
from tephra_desk.rulesets.tephra.scene import Scene
from tephra_desk.rulesets.tephra.state import Combatant
from tephra_desk.rulesets.tephra.terms import tier_of

STRUCK_ITEM = "item"  # In the memory of the moment `disarmed`, whose amount is the tier.
_HAND_HELD = ("trinkets", "bio-zappers")


def within_reach(owner: Combatant) -> list[Item]:
    return [item for item in gear.items(owner) if item.hands and item.carried.place == "held"]


def devices_at_risk(owner: Combatant) -> dict[str, int]:
    """What could be in hand besides, each with its place on the stat block."""
    return {
        device.name: place
        for place, device in reversed(list(enumerate(owner.sheet.devices)))
        if device.works and (device.left if _is_a_dose(device) else device.craft in _HAND_HELD)
    }


def sunder(scene: Scene, command: Sunder) -> None:
    attacker, target = scene[scene.actor(command.who)], scene[scene.find(command.target)]
    item, label = _find(target, command.item)
    arm = gear.find_arm(attacker, command.weapon)
    if arm.ammo.harmless:
        raise RefusedError("A blank breaks nothing.")
    exchange = aiming.declare(scene, command, arm)
    if not aiming.launch(scene, exchange):
        return
    hit = aiming.swing(scene, exchange)
    deed = f"{target.name}'s {label} {aiming.with_what(exchange)}"
    deed += f"{points.price(scene, attacker.id, exchange.cost)}: {aiming.totals(exchange)}"
    if hit and (force := exchange.accuracy):
        if not arm.rolls_once:
            force = dice.roll(scene, aiming.strike_question(scene, exchange))
            scene.ask.tell(Verdict(force.question.row, f"Tier {tier_of(force.total)}"))
        scene.say(attacker.id, f"strikes {deed}, tier {tier_of(force.total)}.")
        cause = scene.moment(target.id, attack=exchange, about=("sunder",))
        tier = resists.tiers_down(scene, target.id, "dexterity", tier_of(force.total), cause)
        cause.amount, cause.memory[STRUCK_ITEM] = tier, item
        spared = scene.refire("disarmed", cause).cancelled
        _harm(scene, target.id, item, label, 0 if spared else cause.amount)
    else:
        scene.say(attacker.id, f"misses {deed}.")
    aiming.finish(scene, exchange)


def _find(owner: Combatant, name: str | None) -> tuple[Item | None, str]:
    """A name that is no weapon's or shield's is some other thing in hand, such as a vial."""
    held = within_reach(owner)
    if name is None:
        if not held:
            raise RefusedError(f"{owner.name} holds nothing to sunder.")
        return held[0], held[0].label
    item = gear.find_item(owner, name)
    if item is not None and item not in held:
        raise RefusedError(f"{owner.name} is not holding the {item.label}.")
    return item, item.label if item else name


def wear_down(scene: Scene, owner: int, arm: Arm, classes: int) -> None:
    before = gear.own_class(scene[owner], arm)
    after = max(before - classes, 0)
    gear.update(scene, owner, arm, sundered=arm.carried.sundered + max(before - after, 1))
    state = "damaged" if after else "broken"
    scene.say(owner, f"has a {state} {arm.label}: class {before} → {after}.", "result")


def _harm(scene: Scene, owner: int, item: Item | None, label: str, tier: int) -> None:
    if not tier:
        scene.say(owner, f"keeps the {label} from harm.", "result")
    elif isinstance(item, Arm) and not (item.index == gear.DEFLECTOR and label == "shield"):
        wear_down(scene, owner, item, tier if item.is_melee else tier * 2)
    else:
        if item:
            gear.update(scene, owner, item, place="broken")
        else:
            _destroy_device(scene, owner, label)
        scene.say(owner, f"loses the {label}: it is destroyed.", "result")


def _destroy_device(scene: Scene, owner: int, name: str) -> None:
    """One of a stock. What a reinforced one can bear is left to the narrator."""
    sheet, places = scene[owner].sheet, devices_at_risk(scene[owner])
    place = next((places[each] for each in places if each.casefold() == name.casefold()), None)
    if place is None or "Reinforced" in (device := sheet.devices[place]).augments:
        return
    if _is_a_dose(device):
        sheet = altered(sheet, f"device {place}", used=device.used + 1)
    elif device.count > 1:
        sheet = altered(sheet, f"device {place}", count=device.count - 1)
    else:
        sheet = altered(sheet, f"device {place}", condition="broken")
    scene.change(owner, sheet=sheet)


def _is_a_dose(device: Device) -> bool:
    craft = book().crafts.get(device.craft)
    return craft is not None and craft.consumed
