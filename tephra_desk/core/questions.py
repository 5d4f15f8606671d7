"""Dice and choices: what the rules ask, and what comes back."""

from collections.abc import Sequence
from random import Random
from typing import Literal, Protocol

from msgspec import Struct
from msgspec.structs import replace

from tephra_desk.core.modifiers import Modifier, plain, total, with_offsets_capped
from tephra_desk.core.report import Working


class RollQuestion(Struct, frozen=True, kw_only=True):
    key: str  # Stable while the command's other details change.
    purpose: str
    roller: str
    title: str
    skill: str = ""  # With `use`, what a skill's die is told by in brief.
    use: str = ""
    row: str  # Entries with the same row stand side by side on the card.
    by_player: bool
    sides: int
    dice: int = 1  # So many faces, in the order thrown.
    drops_highest: bool = False  # That face is left out of the total.
    modifiers: tuple[Modifier, ...] = ()
    suggestions: tuple[Modifier, ...] = ()  # Apply only if the narrator says so.
    again: tuple[int, ...] = ()  # Faces that roll again and add.
    fumble: int | None = None  # As the first face, it drops every bonus.
    given: tuple[int, ...] = ()  # Faces that the rules fix.
    face_only: bool = False
    roll_call: bool = False  # One of a column of totals, called out around the table.

    def wants_more(self, faces: Sequence[int]) -> bool:
        """Whether another die follows these thrown faces."""
        if len(self.given) + len(faces) < self.dice:
            return True
        return (faces or self.given)[-1] in self.again


class RollAnswer(Struct, frozen=True, kw_only=True):
    faces: tuple[int, ...] = ()
    total: int | None = None  # Called out whole: the question's modifiers are in it.
    without: tuple[str, ...] = ()  # Labels of the modifiers switched off.
    extra: tuple[Modifier, ...] = ()
    changed: bool = False  # The narrator replaced what the desk rolled.


class Roll(Struct, frozen=True):
    question: RollQuestion
    answer: RollAnswer
    counted: tuple[Modifier, ...]
    total: int

    @property
    def faces(self) -> tuple[int, ...]:
        return self.question.given + self.answer.faces

    @property
    def fumbled(self) -> bool:
        return self.answer.total is None and self.faces[0] == self.question.fumble

    def __str__(self) -> str:
        if self.answer.total is None:
            base = ("dice " if self.question.dice > 1 else "die ") + "+".join(map(str, self.faces))
            base += f" less the {max(self.faces)}" * self.question.drops_highest
        else:
            base = f"called total {plain(self.answer.total)}"
        notes = [f"without {label}" for label in self.answer.without]
        notes += ["no bonuses"] * self.fumbled + ["changed by the narrator"] * self.answer.changed
        parts = ", ".join([base, *map(str, self.counted), *notes])
        return f"{self.question.roller}, {self.question.purpose} {plain(self.total)}: {parts}"


def settle(question: RollQuestion, answer: RollAnswer) -> Roll | None:
    """The finished roll, or None while a die is missing."""
    if answer.total is not None:
        return Roll(question, answer, answer.extra, answer.total + total(answer.extra))
    if question.wants_more(answer.faces):
        return None
    faces = question.given + answer.faces
    counted = question.modifiers
    if answer.without:
        counted = tuple(m for m in counted if m.label not in answer.without)
    counted += answer.extra
    if faces[0] == question.fumble:
        counted = tuple(m for m in counted if m.value < 0)
    if answer.without or faces[0] == question.fumble:
        counted = with_offsets_capped(counted)
    shown = sum(faces) - max(faces) if question.drops_highest else sum(faces)
    return Roll(question, answer, counted, shown + total(counted))


def thrown(question: RollQuestion, dice: Random, switches: RollAnswer | None = None) -> Roll:
    """With random faces. Of `switches`, only the modifiers count."""
    faces: tuple[int, ...] = ()
    while question.wants_more(faces):
        faces += (int(dice.random() * question.sides) + 1,)
    answer = replace(switches, faces=faces, total=None) if switches else RollAnswer(faces=faces)
    roll = settle(question, answer)
    assert roll
    return roll


class Price(Struct, frozen=True):
    """What a choice costs, out of the points that a roll has earned."""

    purse: str  # The roll's key.
    earned: int
    least: int


class ChoiceQuestion(Struct, frozen=True, kw_only=True):
    """A choice or a fact about the table. It has a default, so it never holds play up."""

    key: str
    purpose: str
    chooser: str
    title: str
    row: str
    default: bool | str = False
    options: tuple[str, ...] = ()  # With none, it is yes or no.
    kind: Literal["choice", "reaction", "fact"] = "choice"
    hint: str = ""
    occasion: str = ""  # What it answers, to tell it from another of the same title.
    price: Price | None = None
    unwritten: bool | str | None = None  # What a script's silence means, if not the default.

    @property
    def stands_alone(self) -> bool:
        """Whether it is a plain choice that belongs to no row of the working."""
        return self.kind == "choice" and not self.row

    @property
    def in_a_script(self) -> bool | str:
        return self.default if self.unwritten is None else self.unwritten


class Choice(Struct, frozen=True):
    question: ChoiceQuestion
    chosen: bool | str


class Ask(Protocol):
    """The rules' only link to the table."""

    listens: bool  # Whether anybody will read the log.

    def rolls(self, questions: Sequence[RollQuestion]) -> tuple[Roll, ...]:
        """Dice that are thrown at the same time."""

    def has_answer(self, purpose: str) -> bool:
        """Whether a script has dice for this, as for a roll that cannot matter."""

    def choose(self, question: ChoiceQuestion) -> bool | str: ...

    def tell(self, entry: Working) -> None:
        """Working so far, for whoever shows the command before it is finished."""
