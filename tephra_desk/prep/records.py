"""The kinds of document in a saga. Each game narrows those that hold its stat blocks."""

from datetime import date
from typing import TYPE_CHECKING, Annotated, Any, TypeVar

from msgspec import Meta

from tephra_desk.desk import FIGHT, HOUSE_RULES
from tephra_desk.saga.documents import Documents, Kind
from tephra_desk.saga.file import SagaFile
from tephra_desk.table.profile import Profile
from tephra_desk.table.state import Fight, Veteran
from tephra_desk.table.terms import Amount, Label, Money, Name, Record

if TYPE_CHECKING:
    from tephra_desk.prep.game import Game

T = TypeVar("T")

LONGEST_TEXT = 500_000
Prose = Annotated[str, Meta(max_length=LONGEST_TEXT)]


class Encounter(Record, frozen=True):
    fight: Fight  # Never started: a launch copies it.
    read_aloud: Prose = ""
    notes: Prose = ""
    off_guard: bool = False  # The party starts so.
    experience: Amount = 0
    money: Money = 0
    treasure: Label = ""


class Reward(Record, frozen=True):
    experience: Amount = 0  # For each.
    money: Money = 0  # For all.
    treasure: Label = ""


class Spoils(Record, frozen=True):
    """What has been handed out for one fight."""

    looted: tuple[int, ...] = ()
    left_behind: tuple[tuple[int, str], ...] = ()  # Who of those still has which kind of loot.
    rewarded: bool = False
    held_back: Reward = Reward()  # Of the prepared reward, once any has been given.
    loot_taken: bool = False  # The encounter's own.


class Page(Record, frozen=True):
    title: Name
    date: date
    text: Prose = ""


FIGHTS = Kind(FIGHT, Fight)
MEMBERS = Kind("member", Veteran)
NPCS = Kind("npc", Profile)
PICTURES = Kind("picture", bytes)
ENCOUNTERS = Kind("encounter", Encounter)
SPOILS = Kind("spoils", Spoils)
PAGES = Kind("page", Page)


class Records(Documents):
    """A saga's documents, each read and checked in the shape that its game gives it."""

    def __init__(self, saga: SagaFile, game: "Game") -> None:
        super().__init__(saga)
        rules = game.rules
        self.game = game
        self.shapes: dict[str, Any] = {
            FIGHT: rules.fight_type,
            HOUSE_RULES: rules.house_rules_type,
            MEMBERS.name: rules.veteran_type,
            NPCS.name: rules.sheet_type,
            ENCOUNTERS.name: game.encounter_type,
        }
        others: tuple[Kind[Any], ...] = (PICTURES, SPOILS, PAGES, *game.kinds)
        self.shapes |= {kind.name: kind.shape for kind in others}

    def get(self, kind: Kind[T], key: str) -> T | None:
        return super().get(self._narrowed(kind), key)

    def checked(self, kind: Kind[T], body: str) -> T:
        return super().checked(self._narrowed(kind), body)

    def blank_fight(self, title: str) -> Fight:
        return self.game.rules.fight_type(title)

    def _narrowed(self, kind: Kind[T]) -> Kind[T]:
        return Kind(kind.name, self.shapes[kind.name])
