"""What a line comes to."""

import re

from msgspec import Struct

from tephra_desk.core.interview import Interview
from tephra_desk.exchange.tephra.one_line.matching import LineError
from tephra_desk.exchange.tephra.one_line.words import Words
from tephra_desk.rulesets.tephra.commands import Command
from tephra_desk.rulesets.tephra.dice import SIDES

_FACES = re.compile(r"d([0-9]+(?:\+[0-9]+)*)")


class Called(Struct, frozen=True):
    """A roll that was made at the table: its total, or else its faces."""

    roller: str
    purpose: str
    total: int | None = None
    faces: tuple[int, ...] = ()

    def __str__(self) -> str:
        if self.total is not None:
            return f"{self.roller}'s {self.purpose}: a total of {self.total}, modifiers included."
        faces = "+".join(map(str, self.faces))
        return f"{self.roller}'s {self.purpose}: the die shows {faces}, before modifiers."


class Line(Struct, frozen=True):
    command: Command
    called: tuple[Called, ...] = ()

    def enter_dice(self, interview: Interview) -> Interview:
        for each in self.called:
            interview.enter(f"{each.roller}/{each.purpose}", each.faces, each.total)
        return interview


class Arrival(Struct, frozen=True):
    """So many are to be added. What the name stands for is the library's to say."""

    count: int
    name: str


def called_roll(words: Words, roller: str, purpose: str) -> Called | None:
    """`17` is a total and `d9` a face, whatever else is set."""
    if (total := words.number()) is not None:
        return Called(roller, purpose, total)
    found = words.match(_FACES)
    if found is None:
        return None
    faces = tuple(map(int, found[1].split("+")))
    for face in faces:
        if not 1 <= face <= SIDES:
            raise LineError(f"The die has no {face}. A total is typed without the d.")
    if any(face != SIDES for face in faces[:-1]):
        raise LineError(
            f"Only a {SIDES} rolls again, as in d{SIDES}+5. Type a total without the d."
        )
    return Called(roller, purpose, faces=faces)
