"""Putting what was read into a saga, as one step."""

from collections import Counter
from typing import Literal

from msgspec.structs import replace

from tephra_desk.core.errors import RefusedError
from tephra_desk.core.wording import counted, listed
from tephra_desk.exchange.tephra.imports.reading import Found, Reading
from tephra_desk.prep.records import PICTURES, Records
from tephra_desk.prep.tephra.records import MEMBERS, NPCS, library_entries, members
from tephra_desk.rulesets.tephra.sheet import Sheet
from tephra_desk.rulesets.tephra.state import Veteran
from tephra_desk.saga.documents import new_id
from tephra_desk.stage import Chore, narrated

Fate = Literal["party", "library", "already here"]
LARGEST_PARTY = 50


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
    where = fates(documents, reading, all_to_library=all_to_library)
    if where.count("party") + len(members(documents)) > LARGEST_PARTY:
        raise RefusedError(f"That would make a party of more than {LARGEST_PARTY}.")
    coming = [
        (f, fate) for f, fate in zip(reading.found, where, strict=True) if fate != "already here"
    ]
    if not coming:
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
    told = listed(f"{counted(n, 'stat block')} into the {fate}" for fate, n in counts.items())
    return Chore(changes, narrated(f"imports {told}."), about=changes[0].id)


def _veteran(found: Found, sheet: Sheet) -> Veteran:
    hp = sheet.hp if found.hp is None else found.hp
    return Veteran(
        sheet=sheet, hp=hp, wounds=sheet.wounds if found.wounds is None else found.wounds
    )
