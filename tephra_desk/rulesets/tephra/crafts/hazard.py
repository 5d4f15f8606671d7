"""What has been let loose on the field, and waits or lingers there."""

from typing import Literal

from tephra_desk.core.grid import Cell
from tephra_desk.rulesets.tephra.crafts.made import Device
from tephra_desk.rulesets.tephra.terms import Tier
from tephra_desk.table.board.marks import FEET, Radius
from tephra_desk.table.terms import Record

HazardKind = Literal["gas", "explosive", "vial", "smoke", "flare"]
Fuse = Literal["timed", "proximity", "remote"]


class Hazard(Record, frozen=True, kw_only=True):
    """Any of the combatants that it names may since have been removed."""

    name: str  # Unique in its fight.
    kind: HazardKind
    device: Device
    owner: int | None = None  # Whose turns it counts.
    round: int = 0  # The last in which it counted one.
    turns: int | None = None
    cell: Cell | None = None
    on: int | None = None  # Whom it moves with.
    feet: Radius = FEET
    further: Radius = 0  # Of a weaker ring around it.
    pockets: tuple[tuple[Cell, Radius], ...] = ()  # Where a gas has spread.
    inside: tuple[int, ...] = ()  # The map keeps this true of those who are on it.
    fringe: tuple[int, ...] = ()  # Of those, whom only the weaker ring reaches.
    hidden: bool = False  # From the players.
    wind: Tier = 1
    rerolls: int = 0  # That a gas has left against the wind.
    fuse: Fuse = "timed"
    live: bool = False  # A proximity or remote fuse can be set off.
    dud: bool = False
    part: str = ""  # Where it is latched, and the accuracy that put it there.
    accuracy: int = 0
