"""A stat block: what the narrator typed, and nothing derived from it."""

from typing import Annotated, Literal

from msgspec import Meta

from tephra_desk.rulesets.tephra.building.build import Build
from tephra_desk.rulesets.tephra.crafts.made import Device, Made, Material
from tephra_desk.rulesets.tephra.terms import (
    TOP_LEVEL,
    ArmorSize,
    DeflectorKind,
    Points,
    Side,
    Skill,
    Variant,
)
from tephra_desk.rulesets.tephra.vocabulary import Ability
from tephra_desk.table.profile import Profile
from tephra_desk.table.terms import Amount, Bonus, Label, Name, Record

Policy = Literal["ask", "always", "never"]
MOST_WEAPONS = 12
MOST_DEVICES = 100


class Weapon(Made, frozen=True):
    kind: str  # A size and a family, such as "medium melee".
    name: Label = ""
    hands: Literal[1, 2] | None = None
    hand: Side = "right"
    ammo: str = ""
    variants: tuple[Variant, ...] = ()
    stowed: bool = False
    natural: bool = False
    accuracy: Bonus = 0
    strike: Bonus = 0
    damage_class: Amount | None = None
    ap: Points | None = None
    material: Material = "metal"


# An item apart from any stat block. Armor and shields are then devices, with a size as the form.
Article = Weapon | Device


class Goods(Record, frozen=True):
    """Items that nobody is using."""

    weapons: Annotated[tuple[Weapon, ...], Meta(max_length=MOST_DEVICES)] = ()
    devices: Annotated[tuple[Device, ...], Meta(max_length=MOST_DEVICES)] = ()

    @property
    def all(self) -> tuple[Article, ...]:
        return *self.weapons, *self.devices


class Sheet(Profile, frozen=True):
    body: str = "humanoid"
    wounds: Amount = 12
    ap: Points = 3
    speed: Amount = 25
    flight: Amount = 0
    accuracy: Bonus = 0
    evade: Bonus = 0
    strike: Bonus = 0
    defense: Bonus = 0
    priority: Bonus = 0
    brute: Bonus = 0
    cunning: Bonus = 0
    dexterity: Bonus = 0
    spirit: Bonus = 0
    sciences: Bonus = 0
    armor: ArmorSize = "none"
    armor_material: Material = "metal"
    soak: Amount | None = None  # A hide's soak class, in place of the armor's.
    deflector: DeflectorKind = "none"
    deflector_hand: Side = "left"
    weapons: Annotated[tuple[Weapon, ...], Meta(max_length=MOST_WEAPONS)] = ()
    skills: dict[Name, Bonus] = {}
    specialties: tuple[Name, ...] = ()
    traits: tuple[Name, ...] = ()
    level: Annotated[int, Meta(ge=0, le=TOP_LEVEL)] = 0  # 0 where nobody has said.
    stories: tuple[Name, ...] = ()
    reactions: dict[Name, Policy] = {}  # Where it is not to be asked each time.
    homebrew: tuple[Ability, ...] = ()  # Copies of the saga's own abilities that it names.
    build: Build | None = None  # The choices behind the numbers, where they are not typed.
    armor_made: Made = Made()
    deflector_made: Made = Made()
    deflector_material: Material = "metal"
    devices: Annotated[tuple[Device, ...], Meta(max_length=MOST_DEVICES)] = ()
    machine: Device | None = None  # What it is, where it is an automaton or a vehicle.
    packed: Goods = Goods()
    learned: tuple[Name, ...] = ()  # Augments and trinkets.
    kits: dict[Skill, Amount] = {}  # The uses left in each specialist kit.

    def bonus(self, stat: str) -> int:
        """A combat statistic or an attribute, by name."""
        value: int = getattr(self, stat)
        return value
