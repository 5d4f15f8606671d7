"""Races and nationalities, read from `resources/characters` when first wanted."""

from functools import cache
from random import Random

from tephra_desk import paths
from tephra_desk.core.content import Tables, shipped_tables
from tephra_desk.rulesets.tephra.book import read_section
from tephra_desk.rulesets.tephra.building.build import Build
from tephra_desk.table.terms import Record


class Race(Record, frozen=True):
    name: str
    page: int
    summary: str
    speed: int
    swim: int
    climb: int
    random: tuple[str, ...]  # By the face of the die.
    fixed: tuple[str, ...] = ()
    choices: tuple[str, ...] = ()
    chooses: int = 0  # Of `choices`.
    random_traits: int = 1
    stories: tuple[str, ...] = ()  # Open to no other race.


class Nationality(Record, frozen=True):
    name: str
    page: int
    summary: str
    stories: tuple[str, ...]


class Bearing(Record, frozen=True):
    """What a trait does to a character's other traits, and to swimming and climbing."""

    brings: tuple[str, ...] = ()
    negates: tuple[str, ...] = ()
    borrows: str = ""  # A race, on whose table it rolls.
    names_an_attribute: bool = False
    swim: int = 0
    climb: int = 0


@cache
def character_tables() -> Tables:
    return shipped_tables(paths.resource("characters"))


@cache
def races() -> dict[str, Race]:
    """By their names in lower case."""
    return read_section("races", character_tables()["races"], Race)


@cache
def nationalities() -> dict[str, Nationality]:
    return read_section("nationalities", character_tables()["nationalities"], Nationality)


def bearing_of(trait: str) -> Bearing:
    return _bearings().get(stem(trait), Bearing())


def stem(name: str) -> str:
    """Without the detail in brackets."""
    return name.partition(" (")[0]


def traits_of(build: Build) -> tuple[str, ...]:
    own = (*races()[build.race].fixed, *build.traits)
    every = (*own, *(brought for trait in own for brought in bearing_of(trait).brings))
    negated = {name for trait in every for name in bearing_of(trait).negates}
    return tuple(trait for trait in dict.fromkeys(every) if trait not in negated)


def tables_for(build: Build) -> list[tuple[tuple[str, ...], int]]:
    """Each list from which the character takes traits, and how many."""
    race = races()[build.race]
    lenders = [bearing_of(trait).borrows for trait in build.traits if trait in race.random]
    borrowed = [(races()[lender].random, 1) for lender in lenders if lender]
    own = [(race.choices, race.chooses), (race.random, race.random_traits)]
    return [(names, count) for names, count in (*own, *borrowed) if count]


def rolled_trait(table: tuple[str, ...], taken: tuple[str, ...], dice: Random) -> str:
    """One that is already taken is rolled again (p. 45)."""
    return dice.choice([trait for trait in table if trait not in map(stem, taken)])


def swim_and_climb(build: Build) -> tuple[int, int]:
    race, bearings = races()[build.race], [bearing_of(trait) for trait in traits_of(build)]
    return race.swim + sum(b.swim for b in bearings), race.climb + sum(b.climb for b in bearings)


@cache
def _bearings() -> dict[str, Bearing]:
    return read_section("bearings", character_tables()["bearings"], Bearing)
