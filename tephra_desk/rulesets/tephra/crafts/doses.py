"""Single doses: taking one from a stock, and keeping one in a status until its time comes."""

import msgspec
from msgspec.structs import replace

from tephra_desk.core.errors import RefusedError
from tephra_desk.rulesets.tephra import effects
from tephra_desk.rulesets.tephra.book import book
from tephra_desk.rulesets.tephra.cases import Case
from tephra_desk.rulesets.tephra.crafts.inventory import Possession, altered, possession
from tephra_desk.rulesets.tephra.crafts.made import Device
from tephra_desk.rulesets.tephra.scene import Scene
from tephra_desk.rulesets.tephra.state import Combatant, Effect
from tephra_desk.table.terms import Record

POTIONS = ("acids", "gases", "medicines", "poisons")


class Dose(Record, frozen=True):
    """It is written into a status's `part`, so that it goes with its bearer to the next fight."""

    device: Device
    weapon: str = ""  # That it coats.
    resisted: int = 0  # Marques.
    surplus: bool = False  # Brewed beyond its maker's limit.
    serial: int = 0  # Keeps like doses apart.


def marque_of(device: Device, augment: str) -> int:
    """0 if it has none."""
    return device.augments.get(augment, 0)


def stock_in(case: Case) -> Device:
    """The device whose action this is."""
    item = possession(case.owner.sheet, case.effect.part)
    assert item is not None
    assert isinstance(item.made, Device)
    return item.made


def stocks(owner: Combatant, *crafts: str) -> list[Possession]:
    """The working devices of these crafts, of which a dose is left."""
    return [
        Possession(f"device {place}", device.name, device.craft, device)
        for place, device in enumerate(owner.sheet.devices)
        if device.craft in crafts and device.works and device.left
    ]


def take_dose(scene: Scene, who: int, slot: str) -> Device:
    """Uses one up. Where nobody is named as its maker, its owner is taken to be."""
    owner = scene[who]
    item = possession(owner.sheet, slot)
    if item is None or not isinstance(stock := item.made, Device):
        raise RefusedError(f"{owner.name} no longer has that.")
    if stock.left:
        scene.change(who, sheet=altered(owner.sheet, slot, used=stock.used + 1))
    else:
        scene.forbid(f"{owner.name} has no {stock.name} left.")
    return replace(stock, count=1, used=0, maker=stock.maker or owner.sheet.name)


def is_maker(one: Combatant, device: Device) -> bool:
    return device.maker in ("", one.name, one.sheet.name)


def keep(scene: Scene, who: int, status: str, dose: Dose, **details: object) -> bool:
    """False if something keeps the status off."""
    serial = max((other.serial for _, other in kept(scene[who], status)), default=0) + 1
    part = msgspec.json.encode(replace(dose, serial=serial)).decode()
    effect = Effect(status, part=part, until=book().statuses[status].until)
    return effects.gain(scene, who, replace(effect, **details))


def kept(bearer: Combatant, status: str) -> list[tuple[Effect, Dose]]:
    found = ((effect, dose_in(effect)) for effect in bearer.effects if effect.status == status)
    return [(effect, dose) for effect, dose in found if dose]


def dose_in(effect: Effect) -> Dose | None:
    """None for a status that the narrator added by hand."""
    try:
        return msgspec.json.decode(effect.part, type=Dose)
    except msgspec.DecodeError:
        return None
