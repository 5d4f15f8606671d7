"""Reading and writing fight scripts."""

import tomllib
from collections.abc import Sequence
from pathlib import Path
from typing import Annotated, Any

import msgspec
from msgspec import Meta, Struct

from tephra_desk.core.errors import BadInputError, look_up
from tephra_desk.exchange.text import read_text
from tephra_desk.rulesets.tephra.book import book
from tephra_desk.rulesets.tephra.building.build import Build
from tephra_desk.rulesets.tephra.building.derive import NUMBERS, rebuilt
from tephra_desk.rulesets.tephra.building.spreading import spread
from tephra_desk.rulesets.tephra.commands import Add
from tephra_desk.rulesets.tephra.crafts.outfitting import check_packed
from tephra_desk.rulesets.tephra.gear import check_sheet
from tephra_desk.rulesets.tephra.house_rules import HouseRules
from tephra_desk.rulesets.tephra.sheet import Sheet
from tephra_desk.rulesets.tephra.terms import SKILLS, Skill
from tephra_desk.table.terms import MOST_COMBATANTS, Amount

LARGEST_SCRIPT = 5  # Megabytes.
MOST_STEPS = 20_000
Table = dict[str, Any]


class Script(Struct, frozen=True, forbid_unknown_fields=True):
    title: str = ""
    house_rules: HouseRules = HouseRules()
    combatants: Annotated[list[Table], Meta(max_length=MOST_COMBATANTS)] = []
    steps: Annotated[list[Table], Meta(max_length=MOST_STEPS)] = []


class Entrant(Struct, frozen=True):
    """One of a script's `combatants`."""

    arrival: Add
    waiting: bool


def read_script(path: Path) -> Script:
    try:
        return msgspec.convert(tomllib.loads(read_text(path, LARGEST_SCRIPT)), Script)
    except (tomllib.TOMLDecodeError, RecursionError) as error:
        raise BadInputError(f"it is not a fight script in TOML: {error}") from error
    except msgspec.ValidationError as error:
        raise BadInputError.from_validation(error) from error


def read_entrants(script: Script) -> dict[str, Entrant]:
    entrants: dict[str, Entrant] = {}
    for number, table in enumerate(script.combatants, 1):
        try:
            entrant = _entrant(table)
        except BadInputError as error:
            raise BadInputError(f"combatant {number}: {error}") from error
        name = entrant.arrival.sheet.name
        if name in entrants:
            raise BadInputError(f"combatant {number}: the name {name} is already taken")
        entrants[name] = entrant
    return entrants


def spelled_out(sheet: Any) -> Any:
    """A sheet's table with each bare kind of weapon made into a table."""
    if not isinstance(sheet, dict) or not isinstance(sheet.get("weapons"), list):
        return sheet
    weapons = [{"kind": each} if isinstance(each, str) else each for each in sheet["weapons"]]
    return dict(sheet, weapons=weapons)


def write_script(title: str, steps: Sequence[Table]) -> str:
    """Each step on a line of its own, as people write them."""
    lines = [f"title = {_toml(title)}", "", "steps = [", *(f"  {_toml(s)}," for s in steps), "]"]
    return "\n".join(lines) + "\n"


def _entrant(table: Table) -> Entrant:
    placing: Table = {key: table[key] for key in ("count", "squad", "hidden") if key in table}
    typed = {key: value for key, value in table.items() if key not in (*placing, "waiting")}
    try:
        race = msgspec.convert(typed.pop("race", None), str | None)
        sheet = msgspec.convert(spelled_out(typed), Sheet)
        if race is not None:
            sheet = _built(sheet, race, typed)
        arrival = msgspec.convert(dict(placing, do="add", sheet=sheet), Add)
        waiting = msgspec.convert(table.get("waiting", False), bool)
    except msgspec.ValidationError as error:
        raise BadInputError.from_validation(error) from error
    check_sheet(sheet)
    check_packed(sheet)
    return Entrant(arrival, waiting)


def _built(chosen: Sheet, race: str, typed: Table) -> Sheet:
    """The sheet's lists are taken as choices. They need not be legal, but they must exist."""
    if number := next((name for name in NUMBERS if name in typed), None):
        raise BadInputError(f"with a race, {number} is derived and cannot be typed")
    for field in ("specialties", "traits"):
        for name in getattr(chosen, field):
            if book().ability(chosen, field, name) is None:
                raise BadInputError(f"{name!r} is not among the book's {field}")
    for skill in chosen.skills:
        look_up(dict.fromkeys(SKILLS), skill, "skill")
    points = msgspec.convert(chosen.skills, dict[Skill, Amount])
    levels = spread(points, chosen.specialties, chosen.level or 1)
    build = Build(race.lower(), traits=chosen.traits, stories=chosen.stories, levels=levels)
    return rebuilt(chosen, msgspec.convert(msgspec.to_builtins(build), Build))


def _toml(value: object) -> str:
    if isinstance(value, dict):
        pairs = (f"{_key(key)} = {_toml(item)}" for key, item in value.items() if item is not None)
        return "{ " + ", ".join(pairs) + " }"
    if isinstance(value, list | tuple):
        return "[" + ", ".join(map(_toml, value)) + "]"
    # JSON's strings, numbers and booleans are TOML's too, but for the delete character.
    return msgspec.json.encode(value).decode().replace("\x7f", "\\u007f")


def _key(key: str) -> str:
    return key if key.isascii() and key.isidentifier() else _toml(key)
