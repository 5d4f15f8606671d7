"""A person's attacks, and the weapons that make them: drawing, shooting and reloading."""

from dataclasses import replace

from msgspec import structs

from tephra_desk.core.errors import RefusedError
from tephra_desk.core.wording import listed
from tephra_desk.rulesets.alchemy.arms import Arm
from tephra_desk.rulesets.alchemy.book import look_up
from tephra_desk.rulesets.alchemy.commands import Attack, CoupDeGrace, Ready, Reload
from tephra_desk.rulesets.alchemy.describe import shots_left
from tephra_desk.rulesets.alchemy.fighting import (
    actions,
    aiming,
    arming,
    harm,
    paying,
    repertoire,
    striking,
    triggers,
)
from tephra_desk.rulesets.alchemy.fighting.kit import kit_of
from tephra_desk.rulesets.alchemy.fighting.scene import CELL_YARDS, Moment, Scene
from tephra_desk.rulesets.alchemy.state import DYING, UNCONSCIOUS, Combatant


def attack(scene: Scene, command: Attack) -> None:
    who = scene.actor(command.who)
    if command.new_weapon:
        arming.give(scene, who, command.weapon)
    arm = _arm(scene[who], command.weapon)
    strike = striking.declared(scene, who, arm, command, cone=arm.kind.cone)
    scene.forbid(_unready(scene[who], arm))
    _discharge(scene, who, arm)
    striking.resolve(scene, replace(strike, nonlethal=command.nonlethal))


def attack_again(scene: Scene, who: int, moment: Moment) -> None:
    arm = moment.arm if moment.arm and moment.attacking else _arm(scene[who], "")
    near = aiming.candidates(scene, who, striking.reach_of(arm))
    if why := _unready(scene[who], arm) or (None if near else "Nobody is in reach."):
        scene.say(None, why, "result")
        return
    near.sort(key=lambda each: not (each == moment.other and scene[each].hp))
    target = aiming.pick(scene, who, "Second attack", near)
    _discharge(scene, who, arm)
    far = arm.long if target == moment.other and moment.arm and not moment.short_range else None
    striking.resolve(scene, striking.Strike(who, [target], arm, distance=far))


def coup_de_grace(scene: Scene, command: CoupDeGrace) -> None:
    who, target = scene.actor(command.who), scene.living(scene.find(command.target))
    if target == who or scene[who].is_ship or scene[target].is_ship:
        raise RefusedError("A coup de grace is for one person to give another.")
    if not scene[target].has(DYING, UNCONSCIOUS):
        scene.forbid(f"{command.target} is neither dying nor unconscious.")
    aiming.check_reach(scene, who, target, "a coup de grace", CELL_YARDS, None)
    actions.pay(scene, who, "major")
    scene.say(who, f"moves to finish {command.target} off.")
    if not triggers.cancels(scene.fire("executed", target, Moment(scene, who))):
        harm.die(scene, target)


def reload(scene: Scene, who: int, command: Reload) -> None:
    one = scene[who]
    spent = (arm.name for arm in repertoire.weapons(one) if arm.name in one.fired)
    arm = _arm(one, command.weapon or next(spent, ""))
    if not (arm.kind.reload and arm.name in one.fired):
        raise RefusedError(f"{one.name}'s {arm.name} needs no reloading.")
    actions.pay(scene, who, arm.kind.reload)
    scene.count(who, "fired", arm.name, -one.fired[arm.name])
    scene.say(who, f"reloads the {arm.name}.")


def ready(scene: Scene, command: Ready) -> None:
    who = scene.actor(command.who)
    one, carried, done = scene[who], list(scene[who].sheet.weapons), []
    for name, stowed in ((command.stow, True), (command.weapon, False)):
        if name:
            place = _place_of(one, _arm(one, name))
            if carried[place].stowed == stowed:
                raise RefusedError(f"The {name} is already {'put away' if stowed else 'in hand'}.")
            carried[place] = structs.replace(carried[place], stowed=stowed)
            done.append(f"{'puts away' if stowed else 'draws'} the {name}")
    if not done:
        raise RefusedError("Say which weapon to draw or put away.")
    actions.pay(scene, who, "minor")
    scene.amend(who, weapons=tuple(carried))
    scene.say(who, f"{listed(done)}.")


def _arm(one: Combatant, name: str) -> Arm:
    arms = {arm.name: arm for arm in repertoire.weapons(one)}
    if not arms:
        raise RefusedError(f"{one.name} is a ship, and fires its guns instead.")
    return look_up(arms, name or next(iter(arms)), f"weapon of {one.name}'s")


def _place_of(one: Combatant, arm: Arm) -> int:
    """On the sheet. A weapon's built-in partner follows it among the arms."""
    kit, arms = kit_of(one.sheet), iter(kit_of(one.sheet).arms)
    for place, carried in enumerate(one.sheet.weapons):
        both = 1 + bool(kit.content.weapons[carried.name].partner)
        if arm.name in [next(arms).name for _ in range(both)]:
            return place
    raise RefusedError(f"The {arm.name} is always at hand.")


def _unready(one: Combatant, arm: Arm) -> str | None:
    if arm.stowed:
        return f"{one.name} must first draw the {arm.name}."
    if shots_left(one, arm) == 0:
        return f"{one.name} must first reload the {arm.name}."
    if arm.kind.charges > one.sheet.charges:
        return f"{one.name} has no charge for the {arm.name}."
    return None


def _discharge(scene: Scene, who: int, arm: Arm) -> None:
    scene.count(who, "fired", arm.name, min(arm.kind.burst, shots_left(scene[who], arm) or 0))
    if arm.kind.charges:
        paying.draw_charges(scene, who, arm.kind.charges)
