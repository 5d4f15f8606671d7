"""Delivering a chemical or an explosive, by whatever means. `doses.take_dose` gets one."""

from collections.abc import Sequence

from msgspec.structs import replace

from tephra_desk.rulesets.tephra import effects
from tephra_desk.rulesets.tephra.crafts import doses, fuses, gases
from tephra_desk.rulesets.tephra.crafts import hazard_field as field
from tephra_desk.rulesets.tephra.crafts.doses import Dose, marque_of
from tephra_desk.rulesets.tephra.crafts.exposure import Exposure, is_immune
from tephra_desk.rulesets.tephra.crafts.made import Device
from tephra_desk.rulesets.tephra.scene import Scene
from tephra_desk.table.board.marks import FEET

POISON_DELAY = 3  # Points that its victim spends (p. 173).


def apply(scene: Scene, device: Device, by: int, target: int, beside: Sequence[int] = ()) -> None:
    """One dose reaches the target. It costs no points, and no stock is touched.

    A medicine or an acid acts, a poison enters the blood, a gas fills the target's space, and an
    explosive lands there armed. `beside` are those next to the target, where no map tells.
    """
    landing = field.landing_at(scene, [target, *beside])
    match device.craft:
        case "gases":
            gases.release(scene, device, by, landing)
        case "explosives":
            on = fuses.sticks_to(scene, device, landing, hit=True)
            fuses.lay(scene, replace(fuses.armed(scene, device, by), on=on), landing)
        case "poisons":
            _poison(scene, device, by, target)
        case _:
            for who in (target, *_splashed(scene, device, by, target, beside)):
                Exposure(scene, device, by, who).run()


def carry_gas(scene: Scene, device: Device, carrier: int, beside: Sequence[int] = ()) -> None:
    """A gas that moves with its carrier, and spares it."""
    landing = field.landing_at(scene, [carrier, *beside])
    gases.release(scene, device, carrier, landing, on=carrier)


def poison_acts(scene: Scene, device: Device, by: int | None, victim: int) -> None:
    """What lingers is remembered, for an antitoxin's second resist."""
    scene.say(victim, f"feels {device.name} take hold.", "alarm")
    exposure = Exposure(scene, device, by, victim)
    exposure.run()
    if not scene[victim].dead and "brute" in exposure.resisted:
        same = [
            e for e, dose in doses.kept(scene[victim], "poison-lingers") if dose.device == device
        ]
        effects.lose(scene, victim, same)
        doses.keep(
            scene, victim, "poison-lingers", Dose(device, resisted=exposure.resisted["brute"])
        )


def _poison(scene: Scene, device: Device, by: int, victim: int) -> None:
    if scene[victim].dead:
        return
    if is_immune(scene[victim], device):
        scene.say(victim, f"is immune to {device.name}.", "result")
    elif marque_of(device, "Slow-Acting"):
        if doses.keep(scene, victim, "slow-poison", Dose(device), source=by):
            scene.say(victim, f"has {device.name} in the blood, to act hours from now.", "result")
    elif marque_of(device, "Instant"):
        poison_acts(scene, device, by, victim)
    elif doses.keep(scene, victim, "poisoned", Dose(device), source=by, amount=POISON_DELAY):
        text = f"has {device.name} in the blood: it acts once {POISON_DELAY} AP are spent."
        scene.say(victim, text, "result")


def _splashed(
    scene: Scene, device: Device, by: int, target: int, beside: Sequence[int]
) -> list[int]:
    """Those named, or else the thrower's foes whom the map puts next to the target (p. 167)."""
    near = [who for who in beside if not scene.are_apart(target, who)] or [
        one.id
        for one in scene.fight.combatants
        if one.in_play and one.is_against(scene[by]) and scene.distance(target, one.id) == FEET
    ]
    splashed = near[: marque_of(device, "Splash")]
    for who in splashed:
        scene.say(who, f"is splashed by {device.name}.", "result")
    return splashed
