"""Major and minor actions: one of each in a turn, or two minor ones."""

from typing import Literal

from tephra_desk.rulesets.alchemy.fighting import numbers
from tephra_desk.rulesets.alchemy.fighting.influences import flagged
from tephra_desk.rulesets.alchemy.fighting.scene import AT_REST, Scene
from tephra_desk.rulesets.alchemy.state import DYING, Combatant
from tephra_desk.rulesets.alchemy.vocabulary import Power

Cost = Literal["free", "minor", "major", "round"]
_COSTS: dict[str, Cost] = {"minor": "minor", "major": "major", "long": "round"}


def helpless(one: Combatant) -> str:
    """What keeps it from every action; empty if nothing does."""
    dying = one.has(DYING) and not flagged(one, "acts-while-dying")
    return DYING if dying else flagged(one, "no-actions")


def allowance(one: Combatant) -> tuple[int, int]:
    """The major and minor actions of a whole turn, before anything bars them."""
    majors = numbers.adjusted(one, 1, AT_REST, "major-actions")
    return max(majors, 0), max(numbers.adjusted(one, 1, AT_REST, "minor-actions"), 0)


def left(one: Combatant) -> tuple[int, int]:
    """The major and minor actions in hand. A barred major action counts as a minor one."""
    if helpless(one) or not one.in_play:
        return 0, 0
    majors, minors = _unused(one)
    majors, minors = majors + one.early_majors, minors + one.early_minors
    return (0, majors + minors) if _no_majors(one) else (majors, minors)


def pay(scene: Scene, who: int, cost: Cost) -> None:
    """Outside a fight nothing is counted."""
    one = scene[who]
    scene.forbid(_bar(one, cost))
    if not scene.fight.running or cost == "free":
        return
    if cost == "round":
        _take(scene, who, "major")
        if sum(left(scene[who])) or one.minors_used:
            _take(scene, who, "minor")
    else:
        _take(scene, who, cost)


def cost_of(power: Power) -> Cost:
    return _COSTS.get(power.use, "free")


def take_time(scene: Scene, who: int, power: Power) -> bool:
    """Pays the power's action, and says whether it is done: a long one takes several turns."""
    pay(scene, who, cost_of(power))
    name, rounds = power.name, power.takes
    if power.use != "long":
        return True
    done = scene[who].progress.get(name, 0) + 1
    if scene.fight.running and done < rounds:
        scene.count(who, "progress", name, 1)
        scene.say(who, f"works at {name}: round {done} of {rounds}.")
        return False
    scene.count(who, "progress", name, -done)
    return True


def _unused(one: Combatant) -> tuple[int, int]:
    majors, minors = allowance(one)
    return max(majors - one.majors_used, 0), max(minors - one.minors_used, 0)


def _no_majors(one: Combatant) -> str:
    return DYING if one.has(DYING) else flagged(one, "no-major-actions")


def _bar(one: Combatant, cost: Cost) -> str | None:
    if one.out:
        return f"{one.name} is out of the fight."
    if why := helpless(one):
        return f"{one.name} cannot act: {why}."
    if cost in ("major", "round") and (why := _no_majors(one)):
        return f"{one.name} can take only minor actions: {why}."
    return None


def _take(scene: Scene, who: int, cost: Literal["minor", "major"]) -> None:
    """Early actions go first, and a major one stands in for a minor one last."""
    one, minor = scene[who], cost == "minor"
    majors, minors = _unused(one)
    now = one.turn == "now"
    if minor and one.early_minors:
        scene.change(who, early_minors=one.early_minors - 1)
    elif minor and now and minors:
        scene.change(who, minors_used=one.minors_used + 1)
    elif one.early_majors:
        scene.change(who, early_majors=one.early_majors - 1)
    elif majors and (now or flagged(one, "holds-action")):
        scene.change(who, majors_used=one.majors_used + 1)
    elif now:
        scene.forbid(f"{one.name} has no {cost} action left.")
    else:
        scene.forbid(f"It is not {one.name}'s turn.")
