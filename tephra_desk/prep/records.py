"""The kinds of document in a Tephra saga."""

from datetime import date
from typing import Annotated, Any, Literal

from msgspec import Meta

from tephra_desk.desk import FIGHT, HOUSE_RULES
from tephra_desk.rulesets.tephra.house_rules import HouseRules
from tephra_desk.rulesets.tephra.sheet import Goods, Sheet, Weapon
from tephra_desk.rulesets.tephra.state import Fight, Veteran
from tephra_desk.rulesets.tephra.terms import Dukes, Until
from tephra_desk.rulesets.tephra.vocabulary import Ability, Value
from tephra_desk.saga.documents import Kind
from tephra_desk.table.terms import Amount, Count, Label, Name, Record

LONGEST_TEXT = 500_000
Prose = Annotated[str, Meta(max_length=LONGEST_TEXT)]
BrewKind = Literal["specialty", "trait", "story", "status", "weapon", "item"]


class Encounter(Record, frozen=True):
    fight: Fight  # Never started: a launch copies it.
    read_aloud: Prose = ""
    notes: Prose = ""
    off_guard: bool = False  # The party starts so.
    experience: Amount = 1
    money: Dukes = 0
    treasure: Label = ""
    loot: Goods = Goods()


class Spoils(Record, frozen=True):
    """What has been handed out for one fight."""

    looted: tuple[int, ...] = ()
    rewarded: bool = False
    loot_taken: bool = False  # The encounter's own.


class Page(Record, frozen=True):
    title: Name
    date: date
    text: Prose = ""


class Brew(Record, frozen=True):
    """One entry of the narrator's own making."""

    kind: BrewKind
    rule: Ability  # A status has only its name, summary and effects.
    turns: Count | None = None  # These three are a status's.
    until: Until = "breather"
    ap_to_end: Value = 0
    price: Dukes = 0
    weapon: Weapon | None = None

    @property
    def name(self) -> str:
        return self.rule.name


FIGHTS = Kind(FIGHT, Fight)
MEMBERS = Kind("member", Veteran)
NPCS = Kind("npc", Sheet)
PICTURES = Kind("picture", bytes)
ENCOUNTERS = Kind("encounter", Encounter)
SPOILS = Kind("spoils", Spoils)
PAGES = Kind("page", Page)
BREWS = Kind("homebrew", Brew)
_ALL: tuple[Kind[Any], ...] = (FIGHTS, MEMBERS, NPCS, PICTURES, ENCOUNTERS, SPOILS, PAGES, BREWS)
SHAPES: dict[str, Any] = {kind.name: kind.shape for kind in _ALL} | {HOUSE_RULES: HouseRules}
