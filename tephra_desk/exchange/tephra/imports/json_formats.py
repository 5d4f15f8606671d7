"""Telling the JSON formats apart. A new format is one more line in `_FORMATS`."""

import json
import re
from collections.abc import Callable
from dataclasses import replace

import msgspec

from tephra_desk.core.errors import BadInputError
from tephra_desk.exchange.tephra.imports.checking import Fields
from tephra_desk.exchange.tephra.imports.limits import check_count
from tephra_desk.exchange.tephra.imports.pack import is_pack, read_pack
from tephra_desk.exchange.tephra.imports.reading import Reading, combined
from tephra_desk.exchange.tephra.imports.roll20 import is_roll20, read_roll20
from tephra_desk.exchange.tephra.imports.tephra_sheet import is_tephra_sheet, read_tephra_sheet

_FORMATS: tuple[tuple[Callable[[Fields], bool], Callable[[Fields], Reading]], ...] = (
    (is_pack, read_pack),
    (is_tephra_sheet, read_tephra_sheet),
    (is_roll20, read_roll20),
)
_OPENING = re.compile(r'\s*+(?:\[\s*+)?\{\s*+["}]')


def looks_like_json(text: str) -> bool:
    return _OPENING.match(text) is not None


def read_json(text: str) -> Reading:
    """One document, or a list of them."""
    content = _decoded(text)
    if not isinstance(content, list):
        return _document(content)
    check_count(len(content), "entries")
    reading = combined([_entry(each, f"entry {number}") for number, each in enumerate(content, 1)])
    check_count(len(reading.found), "entries")
    return reading


def _decoded(text: str) -> object:
    try:
        return msgspec.json.decode(text)
    except (msgspec.DecodeError, RecursionError) as error:
        raise BadInputError(_fault_in(text) or f"it is damaged: {error}") from error


def _fault_in(text: str) -> str:
    """The standard library's reader is slower and laxer, but it counts lines."""
    try:
        json.loads(text)
    except json.JSONDecodeError as error:
        fault = re.sub(" (starting )?at$", "", error.msg.lower())
        if error.pos >= len(text.rstrip()) or fault == "unterminated string":
            return f"it is cut short, at line {error.lineno}; save or download it again"
        return f"it is not valid JSON: line {error.lineno}, column {error.colno}: {fault}"
    except (ValueError, RecursionError):
        return "it is too long or too deeply nested"
    return ""


def _document(document: object) -> Reading:
    for recognises, read in _FORMATS:
        if isinstance(document, dict) and recognises(document):
            return read(document)
    raise BadInputError("it is JSON, but neither a pack nor a Roll20 or tephraSheet character")


def _entry(document: object, where: str) -> Reading:
    try:
        reading = _document(document)
    except BadInputError as error:
        return Reading((), (f"{where}, {error}",))
    return replace(reading, found=tuple(replace(found, where=where) for found in reading.found))
