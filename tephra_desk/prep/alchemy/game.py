"""Age of Alchemy, as Prep and fight scripts see it."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from functools import cache
from typing import Any, cast

import msgspec
from msgspec.structs import replace

from tephra_desk.core.report import LogLine
from tephra_desk.prep import party
from tephra_desk.prep import records as shared
from tephra_desk.prep.alchemy import awards
from tephra_desk.prep.alchemy.falling import squared
from tephra_desk.prep.game import Award, GameOf, Stock, Table
from tephra_desk.prep.reconciling import fields_moved
from tephra_desk.prep.records import MEMBERS, NPCS, Records
from tephra_desk.rulesets.alchemy import catalog, library, scripting, terms
from tephra_desk.rulesets.alchemy.fighting import numbers
from tephra_desk.rulesets.alchemy.fighting.actions import helpless
from tephra_desk.rulesets.alchemy.house_rules import HouseRules
from tephra_desk.rulesets.alchemy.ruleset import ALCHEMY
from tephra_desk.rulesets.alchemy.sheet import Sheet
from tephra_desk.rulesets.alchemy.state import DYING, Combatant, Fight, Veteran
from tephra_desk.table import audience
from tephra_desk.table import state as common
from tephra_desk.table.board.survey import Survey
from tephra_desk.table.entry import Entry
from tephra_desk.table.index import Index, best_first


class Encounter(shared.Encounter, frozen=True):
    fight: Fight


class AlchemyGame(GameOf[Sheet, Combatant, Fight, HouseRules]):
    rules, top_level, homebrew_in = ALCHEMY, terms.TOP_LEVEL, (NPCS, MEMBERS)
    encounter_type = Encounter
    coins = {"Gold": terms.SILVER_PER_GOLD, "Silver": 1}

    def shipped(self) -> Mapping[str, Sheet]:
        return library.shipped()

    def words_of(self, sheet: Sheet) -> Iterable[str]:
        owned = (each.name for each in sheet.owned())
        learned = (*sheet.focuses, *sheet.talents, *sheet.specializations, *sheet.powers)
        return *owned, *sheet.consumables, *learned, *sheet.arcana, *sheet.spells, *sheet.blessings

    def catalog(self) -> Iterable[Entry]:
        return catalog.entries()

    def look_up(self, typed: str, records: Records) -> list[Entry]:
        """Homebrew travels on the stat blocks that use it."""
        sheets = [*records.all(NPCS).values(), *(each.sheet for each in party.members(records))]
        brewed = {
            (entry.kind, entry.name): entry
            for sheet in sheets
            if isinstance(sheet, Sheet)
            for entry in catalog.homebrew_entries(sheet.homebrew)
        }
        return best_first(typed, (Index(brewed.values()), _index()))

    def in_coins(self, money: int) -> str:
        return terms.coins(money)

    def awarded(self, sheet: Sheet, award: Award) -> tuple[Sheet, list[str], list[str]]:
        """The core book has the table of levels, so the narrator says when one is reached."""
        after, gains = awards.awarded(sheet, award)
        return replace(after, experience=max(sheet.experience + award.experience, 0)), gains, []

    def items_moved(self, now: Sheet, old: Sheet, new: Sheet) -> dict[str, Any]:
        lists = fields_moved(now, old, new, ["weapons", "items"])
        return lists | {"consumables": awards.doses_moved(now, old, new)}

    def stock(self, sheet: Sheet) -> Stock:
        pieces = Stock((each.name, each) for each in (*sheet.weapons, *sheet.items))
        doses = Stock({(name, "dose"): count for name, count in sheet.consumables.items()})
        return super().stock(sheet) + pieces + doses

    def no_longer_movable(self, sheets: Sequence[tuple[Sheet, Sheet, Sheet]]) -> str:
        """A piece passes between the gear and the body only from where the step found it."""
        for now, old, new in sheets:
            if old.gear == new.gear or _worn(old) == _worn(new):
                continue
            for name in Counter(old.gear) - Counter(new.gear) - Counter(now.gear):
                return f"{now.name} no longer has the {name} among the gear."
            for has, had, got in zip(_worn(now), _worn(old), _worn(new), strict=True):
                if got != had != has:
                    return f"{now.name} has since changed what is worn."
        return ""

    def is_person(self, sheet: Sheet) -> bool:
        return sheet.ship is None

    def is_beaten(self, one: Combatant) -> bool:
        return not one.hp or bool(helpless(one))

    def is_dying(self, one: Combatant) -> bool:
        return not one.dead and one.has(DYING)

    def joins_the_party(self, one: Combatant, among: Sequence[Combatant]) -> bool:
        """So does a ship on their side."""
        return one.is_played

    def capped(self, one: Combatant) -> Combatant:
        hp, mana = numbers.max_health(one).value, numbers.max_mana(one).value
        return replace(one, hp=min(one.hp, hp), mana=min(one.mana, mana))

    def squared(self, member: common.Veteran, known: Sequence[common.Veteran]) -> common.Veteran:
        return squared(cast(Veteran, member), cast("Sequence[Veteran]", known))

    def is_seen(self, one: Combatant, survey: Survey | None) -> bool:
        return audience.is_seen(one, survey)

    def recounted(self, one: Combatant, line: LogLine) -> Iterable[str]:
        if line.text.startswith("is dying"):  # The countdown may be over by the time it is read.
            return ["is brought to the point of death."]
        is_prize = one.is_ship and line.text.endswith(" as a prize.")
        return [line.text] * (is_prize or line.kind == "alarm")

    def sheet_from(self, table: Table) -> Sheet:
        return scripting.sheet_from(table)

    def step_sheet(self, written: Any) -> Any:
        if isinstance(written, dict):
            return msgspec.to_builtins(scripting.sheet_from(written))
        return written

    def as_json(self, fight: Fight, one: Combatant) -> Table:
        return scripting.as_json(fight, one)


def _worn(sheet: Sheet) -> tuple[object, ...]:
    return sheet.armor, sheet.shield, sheet.items


@cache
def _index() -> Index:
    return Index(catalog.entries())


GAME = AlchemyGame()
