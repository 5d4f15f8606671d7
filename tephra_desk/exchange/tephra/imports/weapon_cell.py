"""A weapon in a roster: `medium melee`, or `Sabre (medium melee, left hand, Acc +1)`."""

import re
from typing import get_args

import msgspec

from tephra_desk.core.errors import BadInputError
from tephra_desk.exchange.tephra.imports.checking import Fields
from tephra_desk.exchange.tephra.imports.gear_words import described_weapon
from tephra_desk.exchange.tephra.imports.quoting import read_item, write_item
from tephra_desk.exchange.tephra.imports.typed import excerpt, folded
from tephra_desk.rulesets.tephra.crafts.made import Material
from tephra_desk.rulesets.tephra.gear import UNARMED
from tephra_desk.rulesets.tephra.sheet import Weapon

_WORDING = {
    "hands": "{}-handed",
    "hand": "{} hand",
    "ammo": "{}",
    "material": "{}",
    "stowed": "stowed",
    "natural": "natural",
    "accuracy": "Acc {:+}",
    "strike": "Stk {:+}",
    "damage_class": "damage class {}",
    "ap": "{} AP",
}
_NUMBERS = {
    "accuracy": re.compile(r"(?:acc|accuracy):? ?([+-]?\d{1,9})"),
    "strike": re.compile(r"(?:stk|strike):? ?([+-]?\d{1,9})"),
    "damage_class": re.compile(r"(?:damage class|damage|dc):? ?(\d{1,9})"),
    "ap": re.compile(r"(\d{1,9}) ?ap"),
}
_HAND = re.compile(r"(left|right) hand")
_MOST_DETAILS = 50
GUESS = "guess"  # Among a weapon's fields: what to say of a kind that only its name suggests.
_USUAL_KINDS = {
    "medium crossbow": r"cross-?bow",
    "medium firearm": r"pistol|revolver|(?:hand)?gun",
    "heavy firearm": r"rifle|shotgun|musket|carbine",
    "medium bow": r"(?:long|short)?bow",
    "light melee": r"knife|dagger",
    "medium melee": r"sword|sabre|saber|rapier|cutlass|axe|club|mace|hammer|spear",
    UNARMED: r"fists?|punch(?:es)?|kicks?|(?:bare )?hands",
}
_NATURAL = re.compile(
    r"\b(?:(?:bite|claw|fang|jaw|talon|beak|horn|antler|tusk|sting|stinger|tail|tentacle|pincer"
    r"|mandible|paw|slam)s?|teeth|hoof|hooves|gore)$"
)


def write_weapon(weapon: Weapon) -> str:
    special = msgspec.to_builtins(weapon)
    details = [words.format(special[key]) for key, words in _WORDING.items() if key in special]
    details += weapon.variants
    if weapon.name:
        return f"{write_item(weapon.name)} ({', '.join([weapon.kind, *details])})"
    return f"{weapon.kind} ({', '.join(details)})" if details else weapon.kind


def unworded(weapon: Weapon) -> Fields:
    """What `write_weapon` leaves out."""
    worded = ("kind", "name", "variants", *_WORDING)
    return {key: value for key, value in msgspec.to_builtins(weapon).items() if key not in worded}


def read_weapon(item: str) -> Fields:
    head, bracket, tail = item.rpartition("(")
    if not (bracket and tail.endswith(")")):
        head, tail = item, ""
    details = [_detail(text) for text in tail[:-1].split(",", _MOST_DETAILS) if text.strip()]
    if any("kind" in detail for detail in details):
        fields: Fields = {"name": read_item(head.strip())}
    else:
        fields, rest = described_weapon(head)
        if "kind" not in fields and (kind := _usual_kind(head)):
            name = read_item(head.strip())
            fields = {"kind": kind, "name": name, GUESS: f"{excerpt(name)} is taken as {kind}"}
        elif "kind" not in fields and _NATURAL.search(folded(head)):
            name = read_item(head.strip())
            guess = f"{excerpt(name)} is taken as natural medium melee"
            fields = {"kind": "medium melee", "name": name, "natural": True, GUESS: guess}
        elif rest or "kind" not in fields:
            example = "“medium melee” or “Old Bess (heavy firearm)”"
            raise BadInputError(f"{excerpt(item)} is not a size and kind, such as {example}")
    for detail in details:
        fields |= detail | {"variants": [*fields.get("variants", ()), *detail.get("variants", ())]}
    return fields


def _usual_kind(name: str) -> str:
    words = folded(name)
    return next(
        (k for k, nouns in _USUAL_KINDS.items() if re.search(rf"\b(?:{nouns})$", words)), ""
    )


def _detail(text: str) -> Fields:
    words = folded(text)
    for field, pattern in _NUMBERS.items():
        if number := pattern.fullmatch(words):
            return {field: int(number[1])}
    if words in get_args(Material):
        return {"material": words}
    if hand := _HAND.fullmatch(words):
        return {"hand": hand[1]}
    fields, rest = described_weapon(words)
    if rest:
        raise BadInputError(f"{excerpt(text)} is not something that a weapon can have")
    return fields
