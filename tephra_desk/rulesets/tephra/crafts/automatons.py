"""What an automaton is: its kind, its augments, and the stat block that they give (pp. 196-210)."""

from collections import Counter
from collections.abc import Collection

from msgspec.structs import replace

from tephra_desk.rulesets.tephra.book import book
from tephra_desk.rulesets.tephra.crafts import limbs
from tephra_desk.rulesets.tephra.crafts.made import Device
from tephra_desk.rulesets.tephra.sheet import Sheet
from tephra_desk.rulesets.tephra.state import Combatant, Fight
from tephra_desk.rulesets.tephra.terms import ATTRIBUTES, COMBAT_STATS
from tephra_desk.rulesets.tephra.vocabulary import Modify

STEAMER, FUSE_BOX, CLOCKWORK = "steamers", "fuse boxes", "clockworks"
KINDS = {STEAMER: "steamer", FUSE_BOX: "fuse box", CLOCKWORK: "clockwork"}
SPECIALTIES_BY_MARQUE = (1, 2, 3, 5)
_POOLS = {STEAMER: (0, 30), FUSE_BOX: (8, 12), CLOCKWORK: (0, 20)}
_SPEEDS = {"wheels": 30, "stationary": 0}
_USUAL_SPEED = 20
_FUSE_BOX_POINTS = 2
_BRAINWORKS = {"Superior Brainworks": 3, "Heroic Brainworks": 4}
_SKILL_BY_MARQUE = {"Fuse Box Specialist": (1, 2, 4, 10, 18), "Master Fuse Box": (0, 1, 3, 5, 7)}
_BONUS_FIELDS = {"hit_points": "hp"} | {
    name: name for name in (*COMBAT_STATS, *ATTRIBUTES, "wounds", "speed")
}
_USUAL_SLOTS, _BETA_SLOTS = 3, 5


def kind_of(one: Combatant) -> str:
    """The id of its craft; empty for anybody who is no crafted automaton."""
    machine = one.sheet.machine
    return machine.craft if machine and machine.craft in KINDS else ""


def marque_of(one: Combatant, augment: str) -> int:
    """0 if the machine lacks it, or it lies idle."""
    machine = one.sheet.machine
    if not (machine and machine.works) or augment in limbs.idle(one):
        return 0
    return machine.augments.get(augment, 0)


def rolls(one: Combatant) -> bool:
    """Wheels and propulsion feel rough terrain twice as much (p. 198)."""
    machine = one.sheet.machine
    return bool(machine and machine.craft in KINDS and machine.form in ("wheels", "propulsion"))


def owned_by(owner: Combatant) -> list[Device]:
    return [device for device in owner.sheet.devices if device.craft in KINDS]


def embodied(device: Device, owner: Combatant) -> Device:
    """Its upkeep stays with the device on the owner's sheet."""
    own = device.maker in ("", owner.sheet.name)
    maker = owner.name if own else device.maker
    return replace(device, maker=maker, count=1, used=0, diy=False, away=0)


def present(fight: Fight, owner: Combatant, device: Device) -> list[Combatant]:
    """Those in the fight who are this device of the owner's."""
    wanted = (device.craft, device.name, embodied(device, owner).maker)
    return [
        one
        for one in fight.combatants
        if (machine := one.sheet.machine) and (machine.craft, machine.name, machine.maker) == wanted
        if one.id != owner.id and one.allegiance == owner.allegiance
        if one.handler in (None, owner.id) or machine.maker == owner.name
    ]


def left_out(fight: Fight, owner: Combatant) -> bool:
    """Whether they have one that is still to be brought in."""
    return any(d.works and len(present(fight, owner, d)) < d.count for d in owned_by(owner))


def slots_taken(machine: Device, idle: Collection[str] = ()) -> int:
    found = (book().augment(machine.craft, name) for name in machine.augments if name not in idle)
    return sum(augment.slots for augment in found if augment)


def slots_of(machine: Device) -> int:
    return _USUAL_SLOTS if machine.grade == "usual" else _BETA_SLOTS


def sheet_for(device: Device, owner: Combatant, specialties: tuple[str, ...] = ()) -> Sheet:
    hp, wounds = _POOLS[device.craft]
    sheet = Sheet(
        device.name,
        role="adventurer" if owner.is_adventurer else "adversary",
        ally=owner.with_party and not owner.is_adventurer,
        description=KINDS[device.craft].capitalize(),
        tags=("automaton",),
        hp=hp,
        wounds=wounds,
        specialties=specialties,
    )
    sheet, bonuses = rebuilt(sheet, device, owner), Counter[str]()
    for name in specialties:
        for bonus, amount in book().specialties[name].bonuses.items():
            if bonus in _BONUS_FIELDS:
                bonuses[_BONUS_FIELDS[bonus]] += amount
    return replace(sheet, **{field: sheet.bonus(field) + by for field, by in bonuses.items()})


def rebuilt(sheet: Sheet, device: Device, owner: Combatant, idle: Collection[str] = ()) -> Sheet:
    """With the device's body and points. Its weapons and all else on the stat block stay."""
    armless, still = "No arms" in device.options, device.form == "stationary"
    bodies = ("legless", "limbless") if still else ("humanoid", "four-legged")
    speed = _SPEEDS.get(device.form, _USUAL_SPEED)
    if sheet.machine and sheet.machine.form == device.form:
        speed = sheet.speed
    machine, points = embodied(device, owner), _points(device, owner)
    sheet = replace(sheet, machine=machine, body=bodies[armless], speed=speed, ap=points)
    return tuned(sheet, idle, afresh=True)


def tuned(sheet: Sheet, idle: Collection[str] = (), *, afresh: bool = False) -> Sheet:
    """With the flight and the skills that its augments give. Higher ones stay, unless `afresh`."""
    machine = sheet.machine
    assert machine
    active = {name: marque for name, marque in machine.augments.items() if name not in idle}
    flight = sum(
        verb.by[marque - 1]
        for name, marque in active.items()
        if (augment := book().augment(machine.craft, name))
        for verb in augment.effects
        if isinstance(verb, Modify) and verb.on == "build" and isinstance(verb.by, tuple)
    )
    skills = dict(sheet.skills)
    points = sum(by_marque[active.get(name, 0)] for name, by_marque in _SKILL_BY_MARQUE.items())
    for name in sheet.specialties if machine.craft == FUSE_BOX else ():
        if (ability := book().ability(sheet, "specialties", name)) and ability.group:
            skills[ability.group] = points if afresh else max(points, skills.get(ability.group, 0))
    return replace(sheet, skills=skills, flight=flight if afresh else max(flight, sheet.flight))


def _points(device: Device, owner: Combatant) -> int:
    """A steamer's are its operator's, and only for show."""
    if device.craft != FUSE_BOX:
        return owner.sheet.ap if device.craft == STEAMER else 0
    by_diy = device.diy and embodied(device, owner).maker == owner.name
    known = (*device.options, *(book().known_to(owner.sheet).by_name if by_diy else ()))
    return max(_FUSE_BOX_POINTS, *(ap * (name in known) for name, ap in _BRAINWORKS.items()))
