"""A stat block: what the narrator typed. Only its name is required."""

from collections.abc import Collection, Iterable, Iterator
from typing import Annotated

import msgspec
from msgspec import Meta

from tephra_desk.core.errors import BadInputError
from tephra_desk.rulesets.alchemy.book import Book, Homebrew, book, look_up, must_know
from tephra_desk.rulesets.alchemy.build import Build
from tephra_desk.rulesets.alchemy.peoples import arcana_focus
from tephra_desk.rulesets.alchemy.proofreading import about, check_name, powers_in, proofread
from tephra_desk.rulesets.alchemy.ships.ship import Ship
from tephra_desk.rulesets.alchemy.terms import TOP_LEVEL, Ability, Grade, Score
from tephra_desk.rulesets.alchemy.vocabulary import Power
from tephra_desk.table.profile import Profile
from tephra_desk.table.terms import Amount, Bonus, Count, Label, Name, Record

MOST_ITEMS = 100
MOST_WEAPONS = 12
Names = Annotated[tuple[Name, ...], Meta(max_length=200)]
# The names on a sheet, the table that must have them, and what they are called.
_Named = Iterator[tuple[Iterable[str], Collection[str], str]]


class Rune(Record, frozen=True):
    name: Name
    grade: Grade = "novice"
    choice: Label = ""  # Its element, arcana or prey.


class Owned(Record, frozen=True):
    """Armor, a shield or any other item, by its name in the book."""

    name: Name
    material: Label = ""
    runes: Annotated[tuple[Rune, ...], Meta(max_length=10)] = ()


class Carried(Owned, frozen=True):
    """A weapon."""

    label: Label = ""  # What to call it instead.
    variants: Names = ()
    stowed: bool = False
    attack: Bonus = 0  # These two go on top of what the rules give.
    damage: Bonus = 0


class Sheet(Profile, frozen=True):
    """`hp` is Health, or a ship's Structure, and `money` is in silver.

    `hp` and `mana` are the whole maximums. `speed` and `flight` come before armor and powers.
    Where there is a `build` or a `ship`, `building.built` fills in what follows from it.
    """

    accuracy: Score = 0
    communication: Score = 0
    constitution: Score = 0
    dexterity: Score = 0
    fighting: Score = 0
    intelligence: Score = 0
    perception: Score = 0
    strength: Score = 0
    willpower: Score = 0
    focuses: Names = ()  # By name alone, such as "Stealth" or "Cold Arcana".
    improved_focuses: Names = ()  # These give +3.
    weapon_groups: Names = ()  # Naming none, it is trained in whatever it carries.
    mana: Amount = 0
    zeal: bool = False  # Its Spellpower goes by that name.
    speed: Amount = 10  # In yards.
    flight: Amount = 0
    defense: Amount | None = None  # A printed one, in place of Parry's and Dodge's formulas.
    hide: Amount = 0  # A natural armor rating.
    armor: Owned | None = None
    shield: Owned | None = None
    weapons: Annotated[tuple[Carried, ...], Meta(max_length=MOST_WEAPONS)] = ()
    items: Annotated[tuple[Owned, ...], Meta(max_length=MOST_ITEMS)] = ()  # Devices, implants too.
    consumables: dict[Name, Count] = {}  # Potions, poisons and grenades.
    charges: Amount = 0  # In all its batteries.
    arcana: dict[Name, Grade] = {}  # Each brings its spells.
    spells: Names = ()  # Any others.
    blessings: Names = ()
    deity: Label = ""  # With one, it may buy divine stunts.
    talents: dict[Name, Grade] = {}
    specializations: dict[Name, Grade] = {}
    powers: Names = ()  # Of races and classes; upgrades, totems and chords too.
    choices: dict[Name, Name] = {}  # By the power, talent, item, blessing or arcana that asks.
    homebrew: Homebrew = Homebrew()
    build: Build | None = None
    ship: Ship | None = None

    def score(self, ability: Ability) -> int:
        value: int = getattr(self, ability)
        return value

    def owned(self) -> tuple[Owned, ...]:
        return (*filter(None, (self.armor, self.shield)), *self.weapons, *self.items)


def content_of(sheet: Sheet) -> Book:
    """The book, with this sheet's homebrew in it."""
    return book().with_homebrew(sheet.homebrew)


def check_sheet(sheet: Sheet) -> None:
    """Raises `BadInputError` for a name that means nothing. The other modules rely on this.

    What is merely against the rules is left to `legality.problems`.
    """
    content = content_of(sheet)
    with about(sheet.name):
        if sheet.level > TOP_LEVEL:
            raise BadInputError(f"levels stop at {TOP_LEVEL}")
        if sheet.build and sheet.ship:
            raise BadInputError("a ship has no race or class")
        _check_homebrew(sheet.homebrew, content)
        named = [*_own_names(sheet, content), *_learned(sheet, content)]
        named += _build_names(sheet.build, content) if sheet.build else ()
        named += _ship_names(sheet.ship, content) if sheet.ship else ()
        for names, known, what in named:
            for name in filter(None, names):
                must_know(known, name, what)
        _check_choices(sheet, content)


def _check_homebrew(homebrew: Homebrew, content: Book) -> None:
    for section, entries in msgspec.structs.asdict(homebrew).items():
        names = [entry.name for entry in entries]
        for entry in entries:
            if not entry.name.strip() or names.count(entry.name) > 1:
                raise BadInputError(f"each of the homebrew {section} needs a name of its own")
            with about(entry.name):
                proofread(entry, content)


def _own_names(sheet: Sheet, content: Book) -> _Named:
    yield [sheet.armor.name] if sheet.armor else [], content.armor, "armor"
    yield [sheet.shield.name] if sheet.shield else [], content.shields, "shield"
    yield [weapon.name for weapon in sheet.weapons], content.weapons, "weapon"
    yield [v for weapon in sheet.weapons for v in weapon.variants], content.variants, "variant"
    yield [item.name for item in sheet.items], content.all_items, "item"
    yield [each.material for each in sheet.owned()], content.materials, "material"
    yield [rune.name for each in sheet.owned() for rune in each.runes], content.runes, "rune"
    yield sheet.consumables, content.consumables, "potion, poison or grenade"
    yield sheet.spells, content.spells, "spell"
    yield sheet.blessings, content.blessings, "blessing"
    yield [sheet.deity], content.deities, "deity"


def _learned(by: Sheet | Build, content: Book) -> _Named:
    yield (*by.focuses, *by.improved_focuses), content.all_focuses, "focus"
    yield by.weapon_groups, content.weapon_groups, "weapon group"
    yield by.arcana, content.arcana, "arcana"
    yield by.talents, content.talents, "talent"
    yield by.specializations, content.specializations, "specialization"
    yield by.powers, content.all_powers, "power"


def _build_names(build: Build, content: Book) -> _Named:
    yield [build.race], content.races, "race"
    yield [build.character_class], content.classes, "class"
    yield [build.background], content.backgrounds, "background"
    yield [build.race_focus, build.background_focus], content.all_focuses, "focus"
    yield build.upgrades, content.upgrades, "upgrade"
    yield from _learned(build, content)


def _ship_names(ship: Ship, content: Book) -> _Named:
    yield [ship.hull], content.hulls, "hull"
    yield ship.modes, content.ship_modes, "way of travel"
    yield ship.guns, content.ship_guns, "ship's weapon"
    yield ship.upgrades, content.ship_upgrades, "ship's upgrade"
    yield ship.specialists, content.specialists, "specialist"
    yield ship.ammunition, content.ship_ammunition, "ammunition"
    yield ship.cargo, content.cargoes, "cargo"


def open_choices(content: Book) -> dict[str, str]:
    """What can be a key of a sheet's `choices`, each with the kind of thing to choose."""
    tables = (
        content.all_powers,
        content.talents,
        content.specializations,
        content.all_items,
        content.blessings,
    )
    asking: Iterator[tuple[str, Power]] = (
        (name, power)
        for table in tables
        for name, entry in table.items()
        for power in powers_in(entry)
    )
    masters = {arcana_focus(name): "stunt" for name in content.arcana}
    return masters | {name: power.choose for name, power in asking if power.choose}


def _check_choices(sheet: Sheet, content: Book) -> None:
    asked = open_choices(content) if sheet.choices else {}
    for name, choice in sheet.choices.items():
        kind = look_up(asked, name, "entry that offers a choice")
        with about(name):
            check_name(kind, choice, content)
    for rune in (rune for each in sheet.owned() for rune in each.runes if rune.choice):
        with about(rune.name):
            if not (kind := content.runes[rune.name][0].choose):
                raise BadInputError("it offers no choice")
            check_name(kind, rune.choice, content)
