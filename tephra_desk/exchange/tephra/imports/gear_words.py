"""Weapons, armor and deflection items, from the words that describe them."""

import re
from functools import lru_cache
from typing import get_args

from msgspec.structs import replace

from tephra_desk.exchange.tephra.imports.checking import Fields
from tephra_desk.exchange.tephra.imports.typed import folded
from tephra_desk.rulesets.tephra.book import book
from tephra_desk.rulesets.tephra.crafts.made import Material
from tephra_desk.rulesets.tephra.gear import UNARMED, Arm, ammunition_for, fresh, variants_for
from tephra_desk.rulesets.tephra.sheet import Weapon
from tephra_desk.rulesets.tephra.terms import Variant

SIZE = r"super[- ]?heavy|heavy|medium|light"
_SIZE = re.compile(rf"\b(?:{SIZE})\b")
_ARMOR_SIZE = re.compile(rf"\b(?:{SIZE}|minimal)\b")
_FAMILIES = {
    "melee": r"melee",
    "crossbow": r"cross-?bow",
    "bow": r"(?:long|short)?bow",
    "firearm": r"firearm|(?:shot|hand)?gun|pistol|revolver|rifle|musket|carbine",
}
_DEFLECTORS = {
    "shield": "shield",
    "buckler": "shield",
    "cloak": "cloak",
    "parry": "parrying dagger",
}
_HANDS = {"1-handed": 1, "one-handed": 1, "2-handed": 2, "two-handed": 2}
_FILLER = re.compile(r"\b(?:weapon|ammo|ammunition|attack|an?)\b")


def described_weapon(text: str) -> tuple[Fields, str]:
    """What words such as "natural medium weapon" say, and the words that said nothing."""
    words = folded(text).replace("barrelled", "barreled").replace("thrown", "throwing")
    fields: Fields = {}

    def take(pattern: str) -> bool:
        nonlocal words
        words, count = re.subn(rf"\b(?:{pattern.replace('-', '[- ]')})\b", " ", words)
        return count > 0

    family = family_in(words)
    if take(UNARMED):
        fields["kind"] = UNARMED
    elif size := _SIZE.search(words):
        fields["kind"] = f"{_size(size[0])} {family or 'melee'}"
        words = re.sub(rf"\b(?:{_FAMILIES[family or 'melee']})\b", " ", _SIZE.sub(" ", words, 1))
    fields |= {flag: True for flag in ("natural", "stowed") if take(flag)}
    if variants := [variant for variant in get_args(Variant) if take(variant)]:
        fields["variants"] = variants
    if ammo := next(filter(take, book().ammunition), None):
        fields["ammo"] = ammo
    if hands := next(filter(take, _HANDS), None):
        fields["hands"] = _HANDS[hands]
    return fields, " ".join(re.findall(r"\w+", _FILLER.sub(" ", words)))


@lru_cache(maxsize=1024)
def family_in(text: str) -> str | None:
    words = folded(text)
    return next(
        (f for f, names in _FAMILIES.items() if re.search(rf"\b(?:{names})\b", words)), None
    )


@lru_cache(maxsize=1024)
def likeliest_weapon(name: str, text: str, damage_class: int | None) -> tuple[Weapon, str]:
    """A weapon from a loose description, and a remark if any of it was guessed or passed over."""
    fields, rest = described_weapon(text)
    family = family_in(text) or ("melee" if "natural" in fields else family_in(name)) or "melee"
    stated = fields.pop("kind", None) or described_weapon(name)[0].get("kind", "")
    if stated == UNARMED:
        kind = UNARMED
    else:
        kind = f"{stated.split()[0]} {family}" if stated else _nearest_kind(family, damage_class)
    variants = fields.pop("variants", [])
    possible = tuple(variant for variant in variants if variant in variants_for(kind))
    ammo = fields.pop("ammo", "")
    usable = ammo if ammo in ammunition_for(book().weapons[kind]) else ""
    sure = stated and not rest and len(possible) == len(variants) and ammo == usable
    said = f" ({' '.join(text.split())[:60]})" if text.strip() else ""
    remark = "" if sure else f"{name or 'A weapon'}{said} is taken as {kind}"
    name = "" if folded(name) == kind else name
    return Weapon(kind, name, variants=possible, ammo=usable, **fields), remark


def with_totals(weapon: Weapon, ap: int | None, damage_class: int | None) -> Weapon:
    """Types a cost or a damage class onto the weapon only where the tables give another."""
    arm = as_arm(weapon)
    if ap is not None and ap != arm.cost:
        weapon = replace(weapon, ap=ap)
    if damage_class is not None and damage_class != arm.damage_class().value:
        weapon = replace(weapon, damage_class=max(damage_class - arm.ammo.damage_class, 0))
    return weapon


def built_in_bonus(weapon: Weapon, stat: str) -> int:
    """What the rules add to accuracy or strike for the weapon's make and ammunition."""
    return sum(modifier.value for modifier in as_arm(weapon).handling(stat, footing=True))


def as_arm(weapon: Weapon) -> Arm:
    return Arm(weapon.name, 0, fresh(weapon), (), weapon, book().weapons[weapon.kind])


def armor_in(text: str) -> str:
    """A hide has a soak class but no size, and so no penalties (p. 82)."""
    words = folded(text)
    sizes = _ARMOR_SIZE.findall(words)
    return _size(sizes[-1]) if sizes and not re.search(r"\bnatural\b", words) else "none"


def material_in(text: str) -> str:
    return next(
        (word for word in re.findall(r"\w+", folded(text)) if word in get_args(Material)), ""
    )


def deflector_in(text: str) -> str:
    words = folded(text)
    return next((kind for word, kind in _DEFLECTORS.items() if word in words), "none")


def _size(word: str) -> str:
    return "super-heavy" if word.startswith("super") else word


def _nearest_kind(family: str, damage_class: int | None) -> str:
    if damage_class is None:
        return f"medium {family}"
    kinds = {name: kind for name, kind in book().weapons.items() if name.endswith(f" {family}")}
    return min(kinds, key=lambda name: abs(kinds[name].damage_class - damage_class))
