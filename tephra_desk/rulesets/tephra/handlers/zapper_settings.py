"""What a bio-zapper's settings do beyond numbers (pp. 228-233)."""

from msgspec.structs import replace

from tephra_desk.rulesets.tephra import damage, effects
from tephra_desk.rulesets.tephra.cases import Case
from tephra_desk.rulesets.tephra.crafts.device_state import carried, remember
from tephra_desk.rulesets.tephra.damage import Blow
from tephra_desk.rulesets.tephra.dice import PURPOSE
from tephra_desk.rulesets.tephra.influences import body_of
from tephra_desk.rulesets.tephra.state import find_status
from tephra_desk.rulesets.tephra.using import Use
from tephra_desk.rulesets.tephra.values import attack_of
from tephra_desk.table import order

_NO_MORE = "no more"


def rip_open(use: Use, who: int) -> None:
    use.say(who, "tears the flesh, for 1 wound")
    damage.strike(use.scene, who, Blow(to_wounds=1, brings_effects=False))


def drain(use: Use, who: int) -> None:
    scene = use.scene
    devices = carried(scene[who], "essence").values()
    live = list(dict.fromkeys(name.partition(" (")[0] for d in devices for name in d.augments))
    for _ in range(use.tier_for(who) if live and find_status(scene[who], "essence-drained") else 0):
        name = scene.picks(use.owner, "slot", "Switches off", [*live, _NO_MORE])
        if name == _NO_MORE:
            break
        live.remove(name)
        remember(scene, who, "essence-off", name)
        use.say(who, f"loses the good of {name}")


def hesitate(use: Use, who: int) -> None:
    scene = use.scene
    if not (scene.fight.running and (status := find_status(scene[who], "hesitant"))):
        return
    passed = _shift(use, who, status.tier)
    effects.amend(scene, who, status, paid=passed)  # To be given back when it ends.
    use.say(who, f"drops {passed} in the turn order")


def stop_hesitating(use: Use, who: int) -> None:
    if use.scene.fight.running:
        _shift(use, who, -use.effect.paid)


def swell(use: Use, who: int) -> None:
    """The status is given first, and then told where it is."""
    scene = use.scene
    if status := find_status(scene[who], "swollen"):
        parts = [part.name for part in body_of(scene[who]).parts]
        part = scene.picks(use.owner, "swelling", "What swells", parts)
        others = (effect for effect in scene[who].effects if effect != status)
        scene.change(who, effects=(*others, replace(status, part=part)))
        use.say(who, f"swells at the {part}")


def aims_at_the_swelling(case: Case) -> bool:
    attack = attack_of(case)
    aimed = attack.part.name if attack.part else None
    return (attack.target, aimed) == (case.owner.id, case.effect.part)


def needs_a_grip(case: Case) -> bool:
    moment = case.moment
    disarming = moment.resisting and not {"disarm", "disarmed"}.isdisjoint(moment.about)
    return disarming or moment.memory.get(PURPOSE) == "hold"


def _shift(use: Use, who: int, places: int) -> int:
    """Past so many who are still in the fight, later or earlier. Returns how many it was."""
    scene, step = use.scene, 1 if places > 0 else -1
    turns, own = order.slots(scene.fight), order.slot_of(scene.fight, who)
    place, passed = turns.index(own), 0
    turns.remove(own)
    while passed < abs(places) and 0 <= place + step <= len(turns):
        passed += any(one.in_play for one in turns[min(place, place + step)])
        place += step
    order.line_up(scene, [*turns[:place], own, *turns[place:]])
    return passed
