"""Answers the rules from what the narrator has entered so far."""

from collections.abc import Callable, Sequence
from random import Random

from msgspec import Struct
from msgspec.structs import replace

from tephra_desk.core.modifiers import Modifier, plain, total
from tephra_desk.core.questions import (
    Choice,
    ChoiceQuestion,
    Roll,
    RollAnswer,
    RollQuestion,
    settle,
)
from tephra_desk.core.report import Figure, Working

_UNANSWERED = RollAnswer()


class AwaitingDiceError(Exception):
    """Stops the rules. With the next answer the command runs again from its start."""

    def __init__(self, thrown: Sequence[Roll] = ()) -> None:
        super().__init__()
        self.thrown = thrown  # Of the dice that were asked for together.


class Awaited(Struct, frozen=True):
    question: RollQuestion
    answer: RollAnswer


Entry = Roll | Awaited | Choice | Working


class Interview:
    """One command's answers. The desk's own dice are kept, so going back never rerolls."""

    listens = True

    def __init__(self, dice: Random, desk_rolls: Callable[[RollQuestion], bool]) -> None:
        self._dice = dice
        self._desk_rolls = desk_rolls
        self._answers: dict[str, RollAnswer] = {}
        self._thrown: dict[str, tuple[int, ...]] = {}
        self._called_for: dict[str, object] = {}  # The roll as it stood when its total was typed.
        self._choices: dict[str, bool | str] = {}
        self._entered: list[str] = []
        self.entries: list[Entry] = []

    def rolls(self, questions: Sequence[RollQuestion]) -> tuple[Roll, ...]:
        done = []
        for question in questions:
            answer = self._answer_to(question)
            roll = settle(question, answer)
            self.entries.append(roll or Awaited(question, answer))
            if roll:
                done.append(roll)
            elif (old := self.typed(question.key).total) is not None:
                self.tell(Figure(question.row, "Old total", plain(old), "the roll has changed"))
        if len(done) < len(questions):
            raise AwaitingDiceError(done)
        return tuple(done)

    def keep_dice_in(self, thrown: dict[str, tuple[int, ...]]) -> None:
        """The desk's dice outlast this interview there. Those already there stand."""
        thrown.update(self._thrown | thrown)
        self._thrown = thrown

    def has_answer(self, purpose: str) -> bool:
        return False

    def choose(self, question: ChoiceQuestion) -> bool | str:
        chosen = self.choice_for(question)
        self.entries.append(Choice(question, chosen))
        return chosen

    def choice_for(self, question: ChoiceQuestion) -> bool | str:
        chosen = self._choices.get(question.key, question.default)
        return question.default if question.options and chosen not in question.options else chosen

    def adjustments(self) -> object:
        """Equal while the narrator changes nothing but dice."""
        switched = {
            k: (a.without, a.extra) for k, a in self._answers.items() if a.without or a.extra
        }
        return switched, dict(self._choices)

    def tell(self, entry: Working) -> None:
        self.entries.append(entry)

    def enter(self, key: str, faces: tuple[int, ...] = (), total: int | None = None) -> None:
        """Takes typed faces or a typed total; neither clears the answer."""
        filled = bool(faces) or total is not None
        changed = filled and key in self._thrown and faces != self._thrown[key]
        self._answers[key] = replace(self.typed(key), faces=faces, total=total, changed=changed)
        self._called_for.pop(key, None)
        self._entered = [other for other in self._entered if other != key] + [key] * filled

    def roll(self, question: RollQuestion) -> None:
        """Throws whatever dice the question still lacks, or all of them anew."""
        faces = self.typed(question.key).faces
        kept = faces if question.wants_more(faces) else ()
        self.enter(question.key, self._throw(question, kept))

    @property
    def can_go_back(self) -> bool:
        return bool(self._entered)

    def back(self) -> str | None:
        """Takes back the latest entry, and names it."""
        if not self._entered:
            return None
        key = self._entered[-1]
        self.enter(key)
        return key

    def decide(self, key: str, chosen: bool | str) -> None:
        self._choices[key] = chosen

    def switch(self, key: str, modifier: Modifier, *, own: bool) -> None:
        """Turns off or on one of the roll's own modifiers, or adds or drops another."""
        answer = self.typed(key)
        if own:
            without = tuple(sorted({*answer.without} ^ {modifier.label}))
            self._answers[key] = replace(answer, without=without)
        else:
            others = tuple(extra for extra in answer.extra if extra.label != modifier.label)
            added = () if modifier in answer.extra else (modifier,)
            self._answers[key] = replace(answer, extra=others + added)

    def nudge(self, key: str, by: int) -> None:
        """Moves the narrator's own modifier up or down."""
        answer = self.typed(key)
        value = by + sum(extra.value for extra in answer.extra if extra.label == "narrator")
        others = tuple(extra for extra in answer.extra if extra.label != "narrator")
        own = (Modifier("narrator", value),) if value else ()
        self._answers[key] = replace(answer, extra=others + own)

    def typed(self, key: str) -> RollAnswer:
        return self._answers.get(key, _UNANSWERED)

    def _answer_to(self, question: RollQuestion) -> RollAnswer:
        answer = self.typed(question.key)
        if answer.total is not None:
            # Only the table knows whether it allowed for a later change, so it is asked again.
            terms = question.dice, question.sides, question.drops_highest, total(question.modifiers)
            stands = self._called_for.setdefault(question.key, terms) == terms
            return answer if stands else replace(answer, total=None)
        if answer.faces:
            return replace(answer, faces=_needed(question, answer.faces))
        if not self._desk_rolls(question) or not question.wants_more(()):
            return answer
        kept = self._thrown.get(question.key, ())
        fits = max(kept, default=0) <= question.sides
        thrown = self._throw(question, _needed(question, kept) if fits else ())
        self._thrown[question.key] = thrown
        return replace(answer, faces=thrown)

    def _throw(self, question: RollQuestion, faces: tuple[int, ...]) -> tuple[int, ...]:
        while question.wants_more(faces):
            faces += (self._dice.randint(1, question.sides),)
        return faces


def _needed(question: RollQuestion, faces: tuple[int, ...]) -> tuple[int, ...]:
    """The faces up to the first that ends the roll."""
    ends = (count for count in range(len(faces)) if not question.wants_more(faces[:count]))
    return faces[: next(ends, len(faces))]
