"""The one write path: a command goes in, and the state that was saved comes out."""

import time
from collections.abc import Callable, Iterator, Mapping
from functools import partial
from typing import Any, Generic

import msgspec
from sqlalchemy import Connection

from tephra_desk.core.errors import RefusedError
from tephra_desk.core.questions import Ask
from tephra_desk.core.report import LogLine
from tephra_desk.core.ruleset import CommandT, FightT, HouseRulesT, Outcome, RuleSet
from tephra_desk.core.written_dice import write_down
from tephra_desk.saga import history
from tephra_desk.saga.documents import Documents, Kind, encode, new_id
from tephra_desk.saga.file import set_fact
from tephra_desk.saga.history import Change, Step
from tephra_desk.saga.merging import Merged, merged
from tephra_desk.stage import Chore, Stage, narrated

FIGHT = "fight"
HOUSE_RULES = "house-rules"
_KEPT = "kept"


class Desk(Generic[FightT, CommandT, HouseRulesT]):
    """Undo follows the stage; every other fight and encounter keeps its own history."""

    fight_id: str  # The fight in play, on the stage or not.
    stage: Stage[FightT]
    fight: FightT  # What is on the stage.
    house_rules: HouseRulesT
    next_undo: Step | None
    next_redo: Step | None
    shared_kind = ""  # Of the documents that several histories change.
    _unmade: list[str]  # Scopes on this shelf whose first step has been undone.

    def __init__(self, rules: RuleSet[FightT, CommandT, HouseRulesT], documents: Documents) -> None:
        self.rules, self.saga, self.documents = rules, documents.saga, documents
        self.fight_kind = Kind(FIGHT, rules.fight_type)
        self.house_rules_kind = Kind(HOUSE_RULES, rules.house_rules_type)
        self.go_to(None)

    def stage_for(self, fight_id: str) -> Stage[FightT]:
        """How a fight in play is read and saved."""
        raise NotImplementedError

    def close(self) -> None:
        self.saga.close()

    @property
    def playing(self) -> bool:
        return self.stage.shelf == HOUSE_RULES

    def go_to(self, stage: Stage[FightT] | None) -> None:
        """None is the fight in play."""
        facts = self.saga.facts()
        fight_id = self._fight_in_play(facts)
        stage = stage or self.stage_for(fight_id)
        fight, scopes = stage.read(), [stage.scope, stage.shelf]
        unmade = facts.get(f"unmade {stage.shelf}", "").split()
        with self.saga.reading() as connection:
            self.next_undo = history.next_step(connection, scopes, undone=False)
            self.next_redo = history.next_step(connection, scopes + unmade, undone=True)
        self.fight_id, self.stage, self.fight, self._unmade = fight_id, stage, fight, unmade
        self._read_house_rules()

    def open_fight(self, fight_id: str) -> None:
        self.saga.write(partial(set_fact, name=FIGHT, value=fight_id))
        self.go_to(None)

    def preview(self, command: CommandT, ask: Ask, *, new_fight: bool = False) -> Outcome[FightT]:
        checked = self.rules.read_command(msgspec.to_builtins(command))
        fight = self.rules.fight_type() if new_fight else self.fight
        return self.rules.resolve(fight, checked, self.house_rules, ask)

    def run(self, command: CommandT, ask: Ask, *, new_fight: bool = False) -> Outcome[FightT]:
        """With `new_fight`, the command begins another fight, which comes into play."""
        outcome = self.preview(command, ask, new_fight=new_fight)
        answers = write_down(outcome.rolls, outcome.choices)
        script = msgspec.to_builtins(command) | msgspec.to_builtins(answers)
        stage = self.stage_for(new_id()) if new_fight else self.stage
        changes = stage.changes(stage.read(), outcome.fight)
        about = changes[0].id if changes else ""
        chore = Chore(changes, outcome.log, stage.scope, about, script=script)
        if new_fight:
            self._write(chore, {FIGHT: stage.id, f"before {stage.id}": self.fight_id})
            self.go_to(None)
        else:
            self.commit(msgspec.structs.replace(chore, label=outcome.headline))
        return outcome

    def commit(self, chore: Chore) -> None:
        step = self._write(chore, {})
        stage = self.stage.near(chore.about)
        if stage.id != self.stage.id:
            self.go_to(stage)
            return
        if step.scope in self._scopes():
            self.next_undo = step
        self.fight = self.stage.read()
        self._read_house_rules()

    def keep_for_good(self, change: Change) -> None:
        """Beyond undo, for what several fights may come to share."""
        self._write(Chore([change], (), _KEPT, label=f"Narrator keeps a {change.kind}."), {})
        self.saga.write(partial(history.forget_images, scope=_KEPT, keep=0))

    def with_house_rules(self, house_rules: HouseRulesT) -> Chore:
        if house_rules == self.house_rules:
            raise RefusedError("That changes nothing.")
        return Chore(
            [self.documents.change(self.house_rules_kind, HOUSE_RULES, house_rules)],
            narrated("changes the house rules."),
            HOUSE_RULES,
            script={"do": HOUSE_RULES} | msgspec.to_builtins(house_rules),
        )

    def undo(self) -> Step:
        return self._flip(self.next_undo, undo=True)

    def redo(self) -> Step:
        return self._flip(self.next_redo, undo=False)

    def forget_undo(self) -> None:
        """Makes the present state the one that undo stops at."""
        for scope in self._scopes():
            self.saga.write(partial(history.forget_images, scope=scope, keep=0))
        self.next_undo = None

    def fights(self) -> Mapping[str, FightT]:
        return self.documents.all(self.fight_kind)

    def log(self, last_steps: int | None = None) -> list[LogLine]:
        logs = self.saga.column_of_steps("log", self._scopes(), last_steps)
        return [line for log in logs for line in self.documents.decode(log, list[LogLine])]

    def script_steps(self) -> list[dict[str, Any]]:
        scripts = self.saga.column_of_steps("script", [self.fight_id, HOUSE_RULES])
        return list(filter(None, (self.documents.decode(s, dict[str, Any]) for s in scripts)))

    def latest_steps(self) -> Iterator[dict[str, Any]]:
        """The script from its end, read only about as far as it is wanted."""
        scopes, seen = [self.fight_id, HOUSE_RULES], 0
        while len(scripts := self.saga.column_of_steps("script", scopes, 4 * seen + 2)) > seen:
            for script in scripts[::-1][seen:]:
                if step := self.documents.decode(script, dict[str, Any]):
                    yield step
            seen = len(scripts)

    def _scopes(self) -> list[str]:
        return [self.stage.scope, self.stage.shelf]

    def _write(self, chore: Chore, facts: dict[str, str]) -> Step:
        told = (str(line) for line in chore.log if line.kind != "heading")
        row: dict[str, Any] = {
            "scope": chore.scope or self.stage.scope,
            "label": chore.label or next(told, chore.script.get("do", "")),
            "script": encode(chore.script),
            "log": encode(chore.log),
            "time": int(time.time()),
            # `write` is remembered until the next backup, so it holds only these compressed.
            "images": history.write_images(chore.changes),
        }
        # A note jotted down in play is no reason to lose the fight's redo.
        aside = chore.keeps_redo or (bool(chore.label) and row["scope"] not in self._scopes())
        stale = [] if row["scope"] in self._scopes() else [row["scope"]]
        if self.next_redo and not aside:
            stale += self._scopes() + self._unmade
            facts = facts | {f"unmade {self.stage.shelf}": ""}

        def write(connection: Connection) -> Step:
            if stale:
                history.drop_redo(connection, stale)
            for name, value in facts.items():
                set_fact(connection, name, value)
            return history.record(connection, row)

        step = self.saga.write(write)
        self.documents.written(chore.changes)
        if not aside:
            self.next_redo, self._unmade = None, []
        return step

    def _flip(self, step: Step | None, *, undo: bool) -> Step:
        if step is None:
            raise RefusedError(f"There is nothing to {'undo' if undo else 'redo'}.")
        step = self.saga.write(self._flipping(step, undo=undo))
        self.documents.forget()
        self.go_to(None if self.playing else self.stage.near(step.scope))
        return step

    def _merge(self, kind: str, now: str, old: str, new: str) -> Merged:
        return merged(now, old, new)

    def _flipping(self, step: Step, *, undo: bool) -> Callable[[Connection], Step]:
        shelf, playing = self.stage.shelf, self.playing
        others = [scope for scope in self._unmade if scope != step.scope]

        def write(connection: Connection) -> Step:
            flipped = history.flip(connection, step, self._merge, self.shared_kind, undo=undo)
            if step.scope != shelf:
                gone = history.read_body(connection, step.scope) is None
                set_fact(connection, f"unmade {shelf}", " ".join(others + [step.scope] * gone))
                if playing:
                    set_fact(connection, FIGHT, step.scope)
            return flipped

        return write

    def _fight_in_play(self, facts: Mapping[str, str]) -> str:
        """Undoing a fight's creation leads back to the fight from which it was made."""
        wished = facts.get(FIGHT, "")
        if self.documents.get(self.fight_kind, wished) is None:
            return facts.get(f"before {wished}", wished)
        return wished

    def _read_house_rules(self) -> None:
        saved = self.documents.get(self.house_rules_kind, HOUSE_RULES)
        self.house_rules = saved or self.rules.house_rules_type()
