"""The desk of a saga, in whichever game its `ruleset` fact names."""

from pathlib import Path
from typing import Any, Self, TypeVar, cast

from tephra_desk.core.ruleset import RuleSet
from tephra_desk.desk import FIGHT, Desk
from tephra_desk.prep.catching_up import (
    CATCHING_UP,
    STEPS,
    catching_up,
    hurts_differ,
    reaching_the_fight,
)
from tephra_desk.prep.game import Game
from tephra_desk.prep.games import GAMES, USUAL, game_of
from tephra_desk.prep.party import PlayedFight
from tephra_desk.prep.records import Records
from tephra_desk.saga.documents import new_id
from tephra_desk.saga.errors import SagaError, UnopenedError
from tephra_desk.saga.file import SagaFile
from tephra_desk.saga.history import Step
from tephra_desk.saga.opening import create_saga, open_saga
from tephra_desk.stage import Chore, Stage
from tephra_desk.table.commands import Command
from tephra_desk.table.house_rules import HouseRules
from tephra_desk.table.state import Fight

F = TypeVar("F", bound=Fight)
H = TypeVar("H", bound=HouseRules)


class CampaignOf(Desk[F, Command, H]):
    documents: Records
    is_behind = False  # Undo has taken back a catching up.

    def __init__(self, saga: SagaFile) -> None:
        try:
            self.game = game_in(saga)
            rules = cast("RuleSet[F, Command, H]", self.game.rules)
            super().__init__(rules, Records(saga, self.game))
        except SagaError as error:
            saga.close()
            raise UnopenedError(str(error)) from error

    @classmethod
    def create(cls, path: Path, ruleset: str = USUAL) -> Self:
        facts = {"ruleset": ruleset, FIGHT: new_id()}
        create_saga(path, {"facts": [{"name": k, "value": v} for k, v in facts.items()]})
        return cls.open(path)

    @classmethod
    def open(cls, path: Path) -> Self:
        return cls(open_saga(path))

    def stage_for(self, fight_id: str) -> Stage[F]:
        return cast("Stage[F]", PlayedFight(self.documents, fight_id))

    def commit(self, chore: Chore) -> None:
        if self.playing and any(line.kind == "award" for line in chore.log):
            chore = reaching_the_fight(self.documents, self.stage.id, chore)
        super().commit(chore)

    def catch_up(self) -> bool:
        """True if the fight on the stage was behind the party."""
        self.is_behind = False
        chore = catching_up(self.documents, self.stage.id) if self.playing else None
        if chore:
            self.commit(chore)
        return chore is not None

    def undo(self) -> Step:
        """Catching up is nobody's step: undo passes through it.

        Catching up anew costs the redo, so it waits for the next step unless hurts would be wrong.
        """
        if not self._has_just_caught_up():
            return super().undo()
        try:
            while self._has_just_caught_up():
                super().undo()
            return super().undo()
        finally:
            self.is_behind = True
            if hurts_differ(self.documents, self.stage.id, self.fight):
                self.catch_up()

    def redo(self) -> Step:
        step = super().redo()
        while self.next_redo and self.next_redo.label == CATCHING_UP:
            super().redo()
        return step

    def _has_just_caught_up(self) -> bool:
        return self.next_undo is not None and self.next_undo.label == CATCHING_UP

    def script_steps(self) -> list[dict[str, Any]]:
        return [step for each in super().script_steps() for step in each.get(STEPS, [each])]


Campaign = CampaignOf[Fight, HouseRules]  # Of any game.


def game_in(saga: SagaFile) -> Game:
    ruleset = saga.facts().get("ruleset", "")
    if ruleset not in GAMES:
        raise SagaError(f"{saga.path.name} is not a saga of a game that this desk knows.")
    return game_of(ruleset)
