"""The desk of a saga, in whichever game its `ruleset` fact names."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial
from pathlib import Path
from typing import Any, Self, TypeVar, cast

from tephra_desk.core.errors import RefusedError
from tephra_desk.core.ruleset import RuleSet
from tephra_desk.desk import FIGHT, Desk
from tephra_desk.prep.catching_up import (
    CATCHING_UP,
    STEPS,
    catching_up,
    reaching_the_fight,
)
from tephra_desk.prep.game import Game, used_since
from tephra_desk.prep.games import GAMES, USUAL, game_of
from tephra_desk.prep.party import PlayedFight
from tephra_desk.prep.records import MEMBERS, SPOILS, Records
from tephra_desk.saga import history
from tephra_desk.saga.documents import new_id
from tephra_desk.saga.errors import SagaError, UnopenedError
from tephra_desk.saga.file import SagaFile
from tephra_desk.saga.history import Step
from tephra_desk.saga.merging import Merged
from tephra_desk.saga.opening import create_saga, open_saga
from tephra_desk.stage import Chore, Stage
from tephra_desk.table.commands import Command
from tephra_desk.table.house_rules import HouseRules
from tephra_desk.table.profile import Profile
from tephra_desk.table.state import Fight

F = TypeVar("F", bound=Fight)
H = TypeVar("H", bound=HouseRules)


class CampaignOf(Desk[F, Command, H]):
    documents: Records
    shared_kind = MEMBERS.name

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
        # A command, which has a script, has changed the fight itself.
        if self.playing and not chore.script and any(line.kind == "award" for line in chore.log):
            chore = reaching_the_fight(self.documents, self.stage.id, chore)
        super().commit(chore)

    def catch_up(self) -> bool:
        """True if the fight on the stage was behind the party."""
        chore = catching_up(self.documents, self.stage.id) if self.playing else None
        if chore:
            self.commit(chore)
        return chore is not None

    def undo(self) -> Step:
        return self._through_catching_up(self._undo_past_catching_up)

    def redo(self) -> Step:
        return self._through_catching_up(super().redo)

    def _undo_past_catching_up(self) -> Step:
        while _is_catching_up(self.next_undo):
            super().undo()
        return super().undo()

    def _through_catching_up(self, travel: Callable[[], Step]) -> Step:
        """Catching up is nobody's step: undo and redo pass through it, and catch up anew."""
        may_be_behind = _is_catching_up(self.next_undo)
        try:
            self._withdraw_catching_up()
            step = travel()
            # A step from before sagas had a party changes only the fight, which is then not behind.
            may_be_behind |= step.is_shared
            return step
        finally:
            while _is_catching_up(self.next_redo) and self._redo_follows_on():
                super().redo()
                may_be_behind = True
            if may_be_behind:
                self.catch_up()

    def _withdraw_catching_up(self) -> None:
        """One made while steps were waiting to be redone is not in those steps' images."""
        while (step := self.next_undo) and _is_catching_up(step) and not self._redo_follows_on():
            self.saga.write(partial(history.withdraw, step=step, merge=self._merge))
            self.documents.forget()
            self.go_to(None)

    def _redo_follows_on(self) -> bool:
        with self.saga.reading() as connection:
            waiting = history.next_step(connection, [self.stage.scope], undone=True)
        return waiting is None or self.next_undo is None or self.next_undo.id < waiting.id

    def _flip(self, step: Step | None, *, undo: bool) -> Step:
        if step:
            self._check_items(step, undo=undo)
        return super()._flip(step, undo=undo)

    def _check_items(self, step: Step, *, undo: bool) -> None:
        """Each member is merged alone, so a dose that has been drunk would come back whole."""
        with self.saga.reading() as connection:
            changes = history.changes_of(connection, step)
        members, shape, sheets = self.documents.all(MEMBERS), self.game.rules.veteran_type, []
        for change in changes:
            if change.id in members and change.before and change.after:
                images = (change.after, change.before) if undo else (change.before, change.after)
                old, new = (self.documents.decode(each, shape).sheet for each in images)
                sheets.append((members[change.id].sheet, old, new))
        is_spoils = any(change.kind == SPOILS.name for change in changes)
        reason = self.game.no_longer_movable(sheets)
        if reason := reason or _no_longer_there(self.game, sheets, is_spoils=is_spoils):
            raise RefusedError(f"{reason} Undo that first, where it happened.")

    def _merge(self, kind: str, now: str, old: str, new: str) -> Merged:
        if kind != MEMBERS.name:
            return super()._merge(kind, now, old, new)
        from tephra_desk.prep.reconciling import reconciled

        return reconciled(self.documents, now, old, new)

    def script_steps(self) -> list[dict[str, Any]]:
        return [step for each in super().script_steps() for step in each.get(STEPS, [each])]

    def latest_steps(self) -> Iterator[dict[str, Any]]:
        return (s for each in super().latest_steps() for s in reversed(each.get(STEPS, [each])))


Campaign = CampaignOf[Fight, HouseRules]  # Of any game.


def _is_catching_up(step: Step | None) -> bool:
    return step is not None and step.label == CATCHING_UP


def _no_longer_there(
    game: Game, sheets: Sequence[tuple[Profile, Profile, Profile]], *, is_spoils: bool
) -> str:
    """Why a member cannot give up what was looted or awarded, or use a dose again."""
    for now, old, new in sheets:
        has, had, got = map(game.stock, (now, old, new))
        if is_spoils or not got - had:  # A step that also brings something alters an item.
            for name, _ in had - got - has:
                return used_since(now, name)
    return ""


def game_in(saga: SagaFile) -> Game:
    ruleset = saga.facts().get("ruleset", "")
    if ruleset not in GAMES:
        raise SagaError(f"{saga.path.name} is not a saga of a game that this desk knows.")
    return game_of(ruleset)
