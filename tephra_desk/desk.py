"""The one write path: a command goes in, and the state that was saved comes out."""

from functools import partial
from pathlib import Path
from typing import Any, Generic, Self, TypeVar
from uuid import uuid4

import msgspec
from sqlalchemy import Connection

from tephra_desk.core.errors import RefusedError
from tephra_desk.core.questions import Ask
from tephra_desk.core.report import LogLine
from tephra_desk.core.ruleset import CommandT, FightT, HouseRulesT, Outcome, RuleSet
from tephra_desk.core.written_dice import write_down
from tephra_desk.saga import history
from tephra_desk.saga.errors import SagaError, UnopenedError
from tephra_desk.saga.file import SagaFile, set_fact
from tephra_desk.saga.history import Change, Step
from tephra_desk.saga.opening import create_saga, open_saga

T = TypeVar("T")
FIGHT = "fight"
HOUSE_RULES = "house-rules"


class Desk(Generic[FightT, CommandT, HouseRulesT]):
    """Undo follows the open fight and the house rules; other fights keep their own history."""

    fight_id: str
    fight: FightT
    house_rules: HouseRulesT
    next_undo: Step | None
    next_redo: Step | None
    _fight_body: str
    _house_rules_body: str
    _unmade: list[str]  # Fights whose creation has been undone.

    def __init__(self, saga: SagaFile, rules: RuleSet[FightT, CommandT, HouseRulesT]) -> None:
        self.saga = saga
        self.rules = rules
        try:
            self._load()
        except SagaError as error:
            saga.close()
            raise UnopenedError(str(error)) from error

    @classmethod
    def create(cls, path: Path, rules: RuleSet[FightT, CommandT, HouseRulesT]) -> Self:
        fight_id = uuid4().hex
        facts = [{"name": "ruleset", "value": rules.id}, {"name": FIGHT, "value": fight_id}]
        documents = [
            {"id": HOUSE_RULES, "kind": HOUSE_RULES, "body": _encode(rules.house_rules_type())},
            {"id": fight_id, "kind": FIGHT, "body": _encode(rules.fight_type())},
        ]
        create_saga(path, {"facts": facts, "documents": documents})
        return cls.open(path, rules)

    @classmethod
    def open(cls, path: Path, rules: RuleSet[FightT, CommandT, HouseRulesT]) -> Self:
        return cls(open_saga(path), rules)

    def close(self) -> None:
        self.saga.close()

    def preview(self, command: CommandT, ask: Ask, *, new_fight: bool = False) -> Outcome[FightT]:
        checked = self.rules.read_command(msgspec.to_builtins(command))
        fight = self.rules.fight_type() if new_fight else self.fight
        return self.rules.resolve(fight, checked, self.house_rules, ask)

    def run(self, command: CommandT, ask: Ask, *, new_fight: bool = False) -> Outcome[FightT]:
        """With `new_fight`, the command begins another fight, which becomes the open one."""
        outcome = self.preview(command, ask, new_fight=new_fight)
        answers = write_down(outcome.rolls, outcome.choices)
        script = msgspec.to_builtins(command) | msgspec.to_builtins(answers)
        fight_id = uuid4().hex if new_fight else self.fight_id
        body = _encode(outcome.fight)
        # What is saved must be sure to open again.
        self.decode(body, self.rules.fight_type)
        change = Change(fight_id, FIGHT, None if new_fight else self._fight_body, body)
        self._commit(change, script, outcome.log)
        self.fight_id, self.fight, self._fight_body = fight_id, outcome.fight, body
        return outcome

    def set_house_rules(self, house_rules: HouseRulesT) -> None:
        if house_rules == self.house_rules:
            raise RefusedError("That changes nothing.")
        body = _encode(house_rules)
        script = {"do": HOUSE_RULES} | msgspec.to_builtins(house_rules)
        line = LogLine("Narrator", "changes the house rules.", "narrator")
        self._commit(
            Change(HOUSE_RULES, HOUSE_RULES, self._house_rules_body, body), script, (line,)
        )
        self.house_rules, self._house_rules_body = house_rules, body

    def undo(self) -> Step:
        return self._flip(self.next_undo, undo=True)

    def redo(self) -> Step:
        return self._flip(self.next_redo, undo=False)

    def forget_undo(self) -> None:
        """Makes the present state the one that undo stops at."""
        for scope in self._scopes():
            self.saga.write(partial(history.forget_images, scope=scope, keep=0))
        self._load()

    def open_fight(self, fight_id: str) -> None:
        self.saga.write(partial(set_fact, name=FIGHT, value=fight_id))
        self._load()

    def fights(self) -> dict[str, FightT]:
        bodies = self.saga.documents(FIGHT)
        return {key: self.decode(body, self.rules.fight_type) for key, body in bodies.items()}

    def log(self, last_steps: int | None = None) -> list[LogLine]:
        logs = self.saga.column_of_steps("log", self._scopes(), last_steps)
        return [line for log in logs for line in self.decode(log, list[LogLine])]

    def script_steps(self) -> list[dict[str, Any]]:
        scripts = self.saga.column_of_steps("script", self._scopes())
        return [self.decode(script, dict[str, Any]) for script in scripts]

    def decode(self, body: str, kind: type[T]) -> T:
        try:
            return msgspec.json.decode(body, type=kind)
        except msgspec.DecodeError as error:
            raise SagaError(
                f"{self.saga.path.name} holds something unreadable: {error}."
            ) from error

    def _scopes(self) -> list[str]:
        return [self.fight_id, HOUSE_RULES]

    def _commit(self, change: Change, script: dict[str, Any], log: tuple[LogLine, ...]) -> None:
        label = next((str(line) for line in log if line.kind != "heading"), script["do"])
        stale, previous = self._scopes() + self._unmade if self.next_redo else [], self.fight_id

        def write(connection: Connection) -> Step:
            if stale:
                history.drop_redo(connection, stale)
            step = history.record(
                connection, change.id, label, _encode(script), _encode(log), [change]
            )
            if change.before is None:
                set_fact(connection, FIGHT, change.id)
                set_fact(connection, f"before {change.id}", previous)
            return step

        self.next_undo = self.saga.write(write)
        self.next_redo = None
        self._unmade = []

    def _flip(self, step: Step | None, *, undo: bool) -> Step:
        if step is None:
            raise RefusedError(f"There is nothing to {'undo' if undo else 'redo'}.")

        def write(connection: Connection) -> None:
            history.flip(connection, step, undo=undo)
            if step.scope != HOUSE_RULES:
                set_fact(connection, FIGHT, step.scope)

        self.saga.write(write)
        self._load()
        return step

    def _load(self) -> None:
        facts, fights = self.saga.facts(), self.saga.documents(FIGHT)
        house_rules = self.saga.documents(HOUSE_RULES).get(HOUSE_RULES)
        if facts.get("ruleset") != self.rules.id or not fights or house_rules is None:
            raise SagaError(f"{self.saga.path.name} is not a whole saga of this game.")
        # Undoing a fight's creation leads back to the fight from which it was made.
        wished = facts.get(FIGHT, "")
        choices = (wished, facts.get(f"before {wished}", ""), *reversed(fights))
        self.fight_id = next(key for key in choices if key in fights)
        self._fight_body, self._house_rules_body = fights[self.fight_id], house_rules
        self.fight = self.decode(self._fight_body, self.rules.fight_type)
        self.house_rules = self.decode(house_rules, self.rules.house_rules_type)
        with self.saga.reading() as connection:
            self._unmade = history.scopes_without_a_document(connection)
            self.next_undo = history.next_step(connection, self._scopes(), undone=False)
            self.next_redo = history.next_step(
                connection, self._scopes() + self._unmade, undone=True
            )


def _encode(value: object) -> str:
    return msgspec.json.encode(value).decode()
