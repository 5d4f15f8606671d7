"""What a sheet comes to, worked out once for as long as the sheet is in use."""

from functools import cached_property

from tephra_desk.core.modifiers import Explained
from tephra_desk.rulesets.alchemy import arms, building, known
from tephra_desk.rulesets.alchemy.sheet import Sheet, content_of
from tephra_desk.rulesets.alchemy.ships.building import ShipFigures, ship_figures
from tephra_desk.rulesets.alchemy.vocabulary import Power

_MOST_KEPT = 1000


class Kit:
    def __init__(self, sheet: Sheet) -> None:
        self.sheet, self.content = sheet, content_of(sheet)
        self.quantities = known.quantities(sheet)

    @cached_property
    def figures(self) -> building.Figures:
        return building.figures(self.sheet)

    @cached_property
    def ship(self) -> ShipFigures:
        return ship_figures(self.sheet)

    @cached_property
    def arms(self) -> tuple[arms.Arm, ...]:
        return arms.arms_of(self.sheet)

    @cached_property
    def powers(self) -> tuple[Power, ...]:
        return known.in_play(self.sheet)

    @cached_property
    def blessings(self) -> tuple[Power, ...]:
        return known.blessings_of(self.sheet)

    @property
    def armor(self) -> Explained:
        return self.ship.resistance if self.sheet.ship else self.figures.armor


# A sheet holds dicts, so it cannot be a key. Its kit keeps it alive, and so its id its own.
_kits: dict[int, Kit] = {}


def kit_of(sheet: Sheet) -> Kit:
    if (kit := _kits.get(id(sheet))) is None:
        if len(_kits) >= _MOST_KEPT:
            _kits.clear()
        kit = _kits[id(sheet)] = Kit(sheet)
    return kit
