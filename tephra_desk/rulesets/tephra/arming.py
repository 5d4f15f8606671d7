"""A weapon that is not yet on somebody's stat block, given as they attack with it."""

from collections.abc import Callable

from msgspec.structs import replace

from tephra_desk.rulesets.tephra import gear
from tephra_desk.rulesets.tephra.book import book
from tephra_desk.rulesets.tephra.commands import Attack
from tephra_desk.rulesets.tephra.scene import Scene
from tephra_desk.rulesets.tephra.sheet import Weapon
from tephra_desk.rulesets.tephra.state import Combatant, Fight

Rule = Callable[[Scene, Attack], object]


def kinds_on_offer(one: Combatant) -> list[str]:
    if one.is_vehicle or not gear.has_hands(one):
        return []
    had = {name for arm in gear.arms(one) for name in (arm.label, arm.weapon.kind)}
    return [kind for kind in book().weapons if kind not in had]


def armed_with(one: Combatant, kind: str) -> Combatant:
    weapon = Weapon(kind)
    sheet = replace(one.sheet, weapons=(*one.sheet.weapons, weapon))
    carried = (*one.weapons, gear.fresh(weapon))
    return replace(one, sheet=sheet, weapons=carried, wielding=len(one.weapons))


def ready_for(fight: Fight, command: Attack) -> Fight:
    """As it will be once the attacker has the weapon."""
    everyone = (
        armed_with(one, kind)
        if one.name == command.who and (kind := _new_kind(one, command))
        else one
        for one in fight.combatants
    )
    return replace(fight, combatants=tuple(everyone))


def arming(rule: Rule) -> Rule:
    def resolve(scene: Scene, command: Attack) -> None:
        one = scene[scene.actor(command.who)]
        if kind := _new_kind(one, command):
            armed = armed_with(one, kind)
            scene.change(one.id, sheet=armed.sheet, weapons=armed.weapons, wielding=armed.wielding)
            scene.narrate(f"gives {one.name} a weapon: {kind}.")
        rule(scene, command)

    return resolve


def _new_kind(one: Combatant, command: Attack) -> str | None:
    return command.weapon if command.new_weapon and command.weapon in kinds_on_offer(one) else None
