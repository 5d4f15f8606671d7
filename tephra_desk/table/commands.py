"""What can be done in any game. A command's fields are a fight script's keys.

Each game narrows the fields that hold its own stat blocks, and the desk reads every command
again as the game's own before it is resolved.
"""

from collections.abc import Mapping
from typing import Annotated

from msgspec import Meta

from tephra_desk.core.grid import Cell, Length, Shape
from tephra_desk.table.board.marks import Backdrop, Mark
from tephra_desk.table.profile import Profile
from tephra_desk.table.state import Fight, Veteran
from tephra_desk.table.terms import (
    MOST_COMBATANTS,
    Allegiance,
    Amount,
    Bonus,
    Count,
    Label,
    Name,
    Record,
)

Names = str | tuple[str, ...]


class Command(Record, frozen=True, kw_only=True, tag_field="do"):
    override: bool = False


class Act(Command, frozen=True, kw_only=True):
    who: str | None = None  # By default, whoever's turn it is.


class NewFight(Command, frozen=True, kw_only=True, tag="new-fight"):
    title: Name
    party: tuple[Veteran, ...] = ()
    prepared: Fight | None = None
    off_guard: bool = False  # The party is.


class Muster(Command, frozen=True, kw_only=True, tag="muster"):
    party: tuple[Veteran, ...]
    already: dict[str, str] = {}  # By origin, the names of those who are in the fight.


class Wave(Command, frozen=True, kw_only=True, tag="wave"):
    target: Names
    round: Amount | None = None  # 0 waits for the narrator's word; None is there from the start.


class Add(Command, frozen=True, kw_only=True, tag="add"):
    sheet: Profile
    count: Annotated[int, Meta(ge=1, le=MOST_COMBATANTS)] = 1
    squad: Label | None = None  # None makes several into a new squad; "" keeps them apart.
    hidden: bool = False
    origin: str = ""


class Remove(Command, frozen=True, kw_only=True, tag="remove"):
    target: Names


class Group(Command, frozen=True, kw_only=True, tag="squad"):
    target: Names
    name: Label = ""


class RollPriority(Command, frozen=True, kw_only=True, tag="roll-priority"):
    pass


class Start(Command, frozen=True, kw_only=True, tag="start"):
    as_listed: bool = False


class EndTurn(Command, frozen=True, kw_only=True, tag="end-turn"):
    pass


class EndFight(Command, frozen=True, kw_only=True, tag="end-fight"):
    pass


class GiveTurn(Command, frozen=True, kw_only=True, tag="give-turn"):
    target: str


class Reorder(Command, frozen=True, kw_only=True, tag="reorder"):
    target: str
    before: str | None = None


class Edit(Command, frozen=True, kw_only=True, tag="edit"):
    target: Names
    sheet: Profile


class Refit(Command, frozen=True, kw_only=True, tag="refit"):
    sheets: Mapping[str, Profile]  # By origin.
    were: Mapping[str, Profile] = {}  # Where one is given, only what differs from it is changed.


class SetMap(Command, frozen=True, kw_only=True, tag="map"):
    columns: Length = 24
    rows: Length = 18
    shape: Shape = "squares"
    backdrop: Backdrop | None = None
    off: bool = False


class Sketch(Command, frozen=True, kw_only=True, tag="mark"):
    mark: Mark
    on: str | None = None  # Whom an area follows.


class Erase(Command, frozen=True, kw_only=True, tag="erase"):
    mark: Count  # Its place among the marks, from 1.


class Put(Command, frozen=True, kw_only=True, tag="place"):
    target: Names
    at: Cell | None = None
    up: Bonus | None = None
    off: bool = False


class Set(Command, frozen=True, kw_only=True, tag="set"):
    target: Names
    hp: Amount | None = None
    priority: Bonus | None = None
    hidden: bool | None = None
    out: bool | None = None
    dead: bool | None = None
    side: Allegiance | None = None
    true_looks: bool = False  # The players' word for their health becomes the true one.


class SetScene(Command, frozen=True, kw_only=True, tag="scene"):
    title: Name | None = None
    round: Count | None = None
