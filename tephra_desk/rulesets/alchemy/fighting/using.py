"""Taking an action, or using a power, a blessing, a potion or a grenade."""

from dataclasses import replace

from msgspec import structs

from tephra_desk.core.errors import RefusedError
from tephra_desk.rulesets.alchemy.commands import Use
from tephra_desk.rulesets.alchemy.fighting import (
    actions,
    aiming,
    areas,
    deeds,
    movement,
    options,
    paying,
    repertoire,
    usage,
)
from tephra_desk.rulesets.alchemy.fighting.scene import CELL_YARDS, Moment, Scene
from tephra_desk.rulesets.alchemy.vocabulary import Move, Power, Spell


def use(scene: Scene, command: Use) -> None:
    who = scene.actor(command.who)
    one = scene[who]
    if command.name in repertoire.attack_actions(one):
        raise RefusedError(f"{command.name} is an attack: make it as that attack's action.")
    usable = repertoire.lent(one, scene.fight) | repertoire.usable(one)
    power = options.named(scene, who, usable, command.name)
    mana = paying.mana_offered(power, command.mana)
    if command.trade > power.trade:
        scene.forbid(f"{power.name} moves up to {power.trade} points, not {command.trade}.")
    paid = {"extra": mana - power.mana, "traded": command.trade or power.trade}
    arcana = power.arcana if isinstance(power, Spell) else ""  # It is being kept up.
    moment = Moment(scene, arcana=arcana, numbers=paid)
    if arcana and not command.target and (centre := areas.centre_of(scene.fight, one, power)):
        command = structs.replace(command, centre=centre)
    options.check_when(scene, who, power, moment)
    if power.target == "self" and any(isinstance(verb, Move) for verb in power.effects):
        scene.forbid(movement.bar(one))
    drinker = _drinker(scene, who, power, command)
    targets = [drinker] if drinker != who else aiming.declared(scene, who, power, command, moment)
    for target in targets if repertoire.is_lent(power) else ():
        if power.name not in repertoire.usable(scene[target]):
            scene.forbid(f"{power.name} does nothing for {scene[target].name}.")
    for target in targets if power.name == repertoire.HEAL else ():
        if repertoire.is_mended(scene[target]):
            scene.forbid(f"Heal does nothing for {scene[target].name}: use {repertoire.MEND}.")
    if not actions.take_time(scene, who, power):
        return
    others = [target for target in targets if target != who]
    verb = "keeps up" if arcana else "uses"
    scene.say(who, f"{verb} {power.name}{aiming.named_in_log(scene, who, power, targets)}.")
    moment = replace(moment, other=others[0] if others else None)
    if begun := usage.begin(scene, who, power, moment, mana):
        deeds.carry_out(replace(begun, who=drinker, centre=command.centre), targets)


def _drinker(scene: Scene, who: int, power: Power, command: Use) -> int:
    """A potion works with the numbers of whoever it is given to."""
    if not (command.target and power.target == "self" and paying.is_consumable(scene[who], power)):
        return who
    first, *more = scene.living_among(command.target)
    if more:
        raise RefusedError("A potion is for one drinker.")
    aiming.check_reach(scene, who, first, power.name, CELL_YARDS, None)
    return first
