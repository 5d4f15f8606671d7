"""The documents of a Tephra saga, in their own shapes."""

from typing import Literal, cast

from tephra_desk.prep import library, party, records
from tephra_desk.rulesets.tephra.sheet import Goods, Sheet, Weapon
from tephra_desk.rulesets.tephra.state import Fight, Veteran
from tephra_desk.rulesets.tephra.terms import Dukes, Until
from tephra_desk.rulesets.tephra.vocabulary import Ability, Value
from tephra_desk.saga.documents import Kind
from tephra_desk.table.terms import Amount, Count, Record

BrewKind = Literal["specialty", "trait", "story", "status", "weapon", "item"]


class Encounter(records.Encounter, frozen=True):
    fight: Fight
    experience: Amount = 1
    loot: Goods = Goods()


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


FIGHTS = Kind(records.FIGHTS.name, Fight)
MEMBERS = Kind(records.MEMBERS.name, Veteran)
NPCS = Kind(records.NPCS.name, Sheet)
ENCOUNTERS = Kind(records.ENCOUNTERS.name, Encounter)
BREWS = Kind("homebrew", Brew)


def members(documents: records.Records) -> list[Veteran]:
    return cast("list[Veteran]", party.members(documents))


def library_entries(documents: records.Records) -> dict[str, Sheet]:
    return cast("dict[str, Sheet]", library.entries(documents))
