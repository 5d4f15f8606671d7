"""The device to which an ability belongs, and what a fight remembers about it."""

from tephra_desk.rulesets.tephra import effects
from tephra_desk.rulesets.tephra.book import book
from tephra_desk.rulesets.tephra.cases import Case
from tephra_desk.rulesets.tephra.crafts.inventory import possession
from tephra_desk.rulesets.tephra.crafts.made import Device
from tephra_desk.rulesets.tephra.scene import Scene
from tephra_desk.rulesets.tephra.state import Combatant, Effect


def device_of(case: Case) -> Device:
    item = possession(case.owner.sheet, case.effect.part)
    assert item is not None
    assert isinstance(item.made, Device)
    return item.made


def carried(one: Combatant, craft: str) -> dict[str, Device]:
    """Those that work, by their slots."""
    devices = enumerate(one.sheet.devices)
    return {f"device {place}": d for place, d in devices if d.craft == craft and d.works}


def parts_with(one: Combatant, status: str) -> list[str]:
    """The oldest first."""
    return [effect.part for effect in one.effects if effect.status == status]


def remember(scene: Scene, who: int, status: str, part: str, amount: int = 0) -> None:
    """Book-keeping, which nothing can answer or keep off."""
    note = Effect(status, amount=amount, part=part, until=book().statuses[status].until)
    others = (e for e in scene[who].effects if (e.status, e.part) != (status, part))
    effects.set_effects(scene, who, (*others, note))


def forget(scene: Scene, who: int, status: str, part: str | None = None) -> bool:
    """False if there was nothing to forget."""
    found = [e for e in scene[who].effects if e.status == status and part in (None, e.part)]
    effects.lose(scene, who, found)
    return bool(found)
