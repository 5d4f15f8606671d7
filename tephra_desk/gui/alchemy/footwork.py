"""Age of Alchemy on the map: yards, and the actions that a drag takes."""

from collections.abc import Sequence
from math import ceil

from tephra_desk.core.grid import Cell
from tephra_desk.core.wording import counted
from tephra_desk.gui.front import FootworkOf
from tephra_desk.rulesets.alchemy import commands, describe
from tephra_desk.rulesets.alchemy.fighting import movement, numbers
from tephra_desk.rulesets.alchemy.fighting.scene import CELL_YARDS, YARDS, Moment
from tephra_desk.rulesets.alchemy.state import Combatant, Fight
from tephra_desk.table.board.survey import Survey
from tephra_desk.table.commands import Command

_MOVES_SOUGHT = 4


class Footwork(FootworkOf[Combatant, Fight]):
    unit = YARDS

    def is_under_way(self, one: Combatant) -> bool:
        return bool(one.stride)

    def walk(self, one: Combatant, to: Cell) -> Command:
        return commands.Move(who=one.name, to=to, flying=_is_aloft(one))

    def goal(self, command: Command) -> Cell | None:
        return command.to if isinstance(command, commands.Move) else None

    def trip(
        self, survey: Survey, fight: Fight, one: Combatant, to: Cell
    ) -> tuple[Sequence[Cell], str, bool]:
        assert one.spot
        line, flying = (one.spot.cell, to), _is_aloft(one)
        pace = numbers.speed(one, Moment(flying=flying)).value
        most = one.stride + max(pace, CELL_YARDS) * _MOVES_SOUGHT
        yards = movement.yards_to(survey, fight, one, to, most, flying=flying)
        if yards is None:
            return line, f"{one.name} · no way there", False
        start, unpaid = f"{one.name} · {yards} yd", yards - one.stride
        if unpaid <= 0:
            return line, f"{start} · paid for · {-unpaid} yd to spare", True
        if trouble := movement.bar(one) or "no speed" * (not pace):
            return line, f"{start} · {trouble}", False
        unpaid += (pace - pace // 2) * one.has("Prone")
        moves, held = ceil(unpaid / pace), sum(describe.actions_left(one))
        price = f"{moves} of {counted(held, 'action')} · {moves * pace - unpaid} yd to spare"
        return line, f"{start} · {price}", moves <= held


def _is_aloft(one: Combatant) -> bool:
    raised = one.spot is not None and one.spot.up > 0 and not one.is_ship
    return raised and bool(numbers.speed(one, Moment(flying=True)).value)
