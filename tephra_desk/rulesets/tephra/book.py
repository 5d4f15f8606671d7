"""The rule content that ships with the desk, read from `resources/tephra`."""

import tomllib
from collections.abc import Iterator
from functools import cache
from typing import Any, Literal, TypeVar, get_args, get_type_hints

import msgspec

from tephra_desk import paths
from tephra_desk.core.errors import BadInputError
from tephra_desk.core.wording import listed
from tephra_desk.rulesets.tephra.sheet import Sheet
from tephra_desk.rulesets.tephra.terms import SIDES, Attribute, Record, Side
from tephra_desk.rulesets.tephra.vocabulary import Ability, AddStatus, Rule, StatusRule

T = TypeVar("T")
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


class Book(Record, frozen=True):
    weapons: dict[str, WeaponKind]
    ammunition: dict[str, Ammunition]
    armor: dict[str, Armor]
    deflectors: dict[str, Deflector]
    cover: dict[str, CoverRule]
    statuses: dict[str, StatusRule]
    surroundings: dict[str, Rule]
    abilities: dict[str, Ability]
    locations: dict[str, Location]
    bodies: dict[str, Body]
    animals: dict[str, Sheet]
    actions: dict[str, Reminder]


@cache
def book() -> Book:
    tables: dict[str, Any] = {}
    for path in sorted(paths.resource("tephra").glob("*.toml")):
        tables |= tomllib.loads(path.read_text(encoding="utf-8"))
    return read_book(tables)


def read_book(tables: dict[str, Any]) -> Book:
    sections = {
        section: dict(_entries(section, tables[section], get_args(hint)[1]))
        for section, hint in get_type_hints(Book).items()
    }
    content = Book(**sections)
    for rule in _rules(content):
        for verb in rule.effects:
            if isinstance(verb, AddStatus) and verb.add not in content.statuses:
                raise BadInputError(f"{rule.name} adds the unknown status {verb.add!r}")
    return content


def look_up(table: dict[str, T], key: str, what: str) -> T:
    if key not in table:
        raise BadInputError(f"{key!r} is no {what}; try {listed(table, 'or')}")
    return table[key]


def side_of(part_name: str) -> Side | None:
    return next((side for side in SIDES if part_name.startswith(side)), None)


def _entries(section: str, table: dict[str, Any], kind: Any) -> Iterator[tuple[str, Any]]:
    for name, entry in table.items():
        try:
            yield name, msgspec.convert(entry, kind)
        except msgspec.ValidationError as error:
            raise BadInputError(f"{section}, {name}: {error}") from error


def _rules(content: Book) -> Iterator[Rule]:
    yield from content.statuses.values()
    yield from content.abilities.values()
    for location in content.locations.values():
        yield from (*location.called.values(), location.wound, location.fatal)
