"""Telling level by level a character of whom only the totals are known."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import combinations, islice

from msgspec.structs import replace

from tephra_desk.rulesets.tephra.book import book
from tephra_desk.rulesets.tephra.building.build import MOST_NAMES, Build, Level
from tephra_desk.rulesets.tephra.building.derive import derive
from tephra_desk.rulesets.tephra.building.legality import points_to_place, specialties_to_take
from tephra_desk.rulesets.tephra.building.races import bearing_of, races
from tephra_desk.rulesets.tephra.sheet import Sheet
from tephra_desk.rulesets.tephra.terms import SKILLS, Skill

Points = dict[Skill, int]
_MOST_TRIES = 20_000


def spread(skills: Mapping[Skill, int], specialties: Sequence[str], top: int) -> tuple[Level, ...]:
    """Legally if it can, with specialties in their order. What is over goes to the last level."""
    taken, rest = [], list(specialties)
    for level in range(1, top + 1):
        count = specialties_to_take(level) if level < top else len(rest)
        taken.append(tuple(rest[:count]))
        rest = rest[count:]
    left = {skill: points for skill, points in skills.items() if points > 0}
    levels = []
    for level in range(1, top + 1):
        has = {skill: skills[skill] - points for skill, points in left.items()}
        ranked = _by_urgency(left, has, taken[level - 1 :])
        placed = dict(left) if level == top else _placed(left, ranked, level, top - level)
        left = {s: points - placed.get(s, 0) for s, points in left.items()}
        left = {skill: points for skill, points in left.items() if points}
        levels.append(Level(placed, taken[level - 1]))
    return tuple(levels)


def build_behind(sheet: Sheet, race: str = "") -> Build:
    """The likeliest choices behind a typed stat block."""
    words = (*sheet.tags, *sheet.description.lower().split())
    race = race or next((word for word in words if word in races()), "human")
    brought = {name for trait in sheet.traits for name in bearing_of(trait).brings}
    traits = [name for name in sheet.traits if name not in (*races()[race].fixed, *brought)]
    build = Build(race, traits=tuple(traits[:MOST_NAMES]), stories=sheet.stories[:MOST_NAMES])
    granted = derive(build, sheet.homebrew).sheet.skills
    points = {skill: sheet.skills.get(skill, 0) - granted.get(skill, 0) for skill in SKILLS}
    return replace(build, levels=spread(points, sheet.specialties[:MOST_NAMES], sheet.level or 1))


def _by_urgency(left: Points, has: Points, to_come: Sequence[Sequence[str]]) -> list[Skill]:
    """First the skill that has the least time to spare before a specialty needs it."""
    slack = {skill: 2.0 * len(to_come) - points for skill, points in left.items()}
    for wait, names in enumerate(to_come, 1):
        for specialty in filter(None, map(book().specialties.get, names)):
            needs = {s: 1 for s in SKILLS if s == specialty.group} | specialty.requires.skills
            for skill, least in needs.items():
                if skill in left and least > has[skill]:
                    slack[skill] = min(slack[skill], 2 * wait - (least - has[skill]) - 1.5)
    return sorted(left, key=lambda skill: (slack[skill], -left[skill]))


def _placed(left: Points, ranked: list[Skill], level: int, levels_after: int) -> Points:
    amounts = points_to_place(level)
    if sum(left.values()) == sum(amounts) + levels_after * sum(points_to_place(2)):
        for placed in islice(_ways(left, ranked, amounts), _MOST_TRIES):
            if _can_follow([n - placed.get(s, 0) for s, n in left.items()], levels_after):
                return placed
    return {s: min(n, left[s]) for s, n in zip(ranked, amounts, strict=False)}


def _ways(left: Points, ranked: list[Skill], amounts: Sequence[int]) -> Iterator[Points]:
    if not amounts:
        yield {}
        return
    amount, count = amounts[0], amounts.count(amounts[0])
    for chosen in combinations([skill for skill in ranked if left[skill] >= amount], count):
        others = [skill for skill in ranked if skill not in chosen]
        for rest in _ways(left, others, amounts[count:]):
            yield dict.fromkeys(chosen, amount) | rest


def _can_follow(left: list[int], levels: int) -> bool:
    """Each level gives one skill a pair of points, and a skill gains once a level at most."""
    fewest_pairs = sum(max(points - levels, 0) for points in left)
    return fewest_pairs <= levels <= sum(points // 2 for points in left)
