"""Where a build departs from the book, and why. Nothing here forbids anything."""

from collections import Counter
from collections.abc import Iterator
from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from tephra_desk.core.modifiers import plain
from tephra_desk.core.wording import counted, listed
from tephra_desk.rulesets.tephra.book import book
from tephra_desk.rulesets.tephra.building.build import Build, Level
from tephra_desk.rulesets.tephra.building.derive import abilities_on, derive
from tephra_desk.rulesets.tephra.building.races import (
    bearing_of,
    nationalities,
    races,
    stem,
    tables_for,
)
from tephra_desk.rulesets.tephra.sheet import Sheet
from tephra_desk.rulesets.tephra.terms import ATTRIBUTE_OF, ATTRIBUTES, SKILLS
from tephra_desk.rulesets.tephra.vocabulary import Ability

Homebrew = tuple[Ability, ...]
Topic = Literal["race", "skills", "specialties", "augments", "stories"]
RETROFIT_LEVELS = (4, 8, 12)
_ADOPTED = "Adopted by Evangless"


class Flaw(Struct, frozen=True):
    topic: Topic
    text: str
    level: int = 1


def points_to_place(level: int) -> tuple[int, ...]:
    return (3, 2, 2, 1, 1, 1) if level == 1 else (2, 1, 1)


def specialties_to_take(level: int) -> int:
    return 3 if level == 1 else 1


def unplaced(build: Build, level: int) -> list[int]:
    placed = Counter(build.levels[level - 1].skills.values())
    return list((Counter(points_to_place(level)) - placed).elements())


def with_level(build: Build, number: int, level: Level) -> Build:
    return replace(build, levels=(*build.levels[: number - 1], level, *build.levels[number:]))


def as_at(build: Build, level: int, homebrew: Homebrew = (), without: str = "") -> Sheet:
    """The character at that level, before taking one of its specialties."""
    last = build.levels[level - 1]
    names = list(last.specialties)
    if without in names:
        names.remove(without)
    levels = (*build.levels[: level - 1], replace(last, specialties=tuple(names)))
    return derive(replace(build, levels=levels), homebrew).sheet


def before_retrofit(build: Build, level: int, old: str, homebrew: Homebrew = ()) -> Sheet:
    """The character at that level, with one specialty given up and none yet in its place."""
    known = list(replace(build, levels=build.levels[: level - 1]).specialties)
    if old in known:
        known.remove(old)
    kept = Level(specialties=(*known, *build.levels[level - 1].specialties))
    bare = [Level(each.skills) for each in build.levels[:level]]
    levels = (replace(kept, skills=bare[0].skills), *bare[1:])
    return derive(replace(build, levels=levels), homebrew).sheet


def attribute_of(specialty: Ability) -> str:
    """The general specialties stand among the sciences (p. 163)."""
    return next((ATTRIBUTE_OF[skill] for skill in SKILLS if skill == specialty.group), "sciences")


def unmet(sheet: Sheet, specialty: Ability, name: str = "") -> list[str]:
    """What the character lacks for a specialty. `name` is its key, where that differs."""
    needs, lacking = specialty.requires, []
    if (name or specialty.name) in sheet.specialties and not specialty.repeatable:
        return ["it is already taken"]
    skills = {skill: 1 for skill in SKILLS if skill == specialty.group} | needs.skills
    for skill, least in skills.items():
        if (has := sheet.skills.get(skill, 0)) < least:
            lacking.append(f"it needs {skill} {least}, not {has}")
    for stat, least in needs.at_least.items():
        if (has := _score(sheet, stat)) < least:
            lacking.append(f"it needs {stat.replace('ap', 'AP')} {least}, not {plain(has)}")
    if needs.specialties or needs.one_of:
        known = {*sheet.specialties, *map(stem, sheet.specialties)}
        lacking += [f"it needs {each}" for each in needs.specialties if each not in known]
        if needs.one_of and known.isdisjoint(needs.one_of):
            lacking.append(f"it needs {listed(needs.one_of, 'or')}")
    if needs.stances and (has := _stances(sheet)) < needs.stances:
        lacking.append(f"it needs {counted(needs.stances, 'stance')}, not {has}")
    return lacking


def unmet_in_retrofit(sheet: Sheet, old: str, new: Ability, name: str = "") -> list[str]:
    given_up = book().ability(sheet, "specialties", old)
    attribute = attribute_of(given_up or new)
    strayed = [f"it must be under {attribute}, as {old} is"] * (attribute_of(new) != attribute)
    return strayed + unmet(sheet, new, name)


def unmet_for_story(build: Build, story: Ability) -> list[str]:
    name, needs = story.name, story.requires.one_of
    lacking = [
        f"it is for the {race} race"
        for race, each in races().items()
        if name in each.stories and race != build.race
    ]
    homeland = _homeland_of(name)
    if homeland not in ("", build.nationality):
        foreign = [s for s in build.stories if _homeland_of(s) not in ("", build.nationality)]
        if _ADOPTED not in build.stories or foreign[:1] not in ([], [name]):
            lacking.append(f"it is for the {homeland} nationality")
    if needs and not set(needs) & set(build.stories):
        wanted = listed(needs, "or") if len(needs) < 4 else f"a story such as {needs[0]}"
        lacking.append(f"it needs {wanted}")
    return lacking


def flaws(build: Build, homebrew: Homebrew = ()) -> list[Flaw]:
    found = [Flaw("race", text) for text in _of_traits(build, homebrew)]
    for level in range(1, build.level + 1):
        found += [Flaw("skills", text, level) for text in _of_skills(build, level)]
        texts = (*_of_specialties(build, level, homebrew), *_of_retrofit(build, level, homebrew))
        found += [Flaw("specialties", text, level) for text in texts]
    for name in build.stories:
        if story := book().stories.get(name):
            reasons = _why(build, name, unmet_for_story(build, story))
            found += [Flaw("stories", text) for text in reasons]
    return found


def _homeland_of(story: str) -> str:
    return next((name for name, each in nationalities().items() if story in each.stories), "")


def _score(sheet: Sheet, stat: str) -> int:
    """An attribute is the sum of its skills; a race's bonus is to its rolls."""
    if stat not in ATTRIBUTES:
        return sheet.bonus(stat)
    return sum(sheet.skills.get(skill, 0) for skill in SKILLS if ATTRIBUTE_OF[skill] == stat)


def _stances(sheet: Sheet) -> int:
    return sum(
        any(each.activation == "stance" for each in (ability, *ability.parts))
        for ability in abilities_on(sheet)
    )


def _why(build: Build, name: str, lacking: list[str]) -> list[str]:
    return [f"{name}: {'; '.join(lacking)}."] if lacking and name not in build.waived else []


def _of_traits(build: Build, homebrew: Homebrew) -> Iterator[str]:
    tables, own = tables_for(build), {ability.name for ability in homebrew}
    for names, count in tables:
        taken = sum(stem(trait) in names for trait in build.traits)
        kind = "trait" if names == races()[build.race].choices else "random trait"
        if taken < count:
            yield f"Take {counted(count - taken, f'more {kind}' if taken else kind)}."
        elif taken > count:
            yield f"The book gives {counted(count, kind)}, not {taken}."
    for trait in build.traits:
        if trait not in own and not any(stem(trait) in names for names, _ in tables):
            yield from _why(build, trait, [f"it is no trait of the {build.race} race"])
        elif bearing_of(trait).names_an_attribute and stem(trait) == trait:
            yield f"{trait} must name an attribute."


def _of_skills(build: Build, level: int) -> Iterator[str]:
    placed = sorted(build.levels[level - 1].skills.values(), reverse=True)
    wanted, left = points_to_place(level), unplaced(build, level)
    if len(placed) + len(left) > len(wanted):
        yield f"The book places {listed(map(str, wanted))} points, each in another skill."
    elif left:
        yield f"Place {listed(map(str, left))} more in skills."


def _of_specialties(build: Build, level: int, homebrew: Homebrew) -> Iterator[str]:
    names, wanted = build.levels[level - 1].specialties, specialties_to_take(level)
    if (short := wanted - len(names)) > 0:
        yield f"Take {short}{' more' * bool(names)} specialt{'y' if short == 1 else 'ies'}."
    elif short:
        yield f"The book gives {wanted} at this level, not {len(names)}."
    for name in dict.fromkeys(names):
        sheet = as_at(build, level, homebrew, without=name)
        specialty = book().ability(sheet, "specialties", name)
        lacking = unmet(sheet, specialty, name) if specialty else ["the desk does not know it"]
        yield from _why(build, name, lacking)


def _of_retrofit(build: Build, level: int, homebrew: Homebrew) -> Iterator[str]:
    retrofit = build.levels[level - 1].retrofit
    if retrofit is None:
        return
    old, new = retrofit.old, retrofit.new
    if level not in RETROFIT_LEVELS:
        yield f"The book retrofits only at levels {listed(map(str, RETROFIT_LEVELS))}."
    elif old not in replace(build, levels=build.levels[: level - 1]).specialties:
        yield f"{old} cannot be retrofitted, since it was never taken."
    else:
        sheet = before_retrofit(build, level, old, homebrew)
        if specialty := book().ability(sheet, "specialties", new):
            yield from _why(build, new, unmet_in_retrofit(sheet, old, specialty, new))
        for ability in abilities_on(sheet):
            if old in ability.requires.specialties:
                yield from _why(build, ability.name, [f"it needs {old}, which is given up"])
