"""The ways in which a command, or a file, is turned down."""

import re
from typing import Self, TypeVar

from msgspec import ValidationError

from tephra_desk.core.wording import listed

T = TypeVar("T")


class DeskError(Exception):
    """A failure whose message is written for the narrator."""


class BadInputError(DeskError):
    """Input that means nothing: an unknown name, a number out of range."""

    @classmethod
    def from_validation(cls, error: ValidationError) -> Self:
        """Puts the field's name first, where a reader looks for it."""
        problem, _, place = str(error).partition(" - at `$")
        problem = re.sub(r"^Object (contains|missing required) ", "", problem)
        problem = problem.replace("Invalid enum value", "there is no choice called")
        problem = re.sub(r"^field `", "missing field `", problem)
        field = place.strip("`.")
        return cls(f"{field}: {problem}" if field else problem)


class RefusedError(DeskError):
    """The rules say no. The narrator can overrule unless nothing could come of it."""

    def __init__(self, reason: str, *, can_override: bool = False) -> None:
        super().__init__(reason)
        self.can_override = can_override


class AbsentError(RefusedError):
    """A command names somebody who is not in the fight."""

    def __init__(self, name: str) -> None:
        super().__init__(f"{name} is not in the fight.")
        self.name = name


def look_up(table: dict[str, T], key: str, what: str) -> T:
    if key not in table:
        raise BadInputError(f"{key!r} is no {what}; try {listed(table, 'or')}")
    return table[key]
