"""The character in the making, which every step reads and changes."""

from random import Random
from typing import Any

from msgspec.structs import replace
from PySide6.QtCore import QObject, Signal

from tephra_desk.core.wording import counted
from tephra_desk.rulesets.tephra.building import legality
from tephra_desk.rulesets.tephra.building.build import Build, Level
from tephra_desk.rulesets.tephra.building.derive import rebuilt
from tephra_desk.rulesets.tephra.building.races import races
from tephra_desk.rulesets.tephra.building.spreading import build_behind
from tephra_desk.rulesets.tephra.crafts import makers
from tephra_desk.rulesets.tephra.rewards import COINS, STARTING_PRINCES
from tephra_desk.rulesets.tephra.sheet import Sheet
from tephra_desk.rulesets.tephra.vocabulary import Ability


class Character(QObject):
    changed = Signal()

    def __init__(self, sheet: Sheet, brews: dict[str, list[Ability]], dice: Random) -> None:
        super().__init__()
        self.brews, self.dice = brews, dice
        own = {
            each.name: each for each in (*sheet.homebrew, *(a for b in brews.values() for a in b))
        }
        self.homebrew = tuple(own.values())
        self.base = sheet  # All that is not derived, and the earlier build if there was one.
        known = sheet.build and sheet.build.race in races()
        self.build: Build = sheet.build if sheet.build and known else build_behind(sheet)
        self.level = 1  # Whose skills and specialties are in hand.
        self._has_starting_money = not sheet.name
        self._levels_taken_off: tuple[Level, ...] = ()
        self._derive()

    @property
    def in_hand(self) -> Level:
        return self.build.levels[self.level - 1]

    def amend(self, **fields: Any) -> None:
        self._has_starting_money = self._has_starting_money and "money" not in fields
        self.base = replace(self.base, **fields)
        self._derive()

    def choose(self, **choices: Any) -> None:
        self.build = replace(self.build, **choices)
        self._derive()

    def choose_for_level(self, **choices: Any) -> None:
        self.build = legality.with_level(self.build, self.level, replace(self.in_hand, **choices))
        self._derive()

    def waive(self, name: str) -> None:
        """Lasts only if the name is then taken."""
        self.build = replace(self.build, waived=(*self.build.waived, name))

    def turn_to(self, level: int) -> None:
        self.level = level
        self.changed.emit()

    def reach(self, top: int) -> None:
        """Levels that are taken off come back as they were."""
        every = (*self.build.levels, *self._levels_taken_off)
        every += (Level(),) * (top - len(every))
        self._levels_taken_off, self.level = every[top:], min(self.level, top)
        self.choose(levels=every[:top])

    def _derive(self) -> None:
        build = self.build
        levels = (*build.levels, *self._levels_taken_off)
        taken = {*build.traits, *build.stories, *build.specialties}
        taken.update(name for level in levels for name in level.specialties)
        waived = tuple(name for name in dict.fromkeys(build.waived) if name in taken)
        build = self.build = replace(build, waived=waived)
        if self._has_starting_money:
            princes = STARTING_PRINCES[build.level - 1]
            self.base = replace(self.base, money=princes * COINS["prince"])
        self.sheet = rebuilt(self.base, build, self.homebrew)
        self.flaws = legality.flaws(build, self.homebrew)
        if (over := -makers.left_to_learn(self.sheet)) > 0:
            self.flaws.append(legality.Flaw("augments", f"Forget {counted(over, 'augment')}."))
        self.changed.emit()
