"""A machine on the field and its owner's item are one thing: a change to either reaches both."""

from collections import Counter
from collections.abc import Callable
from typing import TypeVar

from msgspec import Struct
from msgspec.structs import replace

from tephra_desk.rulesets.tephra.crafts import automaton_commands, automatons, limbs, vehicle_bodies
from tephra_desk.rulesets.tephra.crafts.articles import articles, known_as, replaced
from tephra_desk.rulesets.tephra.crafts.downtime import repairer_of
from tephra_desk.rulesets.tephra.crafts.made import Device
from tephra_desk.rulesets.tephra.crafts.seats import ARMORING
from tephra_desk.rulesets.tephra.narrator import outfit
from tephra_desk.rulesets.tephra.numbers import max_hp, max_wounds
from tephra_desk.rulesets.tephra.scene import Scene
from tephra_desk.rulesets.tephra.state import VEHICLE_CRAFTS, Combatant, Fight
from tephra_desk.table import roster

C = TypeVar("C")
_DESIGN = ("name", "marque", "material", "form", "options", "augments", "fittings", "grade")


class Held(Struct, frozen=True):
    by: Combatant
    slot: str
    device: Device


def pairs(fight: Fight, *, destroyed_too: bool = False) -> list[tuple[Held, Held]]:
    """Each machine, or the armoring on one, with the item that it is."""
    parts = [
        part
        for one in fight.combatants
        if one.sheet.machine and (destroyed_too or not one.dead)
        for part in _held(one)
        if _is_part(part)
    ]
    owners = [one for one in fight.combatants if parts and not one.sheet.machine]
    possible = [
        (part, item)
        for owner in owners
        for item in _held(owner)
        for part in parts
        if known_as(part.device) == known_as(item.device) and _may_be(fight, part, item)
    ]
    found, taken = [], Counter[tuple[int, str]]()
    for part, item in sorted(possible, key=lambda pair: _unlikeness(*pair)):
        places = (part.by.id, part.slot), (item.by.id, item.slot)
        if not taken[places[0]] and taken[places[1]] < item.device.count:
            taken.update(places)
            found.append((part, item))
    return found


def twinning(rule: Callable[[Scene, C], None]) -> Callable[[Scene, C], None]:
    def carry_out(scene: Scene, command: C) -> None:
        before = scene.fight
        rule(scene, command)
        keep_alike(scene, before)

    return carry_out


def keep_alike(scene: Scene, before: Fight) -> None:
    """One of a batch can be altered alone, since the item stands for the others too."""
    for old_part, old_item in pairs(before):
        part, item = _found_again(scene, old_part), _found_again(scene, old_item)
        if part is None or item is None or not _is_part(part):
            continue
        if _as_built(item) != _as_built(old_item):
            _rebuild(scene, part, item)
        elif _design(part.device) != _design(old_part.device) and item.device.count == 1:
            device = replace(item.device, **_design(part.device))
            outfit(scene, item.by.id, replaced(item.by.sheet, item.slot, device))
            # From its old design, so that its speed and the like follow the change.
            outfit(scene, part.by.id, replaced(part.by.sheet, part.slot, old_part.device))
            _rebuild(scene, replace(part, device=old_part.device), replace(item, device=device))


def rebuild_destroyed(scene: Scene) -> None:
    """In downtime (p. 273), each that is still somebody's item, and that somebody could build."""
    if not any(one.dead and one.sheet.machine for one in scene.fight.combatants):
        return
    rebuilt = []
    for part, item in pairs(scene.fight, destroyed_too=True):
        one = part.by
        if not (one.dead and part.slot == "machine" and item.device.works):
            continue
        if builder := repairer_of(scene.fight, one):
            spares = tuple(each for each in one.effects if each.status == limbs.SET_ASIDE)
            scene.change(one.id, dead=False, effects=spares)
            if _design(part.device) != _design(item.device) and item.device.count == 1:
                _rebuild(scene, part, item)
            now = scene[one.id]
            scene.change(one.id, hp=max_hp(now).value, wounds=max_wounds(now).value)
            scene.say(one.id, f"is rebuilt by {builder.name}.", "result")
            rebuilt.append(one.id)
        else:
            scene.say(one.id, "stays destroyed: nobody here could build it.", "result")
    if rebuilt and scene.fight.running:
        roster.welcome_back(scene, rebuilt)


def _held(one: Combatant) -> list[Held]:
    every = articles(one.sheet).items()
    return [Held(one, slot, each) for slot, each in every if isinstance(each, Device)]


def _is_part(held: Held) -> bool:
    machine = held.by.sheet.machine
    if machine and machine.craft in VEHICLE_CRAFTS:
        return held.slot == "machine" or held.device.craft == ARMORING
    return held.slot == "machine" and held.device.craft in automatons.KINDS


def _design(device: Device) -> dict[str, object]:
    return {name: getattr(device, name) for name in _DESIGN}


def _may_be(fight: Fight, part: Held, item: Held) -> bool:
    if part.device.craft in automatons.KINDS:
        return part.by in automatons.present(fight, item.by, item.device)
    return part.by.with_party == item.by.with_party


def _unlikeness(part: Held, item: Held) -> tuple[bool, ...]:
    """Two owners may have items of one name, and a destroyed machine may have been replaced."""
    alike = _design(part.device) == _design(item.device)
    strange = part.device.maker != item.device.maker
    return part.by.dead, not alike, strange, part.by.handler != item.by.id


def _as_built(item: Held) -> tuple[Device, str]:
    """Less its stock and its age, which are the item's alone."""
    maker = automatons.embodied(item.device, item.by).maker
    return replace(item.device, count=1, used=0, away=0), maker


def _found_again(scene: Scene, old: Held) -> Held | None:
    """By its name, or else as a newly named thing in its place."""
    now = [each for each in _held(scene[old.by.id]) if each.device.craft == old.device.craft]
    names = {each.device.name for each in _held(old.by)}
    same = [each for each in now if each.device.name == old.device.name]
    renamed = [each for each in now if each.slot == old.slot and each.device.name not in names]
    return min((*same, *renamed), key=lambda each: each.slot != old.slot, default=None)


def _rebuild(scene: Scene, part: Held, item: Held) -> None:
    who, old, new = part.by.id, part.device, item.device
    if new.craft in automatons.KINDS:
        automaton_commands.rebuild(scene, who, new, item.by)
    else:
        fitted = replace(new, away=old.away * new.diy)
        sheet = replaced(scene[who].sheet, part.slot, fitted)
        outfit(scene, who, vehicle_bodies.rebuilt(scene[who].sheet, sheet))
    one = scene[who]
    is_free = all(each.name != new.name for each in scene.fight.combatants)
    if part.slot == "machine" and one.name == old.name and is_free:
        scene.change(who, name=new.name, sheet=replace(one.sheet, name=new.name))
