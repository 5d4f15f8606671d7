"""What Prep, fight scripts and the command line leave to each game."""

from abc import ABC, abstractmethod
from collections import Counter
from collections.abc import Hashable, Iterable, Mapping, Sequence
from typing import Any, Generic, TypeVar

from msgspec import Struct

from tephra_desk.core.edits import with_edits
from tephra_desk.core.report import LogLine
from tephra_desk.prep.records import Encounter, Records
from tephra_desk.saga.documents import Kind
from tephra_desk.table.board.survey import Survey
from tephra_desk.table.commands import Command
from tephra_desk.table.entry import Entry
from tephra_desk.table.house_rules import HouseRules
from tephra_desk.table.profile import Profile
from tephra_desk.table.ruleset import TableRules
from tephra_desk.table.state import Combatant, Fight, Veteran

S = TypeVar("S", bound=Profile)
C = TypeVar("C", bound=Combatant)
F = TypeVar("F", bound=Fight)
H = TypeVar("H", bound=HouseRules)
Table = dict[str, Any]
Stock = Counter[tuple[str, Hashable]]  # By each thing's name, and what tells it from namesakes.


class Award(Struct, frozen=True):
    experience: int = 0
    money: int = 0  # In the smallest coin.
    gear: tuple[str, ...] = ()


def used_since(holder: Profile, item: str) -> str:
    return f"{holder.name} has since used the {item}, or parted with it."


class GameOf(ABC, Generic[S, C, F, H]):
    rules: TableRules[F, H]
    encounter_type: type[Encounter]
    kinds: tuple[Kind[Any], ...] = ()  # Of the documents that only this game has.
    coins: Mapping[str, int]  # By plural name, each one's worth; the largest first.
    top_level: int
    homebrew_in: tuple[Kind[Any], ...]  # The documents that `look_up` reads.

    @abstractmethod
    def shipped(self) -> Mapping[str, S]:
        """The library that every saga starts with, by id."""

    @abstractmethod
    def words_of(self, sheet: S) -> Iterable[str]:
        """What a search looks through, besides what every stat block has."""

    @abstractmethod
    def catalog(self) -> Iterable[Entry]:
        """All that ships, with the library's adversaries."""

    @abstractmethod
    def look_up(self, typed: str, records: Records) -> list[Entry]:
        """Rules and the saga's homebrew, best first."""

    @abstractmethod
    def in_coins(self, money: int) -> str: ...

    @abstractmethod
    def awarded(self, sheet: S, award: Award) -> tuple[S, list[str], list[str]]:
        """With all but the money and plain gear. Also further gains, and results, in words."""

    @abstractmethod
    def is_person(self, sheet: S) -> bool:
        """A machine or a ship travels with the party, but has no share and is not counted."""

    @abstractmethod
    def is_beaten(self, one: C) -> bool:
        """Still in the fight, but unable to stop a looter."""

    @abstractmethod
    def is_dying(self, one: C) -> bool: ...

    @abstractmethod
    def is_seen(self, one: C, survey: Survey | None) -> bool:
        """By the players."""

    @abstractmethod
    def recounted(self, one: C, line: LogLine) -> Iterable[str]:
        """What a recap makes of a line about somebody, who is given as the fight left them."""

    def joins_the_party(self, one: C, among: Sequence[C]) -> bool:
        """Whether turning up in a fight makes a member of them."""
        return one.is_adventurer

    def has_hoard(self, encounter: Encounter) -> bool:
        return False

    def as_left(self, one: C, house_rules: H) -> C:
        """With whatever of the fight lasts written into the stat block."""
        return one

    def capped(self, one: C) -> C:
        """With no pool above its maximum, if the rules do not see to that as somebody arrives."""
        return one

    def squared(self, member: Veteran, known: Sequence[Veteran]) -> Veteran:
        """One pieced together from the `known`, standing or fallen as their pools now say."""
        return member

    def with_changes(self, now: S, old: S, new: S) -> S:
        """`now`, with what has changed from `old` to `new`."""
        return with_edits(now, old, new)

    def experience_moved(self, now: S, old: S, new: S) -> dict[str, int]:
        """By field, `now`'s experience and what follows from it, moved as from `old` to `new`."""
        return {"experience": max(now.experience + new.experience - old.experience, 0)}

    def items_moved(self, now: S, old: S, new: S) -> dict[str, Any]:
        """By field, `now`'s lists of items, with those that came or went from `old` to `new`."""
        return {}

    def stock(self, sheet: S) -> Stock:
        """All that can be given or looted, but for money."""
        return Counter((name, "gear") for name in sheet.gear)

    def no_longer_movable(self, sheets: Sequence[tuple[S, S, S]]) -> str:
        """Why an item cannot change hands, given each member as now, as found and as left."""
        return ""

    @abstractmethod
    def sheet_from(self, table: Table) -> S:
        """One of a fight script's combatants, checked."""

    @abstractmethod
    def step_sheet(self, written: Any) -> Any:
        """A step's `sheet`, with its short forms spelled out."""

    @abstractmethod
    def as_json(self, fight: F, one: C) -> Table: ...

    def tier_of(self, command: Command, totals: Mapping[str, int]) -> int | None:
        """What a step's roll reached, in a game that grades rolls."""
        return None


Game = GameOf[Profile, Combatant, Fight, HouseRules]  # Of any game.
