"""Playing a fight script through the same desk and saga file as the window."""

from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import msgspec

from tephra_desk.core.errors import AbsentError, BadInputError, RefusedError
from tephra_desk.core.report import LogLine
from tephra_desk.core.ruleset import Outcome
from tephra_desk.core.written_dice import WrittenAnswers, WrittenDice, short_keys
from tephra_desk.desk import HOUSE_RULES
from tephra_desk.exchange.script import Script, Table, read_entrants
from tephra_desk.prep.campaign import Campaign
from tephra_desk.prep.game import Game
from tephra_desk.prep.games import game_of
from tephra_desk.saga.errors import SagaError
from tephra_desk.table.commands import Command, SetScene
from tephra_desk.table.house_rules import HouseRules
from tephra_desk.table.state import Fight
from tephra_desk.table.terms import LONGEST_NAME

_NO_DICE = WrittenAnswers()


@dataclass(frozen=True)
class StepResult:
    game: Game
    fight: Fight
    log: tuple[LogLine, ...] = ()
    rolls: dict[str, int] | None = None
    tier: int | None = None
    refused: str | None = None
    offered: tuple[str, ...] = ()

    def as_json(self) -> Table:
        fight = self.fight
        active = fight.get(fight.active)
        return {
            "refused": self.refused,
            "round": fight.round,
            "active": active.name if active else None,
            "order": [each.name for each in fight.combatants],
            "rolls": self.rolls or {},
            "tier": self.tier,
            "offered": list(self.offered),
            "combatants": {each.name: self.game.as_json(fight, each) for each in fight.combatants},
        }


def play(script: Script, keep_as: Path | None = None) -> list[StepResult]:
    """Plays in a temporary saga, which is kept only if the whole script goes through."""
    if keep_as is not None and keep_as.exists():
        raise SagaError(f"{keep_as.name} already exists, and a replay never overwrites a file.")
    with TemporaryDirectory() as folder:
        replay = _Replay(script, Path(folder, "replay.tephra"))
        try:
            results = list(replay.steps())
            if keep_as is not None:
                replay.desk.saga.copy_to(keep_as)
        finally:
            replay.desk.close()
    return results


def state_after(script: Script) -> tuple[Fight, HouseRules]:
    with TemporaryDirectory() as folder:
        replay = _Replay(script, Path(folder, "replay.tephra"))
        try:
            list(replay.steps())
            return replay.desk.fight, replay.desk.house_rules
        finally:
            replay.desk.close()


class _Replay:
    """A script's run, in a new saga at `path`."""

    def __init__(self, script: Script, path: Path) -> None:
        self._script, self._game = script, game_of(script.ruleset)
        self._entrants = read_entrants(script)
        self._names_seen = set(self._entrants)
        self.desk = Campaign.create(path, script.ruleset)
        self.desk.saga.skip_syncing()

    def steps(self) -> Iterator[StepResult]:
        self._set_up()
        for number, step in enumerate(self._script.steps, 1):
            self._names_seen.update(each.name for each in self.desk.fight.combatants)
            try:
                yield self._play(step)
            except BadInputError as error:
                raise BadInputError(f"step {number} ({step.get('do', '?')}): {error}") from error

    def _set_up(self) -> None:
        script, desk = self._script, self.desk
        try:
            house_rules = _read(script.house_rules, desk.rules.house_rules_type)
        except BadInputError as error:
            raise BadInputError(f"house_rules: {error}") from error
        if house_rules != desk.house_rules:
            desk.commit(desk.with_house_rules(house_rules))
        title = script.title.strip()[:LONGEST_NAME]
        if title and title != desk.fight.title:
            desk.run(SetScene(title=title), WrittenDice(_NO_DICE))
        for entrant in self._entrants.values():
            if not entrant.waiting:
                desk.run(entrant.arrival, WrittenDice(_NO_DICE))
        desk.forget_undo()

    def _play(self, step: Table) -> StepResult:
        try:
            return self._do({key: value for key, value in step.items() if key != "expect"})
        except RefusedError as refusal:
            if isinstance(refusal, AbsentError) and refusal.name not in self._names_seen:
                raise BadInputError(f"nobody is called {refusal.name!r}") from refusal
            line = LogLine("Refused:", str(refusal), "narrator")
            return StepResult(self._game, self.desk.fight, (line,), refused=str(refusal))

    def _do(self, step: Table) -> StepResult:
        desk, kind = self.desk, step.get("do")
        if kind in ("undo", "redo"):
            flipped = desk.undo() if kind == "undo" else desk.redo()
            return StepResult(
                self._game, desk.fight, (LogLine(f"{kind.title()}:", flipped.label, "narrator"),)
            )
        if kind == "reopen":
            desk.close()
            self.desk = Campaign.open(desk.saga.path)
            return StepResult(self._game, self.desk.fight)
        if kind == HOUSE_RULES:
            switches = _read(
                {k: v for k, v in step.items() if k != "do"}, desk.rules.house_rules_type
            )
            desk.commit(desk.with_house_rules(switches))
            return StepResult(self._game, desk.fight, tuple(desk.log(last_steps=1)))
        answer_keys = WrittenAnswers.__struct_fields__
        answers = _read({key: step[key] for key in answer_keys if key in step}, WrittenAnswers)
        command = self._command({k: v for k, v in step.items() if k not in answer_keys}, answers)
        outcome = desk.run(command, WrittenDice(answers))
        totals = _totals(outcome)
        tier = self._game.tier_of(command, totals)
        reactions = (c.question for c in outcome.choices if c.question.kind == "reaction")
        offered = tuple(dict.fromkeys(question.purpose for question in reactions))
        return StepResult(self._game, outcome.fight, outcome.log, totals, tier, offered=offered)

    def _command(self, step: Table, answers: WrittenAnswers) -> Command:
        kind, fight = step.get("do"), self.desk.fight
        rolled_early = any(each.priority is not None for each in fight.combatants)
        if kind == "start" and not (answers.dice or answers.totals or rolled_early):
            step = {"as_listed": True} | step
        if kind == "add" and "target" in step:
            name = str(step.pop("target"))
            if name not in self._entrants:
                raise BadInputError(f"{name!r} is not among the script's combatants")
            if any(each.name == name for each in fight.combatants):
                raise RefusedError(f"{name} is already in the fight.")
            step = msgspec.to_builtins(self._entrants[name].arrival) | step
        if "sheet" in step:
            step["sheet"] = self._game.step_sheet(step["sheet"])
        return self.desk.rules.read_command(step)


def _read(table: Table, kind: Any) -> Any:
    try:
        return msgspec.convert(table, kind)
    except msgspec.ValidationError as error:
        raise BadInputError.from_validation(error) from error


def _totals(outcome: Outcome[Fight]) -> dict[str, int]:
    """By purpose; where several roll for one purpose, also under `Name/purpose`."""
    rolls = outcome.rolls
    totals = {roll.question.purpose: roll.total for roll in rolls}
    totals |= {roll.question.roller: roll.total for roll in rolls if roll.question.roll_call}
    totals |= {key: roll.total for key, roll in zip(short_keys(rolls), rolls, strict=True)}
    return totals | outcome.totals
