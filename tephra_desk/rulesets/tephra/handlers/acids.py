"""What acids do (pp. 166-167)."""

from msgspec.structs import replace

from tephra_desk.rulesets.tephra import deeds, effects, gear
from tephra_desk.rulesets.tephra.cases import Case
from tephra_desk.rulesets.tephra.crafts.armament import armor_is_on, armor_left
from tephra_desk.rulesets.tephra.crafts.exposure import exposure_of
from tephra_desk.rulesets.tephra.crafts.made import Material
from tephra_desk.rulesets.tephra.describe import effect_title
from tephra_desk.rulesets.tephra.gear import Arm
from tephra_desk.rulesets.tephra.handlers.potions import AIMED_AT
from tephra_desk.rulesets.tephra.sheet import Sheet
from tephra_desk.rulesets.tephra.sunder import wear_down
from tephra_desk.rulesets.tephra.terms import ARMOR_SIZES
from tephra_desk.rulesets.tephra.using import Use
from tephra_desk.rulesets.tephra.vocabulary import AddStatus, Resource

DAMAGE_PER_MARQUE = 6


def on_the_body(case: Case) -> bool:
    return _weapon_aimed_at(case.in_use()) is None


def can_rust(case: Case) -> bool:
    use = case.in_use()
    sheet = use.scene[use.chosen[0]].sheet
    heavy = ARMOR_SIZES.index(sheet.armor) >= ARMOR_SIZES.index("medium")
    return (heavy and sheet.armor_material == "metal") or _made_of(sheet) == "metal"


def burn(use: Use, who: int) -> None:
    """Unlike a fire's, these burns go at a breather."""
    burns = replace(effects.new_effect("burnt", use.effect), until="breather")
    use.scene.say(who, f"gains {effect_title(burns)}, until a breather.", "result")
    effects.gain(use.scene, who, burns)


def eat_flesh(use: Use, who: int) -> None:
    _eat(use, who, "organic")


def eat_metal(use: Use, who: int) -> None:
    _eat(use, who, "metal")


def eat_wood(use: Use, who: int) -> None:
    _eat(use, who, "wood")


def _eat(use: Use, who: int, material: Material) -> None:
    """Armor of that material takes it first, with no resist."""
    victim, marque = use.scene[who], use.effect.tier
    worn = victim.sheet.armor != "none" and victim.sheet.armor_material == material
    if arm := _weapon_aimed_at(use):
        if arm.weapon.material == material:
            _pit(use, who, arm, exposure_of(use).left_of(marque, "brute"))
    elif worn and armor_is_on(victim) and (soak := armor_left(victim)):
        deeds.add_status(use, AddStatus(add="corroded", amount=min(marque, soak)), who)
    elif _made_of(victim.sheet) == material:
        hurt = DAMAGE_PER_MARQUE * exposure_of(use).left_of(marque, "brute")
        deeds.change_resource(use, Resource(change="damage", by=hurt), who)


def _pit(use: Use, who: int, arm: Arm, marque: int) -> None:
    if marque and arm.carried.place != "broken":
        wear_down(use.scene, who, arm, marque)


def _weapon_aimed_at(use: Use) -> Arm | None:
    owner, label = use.scene.memory.get(AIMED_AT) or (None, "")
    item = gear.find_item(use.scene[owner], label) if owner == use.chosen[0] else None
    return item if isinstance(item, Arm) else None


def _made_of(sheet: Sheet) -> Material:
    if sheet.machine:
        return sheet.machine.material
    return "metal" if {"automaton", "vehicle"} & {*sheet.tags} else "organic"
