"""What a sheet's names stand for: its powers, spells and focuses."""

from collections.abc import Iterable, Iterator
from functools import partial

from msgspec.structs import replace

from tephra_desk.core.modifiers import Modifier, total
from tephra_desk.rulesets.alchemy import standing
from tephra_desk.rulesets.alchemy.book import Book
from tephra_desk.rulesets.alchemy.circumstances import Circumstance
from tephra_desk.rulesets.alchemy.peoples import ANY_ARCANA_FOCUS, Talent, arcana_focus
from tephra_desk.rulesets.alchemy.sheet import Owned, Sheet, content_of
from tephra_desk.rulesets.alchemy.terms import (
    ABILITIES,
    FOCUS_BONUS,
    GRADES,
    IMPROVED_FOCUS_BONUS,
    Grade,
    rank,
)
from tephra_desk.rulesets.alchemy.vocabulary import Modify, Power, Spell, with_choice


def focus_bonus(sheet: Sheet, focus: str) -> int:
    if focus in sheet.improved_focuses:
        return IMPROVED_FOCUS_BONUS
    return FOCUS_BONUS if focus in sheet.focuses else 0


def focused(sheet: Sheet, focus: str) -> tuple[Modifier, ...]:
    """The focus's bonus, if the sheet has it."""
    bonus = focus_bonus(sheet, focus)
    return (Modifier(f"{focus} focus", bonus),) if bonus else ()


def bonus_for(sheet: Sheet, *using: str) -> tuple[Modifier, ...]:
    """The ability and focus of a test, by the best of these focuses or abilities."""
    content = content_of(sheet)
    focuses = content.all_focuses
    if ANY_ARCANA_FOCUS in using:
        using = (*(n for n in using if n != ANY_ARCANA_FOCUS), *map(arcana_focus, content.arcana))

    def by(name: str) -> tuple[Modifier, ...]:
        ability = next((each for each in ABILITIES if each == name), None) or focuses[name].ability
        return (Modifier(ability.capitalize(), sheet.score(ability)), *focused(sheet, name))

    return max(map(by, using), key=total)


def quantities(sheet: Sheet) -> dict[str, int]:
    """The `SHEET_QUANTITIES` of a formula."""
    scores: dict[str, int] = {ability: sheet.score(ability) for ability in ABILITIES}
    return scores | {"level": sheet.level or 1, "faith": focus_bonus(sheet, "Faith"), "focus": 0}


def spells_of(sheet: Sheet) -> tuple[Spell, ...]:
    """Those that it names, and those of its arcana up to its grade in each."""
    return tuple(
        spell
        for spell in content_of(sheet).spells.values()
        if spell.name in sheet.spells
        or (spell.arcana in sheet.arcana and rank(spell.grade) <= rank(sheet.arcana[spell.arcana]))
    )


def blessings_of(sheet: Sheet) -> tuple[Power, ...]:
    """Each is spent by being used."""
    blessings = content_of(sheet).blessings
    return tuple(with_choice(blessings[b], sheet.choices.get(b, "")) for b in sheet.blessings)


def powers_of(sheet: Sheet) -> tuple[Power, ...]:
    """All but its weapons' own, with its choices made and the sheet's circumstances answered."""
    return standing.settled(_gathered(sheet, content_of(sheet)), partial(judge, sheet))


def in_play(sheet: Sheet) -> tuple[Power, ...]:
    """Its powers, less the effects that its figures already count. An attack has `Arm.powers`."""
    return standing.uncounted(powers_of(sheet))


def judge(sheet: Sheet, asked: Circumstance) -> bool | None:
    """Answers the circumstances `OF_THE_SHEET`."""
    names = set(asked.names)
    match asked.word:
        case "unarmored":
            return not sheet.armor or content_of(sheet).armor[sheet.armor.name].weight == "clothing"
        case "wearing":
            worn = content_of(sheet).armor[sheet.armor.name] if sheet.armor else None
            return bool(worn and names & {worn.name, worn.weight})
        case "shield":
            return bool(sheet.shield and sheet.shield.name in names)
        case "knows":
            return bool(names & {*sheet.talents, *sheet.powers})
        case "wielding" | "only-wielding":
            kinds = content_of(sheet).weapons
            held = (kinds[weapon.name] for weapon in sheet.weapons if not weapon.stowed)
            fits = [bool(names & {kind.name, kind.group}) for kind in held]
            return any(fits) and (asked.word == "wielding" or all(fits))
    return None


def runes_on(owned: Owned, content: Book) -> Iterator[Power]:
    for rune in owned.runes:
        yield with_choice(content.runes[rune.name][rank(rune.grade) - 1], rune.choice)


def named(powers: Iterable[Power], name: str, choice: str = "") -> Iterator[Power]:
    """Powers written inside an entry go by its name, unless they have their own."""
    for power in powers:
        yield with_choice(power if power.name else replace(power, name=name), choice)


def _gathered(sheet: Sheet, content: Book) -> Iterator[Power]:
    for name in dict.fromkeys(sheet.powers):
        yield with_choice(content.all_powers[name], sheet.choices.get(name, ""))
    for name, grade in sheet.talents.items():
        yield from _of_talent(sheet, content.talents[name], grade)
    for name, grade in sheet.specializations.items():
        yield from _of_talent(sheet, content.specializations[name], grade)
    for name, grade in sheet.arcana.items():
        if grade == "master" and (stunt := sheet.choices.get(arcana_focus(name))):
            yield _mastery(name, stunt)
    yield from _of_equipment(sheet, content)
    if sheet.ship:
        for name in dict.fromkeys(sheet.ship.specialists):
            yield from named(content.specialists[name].powers, name)
        for name in sheet.ship.upgrades:
            yield from named(content.ship_upgrades[name].powers, name)


def _of_talent(sheet: Sheet, talent: Talent, grade: Grade) -> Iterator[Power]:
    for each, powers in zip(GRADES, talent.powers(grade), strict=False):
        yield from named(powers, f"{talent.name} ({each})", sheet.choices.get(talent.name, ""))


def _mastery(arcana: str, stunt: str) -> Power:
    cheaper = Modify(stats=("stunt-cost",), by=-1, when=(f"arcana {arcana}", f"stunt {stunt}"))
    return Power(
        name=f"{arcana_focus(arcana)} (master)",
        summary=f"{stunt} costs 1 SP less with these spells.",
        effects=(cheaper,),
    )


def _of_equipment(sheet: Sheet, content: Book) -> Iterator[Power]:
    if sheet.shield:
        yield from named(content.shields[sheet.shield.name].powers, f"{sheet.shield.name} shield")
    if sheet.armor and (material := sheet.armor.material):
        yield from named(content.materials[material].powers, material)
    for item in sheet.items:
        powers = content.all_items[item.name].powers
        yield from named(powers, item.name, sheet.choices.get(item.name, ""))
    for owned in (*filter(None, (sheet.armor, sheet.shield)), *sheet.items):
        yield from runes_on(owned, content)
    for weapon in sheet.weapons:
        yield from (rune for rune in runes_on(weapon, content) if rune.group != "weapon")
