"""From choices to numbers, each with its reasons; and onto a stat block."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from contextlib import suppress
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from tephra_desk.core.errors import look_up
from tephra_desk.core.modifiers import Modifier, total
from tephra_desk.rulesets.tephra.book import ABILITY_FIELDS, book
from tephra_desk.rulesets.tephra.building.build import Build
from tephra_desk.rulesets.tephra.building.races import nationalities, races, traits_of
from tephra_desk.rulesets.tephra.cases import Case, UnknownWithoutPlayError
from tephra_desk.rulesets.tephra.influences import holds
from tephra_desk.rulesets.tephra.moments import AT_REST
from tephra_desk.rulesets.tephra.rewards import points_at
from tephra_desk.rulesets.tephra.sheet import Sheet
from tephra_desk.rulesets.tephra.state import Combatant, Effect
from tephra_desk.rulesets.tephra.terms import (
    ATTRIBUTE_OF,
    ATTRIBUTES,
    COMBAT_STATS,
    MOST_POINTS,
    SKILLS,
)
from tephra_desk.rulesets.tephra.values import value_of
from tephra_desk.rulesets.tephra.vocabulary import Ability, Modify
from tephra_desk.table.terms import LARGEST_NUMBER

USUAL_WOUNDS = 12
POOLS = ("hp", "wounds", "ap", "speed", "flight")
NUMBERS = (*POOLS, *COMBAT_STATS, *ATTRIBUTES)
_FIELD_OF = {"hit_points": "hp", "max-hp": "hp", "max-wounds": "wounds"}


class Derived(Struct, frozen=True):
    sheet: Sheet  # Nothing but what the choices give.
    parts: dict[str, list[Modifier]]  # By field, skill, "augments" or "diy".

    def total(self, name: str) -> int:
        return total(self.parts.get(name, ()))


def derive(build: Build, homebrew: tuple[Ability, ...] = ()) -> Derived:
    race = look_up(races(), build.race, "race")
    bare = Sheet(
        race.name,
        description=describe(build),
        level=build.level,
        specialties=build.specialties,
        traits=traits_of(build),
        stories=build.stories,
        homebrew=homebrew,
    )
    parts: dict[str, list[Modifier]] = defaultdict(list)
    parts["speed"].append(Modifier(build.race, race.speed))
    parts["wounds"].append(Modifier("to start", USUAL_WOUNDS))
    parts["ap"].append(Modifier(f"level {build.level}", points_at(build.level)))
    for skill, points in build.points.items():
        parts[skill].append(Modifier("placed", points))
    abilities = abilities_on(bare)
    for ability in abilities:
        for name, value in ability.bonuses.items():
            parts[_FIELD_OF.get(name, name)].append(Modifier(ability.name, value))
    for stat, modifier in _growing(abilities, _summed(bare, parts)):
        parts[_FIELD_OF.get(stat, stat)].append(modifier)
    sheet = _summed(bare, parts)
    for skill in reversed(SKILLS):
        if skill in sheet.skills:
            parts[ATTRIBUTE_OF[skill]].insert(0, Modifier(skill, sheet.skills[skill]))
    return Derived(sheet, dict(parts))


def abilities_on(sheet: Sheet) -> list[Ability]:
    """One that is taken twice comes twice."""
    names = ((field, name) for field in ABILITY_FIELDS for name in getattr(sheet, field))
    return [ability for pair in names if (ability := book().ability(sheet, *pair))]


def describe(build: Build) -> str:
    known = build.nationality in nationalities()
    return f"{build.nationality} {build.race}" if known else races()[build.race].name


def explain(sheet: Sheet, field: str) -> tuple[str, ...]:
    """The reasons for a number, a skill, "augments" or "diy"; none for a typed stat block."""
    if sheet.build is None or sheet.build.race not in races():
        return ()
    parts = derive(sheet.build, sheet.homebrew).parts.get(field, [])
    if field == "ap":
        level = _level_of_points(sheet, sheet.build)
        parts = [Modifier(f"level {level}", points_at(level)), *parts[1:]]
    actual = sheet.bonus(field) if field in NUMBERS else sheet.skills.get(field, 0)
    typed = actual - total(parts) if field in (*NUMBERS, *SKILLS) else 0
    return tuple(str(each) for each in (*parts, Modifier("by hand", typed)) if each.value)


def rebuilt(sheet: Sheet, build: Build, homebrew: tuple[Ability, ...] | None = None) -> Sheet:
    """What the narrator put on top of an earlier build stays. A typed sheet's numbers do not."""
    homebrew = sheet.homebrew if homebrew is None else homebrew
    new = derive(build, homebrew).sheet
    earlier = sheet.build if sheet.build and sheet.build.race in races() else None
    old = derive(earlier, sheet.homebrew).sheet if earlier else sheet
    # Experience may have run ahead of the build, and brought its action points with it.
    level = max(sheet.level, build.level) if sheet.level > old.level else build.level
    totals = {name: new.bonus(name) + sheet.bonus(name) - old.bonus(name) for name in NUMBERS}
    totals["ap"] += points_at(level) - points_at(build.level)
    if earlier:
        totals["ap"] -= points_at(_level_of_points(sheet, earlier)) - points_at(earlier.level)
    fields: dict[str, Any] = {name: _bounded(name, value) for name, value in totals.items()}
    for field in ABILITY_FIELDS:
        fields[field] = _with_edits(*(getattr(each, field) for each in (new, old, sheet)))
    skills = {
        skill: new.skills.get(skill, 0) + sheet.skills.get(skill, 0) - old.skills.get(skill, 0)
        for skill in new.skills | sheet.skills
    }
    described = sheet.description and not (earlier and sheet.description == old.description)
    return replace(
        sheet,
        description=sheet.description if described else new.description,
        skills={skill: _bounded(skill, points) for skill, points in skills.items() if points},
        level=level,
        build=build,
        homebrew=homebrew,
        **fields,
    )


def _level_of_points(sheet: Sheet, build: Build) -> int:
    return build.level if sheet.ap == points_at(build.level) else max(sheet.level, build.level)


def _summed(bare: Sheet, parts: dict[str, list[Modifier]]) -> Sheet:
    points = {skill: total(parts[skill]) for skill in SKILLS if skill in parts}
    totals = {name: total(parts.get(name, ())) for name in NUMBERS}
    for skill, placed in points.items():
        totals[ATTRIBUTE_OF[skill]] += placed
    best_first = sorted(filter(points.get, points), key=lambda skill: -points[skill])
    return replace(bare, skills={skill: points[skill] for skill in best_first}, **totals)


def _growing(abilities: Sequence[Ability], sheet: Sheet) -> Iterator[tuple[str, Modifier]]:
    """Bonuses that depend on the rest of the character, each judged without the others."""
    one = Combatant(
        id=0, name=sheet.name, sheet=sheet, hp=sheet.hp, wounds=sheet.wounds, ap=sheet.ap
    )
    for ability in abilities:
        for verb in ability.effects:
            if verb.on != "build" or not isinstance(verb, Modify):
                continue
            case = Case(one, ability, Effect(""), AT_REST)
            with suppress(UnknownWithoutPlayError):
                if holds(verb, case):
                    modifier = Modifier(ability.name, value_of(verb.by, case))
                    yield from ((stat, modifier) for stat in verb.stats)


def _bounded(name: str, value: int) -> int:
    least = 0 if name in POOLS else -LARGEST_NUMBER
    return min(max(value, least), MOST_POINTS if name == "ap" else LARGEST_NUMBER)


def _with_edits(
    new: tuple[str, ...], old: tuple[str, ...], edited: tuple[str, ...]
) -> tuple[str, ...]:
    kept = (name for name in new if name in edited or name not in old)
    return (*kept, *(name for name in edited if name not in old and name not in new))
