"""What came of reading a file or a pasted text."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from tephra_desk.prep.tephra.records import Brew
from tephra_desk.rulesets.tephra.sheet import Sheet


@dataclass(frozen=True)
class Found:
    sheet: Sheet
    where: str = ""  # Such as "line 4".
    unread: tuple[str, ...] = ()  # What was in the source and is not on the sheet.
    hp: int | None = None  # Left now, where the source says.
    wounds: int | None = None


@dataclass(frozen=True)
class Reading:
    found: tuple[Found, ...]
    problems: tuple[str, ...] = ()  # Entries that could not be read, each with line and column.
    unread: tuple[str, ...] = ()  # Passed over in the whole source, such as a column.
    pictures: dict[str, bytes] = field(default_factory=dict)  # By the id that sheets name.
    homebrew: tuple[Brew, ...] = ()


def combined(readings: Sequence[Reading]) -> Reading:
    return Reading(
        tuple(found for each in readings for found in each.found),
        tuple(problem for each in readings for problem in each.problems),
        tuple(remark for each in readings for remark in each.unread),
        {key: picture for each in readings for key, picture in each.pictures.items()},
        tuple({b.name.casefold(): b for each in readings for b in each.homebrew}.values()),
    )
