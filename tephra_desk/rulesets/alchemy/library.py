"""The adversaries and ships that every Age of Alchemy saga starts with."""

from functools import cache

import msgspec

from tephra_desk import paths
from tephra_desk.rulesets.alchemy.building import built
from tephra_desk.rulesets.alchemy.sheet import Sheet

_FILES = {"adversary": "adversaries.toml", "ship": "ships.toml"}


@cache
def shipped() -> dict[str, Sheet]:
    """By id, such as "adversary/dock-tough" or "ship/gallivant"."""
    found = {}
    for kind, name in _FILES.items():
        text = paths.resource("alchemy-library", name).read_bytes()
        for key, sheet in msgspec.toml.decode(text, type=dict[str, Sheet]).items():
            found[f"{kind}/{key}"] = built(sheet)
    return found
