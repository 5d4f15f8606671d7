"""The rule content that ships with the desk, read from `resources/alchemy`."""

from collections.abc import Collection, Mapping
from difflib import get_close_matches
from functools import cache, cached_property
from typing import Annotated, Any, TypeVar, get_args, get_type_hints

import msgspec
from msgspec import Meta
from msgspec.structs import replace

from tephra_desk import paths
from tephra_desk.core.content import shipped_tables
from tephra_desk.core.errors import BadInputError
from tephra_desk.core.wording import listed
from tephra_desk.rulesets.alchemy import goods, peoples
from tephra_desk.rulesets.alchemy.peoples import Focus, Talent, arcana_focus
from tephra_desk.rulesets.alchemy.ships import parts
from tephra_desk.rulesets.alchemy.terms import GRADES, Described, StuntTable
from tephra_desk.rulesets.alchemy.vocabulary import Mishap, Power, Spell, Stunt
from tephra_desk.table.terms import Record

T = TypeVar("T")
Graded = tuple[Power, Power, Power]
# What the entries of a graded section are called.
GRADED_NAMES = {
    "runes": tuple(f"{{}} ({grade})" for grade in GRADES),
    "potions": ("Lesser {}", "Basic {}", "Greater {}"),
}
_FEW = Meta(max_length=200)


class Homebrew(Record, frozen=True):
    """A sheet's own entries. One that has a shipped entry's name takes its place."""

    spells: Annotated[tuple[Spell, ...], _FEW] = ()
    stunts: Annotated[tuple[Stunt, ...], _FEW] = ()
    talents: Annotated[tuple[Talent, ...], _FEW] = ()
    specializations: Annotated[tuple[Talent, ...], _FEW] = ()
    powers: Annotated[tuple[Power, ...], _FEW] = ()
    conditions: Annotated[tuple[Power, ...], _FEW] = ()
    weapons: Annotated[tuple[goods.Weapon, ...], _FEW] = ()
    armor: Annotated[tuple[goods.Armor, ...], _FEW] = ()
    focuses: Annotated[tuple[Focus, ...], _FEW] = ()
    arcana: Annotated[tuple[peoples.Arcana, ...], _FEW] = ()


class Book(Record, frozen=True, dict=True):
    """Every table is keyed by name, but stunts by "table/Name"."""

    races: dict[str, peoples.Race]
    upgrades: dict[str, peoples.Upgrade]
    classes: dict[str, peoples.CharacterClass]
    powers: dict[str, Power]  # Of races and classes.
    backgrounds: dict[str, peoples.Background]
    social_classes: dict[str, peoples.SocialClass]
    deities: dict[str, peoples.Deity]
    focuses: dict[str, Focus]
    talents: dict[str, Talent]
    specializations: dict[str, Talent]
    stunts: dict[str, Stunt]
    conditions: dict[str, Power]
    actions: dict[str, Power]  # That anybody but a ship can take.
    arcana: dict[str, peoples.Arcana]
    spells: dict[str, Spell]
    mishaps: dict[str, Mishap]
    blessings: dict[str, Power]
    totems: dict[str, Power]
    chords: dict[str, Power]
    weapon_groups: dict[str, goods.WeaponGroup]
    weapons: dict[str, goods.Weapon]
    qualities: dict[str, Power]
    variants: dict[str, goods.Variant]
    armor: dict[str, goods.Armor]
    shields: dict[str, goods.Shield]
    materials: dict[str, goods.Material]
    runes: dict[str, Graded]  # The `group` of each is its kind.
    potions: dict[str, Graded]
    poisons: dict[str, Power]
    grenades: dict[str, Power]
    devices: dict[str, goods.Item]
    cybernetics: dict[str, goods.Item]
    items: dict[str, goods.Item]
    ship_sizes: dict[str, parts.Size]
    ship_modes: dict[str, parts.Mode]
    hulls: dict[str, parts.Hull]
    hull_enchantments: dict[str, parts.Hull]
    ship_guns: dict[str, parts.Gun]
    ship_upgrades: dict[str, parts.Fitting]
    specialists: dict[str, parts.Specialist]
    ship_ammunition: dict[str, parts.Ammunition]
    cargoes: dict[str, Described]
    ship_actions: dict[str, Power]
    rules: dict[str, Described]
    places: dict[str, Described]

    @cached_property
    def all_powers(self) -> dict[str, Power]:
        """What a sheet's `powers` can name."""
        return {**self.upgrades, **self.totems, **self.chords, **self.powers}

    @cached_property
    def all_items(self) -> dict[str, goods.Item]:
        return self.items | self.devices | self.cybernetics

    @cached_property
    def consumables(self) -> dict[str, Power]:
        """Potions are here by grade, such as "Lesser Healing Potion"."""
        potions = {each.name: each for grades in self.potions.values() for each in grades}
        return potions | self.poisons | self.grenades

    @cached_property
    def all_focuses(self) -> dict[str, Focus]:
        """With those that each weapon group and each arcana has."""
        implied = [
            *(Focus(name=name, ability=each.ability) for name, each in self.weapon_groups.items()),
            *(Focus(name=arcana_focus(name), ability="intelligence") for name in self.arcana),
        ]
        return {focus.name: focus for focus in implied} | self.focuses

    def stunts_of(self, table: StuntTable) -> tuple[Stunt, ...]:
        return tuple(stunt for stunt in self.stunts.values() if stunt.table == table)

    def mishap(self, roll: int) -> Mishap:
        return next(mishap for mishap in self.mishaps.values() if mishap.roll == roll)

    def with_homebrew(self, homebrew: Homebrew) -> "Book":
        changed = {
            section: getattr(self, section) | {_key(entry): entry for entry in entries}
            for section, entries in msgspec.structs.asdict(homebrew).items()
            if entries
        }
        return replace(self, **changed) if changed else self


@cache
def book() -> Book:
    return read_book(shipped_tables(paths.resource("alchemy")))


def read_book(tables: dict[str, Any]) -> Book:
    sections: dict[str, Any] = {}
    for section, hint in get_type_hints(Book).items():
        entries = sections[section] = {}
        for key, entry in tables.get(section, {}).items():
            try:
                entries[key] = msgspec.convert(_completed(section, key, entry), get_args(hint)[1])
            except msgspec.ValidationError as error:
                raise BadInputError(f"{section}, {key}: {error}") from error
    return Book(**sections)


def must_know(known: Collection[str], name: str, what: str) -> None:
    if name not in known:
        near = get_close_matches(name, known, 3) or (known if len(known) <= 12 else ())
        raise BadInputError(f"{name!r} is no {what}" + f"; try {listed(near, 'or')}" * bool(near))


def look_up(table: Mapping[str, T], name: str, what: str) -> T:
    must_know(table, name, what)
    return table[name]


def _key(entry: Described) -> str:
    return f"{entry.table}/{entry.name}" if isinstance(entry, Stunt) else entry.name


def _completed(section: str, key: str, entry: dict[str, Any]) -> Any:
    """An entry takes its name from its key, and a graded one is written once for all three."""
    if section == "stunts":
        table, _, name = key.partition("/")
        return {"table": table, "name": name} | entry
    if section in GRADED_NAMES:
        names = enumerate(GRADED_NAMES[section])
        return [{"name": name.format(key)} | _at_grade(entry, index) for index, name in names]
    return {"name": key} | entry


def _at_grade(value: Any, index: int) -> Any:
    """`{ grades = [1, 2, 4] }` stands for one of its three values."""
    if isinstance(value, list):
        return [_at_grade(each, index) for each in value]
    if not isinstance(value, dict):
        return value
    if "grades" in value:
        return value["grades"][index]
    return {key: _at_grade(each, index) for key, each in value.items()}
