"""What commands act on: the fight in play, or something in Prep that has combatants."""

from collections.abc import Sequence
from typing import Any, Protocol

from msgspec import Struct

from tephra_desk.core.report import LogLine
from tephra_desk.core.ruleset import FightT
from tephra_desk.saga.history import Change


class Stage(Protocol[FightT]):
    @property
    def id(self) -> str: ...

    @property
    def scope(self) -> str:
        """The history into which its steps go."""

    @property
    def shelf(self) -> str:
        """A second history, which undo also follows from here."""

    def read(self) -> FightT:
        """Blank if its document does not exist."""

    def changes(self, before: FightT, after: FightT) -> list[Change]: ...

    def near(self, key: str) -> "Stage[FightT]":
        """Where to be once a step about this document has been taken or undone."""


class Chore(Struct, frozen=True):
    """A step that runs no rules."""

    changes: Sequence[Change]
    log: tuple[LogLine, ...]
    scope: str = ""  # By default, the stage's.
    about: str = ""  # The document to show afterwards.
    label: str = ""  # In place of the first line of its log.
    script: dict[str, Any] = {}
    keeps_redo: bool = False


def narrated(text: str) -> tuple[LogLine, ...]:
    return (LogLine("Narrator", text, "narrator"),)
