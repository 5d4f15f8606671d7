"""Tephra, as Prep and fight scripts see it. What start-up does not need is imported when used."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from msgspec.structs import replace

from tephra_desk.core.report import LogLine
from tephra_desk.prep import records as shared
from tephra_desk.prep.game import Award, GameOf, Stock, Table
from tephra_desk.prep.tephra import belongings
from tephra_desk.prep.tephra.records import BREWS, Encounter
from tephra_desk.prep.tephra.shipped import shipped
from tephra_desk.rulesets.tephra import rewards
from tephra_desk.rulesets.tephra.commands import Check, Command
from tephra_desk.rulesets.tephra.crafts import wording
from tephra_desk.rulesets.tephra.crafts.repairs import with_lasting_damage
from tephra_desk.rulesets.tephra.house_rules import HouseRules
from tephra_desk.rulesets.tephra.influences import flagged, is_dying
from tephra_desk.rulesets.tephra.ruleset import TEPHRA
from tephra_desk.rulesets.tephra.sheet import Sheet
from tephra_desk.rulesets.tephra.state import Combatant, Fight
from tephra_desk.rulesets.tephra.terms import TOP_LEVEL, tier_of
from tephra_desk.table.board.survey import Survey
from tephra_desk.table.entry import Entry


class TephraGame(GameOf[Sheet, Combatant, Fight, HouseRules]):
    rules, encounter_type, kinds, top_level = TEPHRA, Encounter, (BREWS,), TOP_LEVEL
    homebrew_in = kinds
    coins = {f"{coin.capitalize()}s": worth for coin, worth in rewards.COINS.items()}

    def shipped(self) -> Mapping[str, Sheet]:
        return shipped()

    def words_of(self, sheet: Sheet) -> Iterable[str]:
        crafted = (wording.in_a_line(article) for _, article in wording.worth_listing(sheet))
        return *crafted, *sheet.specialties, *sheet.traits, *sheet.stories

    def is_seen(self, one: Combatant, survey: Survey | None) -> bool:
        from tephra_desk.rulesets.tephra.audience import is_seen

        return is_seen(one, survey)

    def recounted(self, one: Combatant, line: LogLine) -> Iterable[str]:
        from tephra_desk.prep.tephra.recounting import recounted

        return recounted(one, line)

    def catalog(self) -> Iterable[Entry]:
        from tephra_desk.rulesets.tephra import catalog
        from tephra_desk.rulesets.tephra.reference.goods import adversary_entry

        foes = (sheet for key, sheet in shipped().items() if key.startswith("adversary/"))
        return *catalog.entries(), *map(adversary_entry, foes)

    def look_up(self, typed: str, records: shared.Records) -> list[Entry]:
        from tephra_desk.prep.tephra import homebrew
        from tephra_desk.rulesets.tephra import catalog

        return catalog.search(typed, homebrew.entries(records))

    def in_coins(self, money: int) -> str:
        return rewards.in_coins(money)

    def awarded(self, sheet: Sheet, award: Award) -> tuple[Sheet, list[str], list[str]]:
        from tephra_desk.prep.tephra.awards import awarded

        return awarded(sheet, award)

    def is_person(self, sheet: Sheet) -> bool:
        return sheet.machine is None

    def is_beaten(self, one: Combatant) -> bool:
        return not one.wounds or bool(flagged(one, "cannot-act"))

    def is_dying(self, one: Combatant) -> bool:
        return is_dying(one)

    def joins_the_party(self, one: Combatant, among: Sequence[Combatant]) -> bool:
        """So does an adventurer's own vehicle."""
        if not (one.is_vehicle and one.with_party and (made := one.sheet.machine)):
            return one.is_adventurer
        owned = (device for each in among if each.is_adventurer for device in each.sheet.devices)
        return any((device.craft, device.name) == (made.craft, made.name) for device in owned)

    def has_hoard(self, encounter: shared.Encounter) -> bool:
        return isinstance(encounter, Encounter) and bool(encounter.loot.all)

    def as_left(self, one: Combatant, house_rules: HouseRules) -> Combatant:
        return replace(one, sheet=with_lasting_damage(one, house_rules))

    def with_changes(self, now: Sheet, old: Sheet, new: Sheet) -> Sheet:
        return belongings.with_changes(now, old, new)

    def experience_moved(self, now: Sheet, old: Sheet, new: Sheet) -> dict[str, int]:
        """Not for a level that was reached in the builder, which changes much else."""
        gained = rewards.all_experience(new) - rewards.all_experience(old)
        if not gained or old.build != new.build:
            return {}
        moved = rewards.with_experience(now, gained)
        points = {"ap": moved.ap} if rewards.with_experience(old, gained).ap == new.ap else {}
        return {"level": moved.level, "experience": moved.experience} | points

    def items_moved(self, now: Sheet, old: Sheet, new: Sheet) -> dict[str, Any]:
        return belongings.items_moved(now, old, new)

    def stock(self, sheet: Sheet) -> Stock:
        return super().stock(sheet) + belongings.stock(sheet)

    def no_longer_movable(self, sheets: Sequence[tuple[Sheet, Sheet, Sheet]]) -> str:
        return belongings.no_longer_movable(sheets)

    def sheet_from(self, table: Table) -> Sheet:
        from tephra_desk.prep.tephra.scripting import sheet_from

        return sheet_from(table)

    def step_sheet(self, written: Any) -> Any:
        from tephra_desk.prep.tephra.scripting import spelled_out

        return spelled_out(written)

    def as_json(self, fight: Fight, one: Combatant) -> Table:
        from tephra_desk.prep.tephra.scripting import as_json

        return as_json(fight, one)

    def tier_of(self, command: Command, totals: Mapping[str, int]) -> int | None:
        if isinstance(command, Check) and command.attribute in totals:
            return tier_of(totals[command.attribute])
        return None


GAME = TephraGame()
