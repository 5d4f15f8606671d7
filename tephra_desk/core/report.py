"""What the rules say about a command: log lines, and the working shown on its card."""

from typing import Literal

from msgspec import Struct

Tone = Literal["plain", "good", "bad"]
LineKind = Literal["action", "result", "alarm", "narrator", "turn", "heading", "award"]


class LogLine(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    subject: str
    text: str
    kind: LineKind = "action"
    dice: tuple[str, ...] = ()

    def __str__(self) -> str:
        return f"{self.subject} {self.text}".strip()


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
