"""A fight as it stands: choices and current pools, never derived totals.

What is used up for good, such as potions, blessings, charges and cargo, comes off the sheet.
"""

from typing import Literal

from tephra_desk.rulesets.alchemy.sheet import Sheet
from tephra_desk.rulesets.alchemy.vocabulary import Power
from tephra_desk.table import state as table
from tephra_desk.table.terms import Amount, Record

Until = Literal["turn-start", "once", "encounter", "day", "ended"]
DYING, UNCONSCIOUS, DISABLED = FALLEN = "Dying", "Unconscious", "Disabled"
BOARDED, SURRENDERED = AT_MERCY = "Boarded", "Surrendered"
ITS_USER = "its user"  # The cause of what lasts while its source has an effect of the same name.


class Effect(Record, frozen=True, kw_only=True):
    """A condition, or what a power has left on its bearer."""

    rule: Power  # With its user's numbers filled in. A `resist` is tried again each round.
    condition: bool = False
    cause: str = ""  # The power that brought a condition, or that fills an area.
    source: int | None = None
    arcana: str = ""  # Where a spell left it.
    rounds: int | None = None
    until: Until = "ended"  # Holds when `rounds` is None.
    counting: bool = False  # The bearer's present turn began after it landed.

    @property
    def name(self) -> str:
        return self.rule.name

    @property
    def is_of_an_area(self) -> bool:
        """It holds only while its bearer is inside."""
        return self.cause == self.name and not self.condition


class Task(Record, frozen=True):
    """The terms of an advanced test that is under way."""

    using: str
    tn: int
    threshold: int


class Combatant(table.Combatant, frozen=True, kw_only=True):
    """`hp` is Health, or a ship's Structure, and `priority` is initiative."""

    sheet: Sheet
    mana: int = 0
    spare_hp: int = 0  # These two are lost first, and go when the fight ends.
    spare_mana: int = 0
    effects: tuple[Effect, ...] = ()
    majors_used: int = 0
    minors_used: int = 0
    early_majors: int = 0  # Won with initiative, and usable out of turn.
    early_minors: int = 0
    begun: bool = False  # This round's turn has started, though it may be interrupted.
    stride: int = 0  # Yards that are paid for and not yet walked.
    tie_die: int = 0  # The Stunt Die of its initiative.
    ahead: bool = False  # A stunt has put it at the top of the order.
    armor_lost: int = 0
    fired: dict[str, int] = {}  # Shots since the last reload, by weapon or kind of gun.
    used: dict[str, int] = {}  # By "round/Name", "encounter/Name" or "day/Name".
    progress: dict[str, int] = {}  # Of advanced tests, and in rounds of long actions.
    tasks: dict[str, Task] = {}  # By goal; the latest is last.
    crew_lost: int = 0
    opened: dict[str, int] = {}  # Shots gone from a ship's open unit of each ammunition.

    @property
    def is_played(self) -> bool:
        return self.is_adventurer or (self.is_ship and self.with_party)

    @property
    def is_fallen(self) -> bool:
        return self.has(*FALLEN)

    @property
    def is_beaten(self) -> bool:
        """Of a ship: it can be taken as a prize."""
        return self.has(DISABLED, *AT_MERCY) and not self.has("Taken")

    @property
    def is_wreck(self) -> bool:
        return self.has(DISABLED) or (self.is_ship and self.dead)

    @property
    def dead_word(self) -> str:
        return "destroyed" if self.is_ship else super().dead_word

    @property
    def is_ship(self) -> bool:
        return self.sheet.ship is not None

    @property
    def crew(self) -> int:
        return max(self.sheet.ship.crew - self.crew_lost, 0) if self.sheet.ship else 0

    def has(self, *conditions: str) -> bool:
        return any(each.condition and each.name in conditions for each in self.effects)


class Fight(table.FightOf[Combatant], frozen=True):
    pass


class Veteran(table.Veteran, frozen=True, kw_only=True):
    sheet: Sheet
    mana: Amount = 0
    effects: tuple[Effect, ...] = ()
    armor_lost: Amount = 0
    used: dict[str, int] = {}
    progress: dict[str, int] = {}
    tasks: dict[str, Task] = {}
    crew_lost: Amount = 0
    opened: dict[str, int] = {}
