"""The library of NPCs: those that ship with the desk, and the saga's own."""

from collections import Counter
from collections.abc import Iterable, Mapping
from itertools import count
from typing import Any

from msgspec import Struct, convert
from msgspec.structs import replace

from tephra_desk.core.errors import RefusedError
from tephra_desk.prep.records import NPCS, PICTURES, Records
from tephra_desk.saga.documents import new_id
from tephra_desk.saga.history import Change
from tephra_desk.stage import Chore, narrated
from tephra_desk.table.profile import Profile
from tephra_desk.table.state import Fight
from tephra_desk.table.terms import LONGEST_NAME

LIBRARY = "library"


def entries(documents: Records) -> dict[str, Profile]:
    """The saga's own come first. A shipped entry that has been edited is the saga's own."""
    own = documents.all(NPCS)
    return dict(own) | {
        key: sheet for key, sheet in documents.game.shipped().items() if key not in own
    }


def named_entries(documents: Records) -> dict[str, tuple[str, Profile]]:
    """By id, each entry after its name, which has a mark where an earlier one has that name."""
    own, seen, named = documents.all(NPCS), Counter[str](), {}
    for key, sheet in entries(documents).items():
        seen[sheet.name] += 1
        mark = f" ({seen[sheet.name]})" if key in own else " (built in)"
        named[key] = sheet.name + mark * (seen[sheet.name] > 1), sheet
    return named


def entry(documents: Records, key: str) -> Profile | None:
    return documents.get(NPCS, key) or documents.game.shipped().get(key) if key else None


def sheets_behind(documents: Records, fight: Fight) -> dict[str, Profile]:
    """By id, the entries of which the fight has copies."""
    origins = {each.origin for each in fight.combatants if not each.is_adventurer}
    return {key: sheet for key in origins if (sheet := entry(documents, key))}


def as_taken(documents: Records, script: Iterable[dict[str, Any]]) -> dict[str, Profile]:
    """By id, each entry as a fight last had it from here, before play changed its copies."""
    taken: dict[str, object] = {}
    for step in script:
        match step:
            case {"do": "new-fight", "prepared": {"combatants": copies}}:
                taken |= {one["origin"]: one["sheet"] for one in copies if "origin" in one}
            case {"do": "add", "origin": origin, "sheet": sheet}:
                taken.setdefault(origin, sheet)
            case {"do": "refit", "sheets": sheets}:
                taken |= sheets
    return {key: convert(each, documents.game.rules.sheet_type) for key, each in taken.items()}


def words_of(documents: Records, sheet: Profile) -> str:
    """All that a search looks through."""
    parts = (sheet.name, sheet.description, sheet.tactics, sheet.notes, *sheet.tags, *sheet.gear)
    return "\n".join((*parts, *documents.game.words_of(sheet)))


def pictures_of(documents: Records, sheets: Iterable[Profile]) -> dict[str, bytes]:
    keys = {sheet.portrait for sheet in sheets if sheet.portrait}
    return {key: picture for key in keys if (picture := documents.get(PICTURES, key))}


def free_name(documents: Records, name: str) -> str:
    taken = {each.name for each in entries(documents).values()}
    stem = name[: LONGEST_NAME - 12]
    names = (f"{stem} copy{f' {number}' * (number > 1)}" for number in count(1))
    return name if name not in taken else next(each for each in names if each not in taken)


def keep(documents: Records, sheet: Profile, deed: str = "keeps {} in the library.") -> Chore:
    """As a new entry, under a name that no other has."""
    name = free_name(documents, sheet.name)
    key = new_id()
    change = documents.change(NPCS, key, replace(sheet, name=name))
    return Chore([change], narrated(deed.format(name)), about=key)


def with_portrait(documents: Records, key: str, picture: bytes | None) -> Chore:
    sheet, picture_id = entries(documents)[key], new_id() if picture else ""
    changes = [documents.change(NPCS, key, replace(sheet, portrait=picture_id))]
    if picture:
        changes.append(documents.change(PICTURES, picture_id, picture))
    deed = f"gives {sheet.name} a portrait." if picture else f"takes {sheet.name}'s portrait away."
    return Chore(changes, narrated(deed), LIBRARY)


class Shelf(Struct, frozen=True):
    """One entry, as a fight of one."""

    documents: Records
    key: str
    scope = shelf = LIBRARY

    @property
    def id(self) -> str:
        return f"{LIBRARY} {self.key}"

    def read(self) -> Fight:
        sheet = entry(self.documents, self.key)
        one = (self.documents.game.rules.scene_type.fresh(1, sheet.name, sheet),) if sheet else ()
        return replace(self.documents.blank_fight("Library"), combatants=one, last_id=1)

    def near(self, key: str) -> "Shelf":
        return Shelf(self.documents, key) if key in self.documents.all(NPCS) else self

    def changes(self, before: Fight, after: Fight) -> list[Change]:
        sheets: Mapping[int, Profile] = {one.id: one.sheet for one in after.combatants}
        if len(sheets) > len(before.combatants):
            return [self.documents.change(NPCS, new_id(), after.combatants[-1].sheet)]
        if not sheets and self.documents.get(NPCS, self.key) is None:
            raise RefusedError("An entry that ships with the desk cannot be removed.")
        return [self.documents.change(NPCS, self.key, sheets.get(1))]
