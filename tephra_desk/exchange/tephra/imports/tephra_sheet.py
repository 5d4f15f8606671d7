"""A character from tephraSheet, whose export holds choices and no totals."""

from collections.abc import Iterable, Iterator, Mapping
from typing import Any

import msgspec
from msgspec.structs import replace

from tephra_desk.core.errors import BadInputError
from tephra_desk.exchange.tephra.imports.checking import (
    Fields,
    checked,
    fitting_names,
    fitting_notes,
)
from tephra_desk.exchange.tephra.imports.loose_json import Loose
from tephra_desk.exchange.tephra.imports.reading import Found, Reading
from tephra_desk.exchange.tephra.imports.tephra_sheet_items import Belongings
from tephra_desk.exchange.tephra.imports.typed import excerpt, key_of, one_line
from tephra_desk.rulesets.tephra.book import book
from tephra_desk.rulesets.tephra.building.build import MOST_NAMES, Build
from tephra_desk.rulesets.tephra.building.derive import derive, rebuilt
from tephra_desk.rulesets.tephra.building.legality import (
    flaws,
    points_to_place,
    specialties_to_take,
)
from tephra_desk.rulesets.tephra.building.races import nationalities, races
from tephra_desk.rulesets.tephra.building.spreading import build_behind, spread
from tephra_desk.rulesets.tephra.rewards import EXPERIENCE_TO_A_LEVEL, in_coins
from tephra_desk.rulesets.tephra.sheet import Sheet
from tephra_desk.rulesets.tephra.terms import ATTRIBUTES, MOST_DUKES, SKILLS, TOP_LEVEL, Skill
from tephra_desk.rulesets.tephra.vocabulary import Ability
from tephra_desk.table.terms import LARGEST_NUMBER

FORMAT, VERSION = "tephra-character", 1


def is_tephra_sheet(document: Fields) -> bool:
    return document.get("format") == FORMAT


def read_tephra_sheet(document: Fields) -> Reading:
    remarks: list[str] = []
    top = Loose(document, remarks, read=("format", "character"))
    if not isinstance(document.get("character"), dict):
        raise BadInputError("it is a tephraSheet export without a “character”")
    if (top.number("version") or VERSION) > VERSION:
        remarks.append("It is a newer kind of export than the desk knows; check what was read")
    character = Loose(document["character"], remarks)
    build = _build(character)
    belongings = Belongings(top.entries("items"), remarks)
    remarks += (f"The effect {excerpt(name)}" for name in top.names("effects"))
    sheet = checked(
        {
            "name": one_line(character.text("name")),
            "experience": _experience(character, build.level),
            "money": character.number("money_on_hand", most=MOST_DUKES) or 0,
            "notes": fitting_notes([*_notes(character), *belongings.notes], remarks),
            **belongings.fields(),
        }
    )
    sheet = checked(msgspec.to_builtins(belongings.with_penalties(rebuilt(sheet, build))))
    hp, hurt = (
        character.number("current_hp", least=-LARGEST_NUMBER),
        character.number("wounds_taken") or 0,
    )
    remarks += [*character.unread(), *top.unread()]
    remarks += (f"Not by the book: {flaw.text.rstrip('.')}" for flaw in flaws(build))
    hp_left = None if hp is None else min(max(hp, 0), sheet.hp)
    return Reading((Found(sheet, "", tuple(remarks), hp_left, max(sheet.wounds - hurt, 0)),))


def _build(character: Loose) -> Build:
    typed = character.text("race")
    race = next((key for key in races() if key == key_of(typed)), None)
    if race is None:
        named = f"{excerpt(typed)} is not one of the book's races" if typed else "it has no race"
        raise BadInputError(f"{named}, and its numbers cannot be derived without one")
    traits = [*character.names("fixed_traits"), *character.names("random_traits")]
    chosen = Sheet(
        race,
        traits=tuple(dict.fromkeys(_spelled(traits, _traits(), character.remarks))),
        stories=_spelled(character.names("stories"), _by_key(book().stories), character.remarks),
    )
    build = build_behind(chosen, race)
    specialties = _spelled(_specialties(character), _by_key(book().specialties), character.remarks)
    likeliest = min(max(len(specialties) - specialties_to_take(1), 0) + 1, TOP_LEVEL)
    level = character.number("level", least=1, most=TOP_LEVEL) or likeliest
    homelands = (name for name, n in nationalities().items() if {*n.stories} & {*build.stories})
    levels = spread(_placed(character, build, level), specialties, level)
    return replace(build, nationality=next(homelands, ""), levels=levels)


def _by_key(table: Mapping[str, Ability]) -> dict[str, str]:
    """Under its name, and under its name with its skill before or after it."""
    return {
        key_of(words): name
        for name, each in table.items()
        for words in (f"{each.group} {each.name}", f"{each.name} {each.group}", each.name, name)
    }


def _traits() -> dict[str, str]:
    favored = [f"Favored Attribute ({attribute})" for attribute in ATTRIBUTES]
    return _by_key(book().traits) | {key_of(name): name for name in favored}


def _spelled(names: Iterable[str], known: dict[str, str], remarks: list[str]) -> tuple[str, ...]:
    """A name that the book lacks is kept as it is."""
    found = []
    for name in fitting_names(names, remarks):
        keys = (key_of(name), key_of(name.replace("&", " ").replace("-and-", " ")))
        found.append(next((known[key] for key in keys if key in known), name))
    if len(found) > MOST_NAMES:
        remarks.append(f"What comes after the first {MOST_NAMES} names of a list")
    return tuple(found[:MOST_NAMES])


def _specialties(character: Loose) -> list[str]:
    """In the order in which they were taken."""
    pairs = []
    for entry in character.entries("specialties"):
        name, level = _pair(entry, ("slug", "name", "specialty"), "level")
        if isinstance(name, str):
            pairs.append((level if isinstance(level, int) else 1, one_line(name)))
        else:
            character.remarks.append(f"A specialty without a name: {excerpt(str(entry))}")
    return [name for _, name in sorted(pairs, key=lambda pair: pair[0])]


def _pair(entry: Any, names: tuple[str, ...], value: str) -> tuple[Any, Any]:
    if isinstance(entry, dict):
        return next((entry[key] for key in names if key in entry), None), entry.get(value)
    first, second, *_ = [*entry, None, None] if isinstance(entry, list) else (entry, None)
    return first, second


def _placed(character: Loose, build: Build, level: int) -> dict[Skill, int]:
    """Points that a trait or a story grants may or may not be among them: the sum tells."""
    skills = character.table("skills")
    written = {key_of(name): name for name in skills.fields}
    points = {skill: skills.number(written.get(key_of(skill), skill)) or 0 for skill in SKILLS}
    character.remarks += (f"The skill {remark}" for remark in skills.unread())
    due = sum(sum(points_to_place(each)) for each in range(1, level + 1))
    granted = derive(build).sheet.skills
    if sum(points.values()) > due:
        return {skill: placed - granted.get(skill, 0) for skill, placed in points.items()}
    return points


def _experience(character: Loose, level: int) -> int:
    """Toward the next level, whether it was counted so or from the first."""
    points = character.number("xp") or 0
    before = (level - 1) * EXPERIENCE_TO_A_LEVEL
    return min(points - before if points >= before else points, EXPERIENCE_TO_A_LEVEL)


def _notes(character: Loose) -> Iterator[str]:
    if player := one_line(character.text("player_name")):
        yield f"Played by {player}."
    if savings := character.number("money_in_bank", most=MOST_DUKES):
        yield f"In the bank: {in_coins(savings)}."
    if augments := character.names("augments"):
        yield f"Augments known: {', '.join(augments)}."
    yield character.text("notes")
