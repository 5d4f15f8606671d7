"""A roster's last column, which carries as JSON whatever has no readable column of its own."""

import json
from collections.abc import Container

import msgspec

from tephra_desk.core.errors import BadInputError
from tephra_desk.exchange.tephra.imports.checking import Fields
from tephra_desk.exchange.tephra.imports.weapon_cell import unworded
from tephra_desk.rulesets.tephra.sheet import Sheet

FURTHER = "further"
_NOT_OURS = "it is not as the desk wrote it; empty the cell to read the rest of the row"


def write_further(sheet: Sheet, elsewhere: Container[str]) -> str:
    fields = {k: v for k, v in msgspec.to_builtins(sheet).items() if k not in elsewhere}
    if any(weapons := [unworded(weapon) for weapon in sheet.weapons]):
        fields["weapons"] = weapons
    # Where Excel expects semicolons, it starts a cell at each one.
    return json.dumps(fields).replace(";", "\\u003b") if fields else ""


def read_further(cell: str) -> Fields:
    try:
        fields = msgspec.json.decode(cell, type=Fields)
        msgspec.convert(fields.get("weapons", []), list[Fields])
    except (msgspec.DecodeError, RecursionError):
        raise BadInputError(_NOT_OURS) from None
    return fields


def with_further(fields: Fields) -> Fields:
    """The readable columns have the last word, since people edit those."""
    further = fields.get(FURTHER, {})
    more = dict(enumerate(further.get("weapons", ())))
    listed = enumerate(fields.get("weapons", ()))
    weapons = [more.get(place, {}) | each for place, each in listed if each]
    readable = {key: value for key, value in fields.items() if key != FURTHER}
    return {**further, **readable, "weapons": weapons}
