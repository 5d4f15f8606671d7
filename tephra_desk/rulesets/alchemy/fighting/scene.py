"""The working copy of a fight while one command is resolved, and the moment at hand."""

from abc import abstractmethod
from dataclasses import dataclass, field
from typing import Any

from msgspec.structs import replace

from tephra_desk.core.questions import Ask, Roll
from tephra_desk.rulesets.alchemy.arms import Arm
from tephra_desk.rulesets.alchemy.house_rules import HouseRules
from tephra_desk.rulesets.alchemy.state import Combatant, Fight
from tephra_desk.rulesets.alchemy.vocabulary import Power, Trigger
from tephra_desk.table.board.marks import FEET
from tephra_desk.table.board.units import Unit
from tephra_desk.table.scene import SceneOf

CELL_YARDS = 2
YARDS = Unit("yards", "yd", CELL_YARDS)


def in_yards(feet: float) -> int:
    return round(feet * CELL_YARDS / FEET)


def in_feet(yards: int) -> int:
    """As the map measures."""
    return yards * FEET // CELL_YARDS


@dataclass(frozen=True)
class Moment:
    """What is going on, as one combatant sees it. Without a scene, no fact is assumed."""

    scene: "Scene | None" = None
    other: int | None = None
    arm: Arm | None = None
    attacking: bool = False  # Otherwise the arm is the other's.
    actions: tuple[str, ...] = ()
    short_range: bool = False
    first_target: bool = True
    flying: bool = False
    arcana: str = ""  # Of the spell being cast, resisted or suffered.
    resisting: bool = False
    testing: tuple[str, ...] = ()  # The ability and the focus.
    roll: Roll | None = None
    stunt: str = ""
    table: str = ""
    element: str = ""
    numbers: dict[str, int] = field(default_factory=dict)
    riders: tuple[Power, ...] = ()  # The options, stunts and reactions in use.

    def facing(self, who: int | None) -> "Moment":
        """As it looks to whoever `who` acts on."""
        return Moment(self.scene, who, self.arm, arcana=self.arcana, numbers=self.numbers)


AT_REST = Moment()


class Scene(SceneOf[Combatant, Fight, HouseRules]):
    """Powers can do anything that the rules can, and the rules set powers off."""

    priority_word = "initiative"

    def __init__(self, fight: Fight, house_rules: HouseRules, ask: Ask, *, override: bool) -> None:
        super().__init__(fight, house_rules, ask, override=override)
        self.before = fight
        self.depth = 0  # Of powers set off by powers.
        self.stunt_dice: dict[str, int] = {}  # Of called totals, by the roll's key.
        self._facts: dict[tuple[int, str], bool] = {}

    @abstractmethod
    def fire(self, on: Trigger, who: int, moment: Moment) -> tuple[Power, ...]:
        """Lets powers answer, and returns those that did."""

    @abstractmethod
    def attack_again(self, who: int, moment: Moment) -> None: ...

    @abstractmethod
    def cast_again(self, who: int, moment: Moment, most_mana: int | None) -> None: ...

    def offers(
        self, who: int, purpose: str, title: str, hint: str, among: tuple[str, ...], **details: Any
    ) -> str:
        """The first is the default."""
        row = self.key(who, "pick-row")
        return str(
            self._choose(
                who, purpose, title, row, default=among[0], options=among, hint=hint, **details
            )
        )

    def fact(self, who: int, words: str, *, likely: bool = False) -> bool:
        """Asks the narrator once, and assumes not unless it is `likely`."""
        if (who, words) not in self._facts:
            title = f"{self[who].name}: {words}"
            self._facts[who, words] = self.decides(
                who, words, title, "", default=likely, kind="fact"
            )
        return self._facts[who, words]

    def yards(self, one: int, other: int) -> int | None:
        here, there = self[one].spot, self[other].spot
        if here and there and (survey := self.survey):
            return in_yards(survey.distance(here, there))
        return None

    def count(self, who: int, tally: str, key: str, by: int) -> None:
        """Moves a count in one of the combatant's tables. One that reaches 0 is dropped."""
        counts = getattr(self[who], tally)
        changed = counts | {key: counts.get(key, 0) + by}
        self.change(who, **{tally: {name: n for name, n in changed.items() if n > 0}})

    def amend(self, who: int, **fields: Any) -> None:
        self.change(who, sheet=replace(self[who].sheet, **fields))

    def refit_ship(self, who: int, **fields: Any) -> None:
        if ship := self[who].sheet.ship:
            self.amend(who, ship=replace(ship, **fields))
