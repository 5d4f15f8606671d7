"""The working copy of a fight while one command is resolved."""

from collections.abc import Callable, Iterable, Sequence
from typing import Any, Generic, TypeVar

from msgspec.structs import replace

from tephra_desk.core.errors import RefusedError
from tephra_desk.core.questions import Ask, Choice, ChoiceQuestion, Roll, RollQuestion
from tephra_desk.core.report import Caption, LineKind, LogLine
from tephra_desk.core.ruleset import Outcome
from tephra_desk.table.board.survey import Survey, survey_of
from tephra_desk.table.commands import Names
from tephra_desk.table.customs import Customs
from tephra_desk.table.house_rules import HouseRules
from tephra_desk.table.state import Combatant, Fight

C = TypeVar("C", bound=Combatant)
F = TypeVar("F", bound=Fight)
H = TypeVar("H", bound=HouseRules)


class SceneOf(Customs[C], Generic[C, F, H]):
    """Rules pass ids around and read `scene[id]`, so that none works on a stale combatant."""

    def __init__(self, fight: F, house_rules: H, ask: Ask, *, override: bool) -> None:
        self.fight, self.house_rules, self.ask = fight, house_rules, ask
        self.totals: dict[str, int] = {}
        self._override = override
        self._places = _places(fight)
        self._log: list[LogLine] = []
        self._answers: set[int] = set()  # The lines of the log that tell of reactions.
        self._rolls: list[Roll] = []
        self._rolls_logged = 0
        self._choices: list[Choice] = []
        self._keys: dict[str, int] = {}

    def __getitem__(self, who: int) -> C:
        return self.fight.combatants[self._places[who]]  # type: ignore[return-value]

    def outcome(self) -> Outcome[F]:
        told = tuple(self._log), tuple(self._rolls), tuple(self._choices)
        return Outcome(self.fight, *told, self.totals, self._headline())

    def _headline(self) -> str:
        if 0 not in self._answers:
            return ""
        own = (line for place, line in enumerate(self._log) if place not in self._answers)
        return next((str(line) for line in own if line.kind == "action"), "")

    @property
    def survey(self) -> Survey | None:
        return survey_of(self.fight, self.house_rules)

    def change(self, who: int, **fields: Any) -> None:
        self.put(replace(self[who], **fields))

    def put(self, one: C) -> None:
        combatants = list(self.fight.combatants)
        combatants[self._places[one.id]] = one
        self.fight = replace(self.fight, combatants=tuple(combatants))

    def line_up(self, combatants: Iterable[C]) -> None:
        self.fight = replace(self.fight, combatants=tuple(combatants))
        self._places = _places(self.fight)

    def everyone(self) -> list[int]:
        return list(self._places)

    def find(self, name: str) -> int:
        return self.fight.named(name).id

    def find_all(self, names: Names) -> list[int]:
        wanted = [names] if isinstance(names, str) else dict.fromkeys(names)
        if not wanted:
            raise RefusedError("Nobody is chosen.")
        return [self.find(name) for name in wanted]

    def living(self, who: int) -> int:
        if self[who].dead:
            raise RefusedError(f"{self[who].name} is {self[who].dead_word}.")
        return who

    def living_among(self, names: Names) -> list[int]:
        """The dead in a crowd are passed over; the dead alone are refused."""
        everyone = self.find_all(names)
        return [who for who in everyone if not self[who].dead] or [self.living(everyone[0])]

    def actor(self, name: str | None) -> int:
        if name is not None:
            return self.living(self.find(name))
        if self.fight.active is None:
            raise RefusedError("It is nobody's turn: say who acts.")
        return self.living(self.fight.active)

    def change_fight(self, **fields: Any) -> None:
        self.fight = replace(self.fight, **fields)

    def forbid(self, reason: str | None) -> None:
        """Refuses for a reason of the rules, unless the narrator has overruled them."""
        if reason is None:
            return
        if not self._override:
            raise RefusedError(reason, can_override=True)
        self.narrate(f"overrules the book: {reason}")

    def rewinder(self) -> Callable[[], None]:
        """What takes the fight and its log back to where they are now. Dice stay thrown."""
        fight, lines, logged = self.fight, len(self._log), self._rolls_logged

        def rewind() -> None:
            self.fight, self._rolls_logged = fight, logged
            self.line_up(fight.combatants)  # type: ignore[arg-type]
            del self._log[lines:]

        return rewind

    def say(self, who: int | None, text: str, kind: LineKind = "action") -> None:
        self.write("" if who is None else self[who].name, text, kind)

    def narrate(self, text: str) -> None:
        self.write("Narrator", text, "narrator")

    def caption(self, roll: Roll, text: str) -> None:
        self.ask.tell(Caption(roll.question.key, text))

    def key(self, who: int, purpose: str) -> str:
        key = f"{self[who].name}/{purpose}"
        uses = self._keys[key] = self._keys.get(key, 0) + 1
        return key if uses == 1 else f"{key}#{uses}"

    def next_key(self, who: int, purpose: str) -> str:
        """What `key` would give, without using it up."""
        used = dict(self._keys)
        key, self._keys = self.key(who, purpose), used
        return key

    def throw(self, questions: Sequence[RollQuestion]) -> tuple[Roll, ...]:
        rolls = self.ask.rolls(questions)
        self._rolls += rolls
        return rolls

    def decides(
        self, who: int, purpose: str, title: str, row: str, *, default: bool, **details: Any
    ) -> bool:
        return bool(self._choose(who, purpose, title, row, default=default, **details))

    def picks(
        self, who: int, purpose: str, title: str, options: Sequence[str], likeliest: str = ""
    ) -> str:
        """The first option is the default, though the desk starts from any `likeliest`."""
        if len(options) == 1:
            return options[0]
        row = self.key(who, "pick-row")
        defaults = {"default": likeliest or options[0], "unwritten": options[0]}
        return str(self._choose(who, purpose, title, row, options=tuple(options), **defaults))

    def occasion(self) -> str:
        """What a choice that is put now would answer."""
        return ""

    def is_answering(self) -> bool:
        """Whether a reaction to the command is under way."""
        return False

    def _choose(self, who: int, purpose: str, title: str, row: str, **details: Any) -> bool | str:
        if self.ask.listens:
            details.setdefault("occasion", self.occasion())
        question = ChoiceQuestion(
            key=self.key(who, purpose),
            purpose=purpose,
            chooser=self[who].name,
            title=title,
            row=row,
            **details,
        )
        chosen = self.ask.choose(question)
        self._choices.append(Choice(question, chosen))
        return chosen

    def has_untold_dice(self) -> bool:
        """Whether any were thrown since the log's latest line."""
        return len(self._rolls) > self._rolls_logged

    def write(self, subject: str, text: str, kind: LineKind) -> None:
        """A line carries the working of the dice thrown since the line before."""
        if not self.ask.listens:
            return
        dice = tuple(map(str, self._rolls[self._rolls_logged :]))
        self._rolls_logged = len(self._rolls)
        line = LogLine(subject, text, kind, dice)
        if self.is_answering():
            self._answers.add(len(self._log))
        self._log.append(line)
        self.ask.tell(line)


Scene = SceneOf[Any, Any, Any]  # Of any game.


def _places(fight: Fight) -> dict[int, int]:
    return {combatant.id: place for place, combatant in enumerate(fight.combatants)}
