"""A legal NPC from a level, a race and an archetype. The same seed gives the same NPC."""

from functools import cache
from random import Random

from msgspec.structs import replace

from tephra_desk.core.errors import RefusedError, look_up
from tephra_desk.rulesets.tephra.book import book, read_section
from tephra_desk.rulesets.tephra.building import legality
from tephra_desk.rulesets.tephra.building.build import Build, Level
from tephra_desk.rulesets.tephra.building.derive import derive, rebuilt
from tephra_desk.rulesets.tephra.building.races import (
    bearing_of,
    character_tables,
    nationalities,
    races,
    rolled_trait,
    tables_for,
)
from tephra_desk.rulesets.tephra.crafts.made import Material
from tephra_desk.rulesets.tephra.rewards import STARTING_PRINCES
from tephra_desk.rulesets.tephra.sheet import Sheet, Weapon
from tephra_desk.rulesets.tephra.terms import (
    ATTRIBUTE_OF,
    SKILLS,
    TOP_LEVEL,
    ArmorSize,
    DeflectorKind,
    Skill,
)
from tephra_desk.rulesets.tephra.vocabulary import Ability
from tephra_desk.table.terms import Record

_ODDS = (5, 3, 2, 1)  # Of the first few in an order of preference.
_MOST_STANCES = 2  # Only one is held at a time.
_THINGS_CARRIED = 2


class Archetype(Record, frozen=True):
    name: str
    summary: str
    skills: tuple[Skill, ...]
    specialties: tuple[str, ...]
    gear: tuple[str, ...]
    tactics: str
    kits: tuple[tuple[Weapon, ...], ...] = ((),)
    armor: ArmorSize = "none"
    armor_material: Material = "metal"
    deflector: DeflectorKind = "none"


@cache
def archetypes() -> dict[str, Archetype]:
    return read_section("archetypes", character_tables()["archetypes"], Archetype)


def generate(name: str, level: int, race: str, archetype: str, seed: int) -> Sheet:
    kind, people = look_up(archetypes(), archetype, "archetype"), look_up(races(), race, "race")
    if not 1 <= level <= TOP_LEVEL:
        raise RefusedError(f"A level is from 1 to {TOP_LEVEL}.")
    dice = Random(f"{seed} {race} {archetype}")
    points = dict(zip(kind.skills, legality.points_to_place(1), strict=True))
    nationality = dice.choice(list(nationalities()))
    build = Build(race, nationality, levels=(Level(points),), archetype=archetype, seed=seed)
    build = _with_specialties(_with_traits(build, dice), (), dice)
    while build.level < level:
        build = _grown(build, ())
    sheet = Sheet(
        name,
        "adversary",
        description=f"{people.name} {archetype}",
        armor=kind.armor,
        armor_material=kind.armor_material,
        deflector=kind.deflector,
        weapons=dice.choice(kind.kits),
        gear=tuple(dice.sample(kind.gear, _THINGS_CARRIED)),
        money=STARTING_PRINCES[level - 1] * dice.randint(5, 20) // 10,  # A purse, not savings.
        tags=(archetype, race),
        tactics=kind.tactics,
    )
    return rebuilt(sheet, build)


def one_level_up(sheet: Sheet) -> Sheet:
    build = _build_of(sheet)
    if build.level == TOP_LEVEL:
        raise RefusedError(f"{sheet.name} is at level {TOP_LEVEL}, the highest.")
    return rebuilt(sheet, _grown(build, sheet.homebrew, sheet.specialties))


def one_level_down(sheet: Sheet) -> Sheet:
    build = _build_of(sheet)
    if build.level == 1:
        raise RefusedError(f"{sheet.name} is at level 1, the lowest.")
    return rebuilt(sheet, replace(build, levels=build.levels[:-1]))


def _build_of(sheet: Sheet) -> Build:
    if sheet.build is None:
        raise RefusedError(f"{sheet.name}'s numbers are typed. Open the stat block in the builder.")
    return sheet.build


def _with_traits(build: Build, dice: Random) -> Build:
    attribute = ATTRIBUTE_OF[next(iter(build.points))]
    place = 0
    while place < len(tables := tables_for(build)):  # A trait may open another table.
        names, count = tables[place]
        useful = tuple(name for name in names if "augments" not in book().traits[name].bonuses)
        for _ in range(count):
            trait = rolled_trait(useful, build.traits, dice)
            trait += f" ({attribute})" * bearing_of(trait).names_an_attribute
            build = replace(build, traits=(*build.traits, trait))
        place += 1
    return build


def _grown(build: Build, homebrew: tuple[Ability, ...], known: tuple[str, ...] = ()) -> Build:
    """Each level has dice of its own, so a level that is taken off comes back the same."""
    dice, points = Random(f"{build.seed} level {build.level + 1}"), build.points
    kind = archetypes().get(build.archetype)
    ranked = kind.skills if kind else sorted(SKILLS, key=lambda skill: -points.get(skill, 0))
    first = dice.choices(ranked[:2], (4, 1))[0]
    placed = {first: 2}
    for _ in legality.points_to_place(2)[1:]:
        others = [skill for skill in ranked if skill not in placed]
        placed[dice.choices(others[: len(_ODDS)], _ODDS)[0]] = 1
    grown = replace(build, levels=(*build.levels, Level(placed)))
    return _with_specialties(grown, homebrew, dice, known)


def _with_specialties(
    build: Build, homebrew: tuple[Ability, ...], dice: Random, known: tuple[str, ...] = ()
) -> Build:
    for _ in range(legality.specialties_to_take(build.level)):
        sheet = derive(build, homebrew).sheet
        options = _candidates(build, sheet, known)
        signature = not sheet.specialties
        name = options[0] if signature else dice.choices(options, _ODDS[: len(options)])[0]
        last = build.levels[-1]
        last = replace(last, specialties=(*last.specialties, name))
        build = legality.with_level(build, build.level, last)
    return build


def _candidates(build: Build, sheet: Sheet, known: tuple[str, ...]) -> list[str]:
    """The archetype's own that the desk automates, if any are open; else the next best."""
    table, liked = book().specialties, _nearest_archetype(build).specialties
    stances = sum(table[name].activation == "stance" for name in sheet.specialties if name in table)

    def is_open(name: str) -> bool:
        specialty = table[name]
        crowded = specialty.activation == "stance" and stances >= _MOST_STANCES
        unwanted = crowded or specialty.requires.other or name in known
        return not (unwanted or legality.unmet(sheet, specialty, name))

    for names in (liked, table):
        for support in ("automated", "assisted", "reference"):
            found = []
            for name in names:
                if table[name].support == support and is_open(name):
                    found.append(name)
                    if len(found) == len(_ODDS):
                        break
            if found:
                return found
    raise RefusedError("There is no specialty left to take.")


def _nearest_archetype(build: Build) -> Archetype:
    if build.archetype in archetypes():
        return archetypes()[build.archetype]
    points, weights = build.points, legality.points_to_place(1)
    return max(
        archetypes().values(),
        key=lambda kind: sum(
            points.get(skill, 0) * weight**2
            for skill, weight in zip(kind.skills, weights, strict=True)
        ),
    )
