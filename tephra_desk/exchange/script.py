"""Reading and writing fight scripts."""

import tomllib
from collections.abc import Sequence
from pathlib import Path
from typing import Annotated, Any

import msgspec
from msgspec import Meta, Struct
from msgspec.structs import replace

from tephra_desk.core.errors import BadInputError
from tephra_desk.exchange.text import read_text
from tephra_desk.prep.game import Game
from tephra_desk.prep.games import USUAL, game_of
from tephra_desk.table.commands import Add
from tephra_desk.table.profile import Profile
from tephra_desk.table.terms import MOST_COMBATANTS

LARGEST_SCRIPT = 5  # Megabytes.
MOST_STEPS = 20_000
Table = dict[str, Any]


class Script(Struct, frozen=True, forbid_unknown_fields=True):
    title: str = ""
    ruleset: str = USUAL
    house_rules: Table = {}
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
    game, entrants = game_of(script.ruleset), dict[str, Entrant]()
    for number, table in enumerate(script.combatants, 1):
        try:
            entrant = _entrant(game, table)
        except BadInputError as error:
            raise BadInputError(f"combatant {number}: {error}") from error
        name = entrant.arrival.sheet.name
        if name in entrants:
            raise BadInputError(f"combatant {number}: the name {name} is already taken")
        entrants[name] = entrant
    return entrants


def write_script(title: str, steps: Sequence[Table], ruleset: str = USUAL) -> str:
    """Each step on a line of its own, as people write them."""
    heading = [f"title = {_toml(title)}"] + [f"ruleset = {_toml(ruleset)}"] * (ruleset != USUAL)
    lines = [*heading, "", "steps = [", *(f"  {_toml(s)}," for s in steps), "]"]
    return "\n".join(lines) + "\n"


def _entrant(game: Game, table: Table) -> Entrant:
    placing: Table = {key: table[key] for key in ("count", "squad", "hidden") if key in table}
    typed = {key: value for key, value in table.items() if key not in (*placing, "waiting")}
    sheet = game.sheet_from(typed)
    try:
        arrival = msgspec.convert(dict(placing, do="add", sheet=Profile(sheet.name)), Add)
        waiting = msgspec.convert(table.get("waiting", False), bool)
    except msgspec.ValidationError as error:
        raise BadInputError.from_validation(error) from error
    return Entrant(replace(arrival, sheet=sheet), waiting)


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
