"""Equipment that is carried but not in use: notes among the gear, which say how it is made."""

import re
from contextlib import suppress

from msgspec.structs import replace

from tephra_desk.core.errors import BadInputError
from tephra_desk.rulesets.alchemy.sheet import Owned, Rune, Sheet, check_sheet, content_of
from tephra_desk.rulesets.alchemy.terms import GRADES
from tephra_desk.table.terms import LONGEST_NAME

_WITH = rf"with (?=(?:{'|'.join(GRADES)}) )"
_RUNE = re.compile(r"(\w+) (.+?)(?: \((.+)\))?")


def in_words(piece: Owned) -> str:
    """Such as "Scout of Drake-skin with novice Rune of Defense"."""
    return " ".join(_phrases(piece))


def noted(piece: Owned) -> list[str]:
    """What one note has no room for runs on in the next."""
    notes: list[str] = []
    for phrase in _phrases(piece):
        if notes and len(longer := f"{notes[-1]} {phrase}") <= LONGEST_NAME:
            notes[-1] = longer
        else:
            notes.append(phrase[:LONGEST_NAME])
    return notes


def unpacked(sheet: Sheet, name: str) -> tuple[Owned, Sheet] | None:
    """The first such piece among the gear, and the sheet without its notes."""
    gear = sheet.gear
    for start in range(len(gear)):
        end = start + 1
        while end < len(gear) and re.match(f"of |{_WITH}", gear[end]):
            end += 1
        if piece := _read(" ".join(gear[start:end]), name):
            # A note can be rewritten by hand into something that the book does not have.
            with suppress(BadInputError):
                check_sheet(_using(sheet, piece))
                return piece, replace(sheet, gear=gear[:start] + gear[end:])
    return None


def _using(sheet: Sheet, piece: Owned) -> Sheet:
    content = content_of(sheet)
    if piece.name in content.armor:
        return replace(sheet, armor=piece)
    if piece.name in content.shields:
        return replace(sheet, shield=piece)
    return replace(sheet, items=(piece,))


def _phrases(piece: Owned) -> list[str]:
    runes = (f"with {r.grade} {r.name}" + f" ({r.choice})" * bool(r.choice) for r in piece.runes)
    return [piece.name, *[f"of {piece.material}"] * bool(piece.material), *runes]


def _read(words: str, name: str) -> Owned | None:
    head, *others = re.split(f" {_WITH}", words)
    found = re.fullmatch(f"(?i:{re.escape(name)})(?: of (.+))?", head)
    runes = [rune for each in others if (rune := _RUNE.fullmatch(each))]
    grades = {str(grade): grade for grade in GRADES}
    made = tuple(Rune(rune[2], grades[rune[1]], rune[3] or "") for rune in runes)
    return Owned(name, found[1] or "", made) if found else None
