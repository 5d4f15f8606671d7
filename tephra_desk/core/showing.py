"""What the player screen shows, in any game."""

from typing import Generic, TypeVar

from msgspec import Struct

from tephra_desk.core.grid import Cell

BoardT = TypeVar("BoardT")


class Figure(Struct, frozen=True, kw_only=True):
    name: str
    side: str
    health: str
    turn: int = 0  # Equal for those who share one.
    now: bool = False
    next: bool = False
    down: bool = False
    fallen: bool = False  # Still in the fight, but senseless or disabled.
    points: tuple[int, int] | None = None  # An adventurer's: in hand, and in all.
    pips: str = ""  # The points, a sign for each, where they are not all of one kind.
    statuses: tuple[str, ...] = ()
    countdown: str = ""  # Of the statuses, the one that says when an adventurer dies.
    cover: str = ""
    cell: Cell | None = None
    up: int = 0
    riding: bool = False  # On whatever else is in the cell.


class Showing(Struct, Generic[BoardT], frozen=True):
    round: int = 0  # 0 unless the fight is running.
    figures: tuple[Figure, ...] = ()  # In turn order.
    board: BoardT | None = None
    long_diagonals: bool = True
