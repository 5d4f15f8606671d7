"""The shapes of equipment. Distances are in yards, and prices in silver."""

from typing import Literal

from tephra_desk.rulesets.alchemy.formulas import Formula
from tephra_desk.rulesets.alchemy.peoples import Powers
from tephra_desk.rulesets.alchemy.terms import Ability, Described, Reload, Score, Weight
from tephra_desk.table.terms import Amount, Count, Label, Name, Record

Family = Literal["cloth", "leather", "metal", "wood"]
RuneKind = Literal["armor", "weapon", "utility"]


class WeaponGroup(Described, frozen=True, kw_only=True):
    ability: Ability
    ranged: bool = False
    made_of: tuple[Family, ...] = ("metal",)


class Weapon(Described, frozen=True, kw_only=True):
    """Its `group` is its weapon group. One without a group needs no training."""

    source: Literal["common", "firearm", "special", "ginseng", "granted"] = "common"
    damage: Formula = "1d6"
    penetrating: bool = False
    strength: Score | None = None  # The least that wields it.
    qualities: tuple[Name, ...] = ()
    reach: Amount = 0  # Where the book gives one.
    short: Formula = 0
    long: Formula = 0
    cone: bool = False  # It strikes all in a cone of its short range.
    reload: Reload = ""
    magazine: Count = 1
    burst: Count = 1  # Shots spent by each attack.
    charges: Amount = 0  # Spent by each attack.
    # These four stand in place of what its group says.
    ability: Ability | None = None
    focus: Label = ""
    adds: Ability | Literal["nothing"] | None = None  # To damage.
    made_of: tuple[Family, ...] | None = None
    partner: Label = ""  # A second weapon that is built into it.
    powers: Powers = ()


class Variant(Described, frozen=True, kw_only=True):
    """A way of making a firearm. Its `price` is added."""

    any_weapon: bool = False
    barred: tuple[str, ...] = ()
    price_percent: int = 100
    adds: tuple[str, ...] = ()  # Qualities.
    drops: tuple[str, ...] = ()
    single_shot: bool = False  # And a whole round to reload.
    range: int = 0  # Twice this at long range.
    powers: Powers = ()


class Armor(Described, frozen=True, kw_only=True):
    weight: Weight = "light"  # Light armor counts as leather; medium and heavy as mail or plate.
    rating: Amount = 0
    penalty: Amount = 0
    strain: Amount = 0


class Shield(Described, frozen=True, kw_only=True):
    bonus: int
    charges: int = 0  # In each round.
    bash: str = ""  # The weapon that it makes.
    powers: Powers = ()


class Making(Record, frozen=True):
    """What a material does to one kind of thing."""

    armor: int = 0
    strain: int = 0
    penalty: int = 0
    defense: int = 0
    damage: int = 0
    strength: int = 0
    range: int = 0  # Twice this at long range.
    slots: int = 0
    price_percent: int = 100


class Material(Described, frozen=True, kw_only=True):
    family: Family
    armor: Making | None = None
    shield: Making | None = None
    weapon: Making | None = None
    powers: Powers = ()


class Item(Described, frozen=True, kw_only=True):
    """Anything else that is worn or carried."""

    slots: int = 0  # For runes.
    rune_kinds: tuple[RuneKind, ...] = ()
    powers: Powers = ()
