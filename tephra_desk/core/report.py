"""What the rules say about a command: log lines, and the working shown on its card."""

from collections.abc import Collection, Sequence
from typing import Literal

from msgspec import Struct

from tephra_desk.core.wording import listed

Tone = Literal["plain", "good", "bad"]
LineKind = Literal["action", "result", "alarm", "narrator", "turn", "heading", "award"]


class Gain(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    """What an award gave, kept with its line so that a recap can add it up."""

    experience: int = 0
    money: int = 0
    things: tuple[str, ...] = ()
    results: tuple[str, ...] = ()  # Such as the level reached.


class LogLine(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    subject: str
    text: str
    kind: LineKind = "action"
    dice: tuple[str, ...] = ()
    gain: Gain | None = None

    def __str__(self) -> str:
        return f"{self.subject} {self.text}".strip()


def gist(lines: Sequence[LogLine], names: Collection[str]) -> str:
    """A step's first line, and with it those that say the same of somebody else."""
    if not lines:
        return ""
    parts = [_parted_at_name(str(line), names) for line in lines]
    before, _, after = parts[0]
    alike = dict.fromkeys(name for start, name, end in parts if (start, end) == (before, after))
    if before:
        return before + listed(alike) + after
    return " ".join(name + after for name in alike)  # They are its subject, and the verb is theirs.


def _parted_at_name(words: str, names: Collection[str]) -> tuple[str, str, str]:
    name = max((each for each in names if each in words), key=len, default="")
    return words.partition(name) if name else (words, "", "")


class Figure(Struct, frozen=True):
    """A number that is worked out, not rolled."""

    row: str
    title: str
    value: str
    note: str = ""


class Caption(Struct, frozen=True):
    """What came of the roll with this key, or of the first figure in the row of this name."""

    key: str
    text: str


class Verdict(Struct, frozen=True):
    row: str
    text: str
    tone: Tone = "plain"


Working = Figure | Caption | Verdict | LogLine
