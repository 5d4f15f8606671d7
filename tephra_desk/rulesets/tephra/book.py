"""The rule content that ships with the desk, read from `resources/tephra`."""

from collections.abc import Iterator
from functools import cache, cached_property
from typing import Any, Literal, TypeVar, get_args, get_type_hints

import msgspec
from msgspec.structs import replace

from tephra_desk import paths
from tephra_desk.core.content import shipped
from tephra_desk.core.errors import BadInputError
from tephra_desk.rulesets.tephra.crafts.content import Augment, Craft
from tephra_desk.rulesets.tephra.crafts.inventory import Possession, possessions
from tephra_desk.rulesets.tephra.crafts.made import Device
from tephra_desk.rulesets.tephra.sheet import Sheet
from tephra_desk.rulesets.tephra.state import Effect
from tephra_desk.rulesets.tephra.terms import SIDES, Attribute, Side
from tephra_desk.rulesets.tephra.vocabulary import Ability, Rule, StatusRule
from tephra_desk.table.terms import Record

T = TypeVar("T")
ABILITY_FIELDS = ("specialties", "traits", "stories")
_MOST_SHEETS_REMEMBERED = 1000
Family = Literal["melee", "firearm", "bow", "crossbow"]


class WeaponKind(Record, frozen=True):
    family: Family
    page: int
    damage_class: int
    ap: int = 2
    hands: int = 1
    ready: int | None = None
    ready_two_handed: int | None = None
    range: int = 25  # For a melee weapon, when it is made for throwing.
    increment: int = 10
    footing: bool = False


class Ammunition(Record, frozen=True):
    families: tuple[Family, ...]
    page: int
    summary: str
    damage_class: int = 0
    accuracy: int = 0
    ready: int = 0
    increments_per_penalty: int = 1
    range_weakens: bool = False
    harmless: bool = False
    leaves: str = ""  # A status, at the damage's tier and amount.


class Armor(Record, frozen=True):
    soak: int = 0
    evade: int = 0
    speed: int = 0
    climb: int = 0
    to_don: str = ""


class Deflector(Record, frozen=True):
    evade: int
    ranged: bool = False
    leaves_hand_free: bool = False
    weapon: str = ""


class CoverRule(Record, frozen=True):
    evade: int
    parts: int
    example: str
    hiding: int | None = None


class Location(Record, frozen=True):
    """A kind of body part. The attacker picks one of its called effects."""

    page: int
    resist: Attribute
    called: dict[str, Rule]
    wound: Rule
    fatal: Rule

    @property
    def called_summary(self) -> str:
        first, *others = (rule.summary for rule in self.called.values())
        return ", or ".join([first, *(other[:1].lower() + other[1:] for other in others)])


class Part(Record, frozen=True):
    name: str
    location: str
    faces: tuple[int, ...] = ()  # Without any, only a called shot lands here.


class Body(Record, frozen=True):
    name: str
    parts: tuple[Part, ...]

    def part(self, name: str) -> Part | None:
        return next((part for part in self.parts if part.name == name), None)

    def part_at(self, face: int) -> Part:
        return next(part for part in self.parts if face in part.faces)


class Reminder(Record, frozen=True):
    cost: str
    page: int
    summary: str


class Known:
    """A sheet's abilities by name, with their parts. It is equal only to itself."""

    def __init__(self) -> None:
        self.by_name: dict[str, Ability] = {}
        self.never: set[str] = set()  # Reactions that are not to be offered.
        self.details: dict[str, Effect] = {}  # What stood in brackets after a name.

    def fit(self, ability: Ability, item: Possession, marque: int) -> None:
        """An item's ability. Its effect holds the marque as the tier, and the slot as the part."""
        name = ability.name.replace("{}", item.label)
        names = (name, f"{name} ({item.label})", f"{name} ({item.label}, {item.slot})")
        name = next((each for each in names if each not in self.by_name), names[-1])
        self.by_name[name] = replace(ability, name=name)
        self.details[name] = Effect("", tier=marque, part=item.slot)
        for part in ability.parts:
            self.fit(part, item, marque)

    def learn(self, ability: Ability, detail: str = "") -> None:
        self.by_name.setdefault(ability.name, ability)
        if detail:
            self.details[ability.name] = Effect("", part=detail.lower())
        for part in ability.parts:
            self.learn(part, detail)


class Book(Record, frozen=True, dict=True):
    weapons: dict[str, WeaponKind]
    ammunition: dict[str, Ammunition]
    armor: dict[str, Armor]
    deflectors: dict[str, Deflector]
    cover: dict[str, CoverRule]
    statuses: dict[str, StatusRule]
    surroundings: dict[str, Rule]
    abilities: dict[str, Ability]  # The animals' own, and Footing.
    specialties: dict[str, Ability]
    traits: dict[str, Ability]
    stories: dict[str, Ability]
    locations: dict[str, Location]
    bodies: dict[str, Body]
    animals: dict[str, Sheet]
    actions: dict[str, Reminder]
    crafts: dict[str, Craft]
    augments: dict[str, Augment]  # By "group/Name".
    fittings: dict[str, Augment]

    def augments_of(self, item: Possession) -> list[tuple[Augment, int]]:
        """Each with its marque, less any that its craft does not have."""
        found = ((self.augment(item.craft, name), mq) for name, mq in item.made.augments.items())
        return [(augment, marque) for augment, marque in found if augment]

    def augment(self, craft: str, name: str) -> Augment | None:
        lists = self.crafts[craft].lists if craft in self.crafts else ()
        keys = (f"{group}/{name.partition(' (')[0]}" for group in lists)
        return next((self.augments[key] for key in keys if key in self.augments), None)

    def ability(self, sheet: Sheet, field: str, name: str) -> Ability | None:
        """What a name in the sheet's specialties, traits or stories stands for."""
        own = {ability.name: ability for ability in sheet.homebrew}
        tables = (own, getattr(self, field), self.abilities)
        names = (name, name.partition(" (")[0])
        return next((table[each] for each in names for table in tables if each in table), None)

    def known_to(self, sheet: Sheet) -> Known:
        kept = self._known.get(id(sheet))
        if kept is None:
            if len(self._known) > _MOST_SHEETS_REMEMBERED:
                self._known.clear()
            known = Known()
            known.never.update(name for name, how in sheet.reactions.items() if how == "never")
            for field in ABILITY_FIELDS:
                for name in getattr(sheet, field):
                    if ability := self.ability(sheet, field, name):
                        known.learn(ability, name.partition(" (")[2].rstrip(")"))
            for item in possessions(sheet):
                for ability, marque in self._abilities_of(item) if item.made.works else ():
                    known.fit(ability, item, marque)
            # The sheet is held so that no other can come to have its id.
            kept = self._known[id(sheet)] = sheet, known
        return kept[1]

    def _abilities_of(self, item: Possession) -> Iterator[tuple[Ability, int]]:
        craft, made = self.crafts.get(item.craft), item.made
        fitted = (self.fittings.get(name.partition(" (")[0]) for name in made.fittings)
        yield from ((fitting, 1) for fitting in fitted if fitting)
        if made.condition == "damaged" and (
            worn := self.abilities.get(f"Damaged {item.slot.split()[0]}")
        ):
            yield worn, 1
        if craft and craft.acts == ("embodied" if item.slot == "machine" else "worn"):
            yield from self.augments_of(item)
        if (
            craft
            and isinstance(made, Device)
            and (craft.acts == "embodied") == (item.slot == "machine")
        ):
            yield from ((ability, made.marque) for ability in craft.abilities)

    @cached_property
    def _known(self) -> dict[int, tuple[Sheet, Known]]:
        return {}


@cache
def book() -> Book:
    return shipped(paths.resource("tephra"), Book, read_book)


def read_book(tables: dict[str, Any]) -> Book:
    hints = get_type_hints(Book).items()
    return Book(**{s: read_section(s, tables.get(s, {}), get_args(h)[1]) for s, h in hints})


def read_section(section: str, table: dict[str, Any], kind: type[T]) -> dict[str, T]:
    """An entry's name is its key, less any group before a slash, unless it says otherwise."""
    named = "name" in getattr(kind, "__struct_fields__", ())
    found = {}
    for key, entry in table.items():
        try:
            group, _, name = key.rpartition("/") if section == "augments" else ("", "", key)
            known = {"name": name} | ({"group": group} if group else {})
            found[key] = msgspec.convert(known | entry if named else entry, kind)
        except msgspec.ValidationError as error:
            raise BadInputError(f"{section}, {key}: {error}") from error
    return found


def side_of(part_name: str) -> Side | None:
    return next((side for side in SIDES if part_name.startswith(side)), None)
