"""Powers that answer what happens: unasked if passive, and on offer if they are reactions."""

from collections.abc import Iterable

from tephra_desk.rulesets.alchemy.fighting import aiming, deeds, paying, usage
from tephra_desk.rulesets.alchemy.fighting.influences import holds, own_powers
from tephra_desk.rulesets.alchemy.fighting.kit import kit_of
from tephra_desk.rulesets.alchemy.fighting.scene import Moment, Scene
from tephra_desk.rulesets.alchemy.vocabulary import Flag, Power, Trigger

_DEEPEST = 4  # Of powers set off by powers.


def fire(scene: Scene, on: Trigger, who: int, moment: Moment) -> tuple[Power, ...]:
    one = scene[who]
    borne = (effect.rule for effect in one.effects)
    powers = (*own_powers(one, moment), *borne, *kit_of(one.sheet).blessings)
    return answer(scene, who, (power for power in powers if power.on == on), moment)


def answer(scene: Scene, who: int, powers: Iterable[Power], moment: Moment) -> tuple[Power, ...]:
    """Returns the riders of those that worked. One second roll is all that a failure gets."""
    riders = []
    for power in powers if scene.depth < _DEEPEST else ():
        if not _is_taken(scene, who, power, moment):
            continue
        scene.depth += 1
        if power.use == "reaction" or power.uses or power.on in ("stunted", "executed"):
            scene.say(who, f"uses {power.name}.")
        if used := usage.begin(scene, who, power, moment, power.mana):
            riders.append(power if power.on == "failed" else used.rider())
            deeds.carry_out(used, aiming.found(scene, who, power, moment))
        scene.depth -= 1
        if used and used.extras("roll"):
            break
    return tuple(riders)


def cancels(riders: Iterable[Power]) -> bool:
    verbs = (verb for rider in riders for verb in rider.effects)
    return any(isinstance(verb, Flag) and verb.rule == "cancel" for verb in verbs)


def _is_taken(scene: Scene, who: int, power: Power, moment: Moment) -> bool:
    one = scene[who]
    if one.dead or paying.lack(one, power, power.mana) or not holds(power.when, one, moment):
        return False
    title = f"{one.name}: {power.name}"
    other = "" if moment.other is None else scene[moment.other].name
    return power.use != "reaction" or scene.decides(
        who,
        power.name,
        title,
        "",
        default=False,
        kind="reaction",
        hint=power.summary,
        occasion=other,
    )
