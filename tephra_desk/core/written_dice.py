"""Answers the rules from a written step, and writes down the answers that were given."""

from collections import Counter
from collections.abc import Mapping, Sequence
from typing import TypeVar

from msgspec import Struct

from tephra_desk.core.errors import BadInputError
from tephra_desk.core.modifiers import Modifier
from tephra_desk.core.questions import (
    Choice,
    ChoiceQuestion,
    Roll,
    RollAnswer,
    RollQuestion,
    settle,
)
from tephra_desk.core.report import Working
from tephra_desk.core.wording import listed

T = TypeVar("T")
# Under its bare purpose, such a die goes even to a roll that cannot matter.
_SOMETIMES_IDLE = ("defense", "dexterity")


class WrittenAnswers(Struct, frozen=True, omit_defaults=True):
    """Each table is keyed by purpose, or by `Name/purpose` where several roll."""

    dice: dict[str, int | tuple[int, ...]] = {}
    totals: dict[str, int] = {}
    modifiers: dict[str, dict[str, int]] = {}
    without: dict[str, tuple[str, ...]] = {}
    choices: dict[str, bool | int | str] = {}


class WrittenDice:
    """Never rolls: a missing die is an error that names it."""

    listens = True

    def __init__(self, written: WrittenAnswers) -> None:
        self._written = written
        self._unused = {
            key: [faces] if isinstance(faces, int) else list(faces)
            for key, faces in written.dice.items()
        }

    def rolls(self, questions: Sequence[RollQuestion]) -> tuple[Roll, ...]:
        return tuple(self._roll(question) for question in questions)

    def has_answer(self, purpose: str) -> bool:
        return purpose in self._written.totals or bool(self._unused.get(purpose))

    def choose(self, question: ChoiceQuestion) -> bool | str:
        choices = self._written.choices
        chosen = choices.get(question.key, choices.get(question.purpose, question.in_a_script))
        if not question.options:
            return bool(chosen)
        if str(chosen) not in question.options:
            options = listed(question.options, "or")
            raise BadInputError(f"{question.key} is {options}, not {chosen}")
        return str(chosen)

    def tell(self, entry: Working) -> None:
        """A script has no card to show the working on."""

    def _roll(self, question: RollQuestion) -> Roll:
        called = self._find(self._written.totals, question)
        if called is not None and question.face_only:
            raise BadInputError(f"the {question.purpose} die takes a face, not a total")
        extra = self._find(self._written.modifiers, question) or {}
        answer = RollAnswer(
            faces=self._faces(question) if called is None else (),
            total=called,
            without=self._find(self._written.without, question) or (),
            extra=tuple(Modifier(label, value) for label, value in extra.items()),
        )
        if roll := settle(question, answer):
            return roll
        after = f" after the {answer.faces[-1]}" if answer.faces else ""
        raise BadInputError(f"{question.roller}'s {question.purpose} die{after} is missing")

    def _faces(self, question: RollQuestion) -> tuple[int, ...]:
        unused = self._find(self._unused, question) or []
        faces: list[int] = []
        while unused and question.wants_more(faces):
            faces.append(unused.pop(0))
            if not 1 <= faces[-1] <= question.sides:
                raise BadInputError(
                    f"the {question.purpose} die shows 1 to {question.sides}, not {faces[-1]}"
                )
        return tuple(faces)

    def _find(self, table: Mapping[str, T], question: RollQuestion) -> T | None:
        """A second roll that is written under its own key borrows nothing from the first."""
        own = question.key in self._written.dice or question.key in self._written.totals
        first = [f"{question.roller}/{question.purpose}"] * (not (own and "#" in question.key))
        keys = [question.key, *first, question.purpose, *[question.roller] * question.roll_call]
        return next((table[key] for key in keys if key in table), None)


def short_keys(rolls: Sequence[Roll]) -> list[str]:
    """The purpose alone, wherever that tells a roll from the others."""
    uses = Counter(roll.question.purpose for roll in rolls)
    questions = (roll.question for roll in rolls)
    return [q.purpose if uses[q.purpose] == 1 else q.key for q in questions]


def write_down(rolls: Sequence[Roll], choices: Sequence[Choice]) -> WrittenAnswers:
    written = WrittenAnswers(
        choices={c.question.key: c.chosen for c in choices if c.chosen != c.question.in_a_script}
    )
    for key, roll in zip(short_keys(rolls), rolls, strict=True):
        answer = roll.answer
        key = roll.question.key if roll.question.purpose in _SOMETIMES_IDLE else key
        if answer.total is not None:
            written.totals[key] = answer.total
        elif answer.faces:
            written.dice[key] = answer.faces if len(answer.faces) > 1 else answer.faces[0]
        if answer.extra:
            written.modifiers[key] = {extra.label: extra.value for extra in answer.extra}
        if answer.without:
            written.without[key] = answer.without
    return written
