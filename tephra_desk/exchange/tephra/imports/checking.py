"""The one gate between what was read and a stat block."""

import re
from collections.abc import Iterable
from typing import Any

import msgspec

from tephra_desk.core.errors import BadInputError
from tephra_desk.exchange.tephra.imports.typed import excerpt
from tephra_desk.rulesets.tephra.gear import check_sheet
from tephra_desk.rulesets.tephra.sheet import Sheet
from tephra_desk.table.profile import LONGEST_NOTES
from tephra_desk.table.terms import LONGEST_NAME

Fields = dict[str, Any]

_PLAIN_WORDS = {
    r"Expected `int` <= (\S+)": r"the most allowed is \1",
    r"Expected `int` >= (\S+)": r"the least allowed is \1",
    r"Expected `str` of length <= (\d+)": r"it is longer than \1 characters",
    r"Expected `str` of length >= 1": "a name is missing",
    r"Expected `array` of length <= (\d+)": r"there are more than \1",
}


class FieldError(BadInputError):
    """Says which of a stat block's fields is wrong, so that a reader can point at its source."""

    def __init__(self, field: str, problem: str) -> None:
        super().__init__(f"{field}: {problem}" if field else problem)
        self.field = field
        self.problem = problem


def checked(fields: object) -> Sheet:
    try:
        sheet = msgspec.convert(msgspec.to_builtins(fields), Sheet)
    except msgspec.ValidationError as error:
        raise _field_error(error) from error
    if not sheet.name.strip():
        raise FieldError("name", "a name is missing")
    check_sheet(sheet)
    return sheet


def fitting_names(names: Iterable[str], unread: list[str]) -> list[str]:
    """Where a source allows prose, one long entry should not cost the whole stat block."""
    names = list(names)
    unread += (f"Too long for a name: {excerpt(n)}" for n in names if len(n) > LONGEST_NAME)
    return [name for name in names if 0 < len(name) <= LONGEST_NAME]


def fitting_label(text: str, unread: list[str]) -> str:
    return "".join(fitting_names([text], unread))


def fitting_notes(notes: Iterable[str], unread: list[str]) -> str:
    text = "\n".join(filter(None, notes))
    if len(text) > LONGEST_NOTES:
        unread.append(f"The notes after their first {LONGEST_NOTES:,} characters")
    return text[:LONGEST_NOTES]


def _field_error(error: msgspec.ValidationError) -> FieldError:
    place = re.search(r" - at (?:`key` in )?`\$\.(\w+)[^`]*`$", str(error))
    problem = str(error)[: place.start()] if place else str(error)
    problem = str(BadInputError.from_validation(msgspec.ValidationError(problem)))
    for pattern, words in _PLAIN_WORDS.items():
        problem = re.sub(pattern, words, problem)
    return FieldError(place[1] if place else "", problem)
