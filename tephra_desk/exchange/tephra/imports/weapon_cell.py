"""Weapons in a roster: `medium melee`, or `Sabre (medium melee, left hand, Acc +1)`."""

import re
from contextlib import suppress
from typing import get_args

import msgspec

from tephra_desk.core.errors import BadInputError
from tephra_desk.core.wording import counted
from tephra_desk.exchange.tephra.imports.checking import Fields, checked
from tephra_desk.exchange.tephra.imports.gear_words import deflector_in, described_weapon
from tephra_desk.exchange.tephra.imports.loose_cells import Understood
from tephra_desk.exchange.tephra.imports.quoting import read_item, split_items, write_item
from tephra_desk.exchange.tephra.imports.typed import excerpt, folded, key_of, one_line
from tephra_desk.exchange.tephra.imports.weapon_names import suggested_by
from tephra_desk.rulesets.tephra.crafts.made import Material
from tephra_desk.rulesets.tephra.sheet import MOST_WEAPONS, Weapon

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
_AND = re.compile(r" (?:and|or|with|&|\+) (?![^()]{0,200}\))", re.I)
_COUNTS = {"two": 2, "twin": 2, "dual": 2, "pair of": 2, "a pair of": 2, "three": 3}
_COUNT_FIRST = re.compile(
    rf"(?P<count>[1-9]\d?|{'|'.join(_COUNTS)})(?: ?[x×])? (?!hand(?:ed)?\b)(?P<name>.+)", re.I
)
_COUNT_LAST = re.compile(r"(?P<name>.+) \(?[x×] ?(?P<count>[1-9]\d?)\)?", re.I)
_MOST_ALIKE = 4  # More are a supply, such as of throwing knives.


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


def read_weapons(cell: str) -> Understood:
    """One that is left out keeps its place, as an empty entry."""
    found = Understood([])
    for item in map(one_line, split_items(cell)):
        is_exact = item.startswith('"') or any("kind" in each for each in _parts(item, [])[1])
        if len(found.value) >= MOST_WEAPONS:
            found.value.append({})
        elif is_exact:
            found.value.append(_weapon(item, found))
        elif key_of(item) != "none":
            for each in _AND.split(item, MOST_WEAPONS):
                _add_loosely(each, found)
    if found.value[MOST_WEAPONS:]:
        found.left_out.append(f"there are more than {MOST_WEAPONS} weapons")
        del found.value[MOST_WEAPONS:]
    return found


def _add_loosely(item: str, found: Understood) -> None:
    if re.search(r"\b(?:shield|buckler|cloak)$", folded(item)):
        found.also["deflector"] = deflector_in(item)
        found.guesses.append(f"{excerpt(item)} is taken as something to deflect with")
        return
    several = _COUNT_FIRST.fullmatch(item) or _COUNT_LAST.fullmatch(item)
    weapon, count = _weapon(several["name"] if several else item, found), 1
    if several and weapon:
        count = _COUNTS.get(folded(several["count"])) or int(several["count"])
        count = count if count <= _MOST_ALIKE else 1
        found.guesses.append(f"{excerpt(item)} is taken as {counted(count, 'weapon')}")
    found.value += [weapon] * count


def _parts(item: str, left_out: list[str]) -> tuple[str, list[Fields]]:
    """What stands before the brackets, and what they say."""
    head, bracket, tail = item.rpartition("(")
    if not (bracket and tail.endswith(")")):
        return item, []
    details = []
    for text in filter(str.strip, tail[:-1].split(",", _MOST_DETAILS)):
        try:
            details.append(_detail(text))
        except BadInputError as error:
            left_out.append(str(error))
    return head.strip(), details


def _weapon(item: str, found: Understood) -> Fields:
    head, details = _parts(item, found.left_out)
    said: Fields = {}
    for detail in details:
        said |= detail | {"variants": [*said.get("variants", ()), *detail.get("variants", ())]}
    fields, rest = ({"name": read_item(head)}, "") if "kind" in said else described_weapon(head)
    if rest or "kind" not in fields | said:
        fields, name = suggested_by(head, fields | said), read_item(head)
        if not fields:
            example = "“medium melee” or “Old Bess (heavy firearm)”"
            found.left_out.append(f"{excerpt(item)} is not a size and kind, such as {example}")
            return {}
        fields["name"] = name
        kind = "natural " * ("natural" in fields) + fields["kind"]
        found.guesses.append(f"{excerpt(name)} is taken as {kind}")
    variants = [*fields.get("variants", ()), *said.get("variants", ())]
    return _possible(fields | said | {"variants": variants}, item, found.left_out)


def _possible(weapon: Fields, item: str, left_out: list[str]) -> Fields:
    """Without any detail that such a weapon cannot have."""
    with suppress(BadInputError):
        return _allowed(weapon)
    kept: Fields = {}
    for key in sorted(weapon, key=lambda key: key != "kind"):
        try:
            kept = _allowed(kept | {key: weapon[key]})
        except BadInputError as error:
            left_out.append(f"{excerpt(item)}: {str(error).rstrip('.')}")
    return kept


def _allowed(weapon: Fields) -> Fields:
    checked({"name": "Anybody", "weapons": [weapon]})
    return weapon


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
