"""What is against the rules on a sheet, or still to be chosen. None of it stops play."""

from collections import Counter
from collections.abc import Collection, Iterable, Iterator, Mapping

from tephra_desk.core.wording import counted, listed
from tephra_desk.rulesets.alchemy import building, outfitting
from tephra_desk.rulesets.alchemy.build import Build
from tephra_desk.rulesets.alchemy.peoples import (
    ANY_ARCANA_FOCUS,
    GROUP_BENEFIT,
    Pick,
    Talent,
    arcana_focus,
)
from tephra_desk.rulesets.alchemy.sheet import Sheet, content_of
from tephra_desk.rulesets.alchemy.ships.building import ship_problems
from tephra_desk.rulesets.alchemy.terms import GRADES, Grade, rank

BENEFIT_ROLLS = 2
IMPROVED_FOCUS_LEVEL = 11


def problems(sheet: Sheet) -> tuple[str, ...]:
    """Each is a sentence that says why."""
    if sheet.ship:
        return ship_problems(sheet.ship)
    sheet = building.built(sheet)
    found = list(_Character(sheet, sheet.build).problems()) if sheet.build else []
    return (*found, *outfitting.problems(sheet), *_blessings(sheet))


def unmet(sheet: Sheet, talent: Talent) -> list[str]:
    """What the sheet lacks for a talent or a specialization, its class aside."""
    lacking = [f"level {talent.level}"] * (sheet.level < talent.level)
    lacking += (
        f"{ability.capitalize()} {least}"
        for ability, least in talent.abilities.items()
        if sheet.score(ability) < least
    )
    for need in talent.needs:
        ways = need.split("|")
        if not any(all(_has(sheet, each) for each in way.split("+")) for way in ways):
            lacking.append(need_text(need))
    return lacking


def need_text(need: str) -> str:
    ways = need.replace(GROUP_BENEFIT, "training in ").replace("+", " with ").split("|")
    return listed(ways, "or")


def _has(sheet: Sheet, need: str) -> bool:
    if need.startswith(GROUP_BENEFIT):
        return need.removeprefix(GROUP_BENEFIT) in sheet.weapon_groups
    if need == ANY_ARCANA_FOCUS:
        return any(_has(sheet, arcana_focus(name)) for name in content_of(sheet).arcana)
    name, _, grade = need.removesuffix(")").partition(" (")
    if grade:
        return name in sheet.talents and grade in GRADES[: rank(sheet.talents[name])]
    return name in (*sheet.focuses, *sheet.improved_focuses)


def _blessings(sheet: Sheet) -> Iterator[str]:
    if len(sheet.blessings) > max(0, sheet.willpower):
        held = counted(len(sheet.blessings), "blessing")
        yield f"Willpower {sheet.willpower} is too little to hold {held}."


def _unfilled(picks: Iterable[Pick], had: Collection[str]) -> list[Pick]:
    """The picks, one at a time, that are left when each name serves at most one."""
    slots = [Pick(1, pick.of) for pick in picks for _ in range(pick.count)]
    serving: dict[str, int] = {}

    def fill(slot: int, tried: set[str]) -> bool:
        for name in had:
            if name not in tried and (name in slots[slot].of or not slots[slot].of):
                tried.add(name)
                if name not in serving or fill(serving[name], tried):
                    serving[name] = slot
                    return True
        return False

    narrow_first = sorted(range(len(slots)), key=lambda slot: not slots[slot].of)
    return [slots[slot] for slot in narrow_first if not fill(slot, set())]


def _to_choose(picks: Iterable[Pick], noun: str) -> Iterator[str]:
    for pick, count in Counter(picks).items():
        among = f" from {listed(pick.of, 'or')}" * bool(pick.of)
        yield f"Choose {counted(count, f'more {noun}')}{among}."


def _ranks(grades: Mapping[str, Grade]) -> int:
    return sum(map(rank, grades.values()))


class _Character:
    def __init__(self, sheet: Sheet, build: Build) -> None:
        self.sheet, self.build = sheet, build
        self.content = content_of(sheet)
        self.race = self.content.races[build.race]
        self.calling = self.content.classes[build.character_class]
        serves = self.calling.magic == "zeal"
        self.deity = self.content.deities.get(sheet.deity) if serves else None
        self.who = f"A level {sheet.level} {self.calling.name}"

    def problems(self) -> Iterator[str]:
        yield from self.origins()
        yield from self.upgrades()
        yield from self.focuses()
        yield from self.weapon_groups()
        yield from self.talents()
        yield from self.specializations()
        yield from self.arcana()

    def earned(self, levels: Iterable[int]) -> int:
        return sum(level <= self.sheet.level for level in levels)

    def too_many(self, had: int, allowed: int, noun: str) -> Iterator[str]:
        if had > allowed:
            yield f"{self.who} has {counted(allowed, noun)}, not {had}."

    def unspent(self, left: int, levels: Iterable[int], noun: str) -> Iterator[str]:
        """Gains are spent in order, so those that are left are the latest."""
        reached = [str(level) for level in levels if level <= self.sheet.level]
        if waiting := reached[max(len(reached) - left, 0) :]:
            which = f"level{'s' * (len(set(waiting)) > 1)} {listed(dict.fromkeys(waiting))}"
            yield f"Choose {counted(len(waiting), f'more {noun}')}, for {which}."

    def origins(self) -> Iterator[str]:
        build, race = self.build, self.race
        if not race.raises and not build.race_ability:
            yield f"Choose the ability that the {race.name} race raises."
        if build.race_focus not in race.focuses:
            yield f"Choose {listed(race.focuses, 'or')} as the {race.name} focus."
        if len(build.benefits) != BENEFIT_ROLLS:
            yield f"A race gives {BENEFIT_ROLLS} benefits, not {len(build.benefits)}."
        background = self.content.backgrounds.get(build.background)
        if not background:
            yield "Choose a background."
        elif build.background_focus not in background.focuses:
            yield f"Choose {listed(background.focuses, 'or')} as the {background.name} focus."
        if self.calling.magic == "zeal" and not self.deity:
            yield f"Choose the deity that this {self.calling.name} serves."

    def upgrades(self) -> Iterator[str]:
        taken = Counter(self.build.upgrades)
        if taken.total() > self.race.upgrades:
            allowed = counted(self.race.upgrades, "upgrade")
            yield f"The {self.race.name} race allows {allowed}, not {taken.total()}."
        for name, count in taken.items():
            upgrade = self.content.upgrades[name]
            if count > upgrade.repeats:
                yield f"{name} can be taken {counted(upgrade.repeats, 'time')}, not {count}."
            if upgrade.excludes in taken:
                yield f"{name} cannot go with {upgrade.excludes}."

    def focuses(self) -> Iterator[str]:
        sheet, offered = self.sheet, self.calling.second_level_focuses
        if sheet.level >= 2 and offered and set(offered).isdisjoint(sheet.focuses):
            yield f"Choose {listed(offered, 'or')} as the focus of level 2."
        if sheet.improved_focuses and sheet.level < IMPROVED_FOCUS_LEVEL:
            yield f"A focus can be improved from level {IMPROVED_FOCUS_LEVEL}."

    def weapon_groups(self) -> Iterator[str]:
        picks = list(self.calling.group_picks)
        if self.deity and len(self.deity.weapon_groups) != 1:
            picks.append(Pick(1, self.deity.weapon_groups))
        chosen = set(self.build.weapon_groups) - set(building.given_groups(self.sheet, self.build))
        unfilled = _unfilled(picks, sorted(chosen))
        yield from _to_choose(unfilled, "weapon group")
        allowed = sum(pick.count for pick in picks) + self.earned(self.calling.group_levels)
        yield from self.too_many(len(chosen), allowed, "chosen weapon group")
        left = allowed - len(chosen) - len(unfilled)
        yield from self.unspent(left, self.calling.group_levels, "weapon group")

    def talents(self) -> Iterator[str]:
        calling, talents, upgrades = self.calling, self.sheet.talents, len(self.build.upgrades)
        chosen = [name for name in talents if name not in calling.talents]
        # A Gear's first upgrade can stand in for a starting talent.
        unfilled = _unfilled(calling.talent_picks, chosen)[min(upgrades, 1) :]
        yield from _to_choose(unfilled, "starting talent")
        allowed = len(calling.talents) + sum(pick.count for pick in calling.talent_picks)
        allowed += self.earned(calling.talent_levels)
        yield from self.too_many(_ranks(talents) + upgrades, allowed, "talent grade")
        left = allowed - _ranks(talents) - upgrades - len(unfilled)
        yield from self.unspent(left, calling.talent_levels, "talent grade")
        for name in chosen:
            yield from self.qualifies(self.content.talents[name])

    def specializations(self) -> Iterator[str]:
        taken, allowed = self.sheet.specializations, self.earned(self.calling.specialization_levels)
        yield from self.too_many(_ranks(taken), allowed, "specialization grade")
        levels = self.calling.specialization_levels
        yield from self.unspent(allowed - _ranks(taken), levels, "specialization grade")
        begun = -(-allowed // len(GRADES))
        if _ranks(taken) <= allowed:
            yield from self.too_many(len(taken), begun, "specialization")
        for name in taken:
            yield from self.qualifies(self.content.specializations[name])

    def qualifies(self, talent: Talent) -> Iterator[str]:
        if talent.kinds and set(talent.kinds).isdisjoint(self.calling.kinds):
            yield f"{talent.name} is for {listed(f'{kind}s' for kind in talent.kinds)}."
        if lacking := unmet(self.sheet, talent):
            yield f"{talent.name} needs {'; '.join(lacking)}."

    def arcana(self) -> Iterator[str]:
        calling, arcana = self.calling, self.sheet.arcana
        starting = len(calling.arcana) + (calling.magic == "zeal") + calling.arcana_picks
        if len(arcana) < starting:
            yield f"Choose {starting - len(arcana)} more arcana."
        allowed = starting + self.earned(calling.arcana_levels)
        yield from self.too_many(_ranks(arcana), allowed, "arcana grade")
        left = allowed - _ranks(arcana) - max(starting - len(arcana), 0)
        yield from self.unspent(left, calling.arcana_levels, "arcana grade")
        if calling.most_arcana and len(arcana) > calling.most_arcana:
            yield f"{self.who} favors {calling.most_arcana} arcana, not {len(arcana)}."
        for name in arcana:
            if calling.allowed_arcana and name not in calling.allowed_arcana:
                yield f"{self.who} learns only {listed(calling.allowed_arcana)}, not {name}."
            if self.deity and name == self.deity.anathema:
                yield f"The {name} arcana is anathema to {self.deity.name}."
