"""A game's unit of length. The map itself always measures five feet to a cell."""

import re
from dataclasses import dataclass

from tephra_desk.table.board.laying_out import title_of
from tephra_desk.table.board.marks import FEET, Mark


@dataclass(frozen=True)
class Unit:
    name: str = "feet"
    short: str = "ft"
    to_a_cell: int = FEET

    def of(self, feet: float) -> int:
        return round(feet * self.to_a_cell / FEET)

    def in_feet(self, length: int) -> int:
        return round(length * FEET / self.to_a_cell)

    def words(self, feet: float) -> str:
        return f"{self.of(feet)} {self.short}"

    def title_of(self, mark: Mark) -> str:
        return re.sub(r"(\d+) feet$", lambda n: f"{self.of(int(n[1]))} {self.name}", title_of(mark))
