"""Finding the crafted things on a stat block."""

from msgspec import Struct
from msgspec.structs import replace

from tephra_desk.rulesets.tephra.crafts.made import Made
from tephra_desk.rulesets.tephra.sheet import Sheet

_WEAPON_CRAFTS = {"melee": "melee weapons", "unarmed": "melee weapons"}


class Possession(Struct, frozen=True):
    slot: str  # "weapon 0", "armor", "deflector", "device 0" or "machine".
    label: str
    craft: str
    made: Made


def possessions(sheet: Sheet) -> list[Possession]:
    found = []
    for place, weapon in enumerate(sheet.weapons):
        family = weapon.kind.split()[-1] if weapon.kind.strip() else ""
        craft = _WEAPON_CRAFTS.get(family, f"{family}s")
        found.append(Possession(f"weapon {place}", weapon.name or weapon.kind, craft, weapon))
    if sheet.armor != "none":
        found.append(Possession("armor", f"{sheet.armor} armor", "armor", sheet.armor_made))
    if sheet.deflector != "none":
        found.append(Possession("deflector", sheet.deflector, "shields", sheet.deflector_made))
    for place, device in enumerate(sheet.devices):
        found.append(Possession(f"device {place}", device.name, device.craft, device))
    if machine := sheet.machine:
        found.append(Possession("machine", machine.name, machine.craft, machine))
    return found


def possession(sheet: Sheet, slot: str) -> Possession | None:
    return next((each for each in possessions(sheet) if each.slot == slot), None)


def altered(sheet: Sheet, slot: str, **changes: object) -> Sheet:
    kind, _, place = slot.partition(" ")
    if place:
        items = list(getattr(sheet, f"{kind}s"))
        items[int(place)] = replace(items[int(place)], **changes)
        return replace(sheet, **{f"{kind}s": tuple(items)})
    field = kind if kind == "machine" else f"{kind}_made"
    return replace(sheet, **{field: replace(getattr(sheet, field), **changes)})
