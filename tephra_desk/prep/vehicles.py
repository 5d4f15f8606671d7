"""The vehicles that ship with the desk."""

import tomllib
from functools import cache

import msgspec

from tephra_desk import paths
from tephra_desk.rulesets.tephra.sheet import Sheet


@cache
def shipped_vehicles() -> dict[str, Sheet]:
    """By their ids in the library."""
    text = paths.resource("library", "vehicles.toml").read_text(encoding="utf-8")
    vehicles = msgspec.convert(tomllib.loads(text), dict[str, Sheet])
    return {f"vehicle/{key}": sheet for key, sheet in vehicles.items()}
