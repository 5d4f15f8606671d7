"""Which prosthetics somebody has the use of, and which augments lie idle (pp. 196, 211)."""

from msgspec.structs import replace

from tephra_desk.rulesets.tephra.book import side_of
from tephra_desk.rulesets.tephra.crafts.made import Device
from tephra_desk.rulesets.tephra.state import Combatant
from tephra_desk.rulesets.tephra.vocabulary import Flag, Modify, StatusRule

PROSTHETICS = "prosthetics"
SET_ASIDE = "set-aside"
NOTHING: frozenset[str] = frozenset()
_DETACHED = ("limb-off", "hand-away")


def prosthetics(bearer: Combatant) -> dict[str, Device]:
    """By slot, those that work."""
    return {
        f"device {place}": device
        for place, device in enumerate(bearer.sheet.devices)
        if device.craft == PROSTHETICS and device.works
    }


def hand_of(limb: str) -> str:
    return limb.replace("arm", "hand")


def idle(bearer: Combatant) -> frozenset[str]:
    """The names of augments that are set aside, and the slots of limbs that are detached."""
    if not (bearer.effects and (bearer.sheet.devices or bearer.sheet.machine)):
        return NOTHING
    off = {effect.part for effect in bearer.effects if effect.status in _DETACHED}
    off |= set(map(hand_of, off))
    slots = (slot for slot, device in prosthetics(bearer).items() if device.form in off)
    return frozenset((*slots, *(e.part for e in bearer.effects if e.status == SET_ASIDE)))


def replaced(bearer: Combatant) -> frozenset[str]:
    """The parts of the body whose work a prosthetic does."""
    if not (bearer.effects and bearer.sheet.devices):
        return NOTHING
    fitted = prosthetics(bearer).values()
    graspers = (hand_of(device.form) for device in fitted if "Grasper" in device.augments)
    return frozenset((*graspers, *(device.form for device in fitted)))


def stands_in(rule: StatusRule, part: str, fitted: frozenset[str]) -> bool:
    """Whether this status is the loss of a part that has been replaced."""
    lost = part or rule.name.split()[-1]  # Lost eyes and ears need name no part.
    return lost in fitted and Flag(name="limb-lost") in rule.effects


def remainder(rule: StatusRule, part: str, fitted: frozenset[str]) -> StatusRule:
    """Of a replaced part's loss: the wounds, and an arm's want of a hand."""
    handless = side_of(part) and hand_of(part) not in fitted
    kept = (
        verb
        for verb in rule.effects
        if (isinstance(verb, Modify) and verb.stats == ("max-wounds",))
        or (handless and verb == Flag(name="hand-useless"))
    )
    return replace(rule, effects=tuple(kept))
