"""A roster's columns: what each is called, and how its cells are read and written."""

import re
from collections.abc import Callable, Iterable
from functools import cache, partial
from typing import Any, NamedTuple, get_args

from tephra_desk.core.errors import BadInputError
from tephra_desk.exchange.tephra.imports.further import FURTHER, read_further
from tephra_desk.exchange.tephra.imports.loose_cells import (
    Understood,
    each_item,
    read_armor,
    read_number,
    read_soak,
)
from tephra_desk.exchange.tephra.imports.quoting import (
    QUOTED,
    join_items,
    read_item,
    read_text_cell,
    write_item,
    write_text,
)
from tephra_desk.exchange.tephra.imports.skills import SKILLS, skills_in
from tephra_desk.exchange.tephra.imports.typed import choice, excerpt, key_of, whole_number
from tephra_desk.exchange.tephra.imports.weapon_cell import read_weapons, write_weapon
from tephra_desk.rulesets.tephra.book import book
from tephra_desk.rulesets.tephra.crafts.made import Material
from tephra_desk.rulesets.tephra.sheet import Weapon
from tephra_desk.rulesets.tephra.terms import SIDES, DeflectorKind
from tephra_desk.table.terms import LONGEST_NAME, ROLES

_FEET = ("ft", "feet")
_HEADING_EXTRAS = re.compile(r"^(?:maximum|max)|(?:max|bonus|feet|ft|dukes|\d{1,2})$")
_LONGEST_HEADING = 40
_QUOTED_SKILL = re.compile(rf"({QUOTED})[ :=]*+([+-]?\d{{1,9}})")
_YES = ("y", "true", "x", "1")
_NO = ("n", "false", "0")
_ROLES = {"pc": "adventurer", "player": "adventurer", "npc": "adversary", "enemy": "adversary"}


class Column(NamedTuple):
    field: str
    heading: str
    read: Callable[[str], Any]  # Gives the value, or an `Understood`.
    write: Callable[[Any], str | int]
    other_headings: tuple[str, ...] = ()
    is_text: bool = False  # A lone dash is text here, and an empty cell elsewhere.
    gathers: bool = False  # Several such columns add up to one list.


def column_for(heading: str) -> Column | None:
    if not heading or len(heading.strip()) > _LONGEST_HEADING:
        return None
    key = key_of(heading)
    return _by_heading().get(key) or _by_heading().get(_HEADING_EXTRAS.sub("", key))


def _text(field: str, *headings: str, lines: bool = False) -> Column:
    read, write = partial(read_text_cell, lines=lines), partial(write_text, lines=lines)
    return Column(field, field.title(), read, write, headings, is_text=True)


def _number(field: str, heading: str, *headings: str, units: tuple[str, ...] = ()) -> Column:
    read = partial(read_number, units=units)
    return Column(field, heading, read, _write_number, headings)


def _write_number(number: int | None) -> str | int:
    return "" if number is None else number


def _choice(
    field: str, choices: Iterable[str], *headings: str, synonyms: dict[str, str] | None = None
) -> Column:
    heading = field.replace("_", " ").capitalize()
    read = partial(choice, choices=choices, synonyms=synonyms or {})
    return Column(field, heading, read, str, headings)


def _names(field: str, *headings: str) -> Column:
    def write(names: tuple[str, ...]) -> str:
        return join_items(map(write_item, names))

    return Column(
        field, field.title(), partial(each_item, read=_read_name), write, headings, gathers=True
    )


def _read_name(item: str) -> str:
    if len(name := read_item(item)) > LONGEST_NAME:
        raise BadInputError(f"{excerpt(name)} is too long for a name")
    return name


def _read_ally(cell: str) -> bool:
    synonyms = dict.fromkeys(_YES, "yes") | dict.fromkeys(_NO, "no")
    return choice(cell, ("yes", "no"), synonyms) == "yes"


def _read_body(cell: str) -> str:
    return choice(cell, book().bodies, {})


def _write_weapons(weapons: tuple[Weapon, ...]) -> str:
    return join_items(map(write_weapon, weapons))


def _read_skills(cell: str) -> Understood:
    found = each_item(cell, _read_skill)
    found.value = [skill for skills in found.value for skill in skills]
    return found


def _read_skill(item: str) -> list[tuple[str, int]]:
    if quoted := _QUOTED_SKILL.fullmatch(item):
        return [(read_item(quoted[1]), int(quoted[2]))]
    if skills := skills_in(item):
        return skills
    raise BadInputError(f"{excerpt(item)} is not a skill with points, such as “Brawl +2”")


def _write_skills(skills: dict[str, int]) -> str:
    def written(name: str) -> str:
        return write_item(name, force=skills_in(f"{name} +1") != [(name, 1)])

    return join_items(f"{written(name)} {points:+}" for name, points in skills.items())


def _skill(name: str) -> Column:
    def read(cell: str) -> list[tuple[str, int]]:
        return [(name, points)] if (points := whole_number(cell)) else []

    return Column("skills", name, read, str, gathers=True)


COLUMNS = (
    _text("name", "NPC name", "character name"),
    _choice("role", ROLES, synonyms=_ROLES),
    Column("ally", "Ally", _read_ally, lambda ally: "yes" if ally else "no"),
    _number("level", "Level", "lvl"),
    _text("description"),
    _number("hp", "HP", "hit points", units=("hp",)),
    _number("wounds", "Wounds", "wnd", "wound", units=("wnd", "wound", "wounds")),
    _number("ap", "AP", "action points", units=("ap",)),
    _number("speed", "Speed", "spd", "move", "movement", units=_FEET),
    _number("flight", "Flight", "fly", units=_FEET),
    _number("accuracy", "Accuracy", "acc"),
    _number("evade", "Evade", "eva", "evasion"),
    _number("strike", "Strike", "stk"),
    _number("defense", "Defense", "def", "defence"),
    _number("priority", "Priority", "pri", "init", "initiative"),
    _number("brute", "Brute"),
    _number("cunning", "Cunning"),
    _number("dexterity", "Dexterity", "dex"),
    _number("spirit", "Spirit"),
    _number("sciences", "Sciences", "science"),
    Column("armor", "Armor", read_armor, str, ("armour",)),
    _choice("armor_material", get_args(Material), "armour material"),
    Column("soak", "Soak", read_soak, _write_number, ("soak class",)),
    _choice("deflector", get_args(DeflectorKind), "deflection"),
    _choice("deflector_hand", SIDES),
    Column("weapons", "Weapons", read_weapons, _write_weapons, ("weapon",), gathers=True),
    Column("skills", "Skills", _read_skills, _write_skills, gathers=True),
    _names("specialties", "specialty", "specialities"),
    _names("traits", "trait"),
    _names("stories", "story"),
    _names("gear", "equipment"),
    _names("tags", "tag"),
    Column("body", "Body", _read_body, str),
    _number("experience", "Experience", "xp", units=("xp",)),
    _number("money", "Money (dukes)", "dukes", units=("duke", "dukes")),
    _text("tactics", lines=True),
    _text("notes", "note", lines=True),
)
LAST_COLUMN = Column(FURTHER, "Further data", read_further, str)
# Read, but never written: a race joins the description, and a skill the other skills.
_READ_ONLY = (_text("race"), *map(_skill, SKILLS))


@cache
def _by_heading() -> dict[str, Column]:
    return {
        key_of(heading): column
        for column in (*_READ_ONLY, *COLUMNS, LAST_COLUMN)
        for heading in (column.heading, *column.other_headings)
    } | {column.field: column for column in COLUMNS}
