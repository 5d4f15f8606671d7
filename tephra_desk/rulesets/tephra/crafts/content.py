"""Crafts, augments, trinkets and fittings as the book lists them."""

from typing import Literal

from tephra_desk.rulesets.tephra.crafts.made import Material
from tephra_desk.rulesets.tephra.terms import Skill
from tephra_desk.rulesets.tephra.vocabulary import Ability, Words
from tephra_desk.table.terms import Label, Name, Record

ByMarque = tuple[int, int, int, int]


class Craft(Record, frozen=True, kw_only=True):
    """Prices are in princes."""

    name: Name
    skill: Skill
    page: int
    summary: Words = ""
    specialty: str = ""  # The one that opens it.
    beta: str = ""  # The specialties that allow its betas and its prototypes.
    prototype: str = ""
    lists: tuple[str, ...] = ()  # The groups of augments that it takes.
    # Whose are its augments' effects: the bearer's own, the machine's, or whom it is used on.
    acts: Literal["worn", "embodied", "applied"] = "worn"
    consumed: bool = False
    slots: dict[Material, int] = {}  # By material; with none, it has three.
    diy: tuple[int, ...] = ()  # Free items, at a DIY of 1 to 12.
    augment_price: int = 0  # At marque I; five times as much for each marque above.
    price: ByMarque = (0, 0, 0, 0)
    forms: dict[Label, int] = {}  # Each with what it adds to the price.
    options: dict[Name, int] = {}  # Each with the slots that it takes.
    abilities: tuple[Ability, ...] = ()  # Of each device; {} in a name stands for the device's.


class Augment(Ability, frozen=True, kw_only=True):
    """Or a trinket, or a fitting. Its tier is its marque."""

    slots: int = 1
    marques: tuple[int, ...] = (1, 2, 3, 4)  # Those at which it exists.
    priced_as: int = 0  # The marque, where that is fixed.
    price: ByMarque | None = None  # In princes, where it has its own.
    needs: tuple[str, ...] = ()  # Other augments on the item.
    needs_one_of: tuple[str, ...] = ()
    body_needs_one_of: tuple[str, ...] = ()  # On this item, or any other of its craft.
    excludes: tuple[str, ...] = ()
    fits: tuple[str, ...] = ()  # Crafts, forms, weapon kinds or armor sizes; empty for any.
    choices: tuple[str, ...] = ()  # One of which stands in brackets after its name.
