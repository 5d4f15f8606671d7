"""Augments and fittings that change what a weapon is, or give it a second use (pp. 179-191)."""

from msgspec.structs import replace

from tephra_desk.rulesets.tephra.book import WeaponKind, book
from tephra_desk.rulesets.tephra.crafts.armament import armor_works, choice_of, marque_of
from tephra_desk.rulesets.tephra.sheet import Weapon
from tephra_desk.rulesets.tephra.state import Carried, Combatant
from tephra_desk.rulesets.tephra.terms import Variant
from tephra_desk.rulesets.tephra.wielded import NOT_CARRIED, UNARMED, Arm, Item

_STANDARD = "medium melee"
_VERSATILE_COST = 2


def reshaped(weapon: Weapon) -> tuple[Weapon, WeaponKind, tuple[Variant, ...]]:
    """With the variants that it has gained."""
    kind, gained = book().weapons[weapon.kind], tuple[Variant, ...]()
    if not (weapon.augments or weapon.fittings):
        return weapon, kind, gained
    if marque_of(weapon, "Aerodynamic") and "throwing" not in weapon.variants:
        weapon, gained = replace(weapon, variants=(*weapon.variants, "throwing")), ("throwing",)
    if other := _other_kind(weapon):
        kind = replace(kind, hands=max(kind.hands, book().weapons[other].hands))
    if marque_of(weapon, "Rotating Barrels") and not marque_of(weapon, "Crank-Free"):
        kind = replace(kind, hands=2, footing=kind.hands == 2)
        weapon = replace(weapon, hands=None)
    return weapon, kind, gained


def second_uses(arm: Arm) -> list[Arm]:
    """Each is the same item, so that it is dropped, sundered and broken with it."""
    weapon, found = arm.weapon, []
    if marque_of(weapon, "Versatile") and not arm.is_melee:
        own = arm.kind.damage_class if weapon.damage_class is None else weapon.damage_class
        kind = replace(arm.kind, family="melee", ap=_VERSATILE_COST)
        club = replace(weapon, damage_class=max(own - 1, 0), ap=None)
        found.append(replace(arm, label=f"{arm.label} in melee", weapon=club, kind=kind))
    if other := _other_kind(weapon):
        kind = book().weapons[other]
        half = replace(weapon, kind=other, variants=(), augments={}, damage_class=None, ap=None)
        label = f"{arm.label} as {other}"
        found.append(Arm(label, arm.index, arm.carried, arm.hands, half, kind, other_half=True))
    return found


def armor_spikes(wearer: Combatant) -> list[Arm]:
    if not (marque_of(wearer.sheet.armor_made, "Spiked") and armor_works(wearer)):
        return []
    spikes = Weapon(UNARMED, "armor spikes", natural=True)
    return [Arm(spikes.name, NOT_CARRIED, Carried(), (), spikes, book().weapons[_STANDARD])]


def assault_shield(owner: Combatant, shield: Item) -> Item:
    if not marque_of(owner.sheet.deflector_made, "Assault"):
        return shield
    weapon, kind = Weapon(_STANDARD, shield.label), book().weapons[_STANDARD]
    return Arm(shield.label, shield.index, shield.carried, shield.hands, weapon, kind)


def _other_kind(weapon: Weapon) -> str:
    chosen = choice_of(weapon, "Combination") if weapon.fittings else ""
    return chosen if chosen in book().weapons else ""
