"""A fight as it stands: choices and current pools, never derived totals."""

from typing import Literal

from tephra_desk.core.errors import AbsentError
from tephra_desk.core.grid import Point
from tephra_desk.rulesets.tephra.board.marks import Board, Spot
from tephra_desk.rulesets.tephra.crafts.hazard import Hazard
from tephra_desk.rulesets.tephra.sheet import Sheet
from tephra_desk.rulesets.tephra.terms import (
    Allegiance,
    Amount,
    Bonus,
    Degree,
    Lighting,
    Place,
    Record,
    Side,
    SoftCover,
    Terrain,
    Until,
)
from tephra_desk.rulesets.tephra.vocabulary import Verbs, Words

STRIDE = "stride"  # The tally of feet that are paid for and not yet walked.
PILOTING, ABOARD = SEATS = "piloting", "aboard"  # Statuses, whose source is what is ridden.
VEHICLE_CRAFTS = ("autos", "clankers")


class Homemade(Record, frozen=True):
    """What a status of the narrator's own making does."""

    rolls: Bonus = 0
    accuracy: Bonus = 0
    evade: Bonus = 0
    strike: Bonus = 0
    defense: Bonus = 0
    speed: Bonus = 0
    ap: Bonus = 0
    damage: Amount = 0
    healing: Amount = 0
    ap_to_end: Amount = 0
    summary: Words = ""
    effects: Verbs = ()


class Effect(Record, frozen=True):
    """One status on one bearer, with its own parameters and its own end."""

    status: str  # An id in the book's content, or a home-made name.
    tier: int = 1
    amount: int = 0
    part: str = ""
    source: int | None = None
    turns: int | None = None
    until: Until = "removed"  # Holds when `turns` is None.
    counting: bool = False  # The bearer's present turn began after it landed.
    paid: int = 0
    homemade: Homemade | None = None


class Carried(Record, frozen=True):
    """What has become of a weapon or deflection item on the sheet."""

    place: Place = "held"
    hand: Side = "right"
    fired: int = 0
    sundered: int = 0
    ammo: str = ""


class Cover(Record, frozen=True):
    degree: Degree = "none"
    parts: tuple[str, ...] = ()
    soft: SoftCover = "none"
    ducked: bool = False  # In total cover behind something of a lesser degree.
    hiding: bool = False
    peeking: bool = False  # Open to reflexes for the rest of this turn.
    exposed: tuple[str, ...] = ()  # Hands that stick out after firing blindly.

    @property
    def total(self) -> bool:
        return self.ducked or self.degree == "total"


class Motion(Record, frozen=True):
    """How a vehicle's controls are set, and how it is going."""

    on: bool = False
    setting: Amount = 0  # An auto's feet a turn.
    pace: Amount = 0  # The feet that it goes in this turn, or went in its last.
    lift: Bonus = 0  # Feet upward a turn.
    thrusters: bool = False
    heading: Point | None = None  # On the map, a cell long.
    height: Bonus = 0  # Below 0, it is under water or earth.


class Combatant(Record, frozen=True):
    id: int
    name: str
    sheet: Sheet
    hp: int
    wounds: int
    ap: int
    letter: str = ""  # The narrator's one-key handle on this combatant.
    priority: int | None = None
    turn: Literal["to-come", "now", "done"] = "to-come"
    squad: str = ""
    handler: int | None = None
    guided: bool = False  # The handler has paid for this turn's movement.
    effects: tuple[Effect, ...] = ()
    stances: tuple[Effect, ...] = ()  # Each by its name, with whom it marks as the source.
    tallies: dict[str, int] = {}  # Counts that start again at each refresh.
    cover: Cover = Cover()
    weapons: tuple[Carried, ...] = ()
    deflector: Carried = Carried(hand="left")
    wielding: int = 0  # Which weapon was last used or drawn.
    hidden: bool = False  # From the players.
    out: bool = False  # Fled, surrendered, absent or down.
    dead: bool = False
    side: Allegiance | None = None  # In this fight, where it is not the stat block's.
    origin: str = ""  # The library entry or member of the party of which this is a copy.
    arrives: int | None = None  # While waiting out of the fight: the round, or 0 on a word.
    spot: Spot | None = None
    looks: int = 0  # To the players, no healthier than this stage.
    motion: Motion = Motion()

    @property
    def in_play(self) -> bool:
        return not (self.dead or self.out)

    def is_in(self, stance: str) -> bool:
        return any(each.status == stance for each in self.stances)

    @property
    def is_waiting(self) -> bool:
        return self.arrives is not None and not self.dead

    @property
    def is_adventurer(self) -> bool:
        return self.sheet.role == "adventurer"

    @property
    def is_vehicle(self) -> bool:
        return self.sheet.machine is not None and self.sheet.machine.craft in VEHICLE_CRAFTS

    @property
    def seat(self) -> Effect | None:
        return next((effect for effect in self.effects if effect.status in SEATS), None)

    @property
    def tags(self) -> tuple[str, ...]:
        """The stat block's, and those that follow from what they are or ride."""
        return self.sheet.tags + ("mounted",) * bool(self.seat) + ("vehicle",) * self.is_vehicle

    @property
    def allegiance(self) -> Allegiance:
        return self.side or ("ally" if self.is_adventurer or self.sheet.ally else "foe")

    @property
    def with_party(self) -> bool:
        return self.allegiance == "ally"

    def is_against(self, other: "Combatant") -> bool:
        return {self.allegiance, other.allegiance} == {"ally", "foe"}

    @property
    def slot(self) -> int | str:
        """Equal for those who share a turn: a squad, or a handler and their animals."""
        return self.squad or self.handler or self.id


class Field(Record, frozen=True):
    lighting: Lighting = "clear"
    terrain: Terrain = "open"
    weather: int = 0  # Degrees of cover that wind and rain add (p. 21).


class Fight(Record, frozen=True):
    title: str = "New fight"
    phase: Literal["set-up", "running", "over"] = "set-up"
    round: int = 0
    active: int | None = None
    combatants: tuple[Combatant, ...] = ()  # In turn order.
    field: Field = Field()
    last_id: int = 0
    last_numbers: dict[str, int] = {}  # By kind, so that no number is given twice.
    encounter: str = ""  # The one from which it was launched.
    board: Board | None = None
    hazards: tuple[Hazard, ...] = ()

    @property
    def is_contested(self) -> bool:
        fighters = (each for each in self.combatants if not each.is_vehicle)
        sides = {each.allegiance for each in fighters if each.in_play or each.is_waiting}
        return sides >= {"ally", "foe"}

    @property
    def running(self) -> bool:
        return self.phase == "running"

    def get(self, combatant_id: int | None) -> Combatant | None:
        return next((each for each in self.combatants if each.id == combatant_id), None)

    def named(self, name: str) -> Combatant:
        for each in self.combatants:
            if each.name == name:
                return each
        raise AbsentError(name)
