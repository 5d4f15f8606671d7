"""A game's unit of length. The map itself always measures five feet to a cell."""

from msgspec import Struct

from tephra_desk.table.board.marks import FEET


class Unit(Struct, frozen=True):
    name: str = "feet"
    short: str = "ft"
    to_a_cell: int = FEET

    def of(self, feet: float) -> int:
        return round(feet * self.to_a_cell / FEET)

    def in_feet(self, length: int) -> int:
        return round(length * FEET / self.to_a_cell)

    def words(self, feet: float) -> str:
        return f"{self.of(feet)} {self.short}"

    def in_full(self, feet: float) -> str:
        return f"{self.of(feet)} {self.name}"
