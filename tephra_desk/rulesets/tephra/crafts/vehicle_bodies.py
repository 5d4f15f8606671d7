"""The stat block of a crafted vehicle, and which of those on a sheet are still to come out."""

from collections.abc import Iterable

from msgspec.structs import replace

from tephra_desk.rulesets.tephra.book import book
from tephra_desk.rulesets.tephra.crafts.made import Device
from tephra_desk.rulesets.tephra.crafts.seats import ARMORING, armoring_of
from tephra_desk.rulesets.tephra.sheet import MOST_WEAPONS, Sheet, Weapon
from tephra_desk.rulesets.tephra.state import VEHICLE_CRAFTS, Fight

WOUNDS = 12
SPEEDS = {"autos": (150, 200, 300, 500), "clankers": (40, 80, 120, 160)}  # Pp. 236, 238.
MARQUES = ("I", "II", "III", "IV")
_MOUNT = "Weapon Mount"
_BY_DESIGN = ("description", "speed", "armor_material")


def body_for(vehicle: Device, armoring: Device | None, *, ally: bool) -> Sheet:
    kind = vehicle.craft.removesuffix("s")
    return Sheet(
        vehicle.name,
        role="adversary",
        ally=ally,
        description=f"Marque {MARQUES[vehicle.marque - 1]} {kind}",
        body="vehicle",
        hp=0,
        wounds=WOUNDS,
        ap=0,
        speed=SPEEDS[vehicle.craft][vehicle.marque - 1],
        armor_material=(armoring or vehicle).material,
        weapons=tuple(_gun(name) for name in vehicle.augments if name.startswith(_MOUNT))[:1],
        tags=("vehicle", kind),
        devices=(armoring,) if armoring else (),
        machine=vehicle,
    )


def rebuilt(old: Sheet, new: Sheet) -> Sheet:
    """`new` has another vehicle or armoring. What that does not touch stays as it was typed."""
    assert old.machine
    assert new.machine
    was = body_for(old.machine, armoring_of(old), ally=old.ally)
    now = body_for(new.machine, armoring_of(new), ally=new.ally)
    if was.weapons != now.weapons:
        gone = {gun.name for gun in was.weapons}
        others = (each for each in new.weapons if each.name not in gone)
        new = replace(new, weapons=(*now.weapons, *others)[:MOST_WEAPONS])
    changed = (name for name in _BY_DESIGN if getattr(was, name) != getattr(now, name))
    return replace(new, **{name: getattr(now, name) for name in changed})


def spare_vehicles(fight: Fight, owner: Sheet) -> list[Device]:
    return _spare(fight, owner, VEHICLE_CRAFTS)


def spare_armoring(fight: Fight, owner: Sheet) -> list[Device]:
    return _spare(fight, owner, (ARMORING,))


def copies_to_spare(fight: Fight, owner: Sheet, device: Device) -> int:
    """Copies of one stat block own equal devices, so it goes by how many there are in all."""
    people = [each.sheet for each in fight.combatants if not each.is_vehicle]
    people += [owner] * (owner not in people)
    kind, owned = (device.craft, device.name), (d for sheet in people for d in sheet.devices)
    vehicles = [each.sheet for each in fight.combatants if each.is_vehicle]
    out = [(p.craft, p.name) for sheet in vehicles for p in (sheet.machine, *sheet.devices) if p]
    return sum(each.count for each in owned if (each.craft, each.name) == kind) - out.count(kind)


def _spare(fight: Fight, owner: Sheet, crafts: Iterable[str]) -> list[Device]:
    own = (each for each in owner.devices if each.craft in crafts and each.works)
    return [device for device in own if copies_to_spare(fight, owner, device) > 0]


def _gun(augment: str) -> Weapon:
    kind = augment.partition(" (")[2].rstrip(")").lower()
    kind = kind if kind in book().weapons else "heavy firearm"
    return Weapon(
        kind, f"mounted {kind.removesuffix(' melee')}{' weapon' * kind.endswith('melee')}"
    )
