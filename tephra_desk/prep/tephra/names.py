"""A name and a mannerism for somebody whom the players have just met."""

from functools import cache
from random import Random

import msgspec

from tephra_desk import paths
from tephra_desk.table.terms import Record


class _Names(Record, frozen=True):
    given: tuple[str, ...]
    family: tuple[str, ...] = ()


class _Lists(Record, frozen=True):
    mannerisms: tuple[str, ...]
    races: dict[str, _Names]


@cache
def _lists() -> _Lists:
    return msgspec.toml.decode(paths.resource("library", "names.toml").read_bytes(), type=_Lists)


def races() -> list[str]:
    return list(_lists().races)


def name(race: str, dice: Random) -> str:
    names = _lists().races[race]
    return " ".join(dice.choice(part) for part in (names.given, names.family) if part)


def mannerism(dice: Random) -> str:
    return dice.choice(_lists().mannerisms)
