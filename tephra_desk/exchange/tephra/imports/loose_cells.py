"""Cells that say more than their column asks for, or say it in other words."""

import re
from collections.abc import Callable, Collection
from dataclasses import dataclass, field
from typing import Any, get_args

from tephra_desk.core.errors import BadInputError
from tephra_desk.exchange.tephra.imports.checking import Fields
from tephra_desk.exchange.tephra.imports.gear_words import armor_in, deflector_in, material_in
from tephra_desk.exchange.tephra.imports.quoting import split_items
from tephra_desk.exchange.tephra.imports.typed import choice, excerpt, folded, key_of, whole_number
from tephra_desk.rulesets.tephra.terms import ArmorSize

_ASIDE = re.compile(r"([^(]{1,20}?)(?: ?\(|[,;] (?=[a-z]))")
_TIERS = re.compile(r"\d{1,9}(?: ?[|/] ?\d{1,9}){3}")
_ARMOR = {
    key_of(size) + word: size for size in get_args(ArmorSize) for word in ("armor", "armour")
} | dict.fromkeys(("no", "noarmor", "unarmored", "unarmoured"), "none")


@dataclass
class Understood:
    """A cell's value, with all that the narrator should be told of it."""

    value: Any
    guesses: list[str] = field(default_factory=list)
    left_out: list[str] = field(default_factory=list)
    also: Fields = field(default_factory=dict)  # For other columns, where those are empty.


def each_item(cell: str, read: Callable[[str], object]) -> Understood:
    """One odd entry does not cost the rest of a list."""
    found = Understood([])
    for item in split_items(cell):
        try:
            found.value.append(read(item))
        except BadInputError as error:
            found.left_out.append(str(error))
    return found


def read_number(cell: str, units: Collection[str] = ()) -> Understood:
    """Such as "14 HP", or "30 ft (climb 20)"."""
    aside = _ASIDE.match(folded(cell))
    number = whole_number(aside[1] if aside else cell, units)
    return Understood(number, left_out=[f"{excerpt(cell)} is taken as {number}"] * bool(aside))


def class_of(tiers: str, what: str, remarks: list[str]) -> int:
    """The class behind "3 | 6 | 9 | 12"."""
    numbers = [int("".join(tier.split())) for tier in re.split("[|/]", tiers)]
    if any(number != numbers[0] * tier for tier, number in enumerate(numbers, 1)):
        remarks.append(f"{what} {excerpt(tiers)} is taken as {numbers[0]} for each tier")
    return numbers[0]


def read_soak(cell: str) -> Understood:
    if not _TIERS.fullmatch(folded(cell)):
        return read_number(cell)
    guesses: list[str] = []
    return Understood(class_of(folded(cell), "Soak", guesses), guesses)


def read_armor(cell: str) -> Understood:
    """Such as "light", "Medium (metal)" or "heavy coat and shield"."""
    try:
        return Understood(choice(cell, get_args(ArmorSize), _ARMOR))
    except BadInputError:
        if (size := armor_in(cell)) == "none":
            raise
    found, words = Understood(size), re.findall(r"\w+", folded(cell))
    if material := material_in(cell):
        found.also["armor_material"] = material
    if (deflector := deflector_in(cell)) != "none":
        found.also["deflector"] = deflector
    if not set(words) <= {*size.split("-"), *found.also.values(), "armor", "armour", "and", "with"}:
        also = "".join(f", {each}" for each in found.also.values())
        found.left_out.append(f"{excerpt(cell)} is taken as {size} armor{also}")
    return found
