"""Setting an explosive's fuse, and whom it sticks to (pp. 247-251)."""

from msgspec.structs import replace

from tephra_desk.core.wording import counted
from tephra_desk.rulesets.tephra import dice
from tephra_desk.rulesets.tephra.crafts import hazard_field as field
from tephra_desk.rulesets.tephra.crafts.doses import marque_of
from tephra_desk.rulesets.tephra.crafts.hazard import Fuse, Hazard
from tephra_desk.rulesets.tephra.crafts.hazard_field import Landing
from tephra_desk.rulesets.tephra.crafts.hazard_places import centre_of
from tephra_desk.rulesets.tephra.crafts.made import Device
from tephra_desk.rulesets.tephra.scene import Scene
from tephra_desk.rulesets.tephra.state import Combatant
from tephra_desk.rulesets.tephra.terms import ARMOR_SIZES
from tephra_desk.table.board.marks import FEET

LONGEST_DELAY = 10
CLINGING = ("Latch", "Flypaper", "Magnetic")
_FUSES: dict[str, Fuse] = {"Remote Activation": "remote", "Proximity Fuse": "proximity"}


def armed(scene: Scene, device: Device, by: int) -> Hazard:
    """Not yet on the field."""
    fuses: dict[str, tuple[Fuse, int | None]] = {
        fuse.capitalize(): (fuse, None) for name, fuse in _FUSES.items() if marque_of(device, name)
    }
    if marque_of(device, "Delay") or not fuses:
        longest = LONGEST_DELAY if marque_of(device, "Delay") else 1
        fuses |= {counted(turns, "turn"): ("timed", turns) for turns in range(1, longest + 1)}
    fuse, turns = fuses[scene.picks(by, "fuse", "Fuse", list(fuses))]
    return Hazard(
        name=device.name,
        kind="explosive",
        device=device,
        owner=by,
        fuse=fuse,
        turns=turns,
        live=not scene.fight.running,
        further=FEET * marque_of(device, "Extended Blast") * (device.marque > 1),
    )


def lay(scene: Scene, bomb: Hazard, landing: Landing) -> None:
    field.let_loose(scene, replace(bomb, fringe=fringe_of(scene, bomb, landing)), landing)


def fringe_of(scene: Scene, bomb: Hazard, landing: Landing) -> tuple[int, ...]:
    """Asked about those whom the map does not place."""
    placed = centre_of(scene.fight, replace(bomb, cell=landing.cell))
    return tuple(
        who
        for who in landing.among[1:]
        if bomb.further and not (placed and scene[who].spot)
        if scene.fact(who, "only in the outer blast", default=False)
    )


def clings(device: Device) -> bool:
    return any(marque_of(device, augment) for augment in CLINGING)


def sticks_to(scene: Scene, device: Device, landing: Landing, *, hit: bool) -> int | None:
    """The first who is there is the one aimed at."""
    target = scene[landing.among[0]]
    holds = (
        marque_of(device, "Latch")
        or (marque_of(device, "Flypaper") and _wears(target, "organic", "wood"))
        or (marque_of(device, "Magnetic") and _wears(target, "metal"))
    )
    if holds:
        return target.id if hit else None
    return _most_metal(scene, landing) if marque_of(device, "Magnetic") else None


def _most_metal(scene: Scene, landing: Landing) -> int | None:
    near = []
    for one in scene.fight.combatants:
        feet = scene.distance(landing.among[0], one.id)
        beside = one.id in landing.among if feet is None else feet <= FEET
        near += [one] * (beside and one.in_play and _wears(one, "metal"))
    heaviest = max((one.sheet.armor for one in near), key=ARMOR_SIZES.index, default=None)
    tied = [one for one in near if one.sheet.armor == heaviest]
    if len(tied) > 1:
        faces = [dice.plain_die(scene, c.id, "magnet", f"{c.name}, for the magnet") for c in tied]
        return tied[faces.index(max(faces))].id
    return tied[0].id if tied else None


def _wears(one: Combatant, *materials: str) -> bool:
    return one.sheet.armor != "none" and one.sheet.armor_material in materials
