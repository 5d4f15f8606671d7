"""A weapon or armor that is not yet on somebody's stat block, given as it is first needed."""

from collections.abc import Callable
from typing import TypeVar

from msgspec.structs import replace

from tephra_desk.rulesets.tephra import gear
from tephra_desk.rulesets.tephra.book import book
from tephra_desk.rulesets.tephra.commands import Attack, Damage, NewArmor, Volley
from tephra_desk.rulesets.tephra.scene import Scene
from tephra_desk.rulesets.tephra.sheet import Weapon
from tephra_desk.rulesets.tephra.state import Combatant, Fight

Rule = Callable[[Scene, Attack], object]
Harm = TypeVar("Harm", Attack, Damage, Volley)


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


def lacks_armor(one: Combatant) -> bool:
    """And could wear some: a hide, plating or a hull stands in its place."""
    sheet = one.sheet
    return sheet.armor == "none" and not (sheet.soak or sheet.machine or one.is_vehicle)


def armored_by(one: Combatant, new_armor: NewArmor) -> Combatant:
    armor = new_armor.get(one.name, "none")
    if armor == "none" or not lacks_armor(one):
        return one
    return replace(one, sheet=replace(one.sheet, armor=armor, soak=None))


def ready_for(fight: Fight, command: Attack) -> Fight:
    """As it will be once the attacker has the weapon, and the target the armor."""
    everyone = (
        armed_with(one, kind)
        if one.name == command.who and (kind := _new_kind(one, command))
        else one
        for one in fight.combatants
    )
    return replace(fight, combatants=tuple(armored_by(one, command.new_armor) for one in everyone))


def arming(rule: Rule) -> Rule:
    def resolve(scene: Scene, command: Attack) -> None:
        one = scene[scene.actor(command.who)]
        if kind := _new_kind(one, command):
            armed = armed_with(one, kind)
            scene.change(one.id, sheet=armed.sheet, weapons=armed.weapons, wielding=armed.wielding)
            scene.narrate(f"gives {one.name} a weapon: {kind}.")
        rule(scene, command)

    return resolve


def armoring(rule: Callable[[Scene, Harm], object]) -> Callable[[Scene, Harm], None]:
    def resolve(scene: Scene, command: Harm) -> None:
        for name in command.new_armor:
            one = scene[scene.find(name)]
            if (armored := armored_by(one, command.new_armor)) is not one:
                scene.change(one.id, sheet=armored.sheet)
                scene.narrate(f"gives {one.name} {armored.sheet.armor} armor.")
        rule(scene, command)

    return resolve


def _new_kind(one: Combatant, command: Attack) -> str | None:
    return command.weapon if command.new_weapon and command.weapon in kinds_on_offer(one) else None
