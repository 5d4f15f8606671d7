"""A game's rules as the desk sees them: each command, and the rule that resolves it."""

from abc import ABC, abstractmethod
from collections.abc import Callable
from functools import cached_property
from typing import Any, Generic

import msgspec

from tephra_desk.core.errors import BadInputError, look_up
from tephra_desk.core.questions import Ask
from tephra_desk.core.ruleset import Outcome
from tephra_desk.table import by_hand, carry_over, commands, order, roster, turns, waves
from tephra_desk.table.board import laying_out
from tephra_desk.table.commands import Command
from tephra_desk.table.profile import Profile
from tephra_desk.table.scene import F, H, SceneOf
from tephra_desk.table.state import Veteran

Rules = dict[type[Command], Callable[[Any, Any], object]]

_SHARED: Rules = {
    commands.NewFight: carry_over.new_fight,
    commands.Muster: carry_over.muster,
    commands.Refit: carry_over.refit,
    commands.Wave: waves.hold_back,
    commands.Add: roster.add,
    commands.Remove: roster.remove,
    commands.Group: roster.group,
    commands.RollPriority: order.roll_early,
    commands.Reorder: order.reorder,
    commands.Start: turns.start,
    commands.EndTurn: turns.end_turn,
    commands.GiveTurn: turns.give_turn,
    commands.EndFight: turns.end_fight,
    commands.Set: by_hand.set_numbers,
    commands.Edit: by_hand.edit,
    commands.SetMap: laying_out.set_map,
    commands.Sketch: laying_out.sketch,
    commands.Erase: laying_out.erase,
    commands.Put: laying_out.put,
}


class TableRules(ABC, Generic[F, H]):
    id: str
    fight_type: type[F]
    house_rules_type: type[H]
    sheet_type: type[Profile]
    veteran_type: type[Veteran]
    scene_type: type[SceneOf[Any, F, H]]
    narrowed: tuple[type[Command], ...]  # The game's own kinds of the shared commands.

    @abstractmethod
    def own_rules(self) -> Rules:
        """For all its other commands. Start-up does without them."""

    @cached_property
    def commands(self) -> dict[str, type[Command]]:
        return {str(kind.__struct_config__.tag): kind for kind in self._rules}

    @cached_property
    def _rules(self) -> Rules:
        narrowed = {kind: _SHARED[kind.__mro__[1]] for kind in self.narrowed}
        return _SHARED | narrowed | self.own_rules()

    def resolve(self, fight: F, command: Command, house_rules: H, ask: Ask) -> Outcome[F]:
        scene = self.scene_type(fight, house_rules, ask, override=command.override)
        self.carry_out(scene, command)
        return scene.outcome()

    def carry_out(self, scene: Any, command: Command) -> None:
        self._rules[type(command)](scene, command)

    def check_fight(self, fight: F) -> None:
        carry_over.check_fight(fight, self.scene_type)

    def read_command(self, step: dict[str, Any]) -> Command:
        kind = look_up(self.commands, str(step.get("do", "")), "kind of step")
        try:
            return msgspec.convert(step, kind)
        except msgspec.ValidationError as error:
            raise BadInputError.from_validation(error) from error
