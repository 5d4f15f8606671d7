"""Putting what was read into a saga, as one step."""

import dataclasses
from collections import Counter
from typing import Literal

from msgspec.structs import replace

from tephra_desk.core.errors import RefusedError
from tephra_desk.core.wording import counted, listed
from tephra_desk.exchange.tephra.imports.reading import Found, Reading
from tephra_desk.exchange.tephra.imports.unknown_names import unknown_names
from tephra_desk.prep.records import PICTURES, Records
from tephra_desk.prep.tephra.brewing.sharing import adopting, settled
from tephra_desk.prep.tephra.records import BREWS, MEMBERS, NPCS, Brew, library_entries, members
from tephra_desk.rulesets.tephra.sheet import Sheet
from tephra_desk.rulesets.tephra.state import Veteran
from tephra_desk.saga.documents import new_id
from tephra_desk.stage import Chore, narrated

Fate = Literal["party", "library", "already here"]
LARGEST_PARTY = 50


def fitted(documents: Records, reading: Reading) -> Reading:
    """With only the homebrew that the saga lacks, and a word on each name that it already uses."""
    own = documents.all(BREWS).values()
    brews, sheets, new_names = settled(reading.homebrew, [f.sheet for f in reading.found], own)
    remarks = [
        f"This saga has another {old}, so the pack's is called {new}"
        for old, new in new_names.items()
    ]
    listed_names = {brew.name for brew in (*own, *brews)}
    loose = {each.name: None for sheet in sheets for each in sheet.homebrew}
    remarks += [
        f"{name} stays on its stat blocks only, and is not added to Homebrew"
        for name in loose
        if name not in listed_names
    ]
    at_hand = [*own, *brews]
    found = (
        _with_homebrew(each, sheet, at_hand)
        for each, sheet in zip(reading.found, sheets, strict=True)
    )
    return dataclasses.replace(
        reading, found=tuple(found), unread=(*reading.unread, *remarks), homebrew=tuple(brews)
    )


def _with_homebrew(found: Found, sheet: Sheet, brews: list[Brew]) -> Found:
    adopted = adopting(sheet, brews)
    had = {each.name for each in sheet.homebrew}
    remarks = (
        f"{each.name} is in Homebrew, and its effects come on top of the numbers given"
        for each in adopted.homebrew
        if each.name not in had
    )
    if adopted is found.sheet:
        return found
    fit = dataclasses.replace(found, sheet=adopted)
    now_known = {*unknown_names(found)} - {*unknown_names(fit)}
    unread = (each for each in found.unread if each not in now_known)
    return dataclasses.replace(fit, unread=(*unread, *remarks))


def namesakes(documents: Records, reading: Reading, where: list[Fate]) -> list[str]:
    """A word on each who will stand beside a different entry of the same name."""
    taken = {("library", sheet.name.casefold()) for sheet in library_entries(documents).values()}
    taken |= {("party", member.sheet.name.casefold()) for member in members(documents)}
    coming = dict.fromkeys(zip(where, (found.sheet.name for found in reading.found), strict=True))
    return [
        f"The {fate} has a different {name}, and will have both"
        for fate, name in coming
        if (fate, name.casefold()) in taken
    ]


def fates(documents: Records, reading: Reading, *, all_to_library: bool = False) -> list[Fate]:
    """Adventurers join the party. What the saga already has, exactly, is not doubled."""
    known: dict[str, list[Sheet]] = {}
    for sheet in (
        *library_entries(documents).values(),
        *(m.sheet for m in members(documents)),
    ):
        known.setdefault(sheet.name, []).append(replace(sheet, portrait=""))

    def fate(sheet: Sheet) -> Fate:
        if replace(sheet, portrait="") in known.get(sheet.name, ()):
            return "already here"
        return "party" if sheet.role == "adventurer" and not all_to_library else "library"

    return [fate(found.sheet) for found in reading.found]


def importing(documents: Records, reading: Reading, *, all_to_library: bool = False) -> Chore:
    reading = fitted(documents, reading)
    where = fates(documents, reading, all_to_library=all_to_library)
    if where.count("party") + len(members(documents)) > LARGEST_PARTY:
        raise RefusedError(f"That would make a party of more than {LARGEST_PARTY}.")
    coming = [
        (f, fate) for f, fate in zip(reading.found, where, strict=True) if fate != "already here"
    ]
    if not (coming or reading.homebrew):
        raise RefusedError("The saga already has all of these." if where else "Nothing was read.")
    wanted = {found.sheet.portrait for found, _ in coming}
    pictures = {key: new_id() for key in reading.pictures if key in wanted}
    changes = []
    for found, fate in coming:
        sheet = replace(found.sheet, portrait=pictures.get(found.sheet.portrait, ""))
        if fate == "party":
            changes.append(documents.change(MEMBERS, new_id(), _veteran(found, sheet)))
        else:
            changes.append(documents.change(NPCS, new_id(), sheet))
    changes += [documents.change(PICTURES, new, reading.pictures[k]) for k, new in pictures.items()]
    counts = Counter(fate for _, fate in coming)
    changes += [documents.change(BREWS, new_id(), brew) for brew in reading.homebrew]
    told = [f"{counted(n, 'stat block')} into the {fate}" for fate, n in counts.items()]
    told += [f"{len(reading.homebrew)} into Homebrew"] * bool(reading.homebrew)
    return Chore(changes, narrated(f"imports {listed(told)}."), about=changes[0].id)


def _veteran(found: Found, sheet: Sheet) -> Veteran:
    hp = sheet.hp if found.hp is None else found.hp
    return Veteran(
        sheet=sheet, hp=hp, wounds=sheet.wounds if found.wounds is None else found.wounds
    )
