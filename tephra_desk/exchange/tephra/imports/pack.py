"""The pack file, in which library entries, portraits and homebrew move between sagas."""

from typing import Any

import msgspec
from msgspec.structs import replace

from tephra_desk.core.errors import BadInputError
from tephra_desk.exchange.tephra.imports.checking import Fields, checked
from tephra_desk.exchange.tephra.imports.limits import check_count
from tephra_desk.exchange.tephra.imports.reading import Found, Reading
from tephra_desk.exchange.tephra.imports.typed import excerpt
from tephra_desk.prep.tephra.brewing.checking import check
from tephra_desk.prep.tephra.records import Brew

PACK_SUFFIX = ".tephrapack"
FORMAT = "tephra-desk-pack"
VERSION = 1
MOST_HOMEBREW = 500


class Pack(msgspec.Struct, frozen=True):
    format: str
    version: int
    sheets: list[Any]  # Checked one by one, so that a bad one does not cost the rest.
    pictures: dict[str, bytes] = {}
    homebrew: list[Any] = []


def is_pack(document: Fields) -> bool:
    return document.get("format") == FORMAT


def read_pack(document: Fields) -> Reading:
    version = document.get("version")
    if isinstance(version, int) and version > VERSION:
        raise BadInputError("it is a pack from a newer Tephra Desk; install that to read it")
    try:
        pack = msgspec.convert(document, Pack)
    except msgspec.ValidationError as error:
        raise BadInputError(
            f"the pack is damaged: {BadInputError.from_validation(error)}"
        ) from error
    check_count(len(pack.sheets), "entries")
    found, problems = [], []
    for number, entry in enumerate(pack.sheets, 1):
        try:
            found.append(_entry(entry, f"entry {number}", pack))
        except BadInputError as error:
            problems.append(f"entry {number}, {error}")
    unread = [f"The field {excerpt(key)}" for key in document if key not in Pack.__struct_fields__]
    portraits = {each.sheet.portrait for each in found}
    pictures = {key: picture for key, picture in pack.pictures.items() if key in portraits}
    brews = _homebrew(pack, problems)
    return Reading(tuple(found), tuple(problems), tuple(unread), pictures, brews)


def _homebrew(pack: Pack, problems: list[str]) -> tuple[Brew, ...]:
    """Held to the checks of the Homebrew window. What needs a bad entry goes with it."""
    if len(pack.homebrew) > MOST_HOMEBREW:
        raise BadInputError(f"it has more than the limit of {MOST_HOMEBREW} homebrew entries")
    brews: dict[int, Brew] = {}
    for number, entry in enumerate(pack.homebrew, 1):
        try:
            brews[number] = msgspec.convert(entry, Brew)
        except msgspec.ValidationError as error:
            problems.append(f"homebrew {number}, {BadInputError.from_validation(error)}")
    before = None
    while len(brews) != before:
        before = len(brews)
        for number, brew in list(brews.items()):
            try:
                check(brew, [other for other in brews.values() if other is not brew])
            except BadInputError as error:
                problems.append(f"homebrew {number}, {excerpt(brew.name)}: {error}")
                del brews[number]
    return tuple(brews.values())


def _entry(entry: object, where: str, pack: Pack) -> Found:
    sheet = checked(entry)
    if sheet.portrait and sheet.portrait not in pack.pictures:
        return Found(replace(sheet, portrait=""), where, ("The portrait, which the pack lacks",))
    return Found(sheet, where)
