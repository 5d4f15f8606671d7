"""Homebrew that goes with stat blocks from one saga to another."""

from collections import Counter
from collections.abc import Collection, Iterable, Sequence
from typing import NamedTuple

from msgspec.structs import replace

from tephra_desk.prep.tephra import homebrew
from tephra_desk.prep.tephra.brewing.keeping import Revision
from tephra_desk.prep.tephra.brewing.mentions import renamed, retold
from tephra_desk.prep.tephra.records import Brew
from tephra_desk.rulesets.tephra.sheet import Sheet
from tephra_desk.table.terms import LONGEST_NAME


class Settled(NamedTuple):
    brews: list[Brew]  # Those that the saga lacks.
    sheets: list[Sheet]
    new_names: dict[str, str]


def used_by(sheets: Iterable[Sheet], brews: Collection[Brew]) -> list[Brew]:
    """What the stat blocks have, and whatever that names in its turn."""
    names = {name for sheet in sheets for name in _names_on(sheet)}
    used = [brew for brew in brews if brew.name in names and brew.kind != "status"]
    unused = [brew for brew in brews if brew not in used]
    for user in used:  # It grows on the way.
        named = [brew for brew in unused if retold(user, brew.name, "") != user]
        used += named
        unused = [brew for brew in unused if brew not in named]
    return used


def settled(coming: Iterable[Brew], sheets: Sequence[Sheet], own: Iterable[Brew]) -> Settled:
    """An entry whose name the saga uses for something else is numbered, so that both stay."""
    taken = {brew.name.casefold(): brew for brew in own}
    brews = sorted(coming, key=lambda brew: brew.kind != "status")
    first_names, revised, tries = [brew.name for brew in brews], list(sheets), Counter[int]()

    def clashing() -> int | None:
        places = (at for at, b in enumerate(brews) if taken.get(b.name.casefold(), b) != b)
        return next(places, None)

    while (place := clashing()) is not None:
        tries[place] += 1
        old, name = brews[place], f"{first_names[place][: LONGEST_NAME - 5]} {tries[place] + 1}"
        if all(name.casefold() != brew.name.casefold() for brew in brews):
            brews = [retold(brew, old.name, name) for brew in brews]
            brews[place] = renamed(old, name)
            revised = list(map(Revision(brews, old, brews[place]).of_a_sheet, revised))
    return Settled(
        [brew for brew in brews if brew.name.casefold() not in taken],
        revised,
        {was: b.name for was, b in zip(first_names, brews, strict=True) if was != b.name},
    )


def adopting(sheet: Sheet, brews: Collection[Brew]) -> Sheet:
    """With copies of the homebrew that it only names, in any letter case. Its own copies stay."""
    copied = {each.name.casefold() for each in sheet.homebrew}
    lacking = [b for b in brews if b.kind == "status" or b.name.casefold() not in copied]
    spellings = {b.name.casefold(): b.name for b in lacking if b.kind != "status"}
    if not spellings:
        return sheet

    def spelled(name: str) -> str:
        head, bracket, rest = name.partition(" (")
        known = spellings.get(name.casefold())
        return known or spellings.get(head.casefold(), head) + bracket + rest

    respelled = replace(
        sheet,
        weapons=tuple(replace(each, name=spelled(each.name)) for each in sheet.weapons),
        **{f: tuple(map(spelled, getattr(sheet, f))) for f in (*homebrew.FIELDS.values(), "gear")},
    )
    adopted = homebrew.with_copies_of(lacking, respelled)
    return adopted if any(each not in sheet.homebrew for each in adopted.homebrew) else sheet


def _names_on(sheet: Sheet) -> list[str]:
    weapons = [each.name for each in (*sheet.weapons, *sheet.packed.weapons)]
    return [*(each.name for each in sheet.homebrew), *weapons, *sheet.gear]
