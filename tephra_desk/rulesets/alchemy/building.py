"""A character's numbers, each with its reasons. A ship's are in `ships.building`."""

from collections import Counter
from collections.abc import Iterable

from msgspec import Struct
from msgspec.structs import replace

from tephra_desk.core.modifiers import Explained, Modifier, explain, plain, total
from tephra_desk.rulesets.alchemy import arms, known, standing
from tephra_desk.rulesets.alchemy.book import Book
from tephra_desk.rulesets.alchemy.build import Build
from tephra_desk.rulesets.alchemy.goods import Armor, Making
from tephra_desk.rulesets.alchemy.peoples import GROUP_BENEFIT, arcana_focus
from tephra_desk.rulesets.alchemy.sheet import Sheet, content_of
from tephra_desk.rulesets.alchemy.ships.building import ship_figures
from tephra_desk.rulesets.alchemy.terms import (
    ABILITIES,
    HIGHEST_SCORE,
    LOWEST_SCORE,
    Ability,
    Grade,
)
from tephra_desk.rulesets.alchemy.vocabulary import Stat
from tephra_desk.table.terms import LARGEST_NUMBER

BASE = Modifier("base", 10)
Lines = tuple[Modifier, ...]


class Figures(Struct, frozen=True):
    """As it stands, armed and armored, before anything happens in a fight."""

    health: Explained
    mana: Explained
    parry: Explained
    dodge: Explained
    notice: Explained
    speed: Explained
    flight: Explained
    spellpower: Explained  # Without an arcana's focus; see `spellpower`.
    spellpower_name: str  # "Spellpower" or "Zeal".
    initiative: Explained
    armor: Explained
    armor_penalty: Explained
    strain: Explained


def built(sheet: Sheet) -> Sheet:
    """The sheet with all that follows from its build or its ship filled in. Safe to repeat."""
    if sheet.ship:
        numbers = ship_figures(sheet)
        fastest = max((speed.value for speed in numbers.speeds.values()), default=0)
        return replace(sheet, hp=numbers.structure.value, speed=min(fastest, LARGEST_NUMBER))
    if not sheet.build:
        return sheet
    sheet = _with_choices(replace(sheet, level=max(1, sheet.level)), sheet.build)
    made = figures(sheet)
    hp, mana = (min(each.value, LARGEST_NUMBER) for each in (made.health, made.mana))
    return replace(sheet, hp=hp, mana=mana)


def figures(sheet: Sheet) -> Figures:
    """Of a typed sheet, or of one that has been `built`."""
    sums = _Sums(sheet)
    return Figures(
        health=explain(sums.health()),
        mana=explain(sums.mana()),
        parry=explain(sums.parry()),
        dodge=explain(sums.dodge()),
        notice=explain(sums.notice("")),
        speed=explain(sums.speed()),
        flight=explain(sums.flight()),
        spellpower=explain(sums.spellpower("")),
        spellpower_name="Zeal" if sheet.zeal else "Spellpower",
        initiative=explain(sums.of(known.bonus_for(sheet, "Initiative"), "initiative")),
        armor=explain(sums.armor()),
        armor_penalty=explain(sums.armor_penalty()),
        strain=explain(sums.strain()),
    )


def spellpower(sheet: Sheet, arcana: str) -> Explained:
    """Spellpower or Zeal, for the spells of one arcana."""
    return explain(_Sums(sheet).spellpower(arcana_focus(arcana)))


def notice(sheet: Sheet, focus: str) -> Explained:
    """Notice where a Perception focus, such as Hearing, applies."""
    return explain(_Sums(sheet).notice(focus))


def given_groups(sheet: Sheet, build: Build) -> tuple[str, ...]:
    """The weapon groups that its class and deity give without a choice."""
    content = content_of(sheet)
    calling, deity = content.classes[build.character_class], content.deities.get(sheet.deity)
    blessed = deity.weapon_groups if deity and calling.magic == "zeal" else ()
    return (*calling.weapon_groups, *(blessed if len(blessed) == 1 else ()))


def given_arcana(sheet: Sheet, build: Build) -> tuple[str, ...]:
    content = content_of(sheet)
    calling, deity = content.classes[build.character_class], content.deities.get(sheet.deity)
    return (*calling.arcana, *([deity.arcana] if deity and calling.magic == "zeal" else ()))


def _with_choices(sheet: Sheet, build: Build) -> Sheet:
    content = content_of(sheet)
    race, calling = content.races[build.race], content.classes[build.character_class]
    benefits = [race.benefit(roll) for roll in build.benefits]
    groups = (*given_groups(sheet, build), *build.weapon_groups)
    offered = [b.removeprefix(GROUP_BENEFIT) for b in benefits if b.startswith(GROUP_BENEFIT)]
    talents = _novices(calling.talents) | build.talents
    arcana = _novices(given_arcana(sheet, build)) | build.arcana
    focuses = (
        build.race_focus,
        build.background_focus,
        *(benefit for benefit in benefits if benefit in content.all_focuses),
        *(group for group in offered if group in groups),
        *build.focuses,
        *(arcana_focus(name) for name, grade in arcana.items() if grade != "novice"),
        *(content.talents[name].focus for name in talents),
        *(content.specializations[name].focus for name in build.specializations),
    )
    earned = (name for name, level in calling.powers.items() if level <= sheet.level)
    scores = _scores(build, benefits, content)
    return replace(
        sheet,
        **{str(ability): score for ability, score in scores.items()},
        focuses=_distinct(focuses),
        improved_focuses=build.improved_focuses,
        weapon_groups=_distinct((*groups, *offered)),
        zeal=calling.magic == "zeal",
        speed=max(0, _racial_speed(build, content).value + scores["dexterity"]),
        talents=talents,
        specializations=build.specializations,
        arcana=arcana,
        powers=_distinct((*race.powers, *build.upgrades, *earned, *build.powers)),
    )


def _scores(build: Build, benefits: list[str], content: Book) -> dict[Ability, int]:
    race = content.races[build.race]
    scores = Counter(build.abilities)
    scores.update(race.raises or ([build.race_ability] if build.race_ability else []))
    scores.update({ability: benefits.count(ability) for ability in ABILITIES})
    for name in build.upgrades:
        scores.update(content.upgrades[name].raises)
    return {each: max(LOWEST_SCORE, min(scores[each], HIGHEST_SCORE)) for each in ABILITIES}


def _racial_speed(build: Build, content: Book) -> Modifier:
    changed = [Modifier(n, speed) for n in build.upgrades if (speed := content.upgrades[n].speed)]
    usual = Modifier(build.race, content.races[build.race].speed)
    return max(changed, key=lambda each: each.value, default=usual)


def _novices(names: Iterable[str]) -> dict[str, Grade]:
    return dict.fromkeys(names, "novice")


def _distinct(names: Iterable[str]) -> tuple[str, ...]:
    return tuple(dict.fromkeys(filter(None, names)))


class _Sums:
    """The lines of each figure."""

    def __init__(self, sheet: Sheet) -> None:
        self.sheet = sheet
        self.content = content_of(sheet)
        self.powers = (*known.powers_of(sheet), *arms.wielded_powers(sheet))
        self.numbers = known.quantities(sheet)
        self.worn = self.content.armor[sheet.armor.name] if sheet.armor else Armor()
        self.worn_material = sheet.armor.material if sheet.armor else ""
        self.shield_material = sheet.shield.material if sheet.shield else ""
        of_armor = self.content.materials.get(self.worn_material)
        of_shield = self.content.materials.get(self.shield_material)
        self.worn_making = (of_armor and of_armor.armor) or Making()
        self.shield_making = (of_shield and of_shield.shield) or Making()

    def of(self, base: Iterable[Modifier], *stats: Stat) -> Lines:
        return standing.adjusted(base, self.powers, self.numbers, *stats)

    def ability(self, ability: Ability) -> Modifier:
        return Modifier(ability.capitalize(), self.sheet.score(ability))

    def pool(self, base: Modifier, ability: Ability, focus: str, stat: Stat) -> Lines:
        """The base, 5 for each point of the ability and 2 for each level."""
        score, level = self.sheet.score(ability), self.sheet.level
        lines = (
            base,
            Modifier(f"for {ability.capitalize()} {plain(score)}", 5 * score),
            Modifier(f"for level {level}", 2 * level),
            *known.focused(self.sheet, focus),
        )
        return self.of(lines, stat)

    def health(self) -> Lines:
        if not self.sheet.build:
            return (Modifier("stat block", self.sheet.hp),)
        calling = self.content.classes[self.sheet.build.character_class]
        base = Modifier(calling.name, calling.health)
        return standing.at_least(1, self.pool(base, "constitution", "Fortitude", "health"))

    def mana(self) -> Lines:
        if not self.sheet.build:
            return (Modifier("stat block", self.sheet.mana),)
        if not self.content.classes[self.sheet.build.character_class].magic:
            return ()
        return standing.at_least(0, self.pool(BASE, "willpower", "Magic", "mana"))

    def shield(self) -> Lines:
        if not self.sheet.shield:
            return ()
        kind = self.content.shields[self.sheet.shield.name]
        made = Modifier(self.shield_material, self.shield_making.defense)
        return (Modifier(f"{kind.name} shield", kind.bonus), made)

    def parry(self) -> Lines:
        """10, Fighting, and the better of the shield and a focus in a melee weapon in hand."""
        if self.sheet.defense is not None:
            return (Modifier("stat block", self.sheet.defense),)
        kinds = (self.content.weapons[each.name] for each in self.sheet.weapons if not each.stowed)
        held = [kind for kind in kinds if not arms.is_ranged(kind, self.content)]
        held = held or [self.content.weapons[arms.UNARMED]]
        focuses = (known.focused(self.sheet, kind.focus or kind.group) for kind in held)
        guard = max((self.shield(), *focuses), key=total)
        return self.of((BASE, self.ability("fighting"), *guard), "parry", "defense")

    def dodge(self) -> Lines:
        if self.sheet.defense is not None:
            return (Modifier("stat block", self.sheet.defense),)
        return self.of((BASE, self.ability("dexterity"), *self.shield()), "defense")

    def notice(self, focus: str) -> Lines:
        lines = (BASE, self.ability("perception"), *known.focused(self.sheet, focus))
        return self.of(lines, "notice")

    def spellpower(self, focus: str) -> Lines:
        lines = (BASE, self.ability("willpower"), *known.focused(self.sheet, focus))
        return self.of(lines, "spellpower")

    def speed(self) -> Lines:
        build = self.sheet.build
        if build:
            return self.slowed((_racial_speed(build, self.content), self.ability("dexterity")))
        return self.slowed((Modifier("stat block", self.sheet.speed),))

    def slowed(self, base: Lines, stat: Stat = "speed") -> Lines:
        penalty = Modifier(self.worn.name, -total(self.armor_penalty()))
        return standing.at_least(0, self.of((*base, penalty), stat))

    def flight(self) -> Lines:
        base = (Modifier("stat block", self.sheet.flight),)
        return self.slowed(base, "flight") if total(self.of(base, "flight")) else ()

    def of_armor(self, own: int, by_material: int) -> Lines:
        lines = (Modifier(self.worn.name, own), Modifier(self.worn_material, by_material))
        return standing.at_least(0, lines)

    def armor(self) -> Lines:
        lines = (
            *self.of_armor(self.worn.rating, self.worn_making.armor),
            Modifier(f"{self.shield_material} shield", self.shield_making.armor),
            Modifier("hide", self.sheet.hide),
        )
        return standing.at_least(0, self.of(lines, "armor"))

    def armor_penalty(self) -> Lines:
        lines = self.of_armor(self.worn.penalty, self.worn_making.penalty)
        return standing.at_least(0, self.of(lines, "armor-penalty"))

    def strain(self) -> Lines:
        lines = self.of_armor(self.worn.strain, self.worn_making.strain)
        return standing.at_least(0, self.of(lines, "strain"))
