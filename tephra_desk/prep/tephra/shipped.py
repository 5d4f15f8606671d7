"""The adversaries, animals and machines that every Tephra saga starts with."""

from functools import cache

import msgspec

from tephra_desk import paths
from tephra_desk.rulesets.tephra.book import book
from tephra_desk.rulesets.tephra.sheet import Sheet


@cache
def shipped() -> dict[str, Sheet]:
    animals = {f"animal/{name.lower()}": sheet for name, sheet in book().animals.items()}
    machines = shipped_vehicles() | _read("automaton", "automatons.toml")
    return _read("adversary", "adversaries.toml") | animals | machines


def shipped_vehicles() -> dict[str, Sheet]:
    return _read("vehicle", "vehicles.toml")


def _read(kind: str, file: str) -> dict[str, Sheet]:
    """By their ids in the library."""
    text = paths.resource("library", file).read_bytes()
    sheets = msgspec.toml.decode(text, type=dict[str, Sheet])
    return {f"{kind}/{key}": sheet for key, sheet in sheets.items()}
